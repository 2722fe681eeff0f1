import type { Source } from "lab:types";
import { useSignal } from "@preact/signals";
import { say, t } from "../i18n";
import { useAction } from "../state/action";
import { source } from "../state/inputs";
import { isTableMissing } from "../state/result";
import { TABS } from "../state/work";
import { DialogButton } from "../ui/Dialog";
import { Checkbox } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { Notice } from "../ui/Notice";
import { Copyable } from "./Copyable";
import { embedCode, home, PANELS, type Panel, USUAL_PANELS } from "./embed";
import { openWorkFile } from "./receiving";
import { type Link, saveWorkFile, sharedTest, useLink } from "./sending";
import "./sharing.css";

const isLocal = ["", "localhost", "127.0.0.1"].includes(location.hostname) || location.protocol === "file:";

export function ShareButton() {
  return <DialogButton title={t("share.title")}>{(close) => <Share close={close} />}</DialogButton>;
}

function Share({ close }: { close: () => void }) {
  const link = useLink();
  const { attempt, error } = useAction();
  const files = [source.value, sharedTest.value].flatMap((file) => file?.name || []);
  const open = (file: Source) => openWorkFile(file).then(close);
  return (
    <>
      {isTableMissing.value && <Notice kind="caution">{t("share.no-table")}</Notice>}
      {files.length > 0 && <Notice kind="note">{t("share.files", { files })}</Notice>}
      <section class="stack share-part">
        <h3>{t("share.link")}</h3>
        <LinkSection link={link} />
      </section>
      <section class="stack share-part">
        <h3>{t("share.file")}</h3>
        <p class="small muted">{t("share.file.help")}</p>
        <div class="row">
          <button type="button" onClick={() => attempt(saveWorkFile)}>
            {t("share.save")}
          </button>
          {/* No `accept`: an iPhone greys out the files of an extension that it does not know. */}
          <FileButton label={t("share.open")} onFile={open} />
        </div>
        {error && <Notice kind="error">{say(error)}</Notice>}
      </section>
      {link.state === "made" && <EmbedSection fragment={link.fragment} />}
    </>
  );
}

function LinkSection({ link }: { link: Link }) {
  if (link.state === "too-large") return <Notice kind="note">{t("share.too-large")}</Notice>;
  if (link.state === "refused") return <Notice kind="error">{say(link.why)}</Notice>;
  const address = link.state === "made" ? home() + link.fragment : "";
  return (
    <>
      <p class="small muted">{t("share.link.help")}</p>
      <Copyable label={t("share.link")} action={t("share.copy-link")} text={address} />
      {isLocal && <Notice kind="note">{t("share.local")}</Notice>}
    </>
  );
}

function EmbedSection({ fragment }: { fragment: string }) {
  const panels = useSignal(USUAL_PANELS);
  const toggle = (panel: Panel) => (on: boolean) => {
    panels.value = PANELS.filter((other) => (other === panel ? on : panels.value.includes(other)));
  };
  const nameOf = (panel: Panel) => t(TABS.some((tab) => tab === panel) ? `tab.${panel}` : `share.panel.${panel}`);
  const code = panels.value.length ? embedCode(panels.value, fragment) : "";
  return (
    <details>
      <summary>{t("share.embed")}</summary>
      <fieldset class="share-panels">
        <legend class="small muted">{t("share.embed.panels")}</legend>
        {PANELS.map((panel) => (
          <Checkbox key={panel} label={nameOf(panel)} checked={panels.value.includes(panel)} onChange={toggle(panel)} />
        ))}
      </fieldset>
      <Copyable label={t("share.embed.code")} action={t("share.copy-embed")} text={code} />
    </details>
  );
}
