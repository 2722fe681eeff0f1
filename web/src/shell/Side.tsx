import { t } from "../i18n";
import { About } from "../offline/About";
import { Generator } from "../panels/draw/Generator";
import { SettingsPanel } from "../panels/settings/SettingsPanel";
import { SourcePanel } from "../panels/source/SourcePanel";
import { TableSummary } from "../panels/table/TableSummary";
import { isEmbed } from "../sharing/embed";
import type { SidePanel } from "./layouts";

export function Side({ panels }: { panels: SidePanel[] }) {
  return (
    <aside id="inputs" class="side" aria-label={t("app.inputs")}>
      {panels.includes("source") && (
        <SourcePanel>
          <div class="summary-room">
            <TableSummary />
          </div>
          {panels.includes("generator") && <Generator />}
        </SourcePanel>
      )}
      {panels.includes("settings") && <SettingsPanel />}
      {!isEmbed && <About />}
    </aside>
  );
}
