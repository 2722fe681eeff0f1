/**
 * A piece of work: a table and everything that was chosen about it. A field that is added to `FIELDS` is kept in My
 * work, undone and shared with no further code.
 */
import manifest from "lab:manifest";
import type { OptionValues, Source } from "lab:types";
import {
  anyOf,
  type Guard,
  isNumber,
  isObject,
  isSwitch,
  isText,
  isWhole,
  listOf,
  oneOf,
  recordOf,
  shapedAs,
} from "./guards";
import { isKeptRun, type KeptRun } from "./keptRun";

export const LANGUAGES = Object.keys(manifest.catalogue);
export const WORKSPACE_TABS = {
  learn: ["rounds", "steps", "compare"],
  practise: ["check", "code"],
  analyse: ["data", "model", "evaluate", "predict"],
} as const;
export const WORKSPACES = Object.keys(WORKSPACE_TABS) as Workspace[];
export const TABS = Object.values(WORKSPACE_TABS).flat();
export const STEPS = ["weights", "candidates", "choice", "error", "alpha", "update", "vote"] as const;
export const PLACES = { fewest: 1, most: 12 };
/** "received" is by link or work file. */
const ORIGINS = ["own", "lesson", "generated", "received"] as const;
export const RECOMMENDED: OptionValues = { preset: "recommended" };
const NO_TABLE: Source = { name: "", content: "" };

export type Workspace = keyof typeof WORKSPACE_TABS;
export type Tab = (typeof TABS)[number];
export type Step = (typeof STEPS)[number];
/** A round's entries in Check my work. `stump` is the threshold; `column` a number from 0, "positive" or "negative". */
export type Entries = Partial<Record<"stump" | "error" | "alpha" | "z" | "weights" | "column" | "relation", string>>;

/** It holds only while this label is predicted, with this class as the positive one. */
interface Threshold {
  at: number;
  label: string;
  positive: string;
}

/** One run's error curves, kept to compare with later runs'. JSON has null where a curve has NaN. */
interface Pin {
  label: string;
  isRegression: boolean;
  algorithm: string;
  depth: number;
  rate: number;
  train: (number | null)[];
  test: (number | null)[];
}

interface Place {
  round?: number;
  stoppedAt?: number;
}

const isPlace = recordOf(anyOf(isWhole(0), oneOf([undefined])));
const isSource = shapedAs({ name: isText, content: anyOf(isText, (content) => content instanceof Blob) });
// Python checks the names and ranges.
const isOptionValues = recordOf(anyOf(isText, isNumber, isSwitch, recordOf(isText)));
const isThreshold = shapedAs({ at: (at) => isNumber(at) && at > 0 && at < 1, label: isText, positive: isText });
const isRound = (key: string) => /^\d{1,9}$/.test(key);
const isStumpByRound = recordOf(anyOf(isObject, isNumber), isRound);
const isCurve = listOf(anyOf(isNumber, oneOf([null])));
const isPin = shapedAs({
  label: isText,
  isRegression: isSwitch,
  algorithm: oneOf(manifest.options.settings.algorithm.words),
  depth: isNumber,
  rate: isNumber,
  train: isCurve,
  test: isCurve,
});

interface Traits {
  /** Links and work files leave it out. */
  isPrivate?: boolean;
  /** It says where the user is looking, so Undo passes over it. */
  isView?: boolean;
  /** It says nothing about the table, so the next piece of work starts with it. */
  follows?: boolean;
  /**
   * A change to any of these fields returns it to its initial value. "sheet" is the reading option, and
   * "sharedSettings" whether Analyse uses Learn's.
   */
  resetBy?: string[];
}

function field<T>(initial: T, accepts: Guard, traits: Traits = {}) {
  return { initial, accepts, ...traits };
}

const PRIVATE = { isPrivate: true };
const PREFERENCE = { isView: true, follows: true };
const TRAINING = ["source", "testSource", "readOptions", "settings"];
const browserLanguage = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => LANGUAGES.includes(tag));

