import { useState } from "preact/hooks";
import { say } from "../../i18n";
import type { Message } from "../../state/types";
import { download } from "../../ui/download";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { callEngine, EngineError } from "../../worker/client";

interface Props {
  label: string;
  /** The file's name, and the call that writes its text. */
  name: string;
  call: string;
  args: Record<string, unknown>;
  isPrimary?: boolean;
}

export function SaveButton({ label, name, call, args, isPrimary }: Props) {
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
      <button type="button" class={isPrimary ? "primary" : ""} aria-disabled={state.isBusy} onClick={save}>
        <Icon name="download" /> {label}
      </button>
      {state.error && <Notice kind="error">{say(state.error)}</Notice>}
    </>
  );
}
