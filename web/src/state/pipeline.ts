/** Keeps the worker in step with the inputs: read, train in slices, publish. The latest inputs always win. */

import manifest from "lab:manifest";
import type { RunProgress, Source } from "lab:types";
import { batch, computed, effect, untracked } from "@preact/signals";
import { callEngine, EngineError, engineEpoch } from "../worker/client";
import { chosen, followTraining, readOptions, settings, source, testSource } from "./inputs";
import { activity, PREVIEW, problem, progress, readCount, readFraction, result, roundCount, viewedRun } from "./result";

// Tables and plots take time from training, so they wait; less long while they still show other data.
const NEW_DATA_VIEWS_MS = 1000;
const VIEWS_MS = 3000;

const inputs = computed(() => ({
  train: source.value,
  test: testSource.value,
  options: readOptions.value,
  settings: settings.value,
  chosen: chosen.value,
}));
type Inputs = typeof inputs.value;
type Problem = typeof problem.value;

/** What the present worker has been given, so that a large file crosses over once. */
let worker: { epoch: number; train?: Source; test?: Source; inputs?: Inputs } = { epoch: -1 };
let lastGood: Inputs | undefined;
let wantsMore = false;
let isRunning = false;
let lastId = PREVIEW;
let viewsDue = 0;

function isCurrent(wanted: Inputs): boolean {
  return worker.epoch === engineEpoch.value && worker.inputs === wanted;
}

function problemFrom(error: unknown, where: NonNullable<Problem>["where"]): Problem {
  if (!(error instanceof EngineError)) throw error;
  // A worker that died is replaced, and the inputs are tried again.
  return error.detail.code === "engine.stopped" ? undefined : { where, message: error.detail };
}

async function give(role: "train" | "test", file: Source | undefined): Promise<void> {
  const receiver = worker;
  if (receiver[role] === file) return;
  await callEngine("run.give", { role, source: file });
  receiver[role] = file;
}

function publish(latest: RunProgress): void {
  batch(() => {
    progress.value = latest;
    if (latest.done || !wantsMore || performance.now() > viewsDue) {
      roundCount.value = latest.rounds;
      viewedRun.value = result.value?.id;
      viewsDue = performance.now() + VIEWS_MS;
    }
    if (latest.done) wantsMore = false;
    activity.value = wantsMore ? "training" : "idle";
  });
}

async function start(wanted: Inputs): Promise<void> {
  let found: Problem;
  let where: NonNullable<Problem>["where"] = "data";
  const showProgress = (fraction: number) => {
    readFraction.value = fraction;
  };
  worker.inputs = wanted;
  wantsMore = false;
  showProgress(0);
  activity.value = "reading";
  try {
    await Promise.all([give("train", wanted.train), give("test", wanted.test)]);
    const reading = { options: wanted.options, algorithm: wanted.settings.algorithm?.toString() };
    const testFault = await callEngine("run.read", reading, showProgress);
    // A bad test file is reported, but does not hold training back.
    if (testFault) found = { where: "test", message: testFault };
    where = "settings";
    showProgress(1);
    const run = await callEngine("run.start", {
      settings: wanted.settings,
      chosen: wanted.chosen,
    });
    viewsDue = performance.now() + (lastGood?.train === wanted.train ? VIEWS_MS : NEW_DATA_VIEWS_MS);
    lastGood = wanted;
    wantsMore = true;
    batch(() => {
      result.value = { ...run.summary, id: ++lastId };
      roundCount.value = run.progress.rounds;
      viewedRun.value = undefined;
      publish(run.progress);
    });
  } catch (error) {
    found = problemFrom(error, where);
    stop();
  }
  batch(() => {
    problem.value = found;
    readCount.value++;
  });
}

/** Train until the run ends or has `enough` rounds, the user stops it, or the inputs change. */
async function advance(enough = Number.POSITIVE_INFINITY): Promise<void> {
  const wanted = inputs.value;
  const slice = () => callEngine("run.advance", {});
  try {
    for (let next: Promise<RunProgress> | undefined = slice(); next; ) {
      const latest: RunProgress = await next;
      // The next slice is asked for first, so that the worker trains while the page draws.
      next = wantsMore && !latest.done && latest.rounds < enough && wanted === inputs.value ? slice() : undefined;
      publish(latest);
    }
  } catch (error) {
    problem.value = problemFrom(error, "settings");
    stop();
  }
}

/** A new worker knows nothing. If the inputs have gone bad, it must first make the result that is still on show. */
async function adoptWorker(): Promise<void> {
  worker = { epoch: engineEpoch.value };
  if (!problem.value || !lastGood || lastGood === inputs.value) return;
  const shown = roundCount.value;
  await start(lastGood);
  if (wantsMore) await advance(shown);
  stop();
}

async function catchUp(): Promise<void> {
  if (isRunning) return;
  isRunning = true;
  try {
    while (!isCurrent(inputs.value) || wantsMore) {
      if (worker.epoch !== engineEpoch.value) await adoptWorker();
      else if (!isCurrent(inputs.value)) await start(inputs.value);
      else await advance();
    }
  } finally {
    isRunning = false;
  }
}

/** Keep the rounds so far. */
export function stop(): void {
  wantsMore = false;
  if (progress.value) publish(progress.value);
  else activity.value = "idle";
}

export function resume(): void {
  followTraining();
  wantsMore = true;
  activity.value = "training";
  void catchUp();
}

/** Call once the inputs have been restored. From then on a change retrains by itself. */
export function followInputs(): void {
  const { opening } = manifest;
  const { train, test, ...options } = inputs.value;
  if (train.content === opening.text && !test && Object.values(options).every((set) => !Object.keys(set).length)) {
    result.value = { ...opening.summary, id: PREVIEW };
    publish(opening.progress);
  }
  effect(() => {
    void [inputs.value, engineEpoch.value];
    untracked(() => void catchUp());
  });
}
