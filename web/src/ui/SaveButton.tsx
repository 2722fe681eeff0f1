import type { FilePart } from "lab:types";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { count } from "../format";
import { say, t } from "../i18n";
import { useAction } from "../state/action";
import { callEngine } from "../worker/client";
import type { ArgumentsOf, CallsGiving } from "../worker/protocol";
import { download } from "./download";
import { Icon } from "./Icon";
import { Notice } from "./Notice";

interface Props<Name extends CallsGiving<FilePart>> {
  label: string;
  /** The file's name, and the call that begins its text. */
  name: string;
  call: Name;
  args: ArgumentsOf<Name>;
  class?: string;
  /** Shorter words to show in place of the label. */
  children?: ComponentChildren;
}

const MEGABYTE = 1e6;

/** Each part becomes a Blob at once, which the browser keeps outside the page's own memory. */
async function wholeFile(first: FilePart, onProgress: (bytes: number) => void): Promise<Blob> {
  const blobs = [new Blob([first.text])];
  let { rest } = first;
  while (rest !== undefined) {
    onProgress(blobs.reduce((bytes, blob) => bytes + blob.size, 0));
    const part = await callEngine("downloads.next_part", { rest });
    blobs.push(new Blob([part.text]));
    rest = part.rest;
  }
  return new Blob(blobs, { type: "application/octet-stream" });
}

/** Downloads a file that Python writes. */
export function SaveButton<Name extends CallsGiving<FilePart>>(props: Props<Name>) {
  const { label, name, call, args, class: look, children } = props;
  // Undefined unless a file is being written.
  const [bytes, setBytes] = useState<number>();
  const { attempt, error } = useAction();
  const isBusy = bytes !== undefined;
  async function save() {
    if (isBusy) return;
    setBytes(0);
    await attempt(async () => {
      const first = await callEngine(call, args);
      download(name, await wholeFile(first, setBytes));
    });
    setBytes(undefined);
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
      {isBusy && bytes >= MEGABYTE && (
        <span class="small muted">{t("download.written", { size: count(Math.floor(bytes / MEGABYTE)) })}</span>
      )}
      {error && <Notice kind="error">{say(error)}</Notice>}
    </>
  );
}
