import guides from "lab:guides";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { isIntroducing } from "../introduction/story";
import { language } from "../state/inputs";
import { WORKSPACES } from "../state/work";
import { workspace } from "../state/workspace";
import { Tabs } from "../ui/Tabs";
import "./help.css";

/** It opens on the guide to whatever is on show. */
export function Guides() {
  const [name, setName] = useState<string>(isIntroducing.value ? "adaboost" : workspace.value);
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => page.current?.scrollTo(0, 0), [name]);
  const titles = new Map([
    ["adaboost", t("help.adaboost")],
    ...WORKSPACES.map((each) => [each, t(`workspace.${each}`)] as const),
    ["glossary", t("help.glossary")],
  ]);

  /** The guides link only to one another, as files. */
  function followLink(event: MouseEvent) {
    const address = (event.target as Element).closest("a")?.getAttribute("href");
    if (!address) return;
    event.preventDefault();
    setName(address.replace(".md", ""));
    page.current?.focus();
  }

  return (
    <>
      <Tabs label={t("help.choice")} panel="guide" choices={[...titles]} value={name} onChange={setName} />
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a link is a click too. */}
      <div
        ref={page}
        id="guide"
        class="guide"
        role="tabpanel"
        aria-label={titles.get(name)}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it.
        tabIndex={0}
        onClick={followLink}
        // The build made it from the project's own docs.
        dangerouslySetInnerHTML={{ __html: guides[language.value][name] }}
      />
    </>
  );
}
