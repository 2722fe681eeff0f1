"""One run of the loop: when it stops, its losses, and the way back to any earlier round."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import count
from math import nan
from typing import Any

import numpy as np

from .algorithms import ALGORITHMS, Halt
from .candidates import Candidates, rank_stumps
from .ensemble import Ensemble
from .loop import Fit, Round, State, boost
from .problem import TIE, Floats, Problem, Recipe, Stop, Values
from .search import TreeSearch
from .tree import Tree


class Training:
    """An iterator of rounds that can be left and resumed.

    `chosen[m]` replaces the search in round m. `estimator` replaces it in every round: it is any object with
    `fit(X, y, sample_weight)` and `predict(X)`, and each round fits a copy.
    """

    def __init__(
        self,
        problem: Problem,
        recipe: Recipe,
        *,
        test: Problem | None = None,
        chosen: Mapping[int, Tree] = {},
        estimator: Any = None,
    ) -> None:
        self.problem, self.recipe, self.test, self.chosen, self.estimator = problem, recipe, test, chosen, estimator
        self.rounds: list[Round] = []
        self.stop: Stop | None = None
        self.train_loss: list[float] = []
        self.test_loss: list[float] = []
        self._algorithm = ALGORITHMS[recipe.algorithm](problem, recipe)
        self._search = TreeSearch(problem, recipe)
        self._state = State(self._algorithm.start, self._algorithm.vote.no_scores(len(problem.y)))
        self._saved, self._stride = {0: self._state}, 1
        self._test_scores = self._algorithm.vote.no_scores(len(test.y) if test else 0)

    def __iter__(self) -> Iterator[Round]:
        return self

    def __next__(self) -> Round:
        if self.stop:
            raise StopIteration
        try:
            last, self._state, perfect = next(boost(self._algorithm, self._find_learner, self._state))
        except Halt as halt:
            self.stop = "no-split" if halt.reason == "chance" and not self.rounds else halt.reason
            raise StopIteration from None
        self.rounds.append(last)
        m = len(self.rounds)
        if m % self._stride == 0:
            self._saved[m] = self._state
            if len(self._saved) > 32:
                self._stride *= 2
                self._saved = {at: state for at, state in self._saved.items() if at % self._stride == 0}
        vote, target = self._algorithm.vote, self.recipe.stop_at_error
        self.train_loss.append(self._loss(self.problem, self.scores_after(m)))
        if self.test:
            self._test_scores = self._test_scores + vote.weigh(last.alpha, last.learner.predict(self.test.X))
            scores = self.ensemble().scores(self.test.X) if self.recipe.algorithm == "r2" else self._test_scores
            self.test_loss.append(self._loss(self.test, scores))
        if perfect:
            self.stop = "perfect"
        elif target is not None and vote.n_classes and self._meets(target):
            self.stop = "target-error"
        elif m >= self.recipe.rounds:
            self.stop = "round-limit"
        return last

    def weights_after(self, m: int) -> Floats:
        return self._after(m).weights.copy()

    def scores_after(self, m: int) -> Floats:
        if self.recipe.algorithm == "r2":
            return self.ensemble(m).scores(self.problem.X)
        return self._after(m).scores.copy()

    def targets(self, m: int) -> Values:
        """What round m's learner was fitted to."""
        return self._algorithm.targets(self._after(m - 1).scores)

    def candidates(self, m: int, limit: int) -> Candidates:
        return rank_stumps(self._search, self.targets(m), self._algorithm.floored(self.weights_after(m - 1)), limit)

    def ensemble(self, m: int | None = None) -> Ensemble:
        rounds = self.rounds[:m]
        learners, alphas = tuple(r.learner for r in rounds), tuple(r.alpha for r in rounds)
        return Ensemble(self.recipe.algorithm, self.problem.n_classes, learners, alphas)

    def _meets(self, target: float) -> bool:
        wrong = self._algorithm.vote.decide(self._state.scores) != self.problem.y
        return bool(self._algorithm.start @ wrong <= target * (1 + TIE))

    def _loss(self, problem: Problem, scores: Floats) -> float:
        if not problem.n_classes:
            return float(np.square(scores - problem.y).sum()) if len(scores) else nan
        return int(np.count_nonzero(self._algorithm.vote.decide(scores) != problem.y))

    def _find_learner(self, targets: Values, weights: Floats) -> Fit:
        learner: Any = self.chosen.get(len(self.rounds) + 1)
        self._algorithm.forced = learner is not None
        if learner is None and self.estimator is None:
            return self._search(targets, weights)
        if learner is None:
            learner = deepcopy(self.estimator)
            learner.fit(self.problem.X, targets, sample_weight=weights.copy())
        return Fit(learner, np.asarray(learner.predict(self.problem.X)))

    def _after(self, m: int) -> State:
        if not 0 <= m <= len(self.rounds):
            raise IndexError(m)
        if m == len(self.rounds):
            return self._state
        start = m - m % self._stride
        state, learners = self._saved[start], (self.rounds[at].learner for at in count(start))
        self._algorithm.forced = True
        replay = boost(self._algorithm, lambda *_: Fit(one := next(learners), one.predict(self.problem.X)), state)
        for _ in range(m - start):
            state = next(replay)[1]
        return state
