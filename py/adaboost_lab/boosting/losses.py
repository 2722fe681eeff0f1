"""How well the vote does on a table after each round: the rows wrong, or the summed squared error."""

from math import isnan, nan

import numpy as np

from .algorithm import Algorithm
from .problem import TIE, Floats, Problem, Values
from .records import Round
from .votes import OUTPUTS_AT_ONCE, Ensemble, WeightedMedian

# On a small table, a median's loss is measured in each of the first rounds.
_SMALL_TABLE_ROWS = 500
_FIRST_ROUNDS = 100


class Losses:
    def __init__(self, problem: Problem, vote: Ensemble) -> None:
        self.problem = problem
        self.values: list[float] = []
        self._vote = vote
        self._scores = vote.no_scores(len(problem.y))

    def add(self, latest: Round) -> None:
        self._scores = self._vote.add_learner(self._scores, latest.alpha, latest.learner, self.problem.X)
        self.values.append(self._loss(self._scores))

    def add_known(self, latest: Round, outputs: Values, scores: Floats) -> None:
        """The same for the training table, whose outputs and scores the round has worked out already."""
        self.values.append(self._loss(scores))

    def finish(self) -> None:
        """Make sure that the last round has its loss."""

    def _loss(self, scores: Floats) -> float:
        if self.problem.n_classes:
            return int(np.count_nonzero(self._vote.wrong(scores, self.problem.labels)))
        return float(np.square(scores - self.problem.y).sum())


class ManyClassLosses(Losses):
    """A learner raises one class's score in each row, so only that class can take the lead."""

    def __init__(self, problem: Problem, vote: Ensemble) -> None:
        super().__init__(problem, vote)
        self._leaders = np.zeros(len(problem.y), np.intp)

    def add(self, latest: Round) -> None:
        outputs = latest.learner.predict(self.problem.X)
        self._scores = self._vote.add(self._scores, latest.alpha, outputs)
        self.add_known(latest, outputs, self._scores)

    def add_known(self, latest: Round, outputs: Values, scores: Floats) -> None:
        if latest.alpha < 0:
            self._leaders = self._vote.decide(scores)
        else:
            row_starts = np.arange(0, scores.size, self.problem.n_classes)
            voted = outputs.astype(np.intp, copy=False)
            lead = scores.ravel()[row_starts + voted] - scores.ravel()[row_starts + self._leaders]
            overtakes = (lead > TIE * (voted - self._leaders)).nonzero()[0]  # The first of equals leads.
            self._leaders[overtakes] = voted[overtakes]
        self.values.append(int(np.count_nonzero(self._leaders != self.problem.y)))


class MedianLosses(Losses):
    """A weighted median starts from scratch each time, so it is taken ever more rarely. Other rounds get NaN."""

    _vote: WeightedMedian

    def __init__(self, problem: Problem, vote: WeightedMedian, training_rows: int) -> None:
        super().__init__(problem, vote)
        self._rounds: list[Round] = []
        self._outputs: list[Values] = []  # of every learner, as long as they take little room
        self._every_round_until = _FIRST_ROUNDS if training_rows <= _SMALL_TABLE_ROWS else 0
        self._next_measured = 1.0

    def add(self, latest: Round) -> None:
        self._add(latest, None)

    def add_known(self, latest: Round, outputs: Values, scores: Floats) -> None:
        self._add(latest, outputs)

    def finish(self) -> None:
        if self.values and isnan(self.values[-1]):
            vote = self._vote.of(self._rounds)
            scores = vote.median(np.array(self._outputs, np.float64)) if self._outputs else vote.scores(self.problem.X)
            self.values[-1] = self._loss(scores)

    def _add(self, latest: Round, outputs: Values | None) -> None:
        self._rounds.append(latest)
        self.values.append(nan)
        m = len(self._rounds)
        if m * len(self.problem.y) > OUTPUTS_AT_ONCE:
            self._outputs.clear()
        else:
            self._outputs.append(latest.learner.predict(self.problem.X) if outputs is None else outputs)
        if m >= self._next_measured:
            self._next_measured = m + 1 if m < self._every_round_until else 1.5 * m
            self.finish()


def losses_on(problem: Problem, algorithm: Algorithm) -> Losses:
    vote = algorithm.ensemble
    if isinstance(vote, WeightedMedian):
        return MedianLosses(problem, vote, training_rows=len(algorithm.y))
    if vote.names_classes and problem.n_classes > 2:
        return ManyClassLosses(problem, vote)
    return Losses(problem, vote)
