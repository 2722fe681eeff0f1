/** Long work that shows its progress and can be stopped. */
import type { Message } from "lab:types";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { analysedSettings } from "../../state/inputs";
import { table } from "../../state/result";
import type { Watch } from "../../worker/pool";
import { EngineError } from "../../worker/protocol";

interface JobState<T> {
  /** Set while the work goes on. */
  fraction?: number;
  result?: T;
  error?: Message;
}

export type Job<Args, T> = ReturnType<typeof job<Args, T>>;

/** A new object whenever Analyse has another model. A visit to another workspace leaves it as it is. */
export const analysedModel = computed(() => [table.value, analysedSettings.value]);

/** A job is about its subject. When that changes, the work stops and its result is gone. */
export function job<Args, T>(subject: ReadonlySignal<unknown>, work: (args: Args, watch: Watch) => Promise<T>) {
  const state = signal<JobState<T>>({});
  let latest: AbortController | undefined;

  async function start(args: Args): Promise<void> {
    stop();
    latest = new AbortController();
    const { signal: stopped } = latest;
    const show = (next: JobState<T>) => {
      if (!stopped.aborted) state.value = next;
    };
    show({ fraction: 0 });
    try {
      show({ result: await work(args, { signal: stopped, onProgress: (fraction) => show({ fraction }) }) });
    } catch (error) {
      if (stopped.aborted) return;
      if (!(error instanceof EngineError)) throw error;
      show({ error: error.detail });
    }
  }

  function stop(): void {
    latest?.abort();
    state.value = {};
  }

  subject.subscribe(stop);
  const isWorking = computed(() => state.value.fraction !== undefined);
  return { state: state as ReadonlySignal<JobState<T>>, isWorking, start, stop };
}
