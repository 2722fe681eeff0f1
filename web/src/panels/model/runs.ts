/** The runs that Analyse has made of this table, and which of them is on show. */
import type { ModelScore, OptionValues } from "lab:types";
import { computed } from "@preact/signals";
import { amend, change, part } from "../../state/current";
import { chosen, readOptions, source, stoppedAt } from "../../state/inputs";
import type { KeptRun } from "../../state/keptRun";
import { inputs, phase, type Result, result, round, roundCount, table } from "../../state/result";
import { callEngine, EngineError } from "../../worker/client";
import { EVEN } from "../evaluate/threshold";

const MOST_RUNS = 40;
/** A number that is replaced sooner than this may have been half typed, and a round passed on the way to another. */
export const FLEETING_MS = 1200;

const allRuns = part("runs");

/** Those that compare with the run on show: of its task, and with no hold-out while a test file is in use. */
export const runs = computed(() => {
  const isRegression = !result.value?.classes.length;
  const hasTestFile = result.value?.test_origin === "file";
  return allRuns.value.filter((run) => run.isRegression === isRegression && !(hasTestFile && run.holdout));
});

/** Two runs with the same recipe differ at most in how many rows they hold out. */
function recipeOf({ filled }: KeptRun): string {
  const { preset, holdout, ...recipe } = filled;
  return JSON.stringify(Object.entries(recipe).sort());
}

export const isSameRun = (one: KeptRun, other: KeptRun) =>
  one.holdout === other.holdout && recipeOf(one) === recipeOf(other);

/** How the table was used, which all the runs of one search share. */
export function splitOf(run: Result): Pick<KeptRun, "holdout" | "isRegression"> {
  return { holdout: run.test_origin === "holdout" ? run.holdout : 0, isRegression: !run.classes.length };
}

/** The model on show, as a run without scores. At an earlier round it is the run with that many rounds. */
export const shownRun = computed<KeptRun | undefined>(() => {
  const run = result.value;
  const hasOwnStumps = run?.has_textbook_stumps && Object.keys(chosen.value).length > 0;
  if (!run || !round.value || hasOwnStumps) return undefined;
  const isWhole = stoppedAt.value === undefined && round.value === roundCount.value;
  const rounds: OptionValues = isWhole ? {} : { rounds: round.value };
  const settings = { ...run.inputs.settings, ...rounds };
  const { preset, holdout, ...changes } = settings;
  return {
    origin: Object.keys(changes).length ? "own" : preset === "recommended" ? preset : "textbook",
    settings,
    filled: { ...run.filled_settings, ...rounds },
    ...splitOf(run),
  };
});

/** Training has ended, and on the work as it is now. */
export const isTrained = computed(() => phase.value === "idle" && result.value?.inputs === inputs.value);

/** The row of the model on show. After Train on all, that is the row from which it came. */
export const currentRun = computed(() => {
  const shown = shownRun.value;
  if (!shown || result.value?.inputs.train !== source.value || result.value.inputs.options !== readOptions.value)
    return undefined;
  const alike = runs.value.filter((run) => recipeOf(run) === recipeOf(shown));
  const beforeTrainingOnAll = result.value.test_origin ? undefined : alike.find((run) => run.tested);
  return beforeTrainingOnAll ?? alike.find((run) => run.holdout === shown.holdout);
});

/** What is known about the model on show, beyond what its own rows say. */
export const otherScores = computed<ModelScore[]>(() => {
  const { tested, validated } = currentRun.value ?? {};
  const earlier: ModelScore[] = tested && !result.value?.test_origin ? [{ ...tested, method: "earlier-holdout" }] : [];
  return validated ? [...earlier, validated] : earlier;
});

/** Add the run, or what is new about it. */
export function keepRun(run: KeptRun, others = allRuns.peek()): void {
  const known = others.find((each) => isSameRun(each, run));
  const origin = run.origin === "found" ? run.origin : (known ?? run).origin;
  const all = known ? others.map((each) => (each === known ? { ...known, ...run, origin } : each)) : [...others, run];
  amend({ runs: all.slice(-MOST_RUNS) });
}

let lastKept: { run: KeptRun; time: number } | undefined;

/** The run before, if it was only the 6 on the way to this one's 60. */
function halfTyped({ settings }: KeptRun): KeptRun | undefined {
  if (lastKept?.run.origin !== "own" || performance.now() - lastKept.time > FLEETING_MS) return undefined;
  const before = lastKept.run.settings;
  const isStartOf = (name: string) => String(settings[name]).startsWith(String(before[name]));
  return Object.keys({ ...before, ...settings }).every(isStartOf) ? lastKept.run : undefined;
}

async function scoreAndKeep(shown: KeptRun): Promise<void> {
  const ofTable = table.peek();
  const run = { ...shown };
  if (result.peek()?.test_origin) {
    try {
      const { verdict } = await callEngine("verdict.trained", { m: round.peek(), threshold: EVEN, others: [] });
      run.tested = verdict.score;
    } catch (error) {
      // The verdict makes the same call, and says what went wrong.
      if (!(error instanceof EngineError)) throw error;
    }
  }
  if (ofTable !== table.peek()) return;
  const dropped = halfTyped(run);
  keepRun(
    run,
    allRuns.peek().filter((each) => each !== dropped),
  );
  lastKept = { run, time: performance.now() };
}

/** For an effect: it keeps each run as its training ends, and an earlier round once the user rests on it. */
export function keepShownRun(): (() => void) | undefined {
  const shown = shownRun.value;
  const known = currentRun.peek();
  if (!isTrained.value || !shown || (known && (known.tested || !result.value?.test_origin))) return undefined;
  if (round.value === roundCount.value) return void scoreAndKeep(shown);
  const timer = setTimeout(() => scoreAndKeep(shown), FLEETING_MS);
  return () => clearTimeout(timer);
}

export function restore(run: KeptRun): void {
  change({ analyseSettings: run.settings, isAlgorithmUntried: false, round: undefined, stoppedAt: undefined });
}
