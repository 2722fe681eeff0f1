import { LessonNote } from "../panels/lessons/LessonNote";
import { ScoreInBrief } from "../panels/model/ScoreInBrief";
import { savedModel } from "../panels/predict/choice";
import { RoundScores } from "../panels/transport/RoundScores";
import { Transport } from "../panels/transport/Transport";
import { EmbedBar } from "../sharing/EmbedBar";
import { shows } from "../sharing/embed";
import { tab } from "../state/inputs";
import { TABS } from "../state/work";
import { EngineProgress } from "./EngineStatus";
import { PLOTS, type SidePanel } from "./layouts";
import { Panels } from "./Panels";
import { Plots } from "./Plots";

export const EMBED_SIDE: SidePanel[] = [
  ...(shows("source") ? (["source", "generator"] as const) : []),
  ...(shows("settings") ? (["settings"] as const) : []),
];

/** An embed has no workspaces: it shows the panels that its author named. */
export function Embed() {
  const tabs = TABS.filter(shows);
  return (
    <>
      {shows("lesson") && <LessonNote />}
      <Transport />
      {shows("plots") && <Plots names={PLOTS[tab.value] ?? ["data", "error"]} />}
      {tabs.length > 0 && <Panels tabs={tabs}>{savedModel.value ? <ScoreInBrief /> : <RoundScores />}</Panels>}
      <EngineProgress />
      <EmbedBar />
    </>
  );
}
