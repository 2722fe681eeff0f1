/** What the worker last made of the inputs, and which part of it is on show. */

import type { Message, RunProgress, RunSummary } from "lab:types";
import { computed, signal } from "@preact/signals";
import { selectedRound } from "./inputs";

/** The id of the result that the build made, which no worker holds. */
export const PREVIEW = 0;

export interface Result extends RunSummary {
  /** New for each run. */
  id: number;
}

/** The last run that started. Bad input leaves it in place. */
export const result = signal<Result | undefined>(undefined);
/** Its curves, which grow with every slice of training. */
export const progress = signal<RunProgress | undefined>(undefined);
/** The rounds that tables and plots know of. It trails a long run, so that views do not slow training down. */
export const roundCount = signal(0);
/** The id of the run that tables and plots may ask about. None for the first moments, in which most runs finish. */
export const viewedRun = signal<number | undefined>(undefined);
export const activity = signal<"idle" | "reading" | "training">("idle");
/** How much of the file has been read, from 0 to 1. */
export const readFraction = signal(0);
/** Goes up after each attempt to read the inputs, whether or not it worked. */
export const readCount = signal(0);
export const problem = signal<{ where: "data" | "test" | "settings"; message: Message } | undefined>(undefined);
/** The inputs were refused, so the result on show belongs to earlier ones. */
export const isStale = computed(() => problem.value !== undefined && problem.value.where !== "test");
/** New inputs are being read or have just begun to train, while tables and plots still show the run before. */
export const isBehind = computed(() =>
  activity.value === "reading"
    ? (result.value?.id ?? PREVIEW) !== PREVIEW
    : activity.value === "training" && !viewedRun.value,
);

/** The selected round, from 1. It is 0 only when the run has no rounds. */
export const round = computed(() => Math.min(selectedRound.value ?? Number.POSITIVE_INFINITY, roundCount.value));
export const isRegression = computed(() => result.value?.classes.length === 0);
