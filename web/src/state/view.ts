/** Asking the worker for what a panel shows. */
import manifest from "lab:manifest";
import type { Message } from "lab:types";
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { callEngine, EngineError } from "../worker/client";
import type { ArgumentsOf, CallName, ReplyOf } from "../worker/protocol";
import { PREVIEW, readCount, result, viewedRun } from "./result";
import { dragging } from "./stage";

export interface View<T> {
  /** The latest reply. It stays while the next is on its way, so it must carry whatever is needed to draw it. */
  value?: T;
  error?: Message;
}

/** How many views are waiting for the worker. */
export const viewsPending = signal(0);

/** A live view follows a dragged point too. A calm one, such as a long table, skips rounds while they are scrubbed. */
type Pace = "live" | "usual" | "calm";
const CALM_MS = 200;

const blobNumbers = new WeakMap<Blob, number>();
let blobCount = 0;

/** JSON would write every Blob alike. */
function withNumberedBlobs(_key: string, value: unknown): unknown {
  if (!(value instanceof Blob)) return value;
  if (!blobNumbers.has(value)) blobNumbers.set(value, ++blobCount);
  return blobNumbers.get(value);
}

/** Ask again whenever `version` or the arguments change. One request is in flight at a time, so scrubbing never queues. */
function useCall<Name extends CallName>(
  name: Name,
  args: ArgumentsOf<Name> | undefined,
  version: number | undefined,
  restMs = 0,
) {
  type T = ReplyOf<Name>;
  const [view, setView] = useState<View<T>>({
    value: result.peek()?.id === PREVIEW ? (manifest.opening.views[name] as T | undefined) : undefined,
  });
  const requests = useRef<{ next?: () => Promise<T>; isBusy: boolean; due: number }>({ isBusy: false, due: 0 }).current;
  const key = args && version !== undefined ? JSON.stringify([name, version, args], withNumberedBlobs) : undefined;

  useLayoutEffect(() => {
    if (!args) setView({});
    if (!args || key === undefined) return;
    requests.next = () => callEngine(name, args);
    if (!requests.isBusy) void drain();
    return () => {
      requests.next = undefined;
    };
  }, [key]);

  async function drain(): Promise<void> {
    requests.isBusy = true;
    viewsPending.value++;
    while (requests.next) {
      const rest = requests.due - performance.now();
      if (rest > 0) {
        await new Promise((resume) => setTimeout(resume, rest));
        continue;
      }
      const request = requests.next;
      requests.next = undefined;
      requests.due = performance.now() + restMs;
      try {
        setView({ value: await request() });
      } catch (error) {
        if (!(error instanceof EngineError)) throw error;
        // A request that newer inputs overtook may fail for that reason alone.
        if (!requests.next) setView({ error: error.detail });
      }
    }
    viewsPending.value--;
    requests.isBusy = false;
  }

  return args ? view : {};
}

/** The reply of a call for the current run. Undefined arguments ask for nothing. */
export function useView<Name extends CallName>(
  name: Name,
  args: ArgumentsOf<Name> | undefined,
  pace: Pace = "usual",
): View<ReplyOf<Name>> {
  const id = viewedRun.value;
  const isHeld = id === PREVIEW || (dragging.value && pace !== "live");
  return useCall(name, args, isHeld ? undefined : id, pace === "calm" ? CALM_MS : 0);
}

/** The same for a view of how the files were read, which is wanted even when there is no run. */
export function useReadingView<Name extends CallName>(
  name: Name,
  args: ArgumentsOf<Name> | undefined,
): View<ReplyOf<Name>> {
  return useCall(name, args, (!dragging.value && readCount.value) || undefined);
}
