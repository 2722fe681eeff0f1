import { LessonNote } from "../panels/lessons/LessonNote";
import { RoundScores } from "../panels/transport/RoundScores";
import { Transport } from "../panels/transport/Transport";
import { tab } from "../state/inputs";
import { presenting } from "../state/stage";
import { tabsOf } from "../state/workspace";
import { PLOTS } from "./layouts";
import { Panels } from "./Panels";
import { WithPlots } from "./Plots";

export function Learn() {
  return (
    <>
      <LessonNote />
      <Transport />
      <WithPlots names={PLOTS[presenting.value ? "rounds" : tab.value]}>
        <Panels tabs={tabsOf("learn")}>
          <RoundScores />
        </Panels>
      </WithPlots>
    </>
  );
}
