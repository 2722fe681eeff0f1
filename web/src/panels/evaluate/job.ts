/** Long work in the worker, asked for a slice at a time, so that it shows progress and can be cancelled. */
import type { Message, Slice } from "lab:types";
import { computed, signal } from "@preact/signals";
import { result } from "../../state/result";
import { callEngine, EngineError } from "../../worker/client";
import type { ArgumentsOf } from "../../worker/protocol";

interface JobState<T> {
  /** Set while the work goes on. */
  fraction?: number;
  result?: T;
  error?: Message;
}

export type Job<Args, T> = ReturnType<typeof job<Args, T>>;

/** A job's state belongs to one run, and is gone when that run is replaced. */
export function job<Args, T>(
  name: ArgumentsOf<"evaluate.cancel">["job"],
  nextSlice: (args: Args) => Promise<Slice<T>>,
) {
  const latest = signal<JobState<T> & { runId?: number }>({});
  const state = computed<JobState<T>>(() => (latest.value.runId === result.value?.id ? latest.value : {}));
  let attempts = 0;

  async function start(args: Args): Promise<void> {
    const attempt = ++attempts;
    const runId = result.value?.id;
    const isWanted = () => attempt === attempts && runId === result.value?.id;
    latest.value = { fraction: 0, runId };
    try {
      while (isWanted() && !latest.value.result) {
        const slice = await nextSlice(args);
        if (isWanted()) latest.value = slice.result ? { result: slice.result, runId } : { ...slice, runId };
      }
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      if (!isWanted()) return;
      cancel();
      latest.value = { error: error.detail, runId };
    }
  }

  function cancel(): void {
    attempts++;
    latest.value = {};
    // A worker that has died has forgotten the job anyway.
    callEngine("evaluate.cancel", { job: name }).catch(() => {});
  }

  return { state, start, cancel };
}
