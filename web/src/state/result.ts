/** What the worker last made of the work, and which part of it is on show. */
import type { Message, RunProgress, RunSummary } from "lab:types";
import { computed, effect, signal } from "@preact/signals";
import { change, type Gesture, part, workId } from "./current";
import {
  analysedSettings,
  chosen,
  readOptions,
  selectedRound,
  settings,
  settingsOwner,
  source,
  testSource,
} from "./inputs";
import type { Fields } from "./work";

const isAlgorithmUntried = part("isAlgorithmUntried");
const plan = part("plan");
const missingFiles = part("missingFiles");

/** All that a run is made from. It is a new object only when one of its parts is. */
export const inputs = computed(() => ({
  workId: workId.value,
  train: source.value,
  test: testSource.value,
  options: readOptions.value,
  plan: plan.value,
  settings: settings.value,
  owner: settingsOwner.value,
  isAlgorithmUntried: isAlgorithmUntried.value,
  chosen: chosen.value,
}));
export type Inputs = typeof inputs.value;

/** A look at another workspace and back gives the same inputs as a new object. */
export const areSameInputs = (one: Inputs, other: Inputs) =>
  (Object.keys(one) as (keyof Inputs)[]).every((name) => one[name] === other[name]);

/** A new object whenever scores on the table stop holding. */
export const table = computed(() => [workId.value, source.value, testSource.value, readOptions.value]);

export const isTableMissing = computed(() => missingFiles.value.source !== undefined);

/** What the pipeline is doing. "waiting" is for Python to start. */
export const phase = signal<"waiting" | "reading" | "preparing" | "training" | "stopping" | "idle">("waiting");
/** How much of the file has been read, from 0 to 1. */
export const readFraction = signal(0);

/** The id of the result that the build made, which no worker holds. */
export const PREVIEW = 0;

export interface Result extends RunSummary {
  /** New for each run. */
  id: number;
  inputs: Inputs;
}

/** The last run that started. Bad input leaves it in place. */
export const result = signal<Result | undefined>(undefined);
/** Its curves, which grow with every slice of training. */
export const progress = signal<RunProgress | undefined>(undefined);
/** The rounds that tables and plots know of. It trails a long run, so that views do not slow training down. */
export const roundCount = signal(0);
/** The id of the run that tables and plots may ask about. None for the first moments, in which most runs finish. */
export const viewedRun = signal<number | undefined>(undefined);

export interface Problem {
  where: "data" | "test" | "settings";
  message: Message;
}

/** The last attempt to read and train, whether or not it worked. */
export const attempt = signal<{ id: number; inputs: Inputs; problem?: Problem } | undefined>(undefined);
export const problem = computed(() => {
  const isOurs = attempt.value?.inputs.workId === workId.value && !isTableMissing.value;
  return isOurs ? attempt.value?.problem : undefined;
});
/** The inputs were refused, so the result on show belongs to earlier ones. */
export const isStale = computed(() => problem.value !== undefined && problem.value.where !== "test");

/** How many tables and plots still show another piece of work, and how many have waited long for the worker. */
export const viewsOfOtherWork = signal(0);
export const viewsOverdue = signal(0);

export const showsOtherWork = computed(
  () => (result.value !== undefined && result.value.inputs.workId !== workId.value) || viewsOfOtherWork.value > 0,
);

/** Something on show is about to be replaced. */
const isBehind = computed(() => {
  if (!result.value) return false;
  if (viewsOverdue.value > 0) return true;
  if (isStale.value && attempt.value?.inputs === inputs.value) return false;
  return result.value.inputs !== inputs.value || viewedRun.value === undefined || showsOtherWork.value;
});

// Most results are replaced too soon to be worth a flicker.
const DIM_AFTER_MS = 300;
export const isDimmed = signal(false);

// A timer, since a delayed CSS transition would make new layers for every retraining and halve the speed of a drag.
effect(() => {
  isDimmed.value = false;
  if (!isBehind.value) return;
  const timer = setTimeout(() => (isDimmed.value = true), DIM_AFTER_MS);
  return () => clearTimeout(timer);
});

/** The run on show is of the work as it is now, with Analyse's settings. */
export const showsAnalysedRun = computed(
  () => result.value?.inputs === inputs.value && inputs.value.settings === analysedSettings.value,
);

/** A change that takes names or figures from what is on show. It is dropped if they are another piece of work's. */
export function changeFromResult(changes: Partial<Fields>, gesture?: Gesture): void {
  if (!showsOtherWork.peek()) change(changes, gesture);
}

/** The selected round, from 1. It is 0 only when the run has no rounds. */
export const round = computed(() => Math.min(selectedRound.value ?? Number.POSITIVE_INFINITY, roundCount.value));
