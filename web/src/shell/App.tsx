import { useComputed, useSignalEffect } from "@preact/signals";
import { say, t } from "../i18n";
import { About } from "../offline/About";
import { UpdateNotice } from "../offline/UpdateNotice";
import { EditTools } from "../panels/draw/EditTools";
import { Generator } from "../panels/draw/Generator";
import { PointEditor } from "../panels/draw/PointEditor";
import { validationBand } from "../panels/evaluate/crossValidation";
import { LessonNote } from "../panels/lessons/LessonNote";
import { SettingsPanel } from "../panels/settings/SettingsPanel";
import { DropZone } from "../panels/source/DropZone";
import { SourcePanel } from "../panels/source/SourcePanel";
import { TableSummary } from "../panels/table/TableSummary";
import { PANELS } from "../panels/tabs";
import { RoundScores } from "../panels/transport/RoundScores";
import { Transport } from "../panels/transport/Transport";
import { DataPlot } from "../plots/DataPlot";
import { DetailPlot } from "../plots/details/DetailPlot";
import { ErrorPlot } from "../plots/ErrorPlot";
import { EmbedBar } from "../sharing/EmbedBar";
import { isEmbed, shows } from "../sharing/embed";
import { refusal } from "../sharing/receiving";
import { change } from "../state/current";
import { tab } from "../state/inputs";
import { isDimmed, phase, result } from "../state/result";
import { presenting } from "../state/stage";
import { viewsPending } from "../state/view";
import { TABS } from "../state/work";
import { StorageNotices } from "../storage/StorageNotices";
import { uploadsPending } from "../storage/uploads";
import { TypesetterFailure } from "../ui/Formula";
import { Notice } from "../ui/Notice";
import { Tabs } from "../ui/Tabs";
import { EngineFailure, EngineProgress } from "./EngineStatus";
import { Header } from "./Header";
import "./focus";
import "./layout.css";
import "./present.css";
import "./print.css";

export function App() {
  const isSettled = useComputed(() =>
    String(phase.value === "idle" && viewsPending.value + uploadsPending.value === 0),
  );
  const behind = useComputed(() => String(isDimmed.value));
  useSignalEffect(() => {
    document.title = t("app.name");
  });
  const hasSide = shows("source") || shows("settings");
  return (
    <div class={hasSide ? "app" : "app sideless"} data-settled={isSettled} data-behind={behind}>
      {!isEmbed && <Header />}
      {hasSide && <Side />}
      <main class="main">
        <div class="stack notices">
          <EngineFailure />
          <UpdateNotice />
          <TypesetterFailure />
          <Refusal />
          <StorageNotices />
          {shows("lesson") && <LessonNote />}
        </div>
        <Transport />
        {shows("plots") && <Plots />}
        {TABS.some(shows) && <Panels />}
        {isEmbed && <EngineProgress />}
        {isEmbed && <EmbedBar />}
      </main>
      {shows("source") && <DropZone />}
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

function Side() {
  return (
    <aside id="inputs" class="side" aria-label={t("app.inputs")}>
      {shows("source") && (
        <SourcePanel>
          <div class="summary-room">
            <TableSummary />
          </div>
          <Generator />
        </SourcePanel>
      )}
      {shows("settings") && <SettingsPanel />}
      {!isEmbed && <About />}
    </aside>
  );
}

function Plots() {
  const run = result.value;
  if (!run) return <div class="plots plots-empty muted">{t("app.empty")}</div>;
  // Beyond the first tab the panel is what the user came for, so only the plots that bear on it stay, in one row.
  const showsAll = tab.value === "rounds" || presenting.value;
  const isAboutWeights = tab.value === "steps" || tab.value === "check";
  return (
    <div class={showsAll ? "plots" : "plots compact"}>
      <DataPlot run={run} Overlay={PointEditor} actions={<EditTools run={run} />} />
      {(showsAll || !isAboutWeights) && <ErrorPlot run={run} band={validationBand.value} />}
      {(showsAll || isAboutWeights) && <DetailPlot run={run} />}
    </div>
  );
}

function Panels() {
  const Panel = PANELS[tab.value];
  return (
    <div class={`card panels panel-${tab.value}`}>
      <div class="panels-heading">
        <Tabs
          label={t("tab.choice")}
          panel="panel"
          choices={TABS.filter(shows).map((name) => [name, t(`tab.${name}`)])}
          value={tab.value}
          onChange={(name) => change({ tab: name })}
        />
        {result.value && <RoundScores run={result.value} />}
      </div>
      <div id="panel" class="panel" role="tabpanel" aria-label={t(`tab.${tab.value}`)} tabIndex={-1}>
        <Panel />
      </div>
    </div>
  );
}
