import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { say } from "../i18n";
import type { Message } from "../state/types";
import { callEngine, EngineError } from "../worker/client";
import { download } from "./download";
import { Icon } from "./Icon";
import { Notice } from "./Notice";

interface Props {
  label: string;
  /** The file's name, and the call that writes its text. */
  name: string;
  call: string;
  args: object;
  class?: string;
  /** Shorter words to show in place of the label. */
  children?: ComponentChildren;
}

/** Downloads a file that Python writes. */
export function SaveButton({ label, name, call, args, class: look, children }: Props) {
  const [state, setState] = useState<{ isBusy?: boolean; error?: Message }>({});
  async function save() {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      download(name, await callEngine<string>(call, args), "application/octet-stream");
      setState({});
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      setState({ error: error.detail });
    }
  }
  return (
    <>
      <button
        type="button"
        class={look}
        aria-label={children ? label : undefined}
        title={children ? label : undefined}
        aria-disabled={state.isBusy}
        onClick={save}
      >
        <Icon name="download" /> {children ?? label}
      </button>
      {state.error && <Notice kind="error">{say(state.error)}</Notice>}
    </>
  );
}
