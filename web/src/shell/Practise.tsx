import { LessonNote } from "../panels/lessons/LessonNote";
import { TrainingStatus } from "../panels/transport/Transport";
import { tab } from "../state/inputs";
import { phase } from "../state/result";
import { tabsOf } from "../state/workspace";
import { PLOTS } from "./layouts";
import { Panels } from "./Panels";
import { WithPlots } from "./Plots";

export function Practise() {
  return (
    <>
      <LessonNote />
      <WithPlots names={PLOTS[tab.value]}>
        <Panels tabs={tabsOf("practise")}>
          {/* A program has its own rounds, beside which the lab's count would mislead. */}
          {(tab.value !== "code" || phase.value !== "idle") && <TrainingStatus />}
        </Panels>
      </WithPlots>
    </>
  );
}
