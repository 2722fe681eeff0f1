import manifest from "lab:manifest";
import type { Message, OptionValue, OptionValues } from "lab:types";
import { signal } from "@preact/signals";
import { say, t } from "../../i18n";
import { useAction } from "../../state/action";
import { untilOtherWork } from "../../state/current";
import { withOption } from "../../state/inputs";
import { openGenerated } from "../../state/opening";
import { Notice } from "../../ui/Notice";
import { OptionField } from "../../ui/OptionField";
import { callEngine } from "../../worker/client";

const note = untilOtherWork<Message | undefined>(undefined);
const options = signal<OptionValues>({});
const table = manifest.options.generator;

function setOption(name: string, value: OptionValue | undefined): void {
  options.value = withOption(options.value, name, value);
}

/** Opens a made-up table as a new piece of work. */
export function Generator() {
  const { attempt, error } = useAction();

  const generate = () =>
    attempt(async () => {
      const made = await callEngine("editing.generated", {
        options: options.value,
      });
      openGenerated(
        t("draw.generated-name", { shape: t(`option.shape.${options.value.shape ?? table.shape.default}`) }),
        made.text,
      );
      note.value = made.note;
    });

  function generateNext() {
    setOption("data_seed", Number(options.value.data_seed ?? table.data_seed.default) + 1);
    void generate();
  }

  return (
    <details>
      <summary>{t("draw.generate")}</summary>
      <div class="stack">
        {Object.keys(table).map((name) => (
          <OptionField key={name} table={table} values={options.value} onChange={setOption} name={name} />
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
