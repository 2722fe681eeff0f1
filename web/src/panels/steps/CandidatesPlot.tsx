import { say, t } from "../../i18n";
import { type Canvas, extent, type LegendItem } from "../../plots/frame";
import { CIRCLE, drawCurve, drawPoint, stroke, traceShape } from "../../plots/marks";
import { Plot } from "../../plots/Plot";
import { result } from "../../state/result";
import type { Candidate, Search } from "./types";

const FEW = 40;

/** Undefined for the constants. */
const nameOf = (column: number) => result.value?.features[column]?.name;

/** The column of the cut in use, or else of the best one. */
function leadingColumn(stumps: Candidate[]): number | undefined {
  const cuts = stumps.filter(({ column }) => nameOf(column) !== undefined).sort((one, other) => one.rank - other.rank);
  return (cuts.find(({ used }) => used) ?? cuts[0])?.column;
}

/** Each column's candidates side by side, in the order of their thresholds. Of many, only one column's can be read. */
export function CandidatesPlot({ search: { stumps: all, measure } }: { search: Search }) {
  const only = all.length > FEW ? leadingColumn(all) : undefined;
  const stumps = only === undefined ? all : all.filter(({ column }) => column === only);
  const columns = [...new Set(stumps.map(({ column }) => column))];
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
      title={only === undefined ? t("steps.plot") : t("steps.plot.column", { column: nameOf(only) ?? "" })}
      description={t("steps.plot.description", { count: stumps.length })}
      x={{
        title: t("steps.plot.threshold"),
        domain: [-0.6, stumps.length - 0.4],
        names: stumps.map(({ tick }) => say(tick)),
      }}
      y={{ title: say(measure), domain: extent(scores, 0.2) }}
      legend={legend}
      draw={draw}
    />
  );
}
