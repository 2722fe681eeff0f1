import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { say } from "../i18n";
import { useAction } from "../state/action";
import { callEngine } from "../worker/client";
import type { ArgumentsOf, CallsGiving } from "../worker/protocol";
import { download } from "./download";
import { Icon } from "./Icon";
import { Notice } from "./Notice";

interface Props<Name extends CallsGiving<string>> {
  label: string;
  /** The file's name, and the call that writes its text. */
  name: string;
  call: Name;
  args: ArgumentsOf<Name>;
  class?: string;
  /** Shorter words to show in place of the label. */
  children?: ComponentChildren;
}

const SLICE = 500_000;

/** Encoding megabytes at once would block the page. A slice ends with a line, so no character is cut in two. */
async function encoded(text: string): Promise<Blob> {
  const parts: Blob[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf("\n", start + SLICE) + 1 || text.length;
    if (text.length > SLICE) await new Promise((resume) => setTimeout(resume));
    parts.push(new Blob([text.slice(start, end)]));
  }
  return new Blob(parts, { type: "application/octet-stream" });
}

/** Downloads a file that Python writes. */
export function SaveButton<Name extends CallsGiving<string>>(props: Props<Name>) {
  const { label, name, call, args, class: look, children } = props;
  const [isBusy, setBusy] = useState(false);
  const { attempt, error } = useAction();
  async function save() {
    if (isBusy) return;
    setBusy(true);
    await attempt(async () => download(name, await encoded(await callEngine(call, args))));
    setBusy(false);
  }
  return (
    <>
      <button
        type="button"
        class={look}
        aria-label={children ? label : undefined}
        title={children ? label : undefined}
        aria-disabled={isBusy}
        onClick={save}
      >
        <Icon name="download" /> {children ?? label}
      </button>
      {error && <Notice kind="error">{say(error)}</Notice>}
    </>
  );
}
