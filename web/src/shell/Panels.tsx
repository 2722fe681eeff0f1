import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { PANELS } from "../panels/tabs";
import { change } from "../state/current";
import { tab } from "../state/inputs";
import type { Tab } from "../state/work";
import { Tabs } from "../ui/Tabs";

/** A row of tabs, with `children` at its far end, and the open tab's panel. */
export function Panels({ tabs, children }: { tabs: readonly Tab[]; children?: ComponentChildren }) {
  const Panel = PANELS[tab.value];
  return (
    <div class={`card panels panel-${tab.value}`}>
      <div class="panels-heading">
        <Tabs
          label={t("tab.choice")}
          panel="panel"
          choices={tabs.map((name) => [name, t(`tab.${name}`)])}
          value={tab.value}
          onChange={(name) => change({ tab: name })}
        />
        {children}
      </div>
      <div id="panel" class="panel" role="tabpanel" aria-label={t(`tab.${tab.value}`)} tabIndex={-1}>
        <Panel />
      </div>
    </div>
  );
}
