/** What one click can do about each of the reader's errors and notes. */

import type { Detail, Message, OptionValue } from "lab:types";
import { t } from "../../i18n";
import { shows } from "../../sharing/embed";
import { change } from "../../state/current";
import { testSource } from "../../state/inputs";
import { loadRows } from "../predict/choice";
import {
  correct,
  type FileRole,
  forgetCorrections,
  keepOrSkipLines,
  readLabelAs,
  setLayout,
  setRole,
  withPairs,
} from "./corrections";
import { showOnlySkipped } from "./summary";

type Remedy = [words: string, act: () => void];

/** `columns` holds the keys of the training file's columns. */
export function remediesFor(message: Message, file: FileRole, columns: string[]): Remedy[] {
  return [...forAnyFile(message, file), ...(file === "train" ? forTrainingFile(message, columns) : [])];
}

function forAnyFile({ code, details }: Message, file: FileRole): Remedy[] {
  const set = (words: string, name: string, value: OptionValue): Remedy => [
    words,
    () => correct({ [name]: value }, file),
  ];
  const eitherWay = (name: string, ...words: string[]) =>
    words.map((word) => set(t(`option.${name}.${word}`), name, word));
  const skip = (lines: Detail): Remedy => [
    t("table.fix.skip", { lines }),
    () => keepOrSkipLines(String(lines), false, file),
  ];

  switch (code) {
    case "data.strays":
    case "data.stray-dates":
      return [set(t("table.fix.missing"), "strays_missing", true)];
    case "data.two-numbers":
      return eitherWay("decimal", "point", "comma");
    case "data.two-dates":
    case "data.mixed-dates":
    case "data.year-first":
      return eitherWay("dates", "day-first", "month-first");
    case "data.two-centuries":
      return [
        set(String(details.past), "first_year", Number(details.first_year)),
        set(String(details.future), "first_year", Number(details.usual_year)),
      ];
    case "data.two-percents":
      return [set(t("table.fix.share"), "bare_percent", false), set(t("table.fix.percent"), "bare_percent", true)];
    case "data.short-row":
    case "data.cut-off":
      return [set(t("option.pad_rows"), "pad_rows", true), skip(details.line)];
    case "data.ragged":
    case "data.bad-line":
      return [skip(details.line)];
    case "data.is-code":
      return [skip(details.lines)];
    case "data.maybe-total":
      return [skip(details.every)];
    case "data.skipped-lines": {
      const keep = () => keepOrSkipLines(String(details.every), true, file);
      return file === "train" ? [] : [[t("table.fix.keep", { count: details.count }), keep]];
    }
    case "data.test-unlabelled":
      return [[t("table.fix.predict"), predictTestFile]];
    default:
      return [];
  }
}

function forTrainingFile({ code, details }: Message, columns: string[]): Remedy[] {
  const keyOf = (number: Detail) => columns[Number(number) - 1];
  const asKind = (kind: string) => withPairs("kinds", { [keyOf(details.number)]: kind });

  switch (code) {
    case "data.strays":
    case "data.stray-dates":
    case "data.lost-digits":
      return [[t("table.fix.categories"), () => correct(asKind("category"))]];
    case "data.mixed":
    case "data.mixed-unused":
      return [[t("table.fix.numbers"), () => correct({ ...asKind("number"), strays_missing: true })]];
    case "data.label-guess":
      return (details.numbers as number[]).map((number, at) => [
        t("table.fix.use", { column: (details.others as Detail[])[at] }),
        () => setRole(keyOf(number), "label"),
      ]);
    case "data.weight-guess":
    case "data.name-guess":
    case "data.group":
      return [[t("table.fix.feature"), () => setRole(keyOf(details.number), "feature")]];
    case "data.counter":
      return [[t("table.fix.leave-out"), () => setRole(keyOf(details.number), "ignore")]];
    case "data.similar-labels":
      return [[t("table.fix.merge"), () => readLabelAs(String(details.value), String(details.match))]];
    case "data.skipped-lines":
      return shows("data") ? [[t("table.fix.show-lines", { count: details.count }), showSkippedLines]] : [];
    case "data.transposed":
    case "data.wrapped":
      return [[t("table.fix.rows"), () => setLayout("transpose", false)]];
    case "data.halves":
      return [[t("table.fix.different"), () => setLayout("header", true)]];
    case "data.no-column":
    case "data.no-class":
    case "data.no-sheet":
    case "data.bad-lines":
      return [[t("table.reset"), forgetCorrections]];
    default:
      return [];
  }
}

export function openDataTab(): void {
  change({ tab: "data" });
  const panel = document.getElementById("panel");
  panel?.focus({ preventScroll: true });
  panel?.scrollIntoView({ block: "nearest" });
}

function showSkippedLines(): void {
  showOnlySkipped(true);
  openDataTab();
}

function predictTestFile(): void {
  loadRows(testSource.value);
  change({ tab: "predict" });
}
