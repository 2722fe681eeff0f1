import { useComputed } from "@preact/signals";
import { t } from "../i18n";
import { SettingsPanel } from "../panels/settings/SettingsPanel";
import { DropZone } from "../panels/source/DropZone";
import { SourcePanel } from "../panels/source/SourcePanel";
import { PANELS } from "../panels/tabs";
import { Scores } from "../panels/transport/Scores";
import { Transport } from "../panels/transport/Transport";
import { DataPlot } from "../plots/DataPlot";
import { DetailPlot } from "../plots/details/DetailPlot";
import { ErrorPlot } from "../plots/ErrorPlot";
import { TABS, tab } from "../state/inputs";
import { activity, result } from "../state/result";
import { viewsPending } from "../state/view";
import { Tabs } from "../ui/Tabs";
import { EngineFailure } from "./EngineStatus";
import { Header } from "./Header";
import "./layout.css";

export function App() {
  const isSettled = useComputed(() => activity.value === "idle" && viewsPending.value === 0);
  return (
    <div class="app" data-settled={useComputed(() => String(isSettled.value))}>
      <Header />
      <aside class="side" aria-label={t("app.inputs")}>
        <SourcePanel>{null}</SourcePanel>
        <SettingsPanel />
      </aside>
      <main class="main">
        <EngineFailure />
        <Transport />
        <Plots />
        <Panels />
      </main>
      <DropZone />
    </div>
  );
}

function Plots() {
  const run = result.value;
  if (!run) return <div class="plots plots-empty muted">{t("app.empty")}</div>;
  return (
    <div class="plots">
      <DataPlot run={run} />
      <ErrorPlot run={run} />
      <DetailPlot run={run} />
    </div>
  );
}

function Panels() {
  const Panel = PANELS[tab.value];
  return (
    <div class="panels">
      <div class="panels-heading">
        <Tabs
          label={t("tab.choice")}
          panel="panel"
          choices={TABS.map((name) => [name, t(`tab.${name}`)])}
          value={tab.value}
          onChange={(name) => (tab.value = name)}
        />
        {result.value && <Scores run={result.value} />}
      </div>
      <div id="panel" class="panel" role="tabpanel" aria-label={t(`tab.${tab.value}`)}>
        {Panel && <Panel />}
      </div>
    </div>
  );
}
