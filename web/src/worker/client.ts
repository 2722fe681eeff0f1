// The page's handle on Python. The worker is disposable: when it dies, a new one starts and the page replays.
import type { Message } from "lab:types";
import { signal } from "@preact/signals";
import { until } from "../state/until";
import { type OnProgress, Python } from "./connection";
import { type ArgumentsOf, type CallName, type ReplyOf, withCause } from "./protocol";

export { EngineError } from "./protocol";

export type EngineState =
  | { phase: "unstarted" }
  | { phase: "downloading"; fraction: number }
  | { phase: "starting" }
  | { phase: "ready"; python: Python }
  | { phase: "failed"; cause: Message };

export const engineState = signal<EngineState>({ phase: "unstarted" });

engineState.subscribe(({ phase }) => {
  document.documentElement.dataset.engine = phase;
});

const HEAD_START_MS = 150;
// Replaying the work may be what kills the worker, so restarts are rationed.
const RESTARTS = { most: 2, withinMs: 120_000 };

function launch(fresh: boolean): Promise<Python> {
  engineState.value = { phase: "downloading", fraction: 0 };
  // After one file has failed, the others go on arriving.
  const moveOn = (next: EngineState) => {
    if (engineState.peek().phase === "downloading") engineState.value = next;
  };
  return Python.start(
    fresh,
    (fraction) => moveOn({ phase: "downloading", fraction }),
    () => moveOn({ phase: "starting" }),
  );
}

/** Settles only when it gives up, with the reason. */
async function keepRunning(fresh: boolean): Promise<Message> {
  let deaths: number[] = [];
  while (true) {
    const python = await launch(fresh && !deaths.length);
    engineState.value = { phase: "ready", python };
    const cause = await python.death;
    console.warn("Python stopped:", cause);
    deaths = [...deaths.filter((time) => Date.now() - time < RESTARTS.withinMs), Date.now()];
    if (deaths.length > RESTARTS.most) return withCause("engine.keeps-stopping", cause);
  }
}

/** Starts Python, or tries again after a failure. A retry passes over cached files, which may be the damaged ones. */
export async function startEngine(): Promise<void> {
  const { phase } = engineState.peek();
  if (phase !== "unstarted" && phase !== "failed") return;
  const cause = await keepRunning(phase === "failed").catch((error) => withCause("engine.cannot-start", error));
  engineState.value = { phase: "failed", cause };
}

/**
 * Settles when the worker has its files, or soon anyway. Starting a worker takes a few turns of the page's thread, so
 * when the files are at hand a first screen drawn after this is drawn beside Python's start-up and not ahead of it.
 */
export function headStart(): Promise<unknown> {
  const soon = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  return Promise.race([until(() => engineState.value.phase === "starting"), soon]);
}

export const readyPython = () => until(() => engineState.value.phase === "ready" && engineState.value.python);

/** Runs one of Python's named calls, as soon as there is a Python. */
export async function callEngine<Name extends CallName>(
  name: Name,
  args: ArgumentsOf<Name>,
  onProgress?: OnProgress,
): Promise<ReplyOf<Name>> {
  return (await readyPython()).call(name, args, onProgress);
}
