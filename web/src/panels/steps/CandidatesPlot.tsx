import type { Candidate, Search } from "lab:types";
import { say, t } from "../../i18n";
import { type Canvas, extent, type LegendItem } from "../../plots/frame";
import { CIRCLE, drawCurve, drawPoint, stroke, traceShape } from "../../plots/marks";
import { Plot } from "../../plots/Plot";
import { result } from "../../state/result";

const FEW = 40;

/** Many candidates are unreadable side by side, so only two columns' are kept: the one in use, and the best. */
function readable(stumps: Candidate[]): Candidate[] {
  if (stumps.length <= FEW) return stumps;
  const ranked = [...stumps].sort((one, other) => Number(other.used) - Number(one.used) || one.rank - other.rank);
  const leading = [...new Set(ranked.map(({ column }) => column))].slice(0, 2);
  return stumps.filter(({ column }) => leading.includes(column));
}

/** Each column's candidates side by side, in the order of their thresholds. */
export function CandidatesPlot({ search }: { search: Search }) {
  const stumps = readable(search.stumps);
  const columns = [...new Set(stumps.map(({ column }) => column))];
  const nameOf = (column: number) => result.value?.features[column]?.name;
  const radius = stumps.length > FEW ? 0.16 : 0.28;

  function draw(canvas: Canvas) {
    for (const [shape, column] of columns.entries()) {
      const scores = stumps.map((stump) => (stump.column === column ? stump.score : Number.NaN));
      if (nameOf(column)) drawCurve(canvas, { colour: "muted", weight: 0.5 }, scores, [...scores.keys()]);
      for (const [at, score] of scores.entries()) {
        if (!Number.isNaN(score)) drawPoint(canvas, "muted", CIRCLE + shape, at, score, radius);
      }
    }
    for (const [at, { column, score, tied, used }] of stumps.entries()) {
      if (used) drawPoint(canvas, "accent", CIRCLE + columns.indexOf(column), at, score, 0.4);
      if (!tied) continue;
      const ring = () => traceShape(canvas.context, CIRCLE, canvas.x(at), canvas.y(score), 0.7 * canvas.em);
      stroke(canvas, { colour: "accent", weight: 0.7 }, ring);
    }
  }

  const legend: LegendItem[] = [
    { label: t("steps.used"), colour: "accent", mark: CIRCLE },
    ...(stumps.some(({ tied }) => tied) ? [{ label: t("rounds.tied"), colour: "accent", mark: "ring" } as const] : []),
    ...columns.map(
      (column, shape): LegendItem => ({
        label: nameOf(column) ?? t("steps.plot.constant"),
        colour: "muted",
        mark: CIRCLE + shape,
      }),
    ),
  ];
  const scores = stumps.map(({ score }) => score);
  return (
    <Plot
      title={t(stumps.length < search.total ? "steps.plot.leading" : "steps.plot")}
      description={t("steps.plot.description", { count: stumps.length })}
      x={{
        title: t("steps.plot.threshold"),
        domain: [-0.6, stumps.length - 0.4],
        names: stumps.map(({ tick }) => say(tick)),
      }}
      y={{ title: say(search.measure), domain: extent(scores, 0.2) }}
      legend={legend}
      draw={draw}
    />
  );
}
