import { computed } from "@preact/signals";
import { phase, round, viewedRun } from "../../state/result";
import { useView } from "../../state/view";
import { threshold } from "../evaluate/threshold";
import { otherScores } from "./runs";

/** What names the model on show, with all that is known of its scores. */
export const scoredModel = () => ({ m: round.value, threshold: threshold.value, others: otherScores.value });

/**
 * A verdict on half a model would mislead, and take time from training. During a short run, which has no views yet, the
 * last verdict stays in place.
 */
export const isLongTraining = computed(
  () => ["training", "stopping"].includes(phase.value) && viewedRun.value !== undefined,
);

export const useVerdict = () =>
  useView("verdict.trained", round.value && !isLongTraining.value ? scoredModel() : undefined);
