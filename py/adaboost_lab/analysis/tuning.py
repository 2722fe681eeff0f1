"""Finding better settings: a few candidates, cross-validated on the training rows.

Each trial is one candidate on one fold, and needs nothing from the others. So they can run in any order, on any
number of workers, with the same result.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from adaboost_lab.analysis.baseline import Comparison, compare_with_baseline, standard_errors_saved
from adaboost_lab.analysis.cross_validation import Fold, usable_folds
from adaboost_lab.analysis.jobs import Steps
from adaboost_lab.analysis.metrics import row_losses
from adaboost_lab.boosting import Floats, Indices, Problem, Training
from adaboost_lab.data import Dataset
from adaboost_lab.runs.presets import Shape, filled_in
from adaboost_lab.runs.recipes import recipe_for
from adaboost_lab.runs.run import problem_for
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError

# The best of many noisy scores is usually luck, so it must beat the recommended settings by so many standard errors.
CLEAR_GAIN = 2.0
# Each candidate is scored after these multiples of the recommended number of rounds.
ROUND_FACTORS = (1 / 3, 2 / 3, 1, 2)
# The settings in which the candidates differ.
SEARCHED = ("rounds", "depth", "learning_rate", "min_leaf", "column_share")


@dataclass(frozen=True)
class Trial:
    """One candidate on one fold. Both arrays are (numbers of rounds, scored rows)."""

    losses: Floats  # 1 for a wrong row, or its squared error
    # What the candidates are ranked by. For classes it is the Brier score, which is far less noisy than right or wrong.
    penalties: Floats


class Outcome(NamedTuple):
    """One candidate with one number of rounds, over all folds."""

    settings: Settings
    score: Comparison
    fold_errors: list[float]  # each fold's share of rows wrong, or its mean squared error
    penalty: float


@dataclass(frozen=True)
class Choice:
    outcomes: list[Outcome]
    recommended: Outcome
    best: Outcome  # the recommended one, unless another is clearly better


class Tuning:
    """Settings that the user gave are the same in every candidate. `table_rows` counts held-out rows too."""

    def __init__(
        self, train: Dataset, settings: Settings, table_rows: int | None = None, own_folds: Sequence[Fold] | None = None
    ) -> None:
        self._train = train
        self._given = replace(settings, preset="recommended", holdout=0.0)
        self._shape = Shape(table_rows or len(train), len(train.schema.classes), train.schema.is_pool)
        self.recommended = filled_in(self._given, self._shape)
        self.candidates = self._candidates()
        usual = self._usual_rounds = recipe_for(self.recommended, self._shape).rounds
        self.round_counts = [usual] if settings.rounds else [round(usual * factor) for factor in ROUND_FACTORS]
        self._own_folds = own_folds

    @cached_property
    def folds(self) -> list[Fold]:
        if self._own_folds is None:
            return usable_folds(self._train, self._given.seed)
        usable = [(kept, scored) for kept, scored in self._own_folds if len(scored)]
        if not usable:
            raise LabError("validation.too-few-rows")
        return usable

    @property
    def n_trials(self) -> int:
        return len(self.candidates) * len(self.folds)

    def trial(self, number: int) -> Steps[Trial]:
        candidate, fold = divmod(number, len(self.folds))
        kept, scored = self.folds[fold]
        last = self.round_counts[-1]
        recipe = recipe_for(replace(self.candidates[candidate], rounds=last), self._shape)
        training = Training(problem_for(self._train.take(kept), self._given.balanced), recipe)
        test = problem_for(self._train.take(scored))
        vote = training.ensemble()
        scores = vote.no_scores(len(scored))
        steps = training.steps()
        rated: list[tuple[Floats, Floats]] = []
        for count in self.round_counts:
            if count > self._usual_rounds and not _is_improving(rated):
                break
            first_new = len(training.rounds)
            # A run that stops early keeps its last model.
            while len(training.rounds) < count and not training.stop:
                next(steps)
                yield len(training.rounds) / last
            for each in training.rounds[first_new:]:
                scores = vote.add_learner(scores, each.alpha, each.learner, test.X)
                yield len(training.rounds) / last
            rated.append(_rated(training, test, scores))
        losses, penalties = zip(*rated, strict=True)
        return Trial(np.array(losses), np.array(penalties))

    def choose(self, trials: Sequence[Trial]) -> Choice:
        """From all the trials, in the order of their numbers."""
        scored = np.concatenate([scored for _, scored in self.folds])
        importance = self._row_importance(scored)
        outcomes, row_penalties = [], []
        for index, candidate in enumerate(self.candidates):
            own = trials[index * len(self.folds) : (index + 1) * len(self.folds)]
            reached_by_all = min(len(trial.losses) for trial in own)
            for at, rounds in enumerate(self.round_counts[:reached_by_all]):
                losses = [trial.losses[at] for trial in own]
                score = compare_with_baseline(self._train, self._train.y[scored], np.concatenate(losses))
                fold_errors = [float(each.mean()) for each in losses]
                penalties = importance * np.concatenate([trial.penalties[at] for trial in own])
                outcomes.append(Outcome(replace(candidate, rounds=rounds), score, fold_errors, float(penalties.mean())))
                row_penalties.append(penalties)

        usual = [outcome.settings for outcome in outcomes].index(self.recommended)
        best = min(range(len(outcomes)), key=lambda at: outcomes[at].penalty)
        is_clear = standard_errors_saved(row_penalties[usual], row_penalties[best]) > CLEAR_GAIN
        return Choice(outcomes, outcomes[usual], outcomes[best if is_clear else usual])

    def _row_importance(self, scored: Indices) -> Floats:
        """The scored rows count as they do in training: by their weights, and equally by class if it is balanced."""
        weights = problem_for(self._train, self._given.balanced).starting_weights()[scored]
        return np.asarray(weights / (weights.mean() or 1.0))

    def _candidates(self) -> list[Settings]:
        """The recommended settings first; then simpler trees for noisy tables, and freer ones for clean tables."""
        usual = recipe_for(self.recommended, self._shape)
        changes: list[Settings]
        if self._shape.n_classes > 2:
            changes = [
                Settings(depth=usual.depth // 2, min_leaf=3 * usual.min_leaf),
                Settings(depth=usual.depth + 4, min_leaf=1, column_share=0.35),
            ]
        else:
            changes = [
                Settings(depth=1, learning_rate=0.3),
                Settings(depth=3, learning_rate=0.1),
                Settings(depth=usual.depth + 2, min_leaf=min(usual.min_leaf, 3), column_share=1.0),
            ]
        given = asdict(self._given)
        candidates = [self.recommended]
        for change in changes:
            free = {name: value for name, value in asdict(change).items() if value is not None and given[name] is None}
            candidates.append(replace(self.recommended, **free))
        return list(dict.fromkeys(candidates))


def _is_improving(rated: list[tuple[Floats, Floats]]) -> bool:
    """If the latest rounds did not help, twice as many will not bring a clear gain, and they take half the time."""
    (_, earlier), (_, later) = rated[-2:]
    return bool(later.sum() < earlier.sum())


def _rated(training: Training, test: Problem, summed_scores: Floats) -> tuple[Floats, Floats]:
    """Each row's loss and penalty under the rounds so far."""
    vote = training.calibrated_ensemble()
    scores = summed_scores if vote.is_additive else vote.scores(test.X)
    losses = row_losses(test.y, vote.decide(scores), test.n_classes)
    if not test.n_classes:
        return losses, losses
    misses = vote.probabilities(scores)
    misses[np.arange(len(misses)), test.y] -= 1
    return losses, np.square(misses).sum(axis=1)
