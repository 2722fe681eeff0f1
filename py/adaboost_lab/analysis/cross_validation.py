"""k-fold cross-validation of a run's settings, on its training rows alone. Each fold is a trial of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from adaboost_lab.analysis.baseline import compare_with_baseline
from adaboost_lab.analysis.jobs import Steps, one_by_one
from adaboost_lab.analysis.metrics import row_losses
from adaboost_lab.analysis.verdict import score_from
from adaboost_lab.boosting import TIE, Floats, Indices
from adaboost_lab.data import Dataset
from adaboost_lab.data.splits import folds
from adaboost_lab.model.scorecard import ModelScore
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import LabError

MANY_ROWS = 2000  # From here on, three folds are enough.

Fold = tuple[Indices, Indices]  # the rows to train on, and the rows to score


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
    # After the last round.
    score: ModelScore


@dataclass(frozen=True)
class FoldResult:
    # For each round: the rows wrong or the summed squared error, and the figure by which rounds are compared.
    losses: list[float]
    costs: list[float]
    # For each scored row, after the last round.
    row_losses: Floats


def usable_folds(data: Dataset, seed: int, k: int | None = None) -> list[Fold]:
    """Without `k`, as many as the table's size calls for."""
    k = k or (3 if len(data) >= MANY_ROWS else 5)
    usable = [(kept, scored) for kept, scored in folds(data, k, seed) if len(scored)]
    if len(usable) < 2:
        raise LabError("validation.too-few-rows")
    return usable


class Validation:
    """The run need not have been trained."""

    def __init__(self, run: Run, k: int | None = None) -> None:
        self._data = run.train
        self._rounds = run.recipe.rounds
        # A fold is smaller than the table, and must not stop by a small table's rule for that reason alone.
        stop = run.recipe.stop_at_error
        self._settings = replace(run.filled_settings, stop_at_error="never" if stop is None else stop, drawn_rows=None)
        self._folds = usable_folds(run.train, run.settings.seed, k)

    @property
    def n_trials(self) -> int:
        return len(self._folds)

    def whole(self) -> Steps[CrossValidation]:
        return self.gather((yield from one_by_one(self.trial, self.n_trials)))

    def trial(self, number: int) -> Steps[FoldResult]:
        """Train without one fold, and score it."""
        kept, scored = (self._data.take(rows) for rows in self._folds[number])
        fold = Run(kept, self._settings, test=scored)
        for _ in fold.training.steps():
            yield len(fold.rounds) / self._rounds
        if not fold.rounds:
            raise LabError("validation.no-rounds", reason=fold.stop_message())

        vote = fold.training.ensemble()
        losses = costs = fold.training.test_loss
        if self._settings.balanced and vote.n_classes:
            row_costs = 1 / np.bincount(self._data.y)[scored.y.astype(np.intp)]
            costs = []
            for scores in vote.staged_scores(scored.X):
                costs.append(float(row_costs @ (vote.decide(scores) != scored.y)))
                yield 1.0
        last = row_losses(scored.y, vote.predict(scored.X), vote.n_classes)
        return FoldResult(self._carried_on(losses), self._carried_on(costs), last)

    def gather(self, trials: Sequence[FoldResult]) -> CrossValidation:
        """From all the trials, in the order of their numbers."""
        sizes = np.array([len(scored) for _, scored in self._folds])
        losses = np.array([trial.losses for trial in trials])
        mean = losses.sum(axis=0) / sizes.sum()
        scale = np.where(mean > 0, mean, 1)  # so that the squares stay in the range of floats
        spread = scale * (losses / sizes[:, None] / scale).std(axis=0)
        costs = np.sum([trial.costs for trial in trials], axis=0)
        suggested = int(np.argmax(costs <= np.nanmin(costs) * (1 + TIE))) + 1

        y = self._data.y[np.concatenate([scored for _, scored in self._folds])]
        comparison = compare_with_baseline(self._data, y, np.concatenate([trial.row_losses for trial in trials]))
        score = score_from(comparison, "cross-validation", is_regression=not self._data.schema.classes)
        return CrossValidation(len(trials), mean, np.maximum(mean - spread, 0), mean + spread, suggested, score)

    def _carried_on(self, values: list[float]) -> list[float]:
        """A fold that stopped early keeps its last model."""
        return values + values[-1:] * (self._rounds - len(values))
