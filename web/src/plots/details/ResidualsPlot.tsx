import { brief, count } from "../../format";
import { t } from "../../i18n";
import type { Result } from "../../state/result";
import { hoveredRow, votedRound } from "../../state/stage";
import { useView } from "../../state/view";
import { drawHalo, radiusFor } from "../drawPlane";
import { type Canvas, extent } from "../frame";
import { CIRCLE, drawPoint, drawRule } from "../marks";
import { Plot } from "../Plot";
import { nearest } from "../plane";

export function ResidualsPlot({ run }: { run: Result }) {
  const { value } = useView("details.residuals", { m: votedRound.value });
  if (!value) return null;
  const { m, row, fitted, residual } = value;
  const largest = extent([0, ...Array.from(residual, Math.abs)])[1];
  const radius = radiusFor(0.3, row.length) + 0.03;

  function draw(canvas: Canvas) {
    drawRule(canvas, { colour: "muted", weight: 0.5 }, { y: 0 });
    for (let at = 0; at < row.length; at++) {
      if (row[at] === hoveredRow.value) drawHalo(canvas, fitted[at], residual[at], radius);
      drawPoint(canvas, 0, CIRCLE, fitted[at], residual[at], radius, 0.75);
    }
  }

  const thinned = { shown: count(row.length), total: count(run.train_rows) };
  const label = row.length < run.train_rows ? t("plot.note.thinned", thinned) : t("detail.round", { m });
  return (
    <Plot
      title={t("detail.residuals")}
      round={m}
      description={t("detail.residuals.description", { m, largest: brief(largest) })}
      x={{ title: t("detail.fitted"), domain: extent(fitted, 0.05) }}
      y={{ title: t("rows.residual"), domain: [-1.2 * largest, 1.2 * largest] }}
      legend={[{ label, colour: 0, mark: CIRCLE }]}
      draw={draw}
      onHover={(pointer) => {
        const index = pointer && nearest({ x: fitted, y: residual }, pointer.frame, pointer.x, pointer.y);
        hoveredRow.value = index === undefined ? undefined : row[index];
      }}
    />
  );
}
