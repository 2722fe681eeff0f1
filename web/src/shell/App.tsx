import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { t } from "../i18n";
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
import { WorkNotices } from "../sharing/WorkNotices";
import { TABS, tab } from "../state/inputs";
import { activity, isBehind, result } from "../state/result";
import { presenting } from "../state/stage";
import { viewsPending } from "../state/view";
import { Tabs } from "../ui/Tabs";
import { EngineFailure, EngineProgress } from "./EngineStatus";
import { Header } from "./Header";
import "./focus";
import "./layout.css";
import "./present.css";
import "./print.css";

// Most results are replaced too soon to be worth a flicker.
const DIM_AFTER_MS = 400;

export function App() {
  const isSettled = useComputed(() => String(activity.value === "idle" && viewsPending.value === 0));
  const behind = useSignal("false");
  // A timer, since a delayed CSS transition would make new layers for every retraining and halve the speed of a drag.
  useSignalEffect(() => {
    behind.value = "false";
    if (!isBehind.value) return;
    const timer = setTimeout(() => (behind.value = "true"), DIM_AFTER_MS);
    return () => clearTimeout(timer);
  });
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
          <WorkNotices />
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

function Side() {
  return (
    <aside id="inputs" class="side" aria-label={t("app.inputs")}>
      {shows("source") && (
        <SourcePanel>
          <TableSummary />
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
          onChange={(name) => (tab.value = name)}
        />
        {result.value && <RoundScores run={result.value} />}
      </div>
      <div id="panel" class="panel" role="tabpanel" aria-label={t(`tab.${tab.value}`)} tabIndex={-1}>
        <Panel />
      </div>
    </div>
  );
}