export const FIELDS = {
  /** Empty until it is given one. */
  name: field("", isText),
  origin: field<(typeof ORIGINS)[number]>("received", oneOf(ORIGINS), PRIVATE),
  /** The id of the lesson that it began as. */
  lesson: field("", isText),
  /** The checksum of the link that it began as. */
  link: field("", isText, PRIVATE),
  /** It is still as a lesson or an embed gives it, so My work need not keep it. */
  isUntouched: field(false, isSwitch, PRIVATE),

  /** Pasted text has an empty name. */
  source: field(NO_TABLE, isSource),
  testSource: field<Source | undefined>(undefined, isSource),
  /** Field -> the name of the uploaded file that it held, which must be chosen again. */
  missingFiles: field<Partial<Record<string, string>>>({}, recordOf(isText), PRIVATE),
  readOptions: field<OptionValues>({}, isOptionValues),
  /** How the text was read before it was edited, which only Python understands. `readOptions` is from then too. */
  plan: field("", isText, { resetBy: ["source"] }),

  settings: field<OptionValues>({}, isOptionValues),
  /** Analyse's own. Without them it shares `settings`, as it does for a lesson or a link from release 1.0.0. */
  analyseSettings: field<OptionValues | undefined>(undefined, isOptionValues),
  /** Those that the user set by hand. Only they may follow to the next table. */
  ownSettings: field<OptionValues>({}, isOptionValues, PRIVATE),
  /** The algorithm followed from the table before, and may not suit this one. */
  isAlgorithmUntried: field(false, isSwitch, PRIVATE),
  /** Round -> the stump that the user put in place of the best. It names its column and classes by number. */
  chosen: field<Record<number, unknown>>({}, isStumpByRound, { resetBy: ["source", "readOptions"] }),
  /** The round at which the user stopped training. */
  stoppedAt: field<number | undefined>(undefined, isWhole(0), { resetBy: [...TRAINING, "chosen"] }),
  /** The round and stopping point of the other settings' run, while Learn and Analyse each have their own. */
  otherPlace: field<Place>({}, isPlace, {
    ...PRIVATE,
    resetBy: ["source", "testSource", "readOptions", "sharedSettings"],
  }),

  threshold: field<Threshold | undefined>(undefined, isThreshold, { resetBy: ["sheet"] }),
  /** The names of the two plotted columns. Empty lets the run choose. */
  columns: field<string[]>([], listOf(isText), { resetBy: ["sheet"] }),
  pin: field<Pin | undefined>(undefined, isPin, { resetBy: ["source", "testSource", "sheet"] }),
  runs: field<KeptRun[]>([], listOf(isKeptRun), { resetBy: ["source", "testSource", "readOptions"] }),
  /** In Compare, the single tree and bagging's trees are grown in full. */
  comparesGrownTrees: field(false, isSwitch),
  answers: field<Entries[]>([], listOf(recordOf(isText))),
  /** The Code tab's program. Undefined is the textbook's. */
  code: field<string | undefined>(undefined, isText),
  codeHoldsOut: field(false, isSwitch),
  printedRounds: field("", isText),

  savedModel: field<Source | undefined>(undefined, isSource, PRIVATE),
  rowsFile: field<Source | undefined>(undefined, isSource, PRIVATE),
  rowsOptions: field<OptionValues>({}, isOptionValues, PRIVATE),
  /** Column name -> text. */
  typedRow: field<Record<string, string>>({}, recordOf(isText), PRIVATE),

  /** Learn shows it as the first screen, a rule at a time. Whoever has worked it by hand wants the numbers. */
  isIntroduction: field(false, isSwitch, { isView: true, resetBy: [...TRAINING, "answers"] }),
  /** Undefined follows the last round. */
  round: field<number | undefined>(undefined, isWhole(1), { isView: true, resetBy: [...TRAINING, "stoppedAt"] }),
  step: field<Step>("weights", oneOf(STEPS), { isView: true }),
  notation: field(manifest.notations[0], oneOf(manifest.notations), { isView: true }),
  /** The notation that the user picked, which unlike a lesson's goes on to the next piece. */
  ownNotation: field(manifest.notations[0], oneOf(manifest.notations), { ...PREFERENCE, ...PRIVATE }),
  tab: field<Tab>("rounds", oneOf(TABS), PREFERENCE),
  /** The small plot on show. */
  detail: field("", isText, PREFERENCE),
  language: field(browserLanguage ?? "en", oneOf(LANGUAGES), PREFERENCE),
  fractions: field(true, isSwitch, PREFERENCE),
  places: field(4, isWhole(PLACES.fewest, PLACES.most), PREFERENCE),
};

