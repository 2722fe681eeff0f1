import { useComputed, useSignalEffect } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { say, t } from "../i18n";
import { Introduction } from "../introduction/Introduction";
import { isIntroducing } from "../introduction/story";
import { UpdateNotice } from "../offline/UpdateNotice";
import { DropZone } from "../panels/source/DropZone";
import { isEmbed, shows } from "../sharing/embed";
import { refusal } from "../sharing/receiving";
import { tab } from "../state/inputs";
import { loadsPending } from "../state/loading";
import { isDimmed, phase } from "../state/result";
import { presenting } from "../state/stage";
import { viewsPending } from "../state/view";
import { workspace } from "../state/workspace";
import { StorageNotices } from "../storage/StorageNotices";
import { MeaningTip } from "../ui/Explained";
import { TypesetterFailure } from "../ui/Formula";
import { Notice } from "../ui/Notice";
import { Analyse } from "./Analyse";
import { EMBED_SIDE, Embed } from "./Embed";
import { EngineFailure } from "./EngineStatus";
import { Header } from "./Header";
import { Learn } from "./Learn";
import { SIDE_PANELS, type SidePanel } from "./layouts";
import { Practise } from "./Practise";
import { Side } from "./Side";
import { Slide } from "./Slide";
import "./focus";
import "./layout.css";
import "./print.css";

const MAIN_PARTS = { learn: Learn, practise: Practise, analyse: Analyse };

function layout(): { Main: FunctionComponent; side: SidePanel[] } {
  if (isEmbed) return { Main: Embed, side: EMBED_SIDE };
  if (presenting.value) return { Main: Slide, side: [] };
  if (isIntroducing.value) return { Main: Introduction, side: [] };
  // A program has its own settings.
  if (tab.value === "code") return { Main: Practise, side: ["source"] };
  return { Main: MAIN_PARTS[workspace.value], side: SIDE_PANELS[workspace.value] };
}

export function App() {
  const isSettled = useComputed(() => String(phase.value === "idle" && viewsPending.value + loadsPending.value === 0));
  const isLoading = useComputed(() => String(loadsPending.value > 0));
  const behind = useComputed(() => String(isDimmed.value));
  useSignalEffect(() => {
    document.title = t("app.name");
  });
  const { Main, side } = layout();
  return (
    <div
      class={side.length ? "app" : "app sideless"}
      data-settled={isSettled}
      data-loading={isLoading}
      data-behind={behind}
    >
      {!isEmbed && !presenting.value && <Header />}
      {side.length > 0 && <Side panels={side} />}
      <main class="main">
        <div class="stack notices">
          <EngineFailure />
          <UpdateNotice />
          <TypesetterFailure />
          <Refusal />
          <StorageNotices />
        </div>
        <Main />
      </main>
      {shows("source") && <DropZone />}
      <MeaningTip />
    </div>
  );
}

/** Why a link or a work file did not open. */
function Refusal() {
  if (!refusal.value) return null;
  return (
    <Notice kind="error" onDismiss={() => (refusal.value = undefined)}>
      {say(refusal.value)}
    </Notice>
  );
}
