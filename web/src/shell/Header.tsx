import manifest from "lab:manifest";
import { HelpButton } from "../help/HelpButton";
import { t } from "../i18n";
import { isIntroducing } from "../introduction/story";
import { LessonPicker } from "../panels/lessons/LessonPicker";
import { ShareButton } from "../sharing/ShareButton";
import { change } from "../state/current";
import { language } from "../state/inputs";
import { LANGUAGES, WORKSPACES, type Workspace } from "../state/work";
import { openWorkspace, workspace } from "../state/workspace";
import { MyWorkButton } from "../storage/MyWork";
import { EngineProgress } from "./EngineStatus";
import { togglePresenting } from "./present";

export function Header() {
  return (
    <header class="header">
      <h1>{t("app.name")}</h1>
      <Workspaces />
      {!isIntroducing.value && workspace.value !== "analyse" && <LessonPicker />}
      <EngineProgress />
      <div class="row header-actions">
        <MyWorkButton />
        <ShareButton />
        {!isIntroducing.value && workspace.value === "learn" && (
          <button type="button" id="present" onClick={togglePresenting}>
            {t("app.present")}
          </button>
        )}
        <HelpButton />
        {LANGUAGES.filter((other) => other !== language.value).map((other, index) => (
          // Keyed by place, so that the focus stays on the button as it changes.
          <button key={index} type="button" lang={other} onClick={() => change({ language: other })}>
            {manifest.catalogue[other]["language.name"] as string}
          </button>
        ))}
      </div>
    </header>
  );
}

function Workspaces() {
  function follow(event: MouseEvent, name: Workspace) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The address stays as it is: a frame's holds its author's work.
    event.preventDefault();
    openWorkspace(name);
  }
  return (
    <nav class="workspaces" aria-label={t("workspace.choice")}>
      {WORKSPACES.map((name) => (
        <a
          key={name}
          href={`#${name}`}
          aria-current={name === workspace.value ? "page" : undefined}
          onClick={(event) => follow(event, name)}
        >
          {t(`workspace.${name}`)}
        </a>
      ))}
    </nav>
  );
}
