import { computed } from "@preact/signals";
import { t } from "../../i18n";
import { result, roundCount, showsAnalysedRun } from "../../state/result";
import { callEngine } from "../../worker/client";
import { onPool } from "../../worker/pool";
import { analysedModel, job } from "./job";

/** Of the run's own settings, round by round, with this many folds. */
export const validation = job(analysedModel, async (k: number, watch) => {
  const settings = { ...result.peek()?.inputs.settings, rounds: roundCount.peek(), stop_at_error: "never" };
  return onPool(await callEngine("trials.validation", { settings, k }), "trials.validated", watch);
});
const found = computed(() => validation.state.value.result);

/** For the error plot. Undefined unless the run on show has been cross-validated. */
export const validationBand = computed(() =>
  found.value && showsAnalysedRun.value ? { ...found.value, label: t("validation.band") } : undefined,
);
