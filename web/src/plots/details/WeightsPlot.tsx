import type { Weights } from "lab:types";
import { useMemo } from "preact/hooks";
import { brief } from "../../format";
import { t } from "../../i18n";
import type { Result } from "../../state/result";
import { hasReached, hoveredRow, plottedRound } from "../../state/stage";
import { useView } from "../../state/view";
import { type Canvas, extent, type LegendItem } from "../frame";
import { drawCurve, drawRule, fill } from "../marks";
import { Plot } from "../Plot";

const BAR_WIDTH = 0.72;

export function WeightsPlot({ run }: { run: Result }) {
  const { value } = useView("details.weights", { m: plottedRound.value });
  // Drawn once for each reply, and not again while the next is awaited.
  return useMemo(() => value && <Drawing run={run} value={value} />, [value]);
}

function Drawing({ run, value }: { run: Result; value: Weights }) {
  const { m, before, bars, ranks } = value;
  const isUpdated = hasReached("update") && m > 0;
  const shown = isUpdated ? value.after : before;
  const heaviest = extent([0, ...shown])[1];
  const logRanks = Array.from(ranks ?? [], Math.log10);

  function draw(canvas: Canvas) {
    if (!bars) {
      if (isUpdated) drawCurve(canvas, { colour: "muted", stroke: "dotted" }, before, logRanks);
      return drawCurve(canvas, { colour: "accent" }, shown, logRanks);
    }
    const width = (canvas.x(1) - canvas.x(0)) * BAR_WIDTH;
    for (const [index, weight] of [...shown].entries()) {
      const [left, top] = [canvas.x(index) - width / 2, canvas.y(weight)];
      if (bars.row[index] === hoveredRow.value)
        drawRule(canvas, { colour: "accent", weight: (9 * width) / canvas.em, alpha: 0.2 }, { x: index });
      const colour = run.classes.length ? bars.label[index] : 0;
      fill(canvas, colour, 0.85, () => canvas.context.rect(left, top, width, canvas.bottom - top));
      const ends = [index - BAR_WIDTH / 2, index + BAR_WIDTH / 2];
      if (isUpdated) drawCurve(canvas, { colour: "ink", weight: 0.8 }, [before[index], before[index]], ends);
    }
  }

  const legend: LegendItem[] = [
    {
      label: t(isUpdated ? "rows.after" : "rows.before"),
      colour: bars ? "muted" : "accent",
      mark: bars ? "area" : "line",
      alpha: bars ? 0.6 : 1,
    },
  ];
  if (isUpdated)
    legend.push({ label: t("rows.before"), colour: bars ? "ink" : "muted", mark: bars ? "line" : "dotted" });

  return (
    <Plot
      title={t("detail.weights")}
      round={m}
      description={t("detail.weights.description", { m, heaviest: brief(heaviest) })}
      x={
        bars
          ? { title: t("rows.number"), domain: [-0.6, shown.length - 0.4], names: bars.names }
          : { title: t("detail.rank"), domain: extent(logRanks), whole: true, format: (power) => brief(10 ** power) }
      }
      y={{ title: t("detail.weight"), domain: [0, Math.max(heaviest, extent([0, ...before])[1]) * 1.1] }}
      legend={legend}
      draw={draw}
      onHover={(pointer) => {
        hoveredRow.value = pointer && bars?.row[Math.round(pointer.frame.x.invert(pointer.x))];
      }}
    />
  );
}