export type FieldName = keyof typeof FIELDS;
export type Fields = { [Name in FieldName]: (typeof FIELDS)[Name]["initial"] };
/** `id` tells the pieces in one tab apart, and is never stored. */
export type Work = Readonly<Fields & { id: number }>;

const NAMES = Object.keys(FIELDS) as FieldName[];

function collect(names: FieldName[], valueFor: (name: FieldName) => unknown): Partial<Fields> {
  return Object.fromEntries(names.map((name) => [name, valueFor(name)]));
}

/** The fields whose traits pass the test. */
export function fieldsOf(work: Partial<Fields>, test: (traits: Traits) => unknown = () => true): Partial<Fields> {
  const names = NAMES.filter((name) => name in work && test(FIELDS[name]));
  return collect(names, (name) => work[name]);
}

let lastId = 0;

export function newWork(fields: Partial<Fields>): Work {
  const initial = collect(NAMES, (name) => FIELDS[name].initial) as Fields;
  return { ...initial, ...fields, id: ++lastId };
}

/** The values that fit their fields, and whether all did. A name that is no field is passed over. */
export function checked(values: Record<string, unknown>): { fields: Partial<Fields>; allFit: boolean } {
  const given = NAMES.filter((name) => values[name] !== undefined);
  const fit = given.filter((name) => FIELDS[name].accepts(values[name]));
  return { fields: collect(fit, (name) => values[name]), allFit: fit.length === given.length };
}

/** The files apart from the rest, which is then plain JSON. Short pasted text is no file. */
export function withoutFiles(fields: Partial<Fields>) {
  const values: Record<string, unknown> = {};
  const files: { field: string; name: string; content: Blob }[] = [];
  for (const [field, value] of Object.entries<unknown>(fields)) {
    if (isObject(value) && isText(value.name) && value.content instanceof Blob) {
      files.push({ field, name: value.name, content: value.content });
    } else values[field] = value;
  }
  return { values, files };
}

/** The field that holds the settings of the open workspace. */
export function settingsField({ tab, analyseSettings }: Work): "settings" | "analyseSettings" {
  return analyseSettings && WORKSPACE_TABS.analyse.some((name) => name === tab) ? "analyseSettings" : "settings";
}

export const settingsOf = (work: Work) => work[settingsField(work)] as OptionValues;

/** The names of the fields to which `changes` gives another value. */
export function differences(work: Work, changes: Partial<Fields>): FieldName[] {
  return NAMES.filter((name) => name in changes && changes[name] !== work[name]);
}

/** The work as seen from another tab. If that has the other settings, it is where the user left their run. */
export function inTab(work: Work, tab: Tab): Work {
  const moved = { ...work, tab };
  if (settingsField(moved) === settingsField(work)) return moved;
  const { round, stoppedAt } = work.otherPlace;
  return { ...moved, round, stoppedAt, otherPlace: { round: work.round, stoppedAt: work.stoppedAt } };
}

/** The work with these changes, and without what they put out of date. */
export function changed(before: Work, changes: Partial<Fields>): Work {
  const work = inTab(before, changes.tab ?? before.tab);
  const different: string[] = differences(work, changes);
  if (changes.readOptions && changes.readOptions.sheet !== work.readOptions.sheet) different.push("sheet");
  const next = { ...work, ...changes };
  if (settingsOf(next) !== settingsOf(work)) different.push("settings");
  if (!next.analyseSettings !== !work.analyseSettings) different.push("sharedSettings");
  const outdated = NAMES.filter((name) => FIELDS[name].resetBy?.some((cause) => different.includes(cause)));
  const reset = collect(outdated, (name) => FIELDS[name].initial);
  // Whoever is reading a round's working stays in that round.
  if (work.tab === "steps") delete reset.round;
  const stillMissing = Object.entries(work.missingFiles).filter(([name]) => !different.includes(name));
  return { ...work, ...reset, missingFiles: Object.fromEntries(stillMissing), ...changes };
}
