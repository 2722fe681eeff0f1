import type { Exercise, Mark } from "lab:types";
import { t } from "../../i18n";
import { type Result, result } from "../../state/result";
import type { Entries } from "../../state/work";
import { Select } from "../../ui/Field";
import { meanings } from "../../ui/symbols";
import { DrawnRows } from "../steps/DrawnRows";
import { answers, enter, type FieldName, submitted } from "./answers";

const SIGNS = { right: "✓", rounded: "≈", unsure: "?", wrong: "✗", unreadable: "?" };
const RELATIONS = { "<=": "≤", "<": "<", ">": ">", ">=": "≥" };
const MEMBERSHIPS = { "<=": "=", ">": "≠" };

export const isFault = (status: Mark["status"]) => status === "wrong" || status === "unreadable";

export function entryName(m: number, field: string): string {
  const name = field === "stump" && result.value?.is_pool ? "classifier" : field;
  return t("check.entry", { m, field: t(`check.field.${name}`) });
}

interface Props {
  m: number;
  run: Result;
  exercise: Exercise;
  marks: Mark[];
}

/** One round's boxes. A mark stays only for as long as its entry is what was checked. */
export function RoundEntries({ m, run, exercise, marks }: Props) {
  const entries = answers.value[m - 1] ?? {};
  const checked = submitted.value?.[m - 1] ?? {};

  function statusOf(field: FieldName): Mark["status"] | undefined {
    const parts: (keyof Entries)[] = field === "stump" ? ["stump", "column", "relation"] : [field];
    if (parts.some((part) => entries[part] !== checked[part])) return undefined;
    return marks.find((mark) => mark.round === m && mark.field === field)?.status;
  }

  const headings = {
    stump: run.is_pool ? t("pool.classifier") : t("check.head.stump", { value: run.classes[1] }),
    ...exercise.symbols,
    weights: t("check.head.weights"),
  };
  const draw = exercise.draws.find(({ round }) => round === m);
  const Chooser = run.is_pool ? ClassifierBox : StumpBoxes;
  return (
    <fieldset class="check-round">
      <legend>{t("check.round", { m })}</legend>
      {draw && <DrawnRows draw={draw} />}
      {(Object.keys(headings) as FieldName[]).map((field) => {
        const status = statusOf(field);
        const meaning = meanings.value.get(headings[field]);
        const box = { m, field, text: entries[field] ?? "", status };
        return (
          <div key={field} class={`check-entry ${field}`} data-status={status}>
            <span class="check-heading muted small">
              {meaning ? (
                <>
                  {(field === "error" || field === "alpha") && `${t(`symbol.${field}`)} `}
                  <span class="explained" data-meaning={meaning}>
                    {headings[field]}
                  </span>
                </>
              ) : (
                headings[field]
              )}
            </span>
            <div class="check-boxes">
              {field === "stump" ? <Chooser {...box} run={run} entries={entries} /> : <Box {...box} />}
              <span id={`mark-${m}-${field}`} class="check-mark">
                {status && (
                  <span role="img" aria-label={t(`check.status.${status}`)} title={t(`check.status.${status}`)}>
                    {SIGNS[status]}
                  </span>
                )}
              </span>
            </div>
          </div>
        );
      })}
    </fieldset>
  );
}

interface BoxProps {
  m: number;
  field: FieldName;
  text: string;
  status?: Mark["status"];
  placeholder?: string;
}

function Box({ m, field, text, status, placeholder }: BoxProps) {
  return (
    <input
      type="text"
      aria-label={entryName(m, field)}
      aria-describedby={`mark-${m}-${field}`}
      aria-invalid={status && isFault(status)}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      placeholder={placeholder}
      value={text}
      onInput={(event) => enter(m, field, event.currentTarget.value)}
    />
  );
}

function ClassifierBox({ m, text, run }: BoxProps & { run: Result }) {
  const choices = ["", ...run.features.map(({ name }) => name)].map((name): [string, string] => [name, name]);
  return (
    <Select label={entryName(m, "stump")} value={text} choices={choices} onChange={(name) => enter(m, "stump", name)} />
  );
}

function StumpBoxes({ run, entries, ...box }: BoxProps & { run: Result; entries: Entries }) {
  const { column = "0", relation = "<=" } = entries;
  const feature = run.features[Number(column)];
  const isCategory = feature?.kind === "category";
  const columns: [string, string][] = [
    ...run.features.map(({ name }, index): [string, string] => [String(index), name]),
    ["positive", t("rule.constant", { value: run.classes[1] })],
    ["negative", t("rule.constant", { value: run.classes[0] })],
  ];
  return (
    <>
      <Select
        label={entryName(box.m, "column")}
        value={column}
        choices={columns}
        onChange={(next) => enter(box.m, "column", next)}
      />
      {feature && (
        <>
          <Select
            label={entryName(box.m, "relation")}
            value={isCategory ? `${relation[0]}${relation[0] === "<" ? "=" : ""}` : relation}
            choices={Object.entries(isCategory ? MEMBERSHIPS : RELATIONS)}
            onChange={(next) => enter(box.m, "relation", next)}
          />
          <Box {...box} placeholder={t(isCategory ? "check.field.values" : "check.field.threshold")} />
        </>
      )}
    </>
  );
}
