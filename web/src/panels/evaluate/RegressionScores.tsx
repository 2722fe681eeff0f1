import type { RegressionReport } from "lab:types";
import { brief, count, rounded } from "../../format";
import { t } from "../../i18n";
import { type Canvas, extent } from "../../plots/frame";
import { CIRCLE, drawCurve, drawPoint } from "../../plots/marks";
import { Plot } from "../../plots/Plot";
import { Measures } from "./Measures";

const MOST_LARGE_POINTS = 200;

export function RegressionScores(props: RegressionReport & { rows: number; label: string }) {
  const { model, baseline, guess, actual, predicted, rows, label } = props;
  const measures = (["mae", "rmse", "r2"] as const).map((key) => {
    const show = (value = Number.NaN) => (key === "r2" ? rounded(value, 3) : brief(value));
    const words = { name: t(`measure.${key}`), meaning: t(`measure.${key}.meaning`, { label }) };
    return { ...words, model: show(model[key]), baseline: show(baseline[key]) };
  });
  const domain = extent([...actual, ...predicted], 0.04);
  const [radius, alpha] = actual.length > MOST_LARGE_POINTS ? [0.2, 0.4] : [0.33, 0.85];

  function draw(canvas: Canvas) {
    for (let at = 0; at < actual.length; at++) drawPoint(canvas, 1, CIRCLE, actual[at], predicted[at], radius, alpha);
    drawCurve(canvas, { colour: "muted", stroke: "dashed" }, domain, domain);
  }

  return (
    <div class="halves">
      <Measures measures={measures} guess={t("evaluate.always", { value: brief(guess) })} />
      <Plot
        title={t("evaluate.scatter")}
        description={t("evaluate.scatter.description", { label, mae: brief(model.mae) })}
        x={{ title: t("evaluate.actual"), domain }}
        y={{ title: t("evaluate.predicted"), domain }}
        legend={[
          { label, colour: 1, mark: CIRCLE },
          { label: t("evaluate.exact"), colour: "muted", mark: "dashed" },
        ]}
        draw={draw}
        note={actual.length < rows && t("plot.note.thinned", { shown: count(actual.length), total: count(rows) })}
      />
    </div>
  );
}
