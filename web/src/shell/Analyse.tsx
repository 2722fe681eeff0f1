import { RoundScores } from "../panels/transport/RoundScores";
import { TrainingStatus } from "../panels/transport/Transport";
import { tab } from "../state/inputs";
import { tabsOf } from "../state/workspace";
import { PLOTS } from "./layouts";
import { Panels } from "./Panels";
import { Plots } from "./Plots";

export function Analyse() {
  return (
    <>
      <div class="transport">
        <TrainingStatus />
      </div>
      <Plots names={PLOTS[tab.value]} />
      <Panels tabs={tabsOf("analyse")}>
        <RoundScores />
      </Panels>
    </>
  );
}
