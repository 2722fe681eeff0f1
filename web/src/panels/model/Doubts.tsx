import { part } from "../../state/current";
import { result, roundCount } from "../../state/result";
import { useView } from "../../state/view";
import { EVEN } from "../evaluate/threshold";
import { Warnings } from "./VerdictCard";
import { isLongTraining } from "./verdict";

const origin = part("origin");

/** For the user's own table in Learn, whose test score would mislead just as Analyse's would. */
export function Doubts() {
  const isTested = origin.value === "own" && result.value?.test_origin && roundCount.value > 0 && !isLongTraining.value;
  const { value } = useView(
    "verdict.trained",
    isTested ? { m: roundCount.value, threshold: EVEN, others: [] } : undefined,
  );
  return value ? <Warnings warnings={value.verdict.warnings} leaks={value.leaks} /> : null;
}
