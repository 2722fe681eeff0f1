import { computed } from "@preact/signals";
import { t } from "../../i18n";
import type { Numbers } from "../../state/types";
import { job } from "./job";

/** Round m is at index m − 1. */
export interface CrossValidation {
  k: number;
  mean: Numbers;
  low: Numbers;
  high: Numbers;
  suggested: number;
}

export const validation = job<CrossValidation>("validation");
const found = computed(() => validation.state.value.result);

/** For the error plot. Undefined unless the current run has been cross-validated. */
export const validationBand = computed(() => found.value && { ...found.value, label: t("validation.band") });
