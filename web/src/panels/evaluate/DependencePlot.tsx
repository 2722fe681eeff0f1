import { useState } from "preact/hooks";
import { brief, evenPercent, percent } from "../../format";
import { t } from "../../i18n";
import { type Canvas, extent } from "../../plots/frame";
import { CIRCLE, drawCurve, drawPoint } from "../../plots/marks";
import { Plot } from "../../plots/Plot";
import { axisOf } from "../../plots/plane";
import { type Result, round } from "../../state/result";
import { useView } from "../../state/view";
import { Bars } from "./Bars";
import { CategoryName, ClassPicker } from "./ScoreCurve";

/** What one column does to the mean prediction, for a model whose trees mix columns. */
export function DependencePlot({ run, column }: { run: Result; column: number }) {
  const [wantedClass, setClass] = useState<number>();
  const { value } = useView("explain.dependence", { m: round.value, column, of_class: wantedClass }, "calm");
  if (!value) return <div />;
  const { name, kind, of_class: ofClass, values, texts, rows, means } = value;
  const title = t("explain.curve", { name });
  const picker = <ClassPicker classes={run.classes} value={ofClass} onChange={setClass} />;
  const className = run.classes.at(ofClass);
  const meanOf = className === undefined ? t("effect.y.number") : t("effect.y.class", { name: className });
  const show = className === undefined ? brief : percent;

  if (kind === "category") {
    const bars = texts.map((text, at) => ({ name: <CategoryName name={text} rows={rows[at]} />, value: means[at] }));
    bars.sort((one, other) => other.value - one.value);
    return (
      <div class="stack">
        <div class="row spread">
          <h3>{title}</h3>
          {picker}
        </div>
        <p class="small">{meanOf}</p>
        <Bars label={title} bars={bars} format={className === undefined ? brief : evenPercent} />
        <p class="small muted">{t("effect.method")}</p>
      </div>
    );
  }

  function draw(canvas: Canvas) {
    drawCurve(canvas, { colour: "accent" }, means, values);
    for (const [at, x] of [...values].entries()) drawPoint(canvas, "accent", CIRCLE, x, means[at], 0.25);
  }

  const [low, high] = extent(means);
  return (
    <Plot
      title={title}
      description={t("effect.description", { mean: meanOf, name, low: show(low), high: show(high) })}
      x={axisOf({ column, name, kind, categories: [], edges: extent(values, 0.03) })}
      y={{ title: meanOf, domain: extent(className === undefined ? means : [0, ...means], 0.08), format: show }}
      draw={draw}
      actions={picker}
      note={t("effect.method")}
    />
  );
}
