/** The user's corrections to how a file is read. Columns are keyed by their names in the table. */

import type { OptionValue, OptionValues, Source } from "lab:types";
import { change, work } from "../../state/current";
import { withOption } from "../../state/inputs";
import { carried } from "../../state/plan";

/** "rows" is the file to predict. */
export type FileRole = "train" | "test" | "rows";
type Changes = Record<string, OptionValue | undefined>;

const ABOUT_LABEL = ["task", "positive", "merge_label", "match_label"];
const ABOUT_COLUMNS = ["label", "weight", "kinds", "roles", "formats", "missing", ...ABOUT_LABEL];
const ABOUT_LINES = ["header_lines", "skip_lines", "keep_lines"];
const ABOUT_TEST_TABLE = ["match_column", "test_skip_lines", "test_keep_lines"];

const cleared = (names: string[]): Changes => Object.fromEntries(names.map((name) => [name, undefined]));

/** A test file's options stand among the training file's. */
export function optionsOf(file: FileRole = "train"): OptionValues {
  return file === "rows" ? work.value.rowsOptions : carried.value.readOptions;
}

function withChanges(options: OptionValues, changes: Changes): OptionValues {
  return Object.entries(changes).reduce((all, [name, value]) => withOption(all, name, value), options);
}

export function correct(changes: Changes, file: FileRole = "train"): void {
  const options = withChanges(optionsOf(file), changes);
  if (file === "rows") change({ rowsOptions: options });
  // A text that was never edited needs no plan beside it.
  else change({ readOptions: options, plan: work.value.plan && carried.value.plan });
}

/** Without the plan from before an edit, which would go on saying what the user now takes back. */
export function guessAgain(changes: Changes): void {
  change({ readOptions: withChanges(optionsOf(), changes), plan: "" });
}

export const forgetCorrections = () => guessAgain(cleared(Object.keys(optionsOf())));

export const pairsOf = (name: string, file?: FileRole) => (optionsOf(file)[name] ?? {}) as Record<string, string>;

/** An option made of pairs, with some of them changed or taken out. */
export function withPairs(name: string, pairs: Record<string, string | undefined>, file?: FileRole): Changes {
  const all = Object.entries({ ...pairsOf(name, file), ...pairs });
  const kept = all.filter((pair): pair is [string, string] => pair[1] !== undefined);
  return { [name]: kept.length ? Object.fromEntries(kept) : undefined };
}

/** Another separator or header makes other columns, so what was said about the old ones goes. */
export function setLayout(name: string, value: OptionValue | undefined, file: FileRole = "train"): void {
  if (file === "rows") correct({ match_column: undefined, [name]: value }, file);
  else guessAgain({ ...cleared([...ABOUT_COLUMNS, "match_column"]), [name]: value });
}

export function setSheet(sheet: string, file: FileRole): void {
  if (file === "test") correct({ ...cleared(ABOUT_TEST_TABLE), test_sheet: sheet });
  else if (file === "rows") correct({ ...cleared([...ABOUT_LINES, "match_column"]), sheet }, file);
  else guessAgain({ ...cleared([...ABOUT_COLUMNS, ...ABOUT_LINES, "match_column"]), sheet });
}

/** What was said about the last test file's sheet, lines and columns does not hold for this one. */
export function setTestFile(testSource: Source | undefined): void {
  const { readOptions, missingFiles, runs } = work.value;
  const isSameFile = testSource !== undefined && testSource.name === missingFiles.testSource;
  const outdated = isSameFile ? [] : ["test_sheet", ...ABOUT_TEST_TABLE].filter((name) => name in readOptions);
  // Of all the runs' scores, only those on the last test file are out of date.
  const stillTrue = runs.map((run) => (run.holdout || isSameFile ? run : { ...run, tested: undefined }));
  change({ testSource, readOptions: withChanges(readOptions, cleared(outdated)), runs: stillTrue });
}

/** `role` is "label", "weight", or a word of the option `roles`. */
export function setRole(column: string, role: string): void {
  const { label, weight } = optionsOf();
  const hasOwnOption = role === "label" || role === "weight";
  const names = Object.entries(pairsOf("roles")).flatMap(([other, its]) => (its === "name" ? [other] : []));
  const formerNames = Object.fromEntries(role === "name" ? names.map((other) => [other, "ignore"]) : []);
  correct({
    ...(role === "label" || label === column ? cleared(["label", ...ABOUT_LABEL]) : {}),
    ...(weight === column ? { weight: undefined } : {}),
    ...withPairs("roles", { ...formerNames, [column]: hasOwnOption ? undefined : role }),
    ...(hasOwnOption ? { [role]: column } : {}),
  });
}

/** Read a label as a class, as itself, or with "" not at all. Those that were joined to it go along. */
export function readLabelAs(name: string, target: string): void {
  const joined = Object.entries(pairsOf("merge_label")).flatMap(([other, its]) => (its === name ? [other] : []));
  const pairs = Object.fromEntries([name, ...joined].map((each) => [each, each === target ? undefined : target]));
  correct({ ...withPairs("merge_label", pairs), ...(optionsOf().positive === name ? { positive: undefined } : {}) });
}

/** `lines` is a list such as "3,7-9". */
export function keepOrSkipLines(lines: string, areRows: boolean, file: FileRole = "train"): void {
  const prefix = file === "test" ? "test_" : "";
  const [skip, keep] = [`${prefix}skip_lines`, `${prefix}keep_lines`];
  const [joining, leaving] = areRows ? [keep, skip] : [skip, keep];
  const rangesIn = (name: string) => ranges(String(optionsOf(file)[name] ?? ""));
  const without = (name: string) => ranges(lines).reduce(cutOut, rangesIn(name));
  correct({ [joining]: listed([...without(joining), ...ranges(lines)]), [leaving]: listed(without(leaving)) }, file);
}

type Range = [first: number, last: number];

function ranges(list: string): Range[] {
  return [...list.matchAll(/(\d+)(?: *- *(\d+))?/g)].map(([, first, last = first]) => [Number(first), Number(last)]);
}

function cutOut(from: Range[], [start, end]: Range): Range[] {
  const parts = from.flatMap(([first, last]): Range[] => [
    [first, Math.min(last, start - 1)],
    [Math.max(first, end + 1), last],
  ]);
  return parts.filter(([first, last]) => first <= last);
}

function listed(all: Range[]): string | undefined {
  const inOrder = [...all].sort(([one], [other]) => one - other);
  return inOrder.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(",") || undefined;
}
