import type { Source } from "lab:types";
import { computed, useSignal } from "@preact/signals";
import { useEffect, useId, useRef } from "preact/hooks";
import { t } from "../i18n";
import { type Snapshot, sharedSnapshot } from "../state/input";
import { source, TABS, testSource } from "../state/inputs";
import { problem } from "../state/result";
import { download } from "../ui/download";
import { Checkbox } from "../ui/Field";
import { FileButton } from "../ui/FileButton";
import { IconButton } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { Copyable } from "./Copyable";
import { embedCode, home, PANELS, type Panel, USUAL_PANELS } from "./embed";
import { openWorkFile } from "./resume";
import { toFragment, toWorkFile, WORK_EXTENSION } from "./work";
import "./sharing.css";

const isLocal = ["", "localhost", "127.0.0.1"].includes(location.hostname) || location.protocol === "file:";

/** A test file that does not fit the table may be left over from other work, and nobody expects it to be sent. */
const sharedTest = computed(() => (problem.value?.where === "test" ? undefined : testSource.value));
const sharedWork = (): Snapshot => ({ ...sharedSnapshot(), testSource: sharedTest.value });

export function ShareButton() {
  const isOpen = useSignal(false);
  const setOpen = (open: boolean) => () => {
    isOpen.value = open;
  };
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={setOpen(true)}>
        {t("share.title")}
      </button>
      {isOpen.value && <ShareDialog onClose={setOpen(false)} />}
    </>
  );
}

function ShareDialog({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  // Empty while it is being made, and undefined if the work is too large.
  const fragment = useSignal<string | undefined>("");
  useEffect(() => {
    dialog.current?.showModal();
  }, []);
  useEffect(() => {
    let isLatest = true;
    fragment.value = "";
    toFragment(sharedWork()).then((made) => {
      if (isLatest) fragment.value = made;
    });
    return () => {
      isLatest = false;
    };
  }, [sharedTest.value]);
  const files = [source.value, sharedTest.value].flatMap((file) => file?.name || []);
  const close = () => dialog.current?.close();
  const open = (file: Source) => openWorkFile(file).then(close);
  return (
    <dialog ref={dialog} class="share stack" aria-labelledby={title} onClose={onClose}>
      <div class="row spread">
        <h2 id={title}>{t("share.title")}</h2>
        <IconButton icon="close" label={t("share.close")} onClick={close} />
      </div>
      {files.length > 0 && <Notice kind="note">{t("share.files", { files })}</Notice>}
      <section class="stack">
        <h3>{t("share.link")}</h3>
        {fragment.value === undefined ? (
          <Notice kind="note">{t("share.too-large")}</Notice>
        ) : (
          <>
            <p class="small muted">{t("share.link.help")}</p>
            <Copyable
              label={t("share.link")}
              action={t("share.copy-link")}
              text={fragment.value && home() + fragment.value}
            />
            {isLocal && <Notice kind="note">{t("share.local")}</Notice>}
          </>
        )}
      </section>
      <section class="stack">
        <h3>{t("share.file")}</h3>
        <p class="small muted">{t("share.file.help")}</p>
        <div class="row">
          <button type="button" onClick={saveWork}>
            {t("share.save")}
          </button>
          <FileButton label={t("share.open")} accept={WORK_EXTENSION} onFile={open} />
        </div>
      </section>
      {fragment.value && <EmbedSection fragment={fragment.value} />}
    </dialog>
  );
}

async function saveWork(): Promise<void> {
  const stem = source.value.name.replace(/\.[^.]*$/, "") || "work";
  download(stem + WORK_EXTENSION, new Blob([await toWorkFile(sharedWork())], { type: "application/octet-stream" }));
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
      <fieldset>
        <legend class="small muted">{t("share.embed.panels")}</legend>
        {PANELS.map((panel) => (
          <Checkbox key={panel} label={nameOf(panel)} checked={panels.value.includes(panel)} onChange={toggle(panel)} />
        ))}
      </fieldset>
      <Copyable label={t("share.embed.code")} action={t("share.copy-embed")} text={code} />
    </details>
  );
}
