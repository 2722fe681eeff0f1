import { brief, percent } from "../../format";
import { t } from "../../i18n";
import { roundCount } from "../../state/result";
import { concealed, votedRound } from "../../state/stage";
import { useView } from "../../state/view";
import type { Canvas } from "../frame";
import { drawRule, drawSteps } from "../marks";
import { Plot } from "../Plot";

const LOOKS = [
  { colour: "accent", mark: "line" },
  { colour: "muted", mark: "dashed" },
  { colour: "muted", mark: "dotted" },
] as const;

/** The cumulative distribution of the margins, as Schapire, Freund, Bartlett and Lee (1998) drew it. */
export function MarginsPlot() {
  const m = votedRound.value;
  const { value: curves = [] } = useView("details.margins", {
    m,
    rounds: concealed.value ? m : roundCount.value,
  });

  function draw(canvas: Canvas) {
    drawRule(canvas, { colour: "muted", weight: 0.5 }, { x: 0 });
    for (const [index, { margin, share }] of [...curves.entries()].reverse()) {
      const { colour, mark } = LOOKS[index];
      drawSteps(canvas, { colour, stroke: mark }, [0, ...share], [-1, ...margin, 1]);
    }
  }

  const least = curves[0] && { m: curves[0].m, least: brief(curves[0].margin[0]) };
  return (
    <Plot
      title={t("detail.margins")}
      round={curves[0]?.m}
      description={least ? t("detail.margins.description", least) : t("rounds.none")}
      x={{ title: t("detail.margin"), domain: [-1.02, 1.02] }}
      y={{ title: t("detail.share-below"), domain: [-0.03, 1.03], format: percent }}
      legend={curves.map((curve, index) => ({
        label: index ? t("detail.round", { m: curve.m }) : t("detail.least-margin", least),
        ...LOOKS[index],
      }))}
      draw={draw}
    />
  );
}
