import type { Roc } from "lab:types";
import type { ComponentChildren } from "preact";
import { decimal, percent } from "../../format";
import { t } from "../../i18n";
import type { Canvas } from "../../plots/frame";
import { CIRCLE, drawCurve, drawPoint } from "../../plots/marks";
import { Plot } from "../../plots/Plot";

interface Props {
  /** Undefined if the rows are all of the class, or none is. */
  roc: Roc | undefined;
  name: string;
  /** The false and true positive rates of the predictions as they stand. */
  at: [number, number];
  actions: ComponentChildren;
}

const DOMAIN = [-0.03, 1.03] as const;

export function RocPlot({ roc, name, at, actions }: Props) {
  const auc = decimal(roc?.auc ?? Number.NaN, 3);

  function draw(canvas: Canvas) {
    drawCurve(canvas, { colour: "muted", stroke: "dashed", weight: 0.6 }, [0, 1], [0, 1]);
    if (!roc) return;
    drawCurve(canvas, { colour: "accent" }, roc.true_positive_rate, roc.false_positive_rate);
    drawPoint(canvas, "ink", CIRCLE, ...at, 0.4);
  }

  return (
    <Plot
      title={t("evaluate.roc")}
      description={t("evaluate.roc.description", { name, auc })}
      x={{ title: t("evaluate.roc.x", { name }), domain: DOMAIN, format: percent }}
      y={{ title: t("evaluate.roc.y", { name }), domain: DOMAIN, format: percent }}
      legend={[
        { label: t("evaluate.roc.curve", { auc }), colour: "accent", mark: "line" },
        { label: t("evaluate.roc.now"), colour: "ink", mark: CIRCLE },
        { label: t("evaluate.roc.chance"), colour: "muted", mark: "dashed" },
      ]}
      draw={draw}
      actions={actions}
      note={!roc && t("evaluate.roc.none", { name })}
    />
  );
}
