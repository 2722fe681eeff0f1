import type { ErrorCurves } from "lab:types";
import { percent } from "../../format";
import { t } from "../../i18n";
import { type Canvas, extent } from "../../plots/frame";
import { CIRCLE, drawCurve, drawPoint, drawRule } from "../../plots/marks";
import { Plot } from "../../plots/Plot";
import { type Curve, pickRound, roundAxis } from "../../plots/rounds";
import { round, roundCount } from "../../state/result";

const LOOKS = {
  tree: { colour: "muted", mark: "dotted" },
  bagging: { colour: 2, mark: "dashed" },
  boosting: { colour: "accent", mark: "line" },
} as const;

/** Each method's test error by round, or with no test rows its training error. */
export function ComparedErrors({ methods }: { methods: ErrorCurves[] }) {
  const last = roundCount.value;
  const hasTest = methods.some(({ test_error }) => test_error.length > 0);
  const curves: Curve[] = methods.map(({ method, train_error, test_error }) => {
    const errors = [...(hasTest ? test_error : train_error)];
    const values = method === "tree" && errors.length ? new Array(last).fill(errors[0]) : errors;
    return { label: t(`compare.${method}`), ...LOOKS[method], values };
  });
  const [lowest, highest] = extent(curves.flatMap(({ values }) => [...values]));
  const endings = curves.flatMap(({ label, values }) =>
    values.length ? [`${label}: ${percent(values[values.length - 1])}`] : [],
  );

  function draw(canvas: Canvas) {
    const m = round.value;
    drawRule(canvas, { colour: "accent", weight: 4, alpha: 0.14 }, { x: m });
    for (const { colour, mark, values } of curves) {
      drawCurve(canvas, { colour, stroke: mark }, values);
      drawPoint(canvas, colour, CIRCLE, m, values[m - 1], 0.33);
    }
  }

  return (
    <Plot
      title={t(hasTest ? "compare.test-error" : "compare.train-error")}
      description={t("compare.description", { endings })}
      x={roundAxis(1, last)}
      y={{
        title: t("plot.error-rate"),
        // What matters here is the gap between the curves, which an axis from zero would flatten.
        domain: extent([lowest * 0.8 || 0, highest || 1], 0.07),
        format: percent,
      }}
      legend={curves}
      draw={draw}
      onPick={pickRound}
    />
  );
}
