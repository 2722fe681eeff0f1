// Other workers, which share a study's trials and leave the page's own worker free. They end after a while without work.
import type { PackedStudy } from "lab:types";
import { Python } from "./connection";
import { EngineError, type ReplyOf, withCause } from "./protocol";

type Gathering = "trials.validated" | "trials.found";

export interface Watch {
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
}

const MOST_WORKERS = 8;
const IDLE_MS = 30_000;
/** Only Chromium tells how much memory there is. */
const USUAL_GIGABYTES = 4;
const SHARE_OF_MEMORY = 0.25;
/** A worker needs this much for Python itself, and for training some multiple of its rows. */
const PYTHON_BYTES = 120e6;
const TIMES_THE_ROWS = 10;
/** Fewer workers may get past these. */
const LACK_OF_MEMORY = ["engine.out-of-memory", "engine.stopped", "engine.cannot-start"];

/** Each worker that is waiting for work, with the timer that will end it. */
const idle = new Map<Python, ReturnType<typeof setTimeout>>();
/** One study at a time, so that the pool never outgrows its size. */
let turn: Promise<unknown> = Promise.resolve();

function poolSize({ bytes, trials }: PackedStudy, isUrgent: boolean): number {
  const { hardwareConcurrency: cores = 2, deviceMemory = USUAL_GIGABYTES } = navigator as Navigator & {
    deviceMemory?: number;
  };
  // A core is left for the page, unless there are only two and the user is waiting.
  const byCores = isUrgent && cores === 2 ? cores : cores - 1;
  const byMemory = Math.floor((SHARE_OF_MEMORY * deviceMemory * 2 ** 30) / (PYTHON_BYTES + TIMES_THE_ROWS * bytes));
  return Math.max(Math.min(byCores, byMemory, trials, MOST_WORKERS), 1);
}

async function borrow(): Promise<Python> {
  for (const [python, timer] of idle) {
    clearTimeout(timer);
    idle.delete(python);
    return python;
  }
  const unheard = () => {};
  const python = await Python.start(false, unheard, unheard).catch((cause) => {
    throw new EngineError(withCause("engine.cannot-start", cause));
  });
  void python.death.then(() => idle.delete(python));
  return python;
}

async function withWorker<T>(study: PackedStudy, use: (python: Python) => Promise<T>): Promise<T> {
  const python = await borrow();
  try {
    await python.call("trials.take", { parcel: study.parcel });
    const reply = await use(python);
    idle.set(
      python,
      setTimeout(() => python.end(), IDLE_MS),
    );
    return reply;
  } catch (error) {
    python.end();
    throw error;
  }
}

/** Runs the trials that have no result yet. Each is the same whichever worker runs it. */
async function share(study: PackedStudy, results: unknown[], size: number, { signal, onProgress }: Watch) {
  const fractions = results.map((result): number => (result ? 1 : 0));
  const waiting = results.flatMap((result, trial) => (result ? [] : [trial]));
  const failures: unknown[] = [];
  const isWanted = () => !signal.aborted && !failures.length;

  async function work(python: Python) {
    // From the last, since the largest trees come last and would keep one worker busy after the others.
    for (let trial = waiting.pop(); trial !== undefined; trial = waiting.pop()) {
      while (isWanted() && !results[trial]) {
        const slice = await python.call("trials.advance", { trial });
        results[trial] = slice.result;
        fractions[trial] = slice.fraction;
        onProgress(fractions.reduce((sum, each) => sum + each) / study.trials);
      }
    }
  }

  await Promise.all(Array.from({ length: size }, () => withWorker(study, work).catch((error) => failures.push(error))));
  signal.throwIfAborted();
  if (failures.length) throw failures[0];
}

/** Runs all of a study's trials, and then the call that gathers their results. */
export function onPool<Name extends Gathering>(
  study: PackedStudy,
  gathering: Name,
  watch: Watch,
  isUrgent = true,
): Promise<ReplyOf<Name>> {
  const results = Array.from<unknown>({ length: study.trials });

  async function run(size: number): Promise<ReplyOf<Name>> {
    watch.signal.throwIfAborted();
    try {
      await share(study, results, size, watch);
    } catch (error) {
      const mayLackMemory = error instanceof EngineError && LACK_OF_MEMORY.includes(error.detail.code);
      if (!mayLackMemory || size === 1) throw error;
      return run(Math.floor(size / 2));
    }
    return withWorker(study, (python) => python.call<Name>(gathering, { results }));
  }

  const reply = turn.then(() => run(poolSize(study, isUrgent)));
  turn = reply.catch(() => {});
  return reply;
}
