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

/** Ask again whenever `version` or the arguments change. One request is in flight at a time, so scrubbing never queues. */
function useCall<T>(name: string, args: object | undefined, version: number | undefined): View<T> {
  const [view, setView] = useState<View<T>>({
    value: result.peek()?.id === PREVIEW ? (manifest.opening.views[name] as T | undefined) : undefined,
  });
  const requests = useRef<{ next?: () => Promise<T>; isBusy: boolean }>({ isBusy: false }).current;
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
    for (let request = requests.next; request; request = requests.next) {
      requests.next = undefined;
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
export function useView<T>(name: string, args: object | undefined, followsDrag = false): View<T> {
  const id = viewedRun.value;
  return useCall(name, args, id === PREVIEW || (dragging.value && !followsDrag) ? undefined : id);
}

/** The same for a view of how the files were read, which is wanted even when there is no run. */
export function useReadingView<T>(name: string, args: object | undefined): View<T> {
  return useCall(name, args, (!dragging.value && readCount.value) || undefined);
}
