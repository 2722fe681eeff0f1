/** What the pool does for the table of runs: it cross-validates each run, and searches for better settings. */
import type { ModelScore } from "lab:types";
import { batch, computed, signal } from "@preact/signals";
import { settings } from "../../state/inputs";
import type { KeptRun } from "../../state/keptRun";
import { type Result, result, table } from "../../state/result";
import { workspace } from "../../state/workspace";
import { callEngine } from "../../worker/client";
import { onPool } from "../../worker/pool";
import { validation } from "../evaluate/crossValidation";
import { job } from "../evaluate/job";
import { currentRun, FLEETING_MS, isSameRun, isTrained, keepRun, restore, runs, shownRun, splitOf } from "./runs";

/** A larger table is cross-validated only on request. */
const MOST_CELLS_UNASKED = 1_000_000;

export const scoring = job(table, async (run: KeptRun, watch) => {
  const study = await callEngine("trials.validation", { settings: run.settings });
  const { score } = await onPool(study, "trials.validated", watch, false);
  watch.signal.throwIfAborted();
  const stillKept = runs.peek().find((each) => isSameRun(each, run));
  if (stillKept) keepRun({ ...stillKept, validated: score });
  return run;
});

/** Whether the user has asked for the runs to be cross-validated, or stopped that. */
export const wantsScores = signal<boolean | undefined>(undefined);
table.subscribe(() => (wantsScores.value = undefined));

export const isScoringOn = computed(() => {
  const cells = (result.value?.train_rows ?? 0) * (result.value?.features.length ?? 0);
  return (wantsScores.value ?? cells <= MOST_CELLS_UNASKED) && !scoring.state.value.error;
});

/** The run on show goes first, and then the latest. */
export const unscoredRun = computed(() =>
  [currentRun.value, ...[...runs.value].reverse()].find((run) => run && !run.validated),
);

/** For an effect: it cross-validates one run after another, whenever the pool has nothing that the user is waiting for. */
export function scoreNextRun(): (() => void) | undefined {
  const run = unscoredRun.value;
  const isPoolBusy = [scoring, search, validation].some(({ isWorking }) => isWorking.value);
  if (!run || !isScoringOn.value || isPoolBusy || !isTrained.value) return undefined;
  const timer = setTimeout(() => scoring.start(run), run.origin === "own" ? FLEETING_MS : 0);
  return () => clearTimeout(timer);
}

export interface Finding {
  /** "kept": the recommended settings stay. "yours": the user's own scored at least as well. */
  outcome: "found" | "kept" | "yours";
  best: KeptRun;
  recommended: ModelScore | undefined;
}

export const search = job(table, async (_: undefined, watch): Promise<Finding> => {
  const split = splitOf(result.peek() as Result);
  const settingsBefore = settings.peek();
  const tried = await onPool(await callEngine("trials.search", {}), "trials.found", watch);
  watch.signal.throwIfAborted();

  const found = tried.map(({ settings, filled, score, is_best }, place): KeptRun => {
    const origin = place === 0 ? "recommended" : is_best ? "found" : "tried";
    return { origin, settings, filled, ...split, validated: score };
  });
  const best = found[tried.findIndex((each) => each.is_best)];
  const own = currentRun.peek();
  const staysOwn = own && own.origin !== "recommended" && !isSameRun(own, best) && isAsGood(own, best);
  // Whoever has changed the settings in the meantime, or left, finds the new runs in the table.
  const isAwaited = workspace.peek() === "analyse" && settings.peek() === settingsBefore;
  const shown = shownRun.peek();
  const isShown = shown && isSameRun(shown, best);
  batch(() => {
    for (const run of found) keepRun(run);
    if (isAwaited && !staysOwn && !isShown) restore(best);
  });
  return {
    outcome: staysOwn ? "yours" : best.origin === "found" ? "found" : "kept",
    best,
    recommended: found[0].validated,
  };
});

function isAsGood({ validated: one, isRegression }: KeptRun, { validated: other }: KeptRun): boolean {
  if (!one || !other) return false;
  return isRegression ? one.value <= other.value : one.value >= other.value;
}

for (const urgent of [search, validation]) urgent.isWorking.subscribe((isWorking) => isWorking && scoring.stop());
