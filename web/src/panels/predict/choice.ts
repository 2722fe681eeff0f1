/** Which model predicts, and for which file. The page holds both, so they outlast the worker. */
import type { OptionValues, SavedModel, Source, TrainedModel } from "lab:types";
import { batch, computed } from "@preact/signals";
import { isText, privateInput, recordOf } from "../../state/input";
import { isOptionValues, isSource } from "../../state/inputs";
import { round } from "../../state/result";
import { threshold } from "../evaluate/threshold";

export type ModelChoice = TrainedModel | SavedModel;

export const savedModel = privateInput<Source | undefined>("savedModel", undefined, isSource);
export const rowsFile = privateInput<Source | undefined>("rowsFile", undefined, isSource);
export const rowsOptions = privateInput<OptionValues>("rowsOptions", {}, isOptionValues);
/** Column name -> text. */
export const typedRow = privateInput<Record<string, string>>("typedRow", {}, recordOf(isText));

export function loadRows(file: Source | undefined): void {
  batch(() => {
    rowsFile.value = file;
    rowsOptions.value = {};
  });
}

/** A saved model, for as long as one is open; else the one trained here, if it has any rounds. */
export const modelChoice = computed<ModelChoice | undefined>(() => {
  if (savedModel.value) return { saved: savedModel.value };
  return round.value ? { m: round.value, threshold: threshold.value } : undefined;
});
