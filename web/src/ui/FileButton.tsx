import type { Source } from "lab:types";
import { whileLoading } from "../state/loading";
import { sourceFrom } from "../storage/uploads";

/** A file input dressed as a button, since the browser's own speaks the browser's language, not the page's. */
export function FileButton(props: { label: string; accept?: string; onFile: (file: Source) => unknown }) {
  async function take(field: HTMLInputElement) {
    const file = field.files?.[0];
    if (file) await whileLoading(() => sourceFrom(file).then(props.onFile));
    // Choosing the same file again, after editing it, must count as a change.
    field.value = "";
  }
  return (
    <label class="button file">
      {props.label}
      <input type="file" accept={props.accept} onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}
