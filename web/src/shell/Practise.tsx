import { LessonNote } from "../panels/lessons/LessonNote";
import { TrainingStatus } from "../panels/transport/Transport";
import { tab } from "../state/inputs";
import { tabsOf } from "../state/workspace";
import { PLOTS } from "./layouts";
import { Panels } from "./Panels";
import { Plots } from "./Plots";

export function Practise() {
  return (
    <>
      <LessonNote />
      <Plots names={PLOTS[tab.value]} />
      <Panels tabs={tabsOf("practise")}>
        <TrainingStatus />
      </Panels>
    </>
  );
}
