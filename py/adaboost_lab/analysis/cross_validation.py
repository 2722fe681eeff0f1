"""k-fold cross-validation of a run's settings, on its training rows alone."""

from dataclasses import dataclass, replace

import numpy as np

from adaboost_lab.analysis.jobs import Steps
from adaboost_lab.boosting import TIE, Floats
from adaboost_lab.data.splits import folds
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import LabError


@dataclass(frozen=True)
class CrossValidation:
    """Round m is at index m − 1. An error is the share of rows wrong, or the mean squared error."""

    k: int
    mean: Floats
    # One standard deviation of the folds' errors each way.
    low: Floats
    high: Floats
    # The first round with the least error. If the run balances its classes, each class counts equally in that.
    suggested: int


def cross_validate(run: Run, k: int, rounds: int) -> Steps[CrossValidation]:
    """Train k times, each time scoring the rows that were left out."""
    data = run.train
    settings = replace(run.filled_settings, rounds=rounds, stop_at_error="never", drawn_rows=None)
    parts = [(kept, left_out) for kept, left_out in folds(data, k, settings.seed) if len(left_out)]
    if len(parts) < 2:
        raise LabError("validation.too-few-rows")
    class_costs = 1 / np.maximum(np.bincount(data.y), 1) if settings.balanced and run.schema.classes else None

    losses, costs = [], []
    for index, (kept, left_out) in enumerate(parts):
        scored = data.take(left_out)
        fold = Run(data.take(kept), settings, test=scored)
        for _ in fold.training:
            yield (index + len(fold.rounds) / rounds) / len(parts)
        if not fold.rounds:
            raise LabError("validation.no-rounds", reason=fold.stop_message())
        losses.append(_carried_on(fold.training.test_loss, rounds))
        if class_costs is not None:
            ensemble, cost = fold.training.ensemble(), []
            for scores in ensemble.staged_scores(scored.X):
                cost.append(float(class_costs[scored.y.astype(np.intp)] @ (ensemble.decide(scores) != scored.y)))
                yield (index + 1) / len(parts)
            costs.append(_carried_on(cost, rounds))
        # Or two folds would be in memory while the next is set up.
        del fold

    sizes = np.array([len(left_out) for _, left_out in parts])
    mean = np.sum(losses, axis=0) / sizes.sum()
    spread = (np.array(losses) / sizes[:, None]).std(axis=0)
    judged = np.sum(costs or losses, axis=0)
    suggested = int(np.argmax(judged <= np.nanmin(judged) * (1 + TIE))) + 1
    return CrossValidation(len(parts), mean, np.maximum(mean - spread, 0), mean + spread, suggested)


def _carried_on(losses: list[float], rounds: int) -> list[float]:
    """A fold that stopped early keeps its last model."""
    return losses + losses[-1:] * (rounds - len(losses))
