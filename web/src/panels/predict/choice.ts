/** Which model predicts, and for which file. The page holds both, so they outlast the worker. */
import { computed, signal } from "@preact/signals";
import { round } from "../../state/result";
import type { OptionValues, Source } from "../../state/types";
import { threshold } from "../evaluate/threshold";

/** The worker reads a file once for each id. */
export type Numbered = Source & { id: number };
export type ModelChoice = { saved: Numbered } | { m: number; threshold: number };

let lastId = 0;
export const numbered = (file: Source): Numbered => ({ ...file, id: ++lastId });

export const savedModel = signal<Numbered | undefined>(undefined);
export const rowsFile = signal<Numbered | undefined>(undefined);
export const rowsOptions = signal<OptionValues>({});

/** A saved model, for as long as one is open; else the one trained here, if it has any rounds. */
export const modelChoice = computed<ModelChoice | undefined>(() => {
  if (savedModel.value) return { saved: savedModel.value };
  return round.value ? { m: round.value, threshold: threshold.value } : undefined;
});
