import type { FunctionComponent } from "preact";
import { t } from "../../i18n";
import { change, part } from "../../state/current";
import { tab } from "../../state/inputs";
import type { Result } from "../../state/result";
import { Tabs } from "../../ui/Tabs";
import { HistoryPlot, MOST_HISTORY_ROWS } from "./HistoryPlot";
import { LossPlot } from "./LossPlot";
import { MarginsPlot } from "./MarginsPlot";
import { ResidualsPlot } from "./ResidualsPlot";
import { SumOfLearners } from "./SumOfLearners";
import { TreeDiagram } from "./TreeDiagram";
import { WeightsPlot } from "./WeightsPlot";
import "./details.css";

const hasWeights = (run: Result) => run.has_weights;
const hasTrees = (run: Result) => !run.is_pool;
const DETAILS: Record<string, { Content: FunctionComponent<{ run: Result }>; suits: (run: Result) => boolean }> = {
  sum: { Content: SumOfLearners, suits: hasTrees },
  residuals: { Content: ResidualsPlot, suits: (run) => run.classes.length === 0 },
  weights: { Content: WeightsPlot, suits: hasWeights },
  history: { Content: HistoryPlot, suits: (run) => hasWeights(run) && run.train_rows <= MOST_HISTORY_ROWS },
  margins: { Content: MarginsPlot, suits: (run) => run.classes.length > 0 },
  loss: { Content: LossPlot, suits: (run) => hasWeights(run) && run.classes.length === 2 },
  tree: { Content: TreeDiagram, suits: hasTrees },
};

/** The small plot on show. One that does not suit the run gives way to the usual one. */
const detail = part("detail");

export const detailsOf = (run: Result) => Object.keys(DETAILS).filter((name) => DETAILS[name].suits(run));

export function DetailContent({ run, name }: { run: Result; name: string }) {
  const { Content } = DETAILS[name];
  return <Content run={run} />;
}

export function DetailPlot({ run }: { run: Result }) {
  const offered = detailsOf(run);
  // A round's working is about its weights or residuals, which come next after the sum.
  const usual = offered[tab.value !== "rounds" && offered[0] === "sum" ? 1 : 0];
  const shown = offered.includes(detail.value) ? detail.value : usual;
  // The tabs stay outside the plot, so that they keep the focus when it changes.
  return (
    <div class="card details">
      <Tabs
        label={t("detail.choice")}
        panel="detail"
        choices={offered.map((name) => [name, t(`detail.${name}`)])}
        value={shown}
        onChange={(name) => change({ detail: name })}
      />
      <div id="detail" role="tabpanel" aria-label={t(`detail.${shown}`)}>
        <DetailContent run={run} name={shown} />
      </div>
    </div>
  );
}
