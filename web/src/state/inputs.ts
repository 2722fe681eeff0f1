/** The fields of the open work that many parts of the page read. */
import type { OptionValue, OptionValues } from "lab:types";
import { computed } from "@preact/signals";
import { change, part, work } from "./current";
import { type Fields, RECOMMENDED, settingsField, settingsOf } from "./work";

const TEXTBOOK: OptionValues = {};

export const source = part("source");
export const testSource = part("testSource");
export const readOptions = part("readOptions");
/** Those of the open workspace. */
export const settings = computed(() => settingsOf(work.value));
/** Whose they are. Analyse may share Learn's. */
export const settingsOwner = computed<"learn" | "analyse">(() =>
  settingsField(work.value) === "settings" ? "learn" : "analyse",
);
/** Analyse's, whichever workspace is open. */
export const analysedSettings = computed(() => work.value.analyseSettings ?? work.value.settings);
export const chosen = part("chosen");
export const stoppedAt = part("stoppedAt");

export const selectedRound = part("round");
export const step = part("step");
export const tab = part("tab");
export const language = part("language");
export const notation = part("notation");
export const fractions = part("fractions");
export const places = part("places");

/** The options with one of them set, or with undefined returned to its default. */
export function withOption(options: OptionValues, name: string, value: OptionValue | undefined): OptionValues {
  const { [name]: _, ...others } = options;
  return value === undefined ? others : { ...others, [name]: value };
}

/** The change that gives the open workspace these settings. */
export const withSettings = (values: OptionValues): Partial<Fields> => ({ [settingsField(work.peek())]: values });

/** What the open workspace starts with. */
export const plainSettings = computed(() => (settingsOwner.value === "learn" ? TEXTBOOK : RECOMMENDED));

/** A setting that the user picks among the settings, and so may want for their next table too. */
export function chooseSetting(name: string, value: OptionValue | undefined, isTyped: boolean): void {
  const { ownSettings, isAlgorithmUntried } = work.peek();
  const changes = {
    ...withSettings(withOption(settings.peek(), name, value)),
    ownSettings: withOption(ownSettings, name, value),
    isAlgorithmUntried: isAlgorithmUntried && name !== "algorithm",
  };
  change(changes, isTyped ? `setting ${name}` : undefined);
}

/** A setting that the page offers for this table alone. */
export function takeAdvice(name: string, value: OptionValue | undefined): void {
  change(withSettings(withOption(settings.peek(), name, value)));
}

/** The selected round stays, since cross-validation may have picked it for this very model. */
export function trainOnAll(): void {
  change({ ...withSettings({ ...settings.peek(), holdout: 0 }), round: selectedRound.peek() });
}
