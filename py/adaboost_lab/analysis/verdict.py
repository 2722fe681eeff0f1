"""What a reader must know before trusting a run's score."""

from dataclasses import dataclass

from adaboost_lab.analysis.baseline import Comparison, compare_with_baseline
from adaboost_lab.analysis.leaks import find_leaks
from adaboost_lab.analysis.metrics import row_losses
from adaboost_lab.boosting import Values
from adaboost_lab.data.copies import count_copies
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import grouped

# On fewer rows nothing is clear, so only a model that does not beat the baseline at all is pointed out.
FEWEST_ROWS_TO_JUDGE = 20
# A few test rows that are copies hardly move the score.
MOST_COPIES_SHARE = 0.05


@dataclass(frozen=True)
class Doubts:
    """What is wrong with the table, whichever round is scored."""

    leaks: list[str]  # the columns that give the label away
    copies: int  # the test file's rows that are copies of training rows

    @classmethod
    def of(cls, run: Run) -> "Doubts":
        leaks = [run.schema.features[column].name for column in find_leaks(run.train)]
        copies = count_copies(run.test, run.train) if run.test and run.test_origin == "file" else 0
        return cls(leaks, copies)


def comparison_of(run: Run, predicted: Values) -> Comparison:
    """From the predictions for the test rows or, if there are none, for the training rows."""
    y = (run.test or run.train).y
    return compare_with_baseline(run.train, y, row_losses(y, predicted, len(run.schema.classes)))


def warnings_for(doubts: Doubts, comparison: Comparison) -> list[Message]:
    warnings = []
    if doubts.leaks:
        warnings.append(say("verdict.leak", names=doubts.leaks, count=len(doubts.leaks)))
    can_judge = comparison.rows >= FEWEST_ROWS_TO_JUDGE
    if can_judge and doubts.copies > MOST_COPIES_SHARE * comparison.rows:
        warnings.append(say("verdict.copies", copies=grouped(doubts.copies), rows=grouped(comparison.rows)))
    if comparison.loss >= comparison.baseline_loss or (can_judge and not comparison.is_clearly_better):
        warnings.append(say("verdict.no-better"))
    return warnings
