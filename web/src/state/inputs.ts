/** The inputs that the whole page shares. A feature declares its own beside its panel. */
import manifest from "lab:manifest";
import type { OptionValue, OptionValues, Source } from "lab:types";
import { batch, type Signal } from "@preact/signals";
import { type Guard, input, isObject, isSwitch, isText, isWhole, oneOf, recordOf } from "./input";

export const LANGUAGES = Object.keys(manifest.catalogue);
export const TABS = ["rounds", "steps", "check", "evaluate", "predict", "data"] as const;
export const STEPS = ["weights", "candidates", "choice", "error", "alpha", "update", "vote"] as const;
export const PLACES = { fewest: 1, most: 12 };
export type Tab = (typeof TABS)[number];
export type Step = (typeof STEPS)[number];

export const isSource: Guard = (value) =>
  isObject(value) && isText(value.name) && (isText(value.content) || value.content instanceof Blob);
// Python checks the names and ranges.
export const isOptionValues = recordOf(
  (value) => ["string", "number", "boolean"].includes(typeof value) || recordOf(isText)(value),
);

/** Pasted text has an empty name, and so has a lesson's test data. */
export const source = input<Source>("source", { name: "", content: manifest.opening.text }, isSource);
export const testSource = input<Source | undefined>("testSource", undefined, isSource);
export const readOptions = input<OptionValues>("readOptions", {}, isOptionValues);
export const settings = input<OptionValues>("settings", {}, isOptionValues);
/** The settings that came with a lesson or a generator, which must not be applied to the user's own data. */
export const lentSettings = input<OptionValues>("lentSettings", {}, isOptionValues);
/** Round -> the stump that the user put in place of the best one, as Python wrote it. */
export const chosen = input<Record<string, unknown>>(
  "chosen",
  {},
  recordOf((stump) => isObject(stump) || typeof stump === "number"),
);
/** The lesson that the data came from; empty for the user's own data. */
export const lessonId = input("lesson", manifest.opening.lesson, isText);
/** Whether the data is a generator's or a practice problem, and so not the user's own either. */
export const isGenerated = input("generated", false, isSwitch);

/** Undefined follows the last round. */
export const selectedRound = input<number | undefined>("round", undefined, isWhole(1));
export const step = input<Step>("step", "weights", oneOf(STEPS));
export const tab = input<Tab>("tab", "rounds", oneOf(TABS));

const preferredLanguage = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => LANGUAGES.includes(tag));
export const language = input("language", preferredLanguage ?? "en", oneOf(LANGUAGES));
export const notation = input("notation", manifest.notations[0], oneOf(manifest.notations));
export const fractions = input("fractions", true, isSwitch);
export const places = input("places", 4, isWhole(PLACES.fewest, PLACES.most));

/** Let the next run end with its last round selected, unless a round is being worked through. */
export function followTraining(): void {
  if (tab.value !== "steps") selectedRound.value = undefined;
}

/** Set one of a group of options, or with undefined return it to its default. */
export function setOption(group: Signal<OptionValues>, name: string, value: OptionValue | undefined): void {
  const { [name]: _, ...others } = group.value;
  batch(() => {
    group.value = value === undefined ? others : { ...others, [name]: value };
    // A chosen stump names its column and classes by number, and reading the file differently renumbers them.
    if (group === readOptions) chosen.value = {};
    if (group === readOptions || group === settings) followTraining();
  });
}
