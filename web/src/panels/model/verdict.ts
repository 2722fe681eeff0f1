import { round } from "../../state/result";
import { useView } from "../../state/view";
import { threshold } from "../evaluate/threshold";
import { otherScores } from "./runs";

/** What names the model on show, with all that is known of its scores. */
export const scoredModel = () => ({ m: round.value, threshold: threshold.value, others: otherScores.value });

export const useVerdict = () => useView("verdict.trained", round.value ? scoredModel() : undefined);
