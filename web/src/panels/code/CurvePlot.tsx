import type { ProgramReport } from "lab:types";
import { brief, percent } from "../../format";
import { t } from "../../i18n";
import { type Canvas, extent } from "../../plots/frame";
import { CIRCLE, drawCurve, drawPoint, drawRule } from "../../plots/marks";
import { Plot } from "../../plots/Plot";
import { type Curve, roundAxis } from "../../plots/rounds";

const MOST_DOTS = 30;

/** One figure of the user's run by round, beside the engine's. A band marks the first mistake. */
export function CurvePlot({ report, curve }: { report: ProgramReport; curve: "train_error" | "error" }) {
  const own = report.own[curve];
  const known = own.filter(Number.isFinite);
  if (!known.length) return null;
  const curves: Curve[] = [
    { label: t("code.plot.own"), colour: "accent", mark: "line", values: own },
    { label: t("code.plot.engine"), colour: 0, mark: "dashed", values: report.engine[curve] },
  ];
  const show = curve === "error" ? brief : percent;
  const mistake = report.verdict?.round;

  function draw(canvas: Canvas) {
    if (mistake) drawRule(canvas, { colour: 6, weight: 4, alpha: 0.2 }, { x: mistake });
    // The engine's comes second, so that its dashes show where the two agree.
    for (const { colour, mark, values } of curves) drawCurve(canvas, { colour, stroke: mark }, values);
    if (own.length > MOST_DOTS) return;
    for (const [index, value] of own.entries()) drawPoint(canvas, "accent", CIRCLE, index + 1, value, 0.2);
  }

  return (
    <Plot
      title={t(`code.plot.${curve}`)}
      description={t("code.plot.description", { first: show(known[0]), last: show(known[known.length - 1]) })}
      x={roundAxis(1, own.length)}
      y={{
        title: t(curve === "error" ? "code.figure.error" : "plot.error-rate"),
        domain: extent([0, ...curves.flatMap(({ values }) => [...values])], 0.07),
        format: show,
      }}
      legend={curves}
      draw={draw}
    />
  );
}
