import type { Reliability } from "lab:types";
import { percent, rounded } from "../../format";
import { t } from "../../i18n";
import type { Canvas } from "../../plots/frame";
import { CIRCLE, drawCurve, drawPoint } from "../../plots/marks";
import { Plot } from "../../plots/Plot";

const DOMAIN = [-0.03, 1.03] as const;

/** Whether the model's probabilities come true as often as they say. A dot's area grows with its rows. */
export function ReliabilityPlot({ claimed, observed, low, high, rows, gap, names }: Reliability & { names: string[] }) {
  const kind = names.length === 2 ? "two" : "many";
  const note = t("reliability.gap", { gap: rounded(100 * gap, 1) });
  const mostRows = Math.max(...rows);

  function draw(canvas: Canvas) {
    drawCurve(canvas, { colour: "muted", stroke: "dashed", weight: 0.6 }, [0, 1], [0, 1]);
    for (const [bin, x] of [...claimed].entries()) {
      drawCurve(canvas, { colour: "accent", alpha: 0.35 }, [low[bin], high[bin]], [x, x]);
      drawPoint(canvas, "accent", CIRCLE, x, observed[bin], 0.22 + 0.3 * Math.sqrt(rows[bin] / mostRows));
    }
  }

  return (
    <Plot
      title={t("reliability.title")}
      description={note}
      x={{ title: t(`reliability.x.${kind}`, { name: names[1] }), domain: DOMAIN, format: percent }}
      y={{ title: t(`reliability.y.${kind}`, { name: names[1] }), domain: DOMAIN, format: percent }}
      legend={[
        { label: t("evaluate.model"), colour: "accent", mark: CIRCLE },
        { label: t("evaluate.exact"), colour: "muted", mark: "dashed" },
      ]}
      draw={draw}
      note={note}
    />
  );
}
