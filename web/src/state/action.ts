import type { Message } from "lab:types";
import { useState } from "preact/hooks";
import { EngineError } from "../worker/client";

/** Runs what a button asks of the worker, and keeps the refusal, if any, until the next attempt. */
export function useAction(): { attempt: (action: () => Promise<void>) => Promise<void>; error?: Message } {
  const [error, setError] = useState<Message | undefined>(undefined);
  async function attempt(action: () => Promise<void>) {
    try {
      await action();
      setError(undefined);
    } catch (failure) {
      if (!(failure instanceof EngineError)) throw failure;
      setError(failure.detail);
    }
  }
  return { attempt, error };
}
