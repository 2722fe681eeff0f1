import { computed } from "@preact/signals";
import { t } from "../../i18n";
import { callEngine } from "../../worker/client";
import type { ArgumentsOf } from "../../worker/protocol";
import { job } from "./job";

export const validation = job("validation", (args: ArgumentsOf<"evaluate.validation">) =>
  callEngine("evaluate.validation", args),
);
const found = computed(() => validation.state.value.result);

/** For the error plot. Undefined unless the current run has been cross-validated. */
export const validationBand = computed(() => found.value && { ...found.value, label: t("validation.band") });
