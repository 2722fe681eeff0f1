import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { t } from "../i18n";

export function Copyable({ label, action, text }: { label: string; action: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const outcome = useSignal({ text: "", code: "" });
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      outcome.value = { text, code: "share.copied" };
    } catch {
      outcome.value = { text, code: "share.copy-by-hand" };
    }
  }
  return (
    <div class="copyable">
      <input
        ref={field}
        readOnly
        aria-label={label}
        value={text}
        placeholder={t("share.making")}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button type="button" class="primary" disabled={!text} onClick={copy}>
        {action}
      </button>
      <span class="small muted" role="status">
        {text && outcome.value.text === text && t(outcome.value.code)}
      </span>
    </div>
  );
}
