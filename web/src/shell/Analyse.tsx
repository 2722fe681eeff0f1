import { useSignalEffect } from "@preact/signals";
import { ModelInWords } from "../panels/model/ModelInWords";
import { keepShownRun } from "../panels/model/runs";
import { ScoreInBrief } from "../panels/model/ScoreInBrief";
import { savedModel } from "../panels/predict/choice";
import { TrainingStatus } from "../panels/transport/Transport";
import { tabsOf } from "../state/workspace";
import { Panels } from "./Panels";

export function Analyse() {
  useSignalEffect(keepShownRun);
  return (
    <>
      {!savedModel.value && (
        <div class="transport">
          <ModelInWords />
          <TrainingStatus />
        </div>
      )}
      <Panels tabs={tabsOf("analyse")}>
        <ScoreInBrief />
      </Panels>
    </>
  );
}
