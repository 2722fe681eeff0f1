import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { About } from "../offline/About";
import { Generator } from "../panels/draw/Generator";
import { SettingsPanel } from "../panels/settings/SettingsPanel";
import { SourcePanel } from "../panels/source/SourcePanel";
import { TableSummary } from "../panels/table/TableSummary";
import { isEmbed } from "../sharing/embed";
import { workspace } from "../state/workspace";
import { Icon } from "../ui/Icon";
import type { SidePanel } from "./layouts";
import { awaitsOwnData, isSideLifted } from "./ownData";
import "./side.css";

export function Side({ panels }: { panels: SidePanel[] }) {
  const element = useRef<HTMLElement>(null);
  const isLifted = isSideLifted.value;
  useLayoutEffect(() => {
    const box = awaitsOwnData.value ? element.current?.querySelector("textarea") : undefined;
    // With all its text selected, a paste replaces the example.
    box?.focus({ preventScroll: true });
    box?.setSelectionRange(0, box.value.length, "backward");
    box?.scrollTo(0, 0);
    box?.closest(".side-source")?.scrollIntoView({ block: "nearest" });
  }, [awaitsOwnData.value]);

  function toggleLifted() {
    isSideLifted.value = !isLifted;
    element.current?.scrollTo(0, 0);
    // The panel is about to cover the lower half, where the plot may be.
    const plot = document.querySelector(".plots figure");
    if (!isLifted && plot && plot.getBoundingClientRect().top > 0) plot.scrollIntoView();
  }

  return (
    <aside
      ref={element}
      class={isLifted ? "side lifted" : "side"}
      data-workspace={workspace.value}
      aria-label={t("app.inputs")}
    >
      <button type="button" class="side-lifter" aria-expanded={isLifted} onClick={toggleLifted}>
        {t("app.inputs")}
        <Icon name={isLifted ? "close" : "up"} />
      </button>
      {panels.includes("source") && (
        <div class="stack side-source">
          {awaitsOwnData.value && <p class="notice invitation">{t("workspace.own-data")}</p>}
          <SourcePanel>
            <div class="summary-room">
              <TableSummary />
            </div>
            {panels.includes("generator") && <Generator />}
          </SourcePanel>
        </div>
      )}
      {panels.includes("settings") && <SettingsPanel />}
      {!isEmbed && <About />}
    </aside>
  );
}
