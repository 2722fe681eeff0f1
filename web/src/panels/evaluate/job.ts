/** Long work in the worker, asked for a slice at a time, so that it shows progress and can be cancelled. */
import { computed, signal } from "@preact/signals";
import { result } from "../../state/result";
import type { Message } from "../../state/types";
import { callEngine, EngineError } from "../../worker/client";

interface Slice<T> {
  /** Set while the work goes on. */
  fraction?: number;
  result?: T;
  error?: Message;
}

export type Job<T> = ReturnType<typeof job<T>>;

/** `name` is a call of views/evaluate.py. Its state belongs to one run, and is gone when that run is replaced. */
export function job<T>(name: string) {
  const latest = signal<Slice<T> & { runId?: number }>({});
  const state = computed<Slice<T>>(() => (latest.value.runId === result.value?.id ? latest.value : {}));
  let attempts = 0;

  async function start(args: Record<string, unknown> = {}): Promise<void> {
    const [attempt, runId] = [++attempts, result.value?.id];
    let slice: Slice<T> = { fraction: 0 };
    while (attempt === attempts && runId === result.value?.id) {
      latest.value = { ...slice, fraction: slice.result ? undefined : slice.fraction, runId };
      if (slice.result || slice.error) return;
      slice = await callEngine<Slice<T>>(`evaluate.${name}`, args).catch((error) => {
        if (!(error instanceof EngineError)) throw error;
        return { error: error.detail };
      });
    }
  }

  function cancel(): void {
    attempts++;
    latest.value = {};
    void callEngine("evaluate.cancel", { job: name });
  }

  return { state, start, cancel };
}
