import { language, notation } from "../../state/inputs";
import { SaveButton } from "../../ui/SaveButton";

/** Downloads the whole of a table that is shown a page at a time. */
export function SaveCsv({ args, ...button }: { label: string; name: string; call: string; args?: object }) {
  return (
    <SaveButton {...button} class="quiet" args={{ ...args, notation: notation.value, language: language.value }}>
      CSV
    </SaveButton>
  );
}
