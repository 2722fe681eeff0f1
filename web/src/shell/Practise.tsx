import { LessonNote } from "../panels/lessons/LessonNote";
import { TrainingStatus } from "../panels/transport/Transport";
import { tab } from "../state/inputs";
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
          <TrainingStatus />
        </Panels>
      </WithPlots>
    </>
  );
}
