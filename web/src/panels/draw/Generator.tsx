import manifest from "lab:manifest";
import type { Message, OptionValues } from "lab:types";
import { signal } from "@preact/signals";
import { say, t } from "../../i18n";
import { useAction } from "../../state/action";
import { setOption, settings } from "../../state/inputs";
import { Notice } from "../../ui/Notice";
import { OptionField } from "../../ui/OptionField";
import { callEngine } from "../../worker/client";
import { openGenerated } from "../lessons/lessons";

const note = signal<Message | undefined>(undefined);
const options = signal<OptionValues>({});
const table = manifest.options.generator;

/** Replaces the data only when asked to, and Undo brings it back. */
export function Generator() {
  const { attempt, error } = useAction();

  const generate = () =>
    attempt(async () => {
      const made = await callEngine("editing.generated", {
        options: options.value,
        settings: settings.value,
      });
      openGenerated(made.text, made.settings);
      note.value = made.note;
    });

  function generateNext() {
    setOption(options, "data_seed", Number(options.value.data_seed ?? table.data_seed.default) + 1);
    void generate();
  }

  return (
    <details>
      <summary>{t("draw.generate")}</summary>
      <div class="stack">
        {Object.keys(table).map((name) => (
          <OptionField key={name} table={table} values={options} name={name} />
        ))}
        <div class="row">
          <button type="button" onClick={generate}>
            {t("draw.generate.go")}
          </button>
          <button type="button" class="quiet" onClick={generateNext}>
            {t("draw.generate.next")}
          </button>
        </div>
        {note.value && <Notice kind="note">{say(note.value)}</Notice>}
        {error && <Notice kind="error">{say(error)}</Notice>}
      </div>
    </details>
  );
}
