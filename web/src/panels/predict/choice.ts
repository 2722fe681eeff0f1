/** Which model predicts, and for which file. The page holds both, so they outlast the worker. */
import type { SavedModel, Source, TrainedModel } from "lab:types";
import { computed } from "@preact/signals";
import { change, part } from "../../state/current";
import { round } from "../../state/result";
import { threshold } from "../evaluate/threshold";

export type ModelChoice = TrainedModel | SavedModel;

export const savedModel = part("savedModel");
export const rowsFile = part("rowsFile");
export const rowsOptions = part("rowsOptions");
export const typedRow = part("typedRow");

export const loadRows = (file: Source | undefined) => change({ rowsFile: file, rowsOptions: {} });

/** A saved model, for as long as one is open; else the one trained here, if it has any rounds. */
export const modelChoice = computed<ModelChoice | undefined>(() => {
  if (savedModel.value) return { saved: savedModel.value };
  return round.value ? { m: round.value, threshold: threshold.value } : undefined;
});
