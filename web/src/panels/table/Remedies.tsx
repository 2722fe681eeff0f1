/** What one click can do about each of the reader's errors and notes. */

import type { Detail, Message } from "lab:types";
import { useState } from "preact/hooks";
import { say, t } from "../../i18n";
import { change } from "../../state/current";
import { testSource } from "../../state/inputs";
import { Field, Select } from "../../ui/Field";
import { loadRows } from "../predict/choice";
import { correct, forgetCorrections, setLayout, setRole, withPairs } from "./corrections";

type Remedy = [words: string, act: () => void];

interface Props {
  message: Message;
  columns: string[];
  isTest: boolean;
}

function remediesFor({ message: { code, details }, columns, isTest }: Props): Remedy[] {
  const keyOf = (number: Detail) => columns[Number(number) - 1];
  const asKind = (kind: string) => withPairs("kinds", { [keyOf(details.number)]: kind });
  const eitherWay = (name: string, ...words: string[]) =>
    words.map((word): Remedy => [t(`option.${name}.${word}`), () => correct({ [name]: word })]);

  switch (code) {
    case "data.strays":
    case "data.stray-dates": {
      const asMissing: Remedy = [t("table.fix.missing"), () => correct({ strays_missing: true })];
      return isTest ? [asMissing] : [asMissing, [t("table.fix.categories"), () => correct(asKind("category"))]];
    }
    case "data.mixed":
      return [[t("table.fix.numbers"), () => correct({ ...asKind("number"), strays_missing: true })]];
    case "data.two-numbers":
      return eitherWay("decimal", "point", "comma");
    case "data.two-dates":
    case "data.year-first":
      return eitherWay("dates", "day-first", "month-first");
    case "data.short-row":
    case "data.cut-off":
      return [[t("option.pad_rows"), () => correct({ pad_rows: true })]];
    case "data.label-guess":
      return (details.numbers as number[]).map((number, at) => [
        t("table.fix.use", { column: (details.others as Detail[])[at] }),
        () => setRole(keyOf(number), "label"),
      ]);
    case "data.weight-guess":
      return [[t("table.fix.feature"), () => setRole(keyOf(details.number), "feature")]];
    case "data.similar-labels":
      return [
        [t("table.fix.merge"), () => correct(withPairs("merge_label", { [say(details.value)]: say(details.match) }))],
      ];
    case "data.transposed":
      return [[t("table.fix.rows"), () => setLayout("transpose", false)]];
    case "data.no-column":
    case "data.no-class":
    case "data.no-sheet":
      return [[t("table.reset"), forgetCorrections]];
    case "data.test-unlabelled":
      return [[t("table.fix.predict"), predictTestFile]];
    default:
      return [];
  }
}

function predictTestFile(): void {
  loadRows(testSource.value);
  change({ tab: "predict" });
}

export function Remedies(props: Props) {
  const { message, isTest } = props;
  if (message.code === "data.unseen-labels") return <MatchLabels key={say(message)} message={message} />;
  if (message.code === "data.sheet" || message.code === "data.empty-sheet") {
    return <SheetChoice sheets={message.details.sheets as string[]} sheet={message.details.sheet} isTest={isTest} />;
  }
  return (
    <>
      {remediesFor(props).map(([words, act]) => (
        <button key={words} type="button" class="link" onClick={act}>
          {words}
        </button>
      ))}
    </>
  );
}

export function SheetChoice({ sheets, sheet, isTest }: { sheets: string[]; sheet?: Detail; isTest: boolean }) {
  const choices = sheets.map((name) => [name, name] as const);
  return (
    <Field label={t(isTest ? "option.test_sheet" : "option.sheet")}>
      {(id) => (
        <Select
          id={id}
          value={say(sheet ?? "")}
          choices={sheet ? choices : [["", t("table.match.choose")], ...choices]}
          onChange={(name) => (isTest ? correct({ test_sheet: name }) : setLayout("sheet", name))}
        />
      )}
    </Field>
  );
}

/** No class is blank, so a blank can stand for "not chosen yet". Python reads an empty match as "leave out". */
const UNDECIDED = " ";

function MatchLabels({ message }: { message: Message }) {
  const { values, matches, choices } = message.details as Record<string, string[]>;
  const [picked, setPicked] = useState(matches.map((match) => match || UNDECIDED));
  const offered = [...choices.map((name) => [name, name] as const), ["", t("table.match.drop")] as const];
  return (
    <div class="stack table-matches">
      {values.map((value, at) => (
        <Field key={value} label={t("table.match", { value })}>
          {(id) => (
            <Select
              id={id}
              value={picked[at]}
              choices={picked[at] === UNDECIDED ? [[UNDECIDED, t("table.match.choose")], ...offered] : offered}
              onChange={(name) => setPicked(picked.map((each, place) => (place === at ? name : each)))}
            />
          )}
        </Field>
      ))}
      <button
        type="button"
        disabled={picked.includes(UNDECIDED)}
        onClick={() =>
          correct(withPairs("match_label", Object.fromEntries(values.map((value, at) => [value, picked[at]]))))
        }
      >
        {t("table.match.apply")}
      </button>
    </div>
  );
}
