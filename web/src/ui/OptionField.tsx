import type { Option, OptionValue, OptionValues } from "lab:types";
import { t } from "../i18n";
import { Checkbox, Field, Select } from "./Field";
import { NumberInput } from "./NumberInput";

interface Props {
  /** One of the manifest's option tables, and the user's values for it. */
  table: Record<string, Option>;
  values: OptionValues;
  name: string;
  /** What an option without a default comes to at present. */
  automatic?: string;
  /** Undefined returns it to its default. `isTyped` marks one keystroke of several. */
  onChange: (name: string, value: OptionValue | undefined, isTyped: boolean) => void;
}

/** The control for one number, choice or switch, with its label and help from the catalogue. */
export function OptionField({ table, values, name, automatic, onChange }: Props) {
  const option = table[name];
  const value = values[name] ?? option.default;
  const set = (next: OptionValue | undefined) =>
    onChange(name, next === option.default ? undefined : next, typeof next === "number");
  const words = { label: t(`option.${name}`), help: t(`option.${name}.help`) };
  const unset = automatic ?? t("field.automatic");
  const hasDefault = option.default !== undefined;

  if (option.kind === "switch" && hasDefault) return <Checkbox {...words} checked={value === true} onChange={set} />;
  if (option.kind === "switch" || option.kind === "choice") {
    const offered: [OptionValue | undefined, string][] =
      option.kind === "switch"
        ? [
            [true, t("field.yes")],
            [false, t("field.no")],
          ]
        : option.words.map((word) => [word, t(`option.${name}.${word}`)]);
    if (!hasDefault) offered.unshift([undefined, unset]);
    return (
      <Field {...words}>
        {(id) => (
          <Select
            id={id}
            value={String(value ?? "")}
            choices={offered.map(([choice, text]) => [String(choice ?? ""), text])}
            onChange={(key) => set(offered.find(([choice]) => String(choice ?? "") === key)?.[0])}
          />
        )}
      </Field>
    );
  }
  return (
    <>
      <Field {...words}>
        {(id) => (
          <NumberInput
            id={id}
            usual={option.default as number | undefined}
            isWhole={option.kind === "integer"}
            min={option.kind === "integer" ? option.low : 0}
            max={option.high}
            value={typeof value === "number" ? value : undefined}
            placeholder={hasDefault ? String(option.default) : typeof value === "string" ? "" : unset}
            onChange={set}
          />
        )}
      </Field>
      {option.words.map((each) => (
        <Checkbox
          key={each}
          label={t(`option.${name}.${each}`)}
          checked={value === each}
          onChange={(on) => set(on ? each : undefined)}
        />
      ))}
    </>
  );
}
