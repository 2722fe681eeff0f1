import { computed } from "@preact/signals";
import { t } from "../../i18n";
import { result, roundCount } from "../../state/result";
import { callEngine } from "../../worker/client";
import { onPool } from "../../worker/pool";
import { job, runId } from "./job";

/** Of the run's own settings, round by round, with this many folds. */
export const validation = job(runId, async (k: number, watch) => {
  const settings = { ...result.peek()?.inputs.settings, rounds: roundCount.peek(), stop_at_error: "never" };
  return onPool(await callEngine("trials.validation", { settings, k }), "trials.validated", watch);
});
const found = computed(() => validation.state.value.result);

/** For the error plot. Undefined unless the current run has been cross-validated. */
export const validationBand = computed(() => found.value && { ...found.value, label: t("validation.band") });
