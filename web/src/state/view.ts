/** Asking the worker for what a panel shows. */
import manifest from "lab:manifest";
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { callEngine, EngineError } from "../worker/client";
import { PREVIEW, readCount, result, viewedRun } from "./result";
import { dragging } from "./stage";
import type { Message } from "./types";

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

/** Ask again whenever `version` or the arguments change. One request is in flight at a time, so scrubbing never queues. */
function useCall<T>(name: string, args: object | undefined, version: number | undefined, restMs = 0): View<T> {
  const [view, setView] = useState<View<T>>({
    value: result.peek()?.id === PREVIEW ? (manifest.opening.views[name] as T | undefined) : undefined,
  });
  const requests = useRef<{ next?: () => Promise<T>; isBusy: boolean; due: number }>({ isBusy: false, due: 0 }).current;
  const key = args && version !== undefined ? JSON.stringify([name, version, args]) : undefined;

  useLayoutEffect(() => {
    if (!args) setView({});
    if (key === undefined) return;
    requests.next = () => callEngine<T>(name, { ...args });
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

/** The reply of `views.MODULE.FUNCTION` for the current run. Undefined arguments ask for nothing. */
export function useView<T>(name: string, args: object | undefined, pace: Pace = "usual"): View<T> {
  const id = viewedRun.value;
  const isHeld = id === PREVIEW || (dragging.value && pace !== "live");
  return useCall(name, args, isHeld ? undefined : id, pace === "calm" ? CALM_MS : 0);
}

/** The same for a view of how the files were read, which is wanted even when there is no run. */
export function useReadingView<T>(name: string, args: object | undefined): View<T> {
  return useCall(name, args, (!dragging.value && readCount.value) || undefined);
}
