import { LessonNote } from "../panels/lessons/LessonNote";
import { Doubts } from "../panels/model/Doubts";
import { RoundScores } from "../panels/transport/RoundScores";
import { Transport } from "../panels/transport/Transport";
import { tab } from "../state/inputs";
import { tabsOf } from "../state/workspace";
import { AnalyseOffer } from "./AnalyseOffer";
import { PLOTS } from "./layouts";
import { Panels } from "./Panels";
import { WithPlots } from "./Plots";

export function Learn() {
  return (
    <>
      <LessonNote />
      <AnalyseOffer />
      <Doubts />
      <Transport />
      <WithPlots names={PLOTS[tab.value]}>
        <Panels tabs={tabsOf("learn")}>
          <RoundScores />
        </Panels>
      </WithPlots>
    </>
  );
}
