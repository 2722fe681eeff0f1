import type { Source } from "lab:types";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { count } from "../../format";
import { say, t } from "../../i18n";
import { canRedo, canUndo, redo, undo } from "../../state/current";
import { source, testSource } from "../../state/inputs";
import { phase, problem, readFraction, result } from "../../state/result";
import { FileButton } from "../../ui/FileButton";
import { IconButton } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { setTestFile } from "../table/corrections";
import { enterText, isAllSelected, LONGEST_EDITABLE, openFile } from "./open";
import "./source.css";

const SLOW_READ_MS = 300;

export function SourcePanel({ children }: { children: ComponentChildren }) {
  const { content } = source.value;
  const text = typeof content === "string" && content.length <= LONGEST_EDITABLE ? content : undefined;
  const fault = problem.value?.where === "settings" ? undefined : problem.value;
  const replacesAll = useRef(false);

  function noteSelection(box: HTMLTextAreaElement) {
    replacesAll.current = isAllSelected(box);
  }

  function onInput(box: HTMLTextAreaElement) {
    enterText(box.value, replacesAll.current || text === undefined);
    // The caret is at the end of a pasted table, which is read from its start.
    if (replacesAll.current) requestAnimationFrame(() => box.scrollTo(0, 0));
    replacesAll.current = false;
  }

  function onPaste(event: ClipboardEvent) {
    const box = event.currentTarget as HTMLTextAreaElement;
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    const whole = box.value.slice(0, box.selectionStart) + pasted + box.value.slice(box.selectionEnd);
    // Taking long text from the clipboard has held the page up already, so it gets a frame before the rest.
    setTimeout(enterText, 20, whole, isAllSelected(box));
  }

  return (
    <section class="stack source" aria-labelledby="source-title">
      <div class="row spread">
        <h2 id="source-title">{t("source.title")}</h2>
        <span>
          <IconButton icon="undo" label={t("source.undo")} disabled={!canUndo.value} onClick={undo} />
          <IconButton icon="redo" label={t("source.redo")} disabled={!canRedo.value} onClick={redo} />
        </span>
      </div>
      <textarea
        aria-label={t("source.paste")}
        aria-invalid={text !== undefined && fault?.where === "data"}
        class={text === undefined ? "unused" : ""}
        placeholder={t(text === undefined ? "source.placeholder.replace" : "source.placeholder")}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        wrap="off"
        value={text ?? ""}
        onCompositionStart={(event) => noteSelection(event.currentTarget)}
        // An input method selects its own unfinished word at each key.
        onBeforeInput={(event) => event.isComposing || noteSelection(event.currentTarget)}
        onInput={(event) => onInput(event.currentTarget)}
        onPaste={onPaste}
      />
      <div class="source-files">
        <FileButton label={t("source.training-file")} onFile={openFile} />
        <FileButton label={t("source.test-file")} onFile={setTestFile} />
      </div>
      {text === undefined && <Loaded part={t("plot.train")} file={source.value} />}
      {testSource.value && (
        <Loaded part={t("plot.test")} file={testSource.value}>
          <IconButton icon="close" label={t("source.remove-test")} onClick={() => setTestFile(undefined)} />
        </Loaded>
      )}
      {(phase.value === "reading" || phase.value === "preparing") && <ReadProgress />}
      {fault && (
        <Notice kind={fault.message.code === "data.test-unlabelled" ? "note" : "error"}>
          {fault.where === "test" ? t("source.test-problem", { problem: fault.message }) : say(fault.message)}
          {fault.where === "data" && result.value && <p>{t("source.last-result")}</p>}
        </Notice>
      )}
      {children}
    </section>
  );
}

function Loaded({ part, file, children }: { part: string; file: Source; children?: ComponentChildren }) {
  const { name, content } = file;
  const size = typeof content === "string" ? content.length : content.size;
  return (
    <div class="source-loaded">
      <span class="muted">{part}</span>
      <span class="source-name clipped" title={name}>
        {name || t("source.pasted")}
      </span>
      <span class="muted">{t("source.size", { size: count(Math.ceil(size / 1000)) })}</span>
      {children}
    </div>
  );
}

/** Appears only if reading takes a while, so that typing does not make the panel flicker. */
function ReadProgress() {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_READ_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isSlow) return null;
  const isReading = phase.value === "reading";
  return (
    <label class="row small">
      {t(isReading ? "source.reading" : "source.preparing")} <progress value={isReading ? readFraction.value : 1} />
    </label>
  );
}
