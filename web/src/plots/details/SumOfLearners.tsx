import { useMemo } from "preact/hooks";
import { change } from "../../state/current";
import { notation, tab } from "../../state/inputs";
import { type Result, roundCount } from "../../state/result";
import { concealed, votedRound } from "../../state/stage";
import { useView } from "../../state/view";
import { plottedColumns } from "../plane";
import { SumPlot } from "../SumPlot";

/** The open run as a sum. A click on a term selects its round. */
export function SumOfLearners({ run }: { run: Result }) {
  const m = votedRound.value;
  // A later term would give away what the steps have yet to tell.
  const rounds = concealed.value || tab.value === "steps" ? m : roundCount.value;
  const args = { m, rounds, notation: notation.value, columns: plottedColumns.value };
  const { value: sum } = useView("terms.sum_of_learners", args, "calm");
  // Drawn once for each reply, with the run that it came from.
  return useMemo(() => {
    return sum && <SumPlot sum={sum} run={run} onSelect={(round) => change({ round })} />;
  }, [sum]);
}
