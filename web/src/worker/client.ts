// The page's handle on Python. The worker is disposable: when it dies, a new one starts and the page replays.
import type { Message } from "lab:types";
import { batch, signal } from "@preact/signals";
import { proxy, type Remote, transfer, wrap } from "comlink";
import { prepare } from "./arguments";
import { asset, fetchAsset } from "./assets";
import {
  type ArgumentsOf,
  type AssetName,
  type CallName,
  type Engine,
  EngineError,
  type Outcome,
  type ReplyOf,
  withCause,
} from "./protocol";
import { type Spawned, spawn } from "./spawn";

export { EngineError } from "./protocol";

export type EngineState =
  { phase: "loading"; fraction: number } | { phase: "ready" } | { phase: "failed"; cause: Message };

export const engineState = signal<EngineState>({ phase: "loading", fraction: 0 });
/** Goes up when a fresh worker, which knows nothing, has replaced a dead one. */
export const engineEpoch = signal(0);

engineState.subscribe(({ phase }) => {
  document.documentElement.dataset.engine = phase;
});

const AT_START: AssetName[] = ["worker", "wasm", "core", "app"];
const HEAD_START_MS = 150;
const DOWNLOAD_SHARE = 0.9;
// Replaying the inputs may be what kills the worker, so restarts are rationed.
const RESTARTS = { most: 2, withinMs: 120_000 };

type Running = Spawned & { engine: Remote<Engine> };

// Racing each call against the worker's death instead would keep every reply alive for as long as the worker.
const pending = new Map<number, { settle: (outcome: Outcome) => void; onProgress?: (fraction: number) => void }>();
let calls = 0;
let deaths: number[] = [];
let active = false;
let hasRun = false;
let announce: (running: Running) => void;
let current = new Promise<Running>((resolve) => {
  announce = resolve;
});

let handOver: () => void;
/**
 * Settles when the worker has its files, or soon anyway. Starting a worker takes a few turns of the page's thread, so
 * when the files are at hand a first screen drawn after this is drawn beside Python's start-up and not ahead of it.
 */
export const headStart = new Promise<void>((resolve) => {
  handOver = resolve;
  setTimeout(resolve, HEAD_START_MS);
});

function download(fresh: boolean): Promise<ArrayBuffer>[] {
  const total = AT_START.reduce((sum, name) => sum + asset(name).size, 0);
  let received = 0;
  const count = (bytes: number) => {
    received += bytes;
    if (engineState.peek().phase === "loading") {
      engineState.value = { phase: "loading", fraction: (DOWNLOAD_SHARE * received) / total };
    }
  };
  return AT_START.map((name) => fetchAsset(name, fresh, count));
}

async function launch(fresh: boolean): Promise<Running> {
  const [bundle, wasm, core, app] = download(fresh);
  const worker = spawn(bundle);
  const engine = wrap<Engine>(worker.port);
  const fetchExtras = () => fetchAsset("extras", fresh);
  const report = (call: number, fraction: number) => pending.get(call)?.onProgress?.(fraction);
  const started = Promise.all([wasm, core, app]).then((files) => {
    handOver();
    return engine.start(transfer(files, files), proxy(fetchExtras), proxy(report));
  });
  started.catch(worker.end);
  await Promise.race([started, worker.death]);
  return { ...worker, engine };
}

function abandonCalls(): void {
  for (const { settle } of pending.values()) settle({ error: { code: "engine.stopped", details: {} } });
}

function fail(cause: Message): void {
  active = false;
  engineState.value = { phase: "failed", cause };
}

async function keepRunning(fresh: boolean): Promise<void> {
  engineState.value = { phase: "loading", fraction: 0 };
  let running: Running;
  try {
    running = await launch(fresh);
  } catch (cause) {
    return fail(withCause("engine.cannot-start", cause));
  }
  if (hasRun) {
    // Calls made in the meantime rely on what the dead worker knew.
    abandonCalls();
    current = Promise.resolve(running);
  } else announce(running);
  batch(() => {
    engineState.value = { phase: "ready" };
    if (hasRun) engineEpoch.value++;
  });
  hasRun = true;
  const cause = await running.death.catch((cause: unknown) => cause);
  console.warn("Python stopped:", cause);
  abandonCalls();
  deaths = [...deaths.filter((time) => Date.now() - time < RESTARTS.withinMs), Date.now()];
  return deaths.length > RESTARTS.most ? fail(withCause("engine.keeps-stopping", cause)) : keepRunning(false);
}

/** Starts Python, or tries again after a failure. A retry passes over cached files, which may be the damaged ones. */
export function startEngine(): void {
  if (active) return;
  active = true;
  deaths = [];
  void keepRunning(engineState.peek().phase === "failed");
}

/** Runs one of Python's named calls. It waits for the first start, and never runs on a later worker than its own. */
export async function callEngine<Name extends CallName>(
  name: Name,
  args: ArgumentsOf<Name>,
  onProgress?: (fraction: number) => void,
): Promise<ReplyOf<Name>> {
  const call = calls++;
  const outcome = await new Promise<Outcome>((settle, reject) => {
    pending.set(call, { settle, onProgress });
    Promise.all([current, prepare(args)]).then(
      ([{ engine, end }, prepared]) => engine.call(call, name, prepared).then(settle, end),
      reject,
    );
  }).finally(() => pending.delete(call));
  if (outcome.error) throw new EngineError(outcome.error);
  // The one place where a reply is taken on trust. mypy has checked it against the same annotation.
  return outcome.value as ReplyOf<Name>;
}
