import { language, notation } from "../../state/inputs";
import { download } from "../../ui/download";
import { Icon } from "../../ui/Icon";
import { callEngine } from "../../worker/client";

/** Downloads the whole of a table that is shown a page at a time. */
export function SaveCsv({ label, file, call, args }: { label: string; file: string; call: string; args?: object }) {
  async function save() {
    const text = await callEngine<string>(call, { ...args, notation: notation.value, language: language.value });
    download(file, text, "text/csv");
  }
  return (
    <button type="button" class="quiet small" aria-label={label} title={label} onClick={save}>
      <Icon name="download" /> CSV
    </button>
  );
}
