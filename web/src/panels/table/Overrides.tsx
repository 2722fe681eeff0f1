/** Controls for the decisions that hold for a whole file. */
import manifest from "lab:manifest";
import type { Detail, OptionValue } from "lab:types";
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { Field, Select } from "../../ui/Field";
import { OptionField } from "../../ui/OptionField";
import { correct, type FileRole, guessAgain, optionsOf, setLayout, setSheet } from "./corrections";

const MAKE_OTHER_COLUMNS = ["separator", "encoding", "header", "header_lines", "transpose"];

/** Until the decision is overruled, its control says what the reader `found`. */
export function Override({ name, found, file = "train" }: { name: string; found?: string | boolean; file?: FileRole }) {
  const table = manifest.options.reading;
  const values = optionsOf(file);

  function onChange(_name: string, value: OptionValue | undefined) {
    if (MAKE_OTHER_COLUMNS.includes(name)) setLayout(name, value, file);
    else if (value === undefined && file === "train") guessAgain({ [name]: value });
    else correct({ [name]: value }, file);
  }

  if (table[name].kind === "text" || table[name].kind === "integer") {
    const parsed = (text: string) => (table[name].kind === "integer" && /^\d+$/.test(text) ? Number(text) : text);
    return (
      <Field label={t(`option.${name}`)} help={t(`option.${name}.help`)}>
        {(id) => (
          <TextOption
            id={id}
            value={String(values[name] ?? "")}
            placeholder={found ? t("table.automatic", { value: String(found) }) : undefined}
            onChange={(text) => onChange(name, parsed(text) || undefined)}
          />
        )}
      </Field>
    );
  }
  const words = typeof found === "string" ? `option.${name}.${found}` : found ? "field.yes" : "field.no";
  const automatic = found === undefined || name in values ? undefined : t("table.automatic", { value: t(words) });
  return <OptionField {...{ table, values, name, automatic, onChange }} />;
}

interface TextProps {
  value: string;
  onChange: (text: string) => void;
  id?: string;
  label?: string;
  help?: string;
  placeholder?: string;
}

/** It takes effect on Enter or when the focus leaves, since half of "17-19" or "-999" means something else. */
export function TextOption({ value, onChange, id, label, help, placeholder }: TextProps) {
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  return (
    <input
      id={id}
      type="text"
      aria-label={label}
      title={help}
      placeholder={placeholder}
      autocomplete="off"
      spellcheck={false}
      value={draft?.over === value ? draft.text : value}
      onInput={(event) => setDraft({ text: event.currentTarget.value, over: value })}
      onChange={(event) => {
        onChange(event.currentTarget.value.trim());
        setDraft(undefined);
      }}
    />
  );
}

export function SheetChoice({ sheets, sheet, file }: { sheets: string[]; sheet?: Detail; file: FileRole }) {
  const choices = sheets.map((name) => [name, name] as const);
  return (
    <Field label={t(file === "test" ? "option.test_sheet" : "option.sheet")}>
      {(id) => (
        <Select
          id={id}
          value={sheet === undefined ? "" : String(sheet)}
          choices={sheet ? choices : [["", t("table.match.choose")], ...choices]}
          onChange={(name) => setSheet(name, file)}
        />
      )}
    </Field>
  );
}
