"""How well the vote does on a table after each round: the rows wrong, or the summed squared error."""

from math import nan

import numpy as np

from .ensemble import OUTPUTS_AT_ONCE, Ensemble
from .problem import Floats, Problem, Values
from .records import Round


class Losses:
    def __init__(self, problem: Problem, vote: Ensemble) -> None:
        self.problem, self._vote = problem, vote
        self.values: list[float] = []
        self._scores = vote.no_scores(len(problem.y))

    def add(self, last: Round, outputs: Values | None = None, scores: Floats | None = None) -> None:
        """The training table's outputs and scores are known from the loop; another table's are not."""
        if scores is None:
            scores = self._vote.add_vote(self._scores, last.alpha, last.learner, self.problem.X)
        self._scores = scores
        self.values.append(self._loss(scores))

    def finish(self) -> None:
        """Make sure that the last round has its loss."""

    def _loss(self, scores: Floats) -> float:
        if self.problem.n_classes:
            return int(np.count_nonzero(self._vote.wrong(scores, self.problem.labels)))
        return float(np.square(scores - self.problem.y).sum())


class MedianLosses(Losses):
    """AdaBoost.R2's weighted median starts from scratch each time, so it is taken ever more rarely. NaN fills the gaps.

    The learners' outputs are kept for it as long as they take little room.
    """

    def __init__(self, problem: Problem, vote: Ensemble, training_rows: int) -> None:
        super().__init__(problem, vote)
        self._rounds: list[Round] = []
        self._outputs: list[Values] = []
        self._next, self._every_round_until = 1.0, 100 if training_rows <= 500 else 0

    def add(self, last: Round, outputs: Values | None = None, scores: Floats | None = None) -> None:
        self._rounds.append(last)
        self.values.append(nan)
        m = len(self._rounds)
        if m * len(self.problem.y) > OUTPUTS_AT_ONCE:
            self._outputs.clear()
        else:
            self._outputs.append(last.learner.predict(self.problem.X) if outputs is None else outputs)
        if m >= self._next:
            self._next = m + 1 if m < self._every_round_until else 1.5 * m
            self.finish()

    def finish(self) -> None:
        if self.values and np.isnan(self.values[-1]):
            vote = self._vote.of(self._rounds)
            scores = vote.median(np.array(self._outputs, np.float64)) if self._outputs else vote.scores(self.problem.X)
            self.values[-1] = self._loss(scores)
