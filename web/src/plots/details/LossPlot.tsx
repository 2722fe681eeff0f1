import type { Losses } from "lab:types";
import { useMemo } from "preact/hooks";
import { count, decimal } from "../../format";
import { t } from "../../i18n";
import { notation } from "../../state/inputs";
import { votedRound } from "../../state/stage";
import { useView } from "../../state/view";
import { type Canvas, extent, type LegendItem } from "../frame";
import { CIRCLE, drawCurve, drawPoint, drawSteps, fill } from "../marks";
import { Plot } from "../Plot";
import { write } from "../text";

const LOOKS = {
  step: { colour: "ink", mark: "line" },
  exponential: { colour: "accent", mark: "line" },
  logistic: { colour: 2, mark: "dashed" },
} as const;
/** High enough to show the exponential loss overtake the logistic. */
const LEAST_TOP = 6;
/** Up to this many marks, each that stands for several rows says how many. */
const MOST_COUNTED = 8;

/** The 0–1, exponential and logistic losses against the margin, with the rows on the one that is being lowered. */
export function LossPlot() {
  const { value } = useView("steps.losses", { m: votedRound.value, notation: notation.value });
  return useMemo(() => value && <Drawing {...value} />, [value]);
}

function Drawing({ m, view, symbol }: Losses) {
  const { margins, curves, rows, error, lowered } = view;
  const [low, high] = extent(margins);
  const top = Math.max(LEAST_TOP, Math.ceil(1.15 * extent([0, ...rows.losses])[1]));
  const mostRows = Math.max(4, ...rows.counts);

  function draw(canvas: Canvas) {
    const { context, left, bottom, em } = canvas;
    fill(canvas, "danger", 0.06, () => context.rect(left, 0, canvas.x(0) - left, bottom));
    drawSteps(canvas, { colour: LOOKS.step.colour, weight: 0.8 }, [1, 0], [low, 0, high]);
    for (const { name, values } of curves) {
      // Far above the plot, a canvas gives up on a line.
      const heights = Array.from(values, (value) => Math.min(value, 100 * top));
      drawCurve(canvas, { colour: LOOKS[name].colour, stroke: LOOKS[name].mark }, heights, margins);
    }
    for (const [at, rowCount] of [...rows.counts].entries()) {
      const [x, y] = [rows.margins[at], rows.losses[at]];
      const radius = Math.max(0.3, 0.65 * Math.sqrt(rowCount / mostRows));
      drawPoint(canvas, rows.is_right[at] ? LOOKS[lowered].colour : "danger", CIRCLE, x, y, radius);
      if (rowCount === 1 || rows.counts.length > MOST_COUNTED) continue;
      write(canvas, count(rowCount), canvas.x(x) + 0.5 * em, canvas.y(y) - (radius + 0.5) * em, "center", "ink");
    }
  }

  const means = [
    ...curves.map(({ name, mean }) => ({ name: t(`detail.loss.${name}`), mean, look: LOOKS[name] })),
    { name: "0–1", mean: error, look: LOOKS.step },
  ];
  const legend = means.map(({ name, mean, look }, index): LegendItem => {
    const label = t(index ? "detail.loss.also" : "detail.loss.mean", { name, mean: decimal(mean, 3) });
    return { label, ...look };
  });
  return (
    <Plot
      title={t("detail.loss")}
      round={m}
      description={t("detail.loss.description", { m, means: legend.map(({ label }) => label) })}
      x={{ title: t("detail.loss.margin", { symbol }), domain: [low, high] }}
      y={{ title: t("detail.loss"), domain: [-0.07 * top, top] }}
      legend={legend}
      draw={draw}
    />
  );
}
