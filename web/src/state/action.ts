import type { Message } from "lab:types";
import { useState } from "preact/hooks";
import { EngineError } from "../worker/client";
import { workId } from "./current";
import { whileLoading } from "./loading";

/** Runs what a button asks of the worker, and keeps the refusal, if any, until the next attempt or other work. */
export function useAction(): { attempt: (action: () => Promise<void>) => Promise<void>; error?: Message } {
  const [refusal, setRefusal] = useState<{ error: Message; workId: number }>();
  async function attempt(action: () => Promise<void>) {
    try {
      await whileLoading(action);
      setRefusal(undefined);
    } catch (failure) {
      if (!(failure instanceof EngineError)) throw failure;
      setRefusal({ error: failure.detail, workId: workId.peek() });
    }
  }
  return { attempt, error: refusal?.workId === workId.value ? refusal.error : undefined };
}
