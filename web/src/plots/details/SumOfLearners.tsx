import { useMemo } from "preact/hooks";
import { change } from "../../state/current";
import { notation } from "../../state/inputs";
import { type Result, roundCount } from "../../state/result";
import { concealed, votedRound } from "../../state/stage";
import { useView } from "../../state/view";
import { plottedColumns } from "../plane";
import { SumPlot } from "../SumPlot";

/** Past either of these, the worker's time goes to the data plot while rounds are scrubbed. */
const QUICK = { rows: 2000, rounds: 200 };

/** The open run as a sum. A click on a term selects its round. */
export function SumOfLearners({ run }: { run: Result }) {
  const m = votedRound.value;
  const isQuick = run.train_rows <= QUICK.rows && roundCount.value <= QUICK.rounds;
  const { value: sum } = useView(
    "terms.sum_of_learners",
    { m, rounds: concealed.value ? m : roundCount.value, notation: notation.value, columns: plottedColumns.value },
    isQuick ? "usual" : "calm",
  );
  // Drawn once for each reply, with the run that it came from.
  return useMemo(() => {
    return sum && <SumPlot sum={sum} run={run} onSelect={(round) => change({ round })} />;
  }, [sum]);
}
