"""One run of the loop: its rounds, its losses, and when it stops."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cached_property
from math import nan
from typing import Any

import numpy as np

from .algorithms import ALGORITHMS, weights_where
from .ensemble import Ensemble
from .history import History
from .loop import Fit, Round, boost
from .problem import TIE, Floats, Problem, Recipe, Stop, Values
from .search import Candidates, TreeSearch, rank_stumps, search_for
from .tree import Tree


class Training:
    """An iterator of rounds that can be left and resumed.

    `chosen[m]` replaces the search in round m. `estimator` replaces it in every round: it is any object with
    `fit(X, y, sample_weight)` and `predict(X)`, and each round fits a copy.
    `train_loss` and `test_loss` hold, for each round, the rows wrong or the summed squared error.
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
        self._vote = self._algorithm.vote
        self._history = History(self._algorithm, problem.X)
        self._test_scores = self._vote.no_scores(len(test.y) if test else 0)
        self._next_checkpoint = 1.0

    def __iter__(self) -> Iterator[Round]:
        return self

    def __next__(self) -> Round:
        if self.stop:
            raise StopIteration
        last, state, stop = next(boost(self._algorithm, self._find_learner, *self._history.latest))
        if last.alpha < 0 and len(self.rounds) + 1 not in self.chosen:
            stop = "chance"
        # In regression even a poor first tree is a better model than none.
        if stop in ("chance", "underflow") and (self.rounds or self.problem.n_classes):
            self.stop = "no-split" if stop == "chance" and not self.rounds else stop
            if self.rounds and np.isnan(self.train_loss[-1]):
                self._measure()
            raise StopIteration
        self.rounds.append(last)
        self._history.record(len(self.rounds), state)
        self.stop = stop or self._limit_reached()
        if not self.stop and self.estimator is None:
            self._search.follow(last)
        self._record_losses(last)
        return last

    def weights_after(self, m: int) -> Floats:
        return self._history.after(m, self.rounds).weights.copy()

    def scores_after(self, m: int) -> Floats:
        if self.recipe.algorithm == "r2":
            return self.ensemble(m).scores(self.problem.X)
        return self._history.after(m, self.rounds).scores.copy()

    def targets(self, m: int) -> Values:
        """What round m's learner was fitted to."""
        return self._algorithm.targets(self._history.after(m - 1, self.rounds).scores)

    def candidates(self, m: int, limit: int) -> Candidates:
        """The best stumps for round m's weights."""
        return rank_stumps(self._search, self.targets(m), self._algorithm.floor(self.weights_after(m - 1)), limit)

    def ensemble(self, m: int | None = None) -> Ensemble:
        """The vote of the first m rounds, or of all."""
        rounds = self.rounds[:m]
        learners, alphas = tuple(each.learner for each in rounds), tuple(each.alpha for each in rounds)
        return Ensemble(self.recipe.algorithm, self.problem.n_classes, learners, alphas)

    @cached_property
    def _search(self) -> TreeSearch:
        return search_for(self.problem, self.recipe)

    def _find_learner(self, targets: Values, weights: Floats) -> Fit:
        learner: Any = self.chosen.get(len(self.rounds) + 1)
        if learner is None and self.estimator is None:
            return self._search(targets, weights)
        if learner is None:
            learner = deepcopy(self.estimator)
            learner.fit(self.problem.X, targets, sample_weight=weights.copy())
        return Fit(learner, np.asarray(learner.predict(self.problem.X)))

    def _limit_reached(self) -> Stop | None:
        if self.recipe.stop_at_error is not None and self.problem.n_classes:
            wrong = self._vote.wrong(self._history.latest.scores, self.problem.labels)
            if weights_where(wrong, self._algorithm.start).sum() <= self.recipe.stop_at_error * (1 + TIE):
                return "target-error"
        return "round-limit" if len(self.rounds) >= self.recipe.rounds else None

    def _record_losses(self, last: Round) -> None:
        m = len(self.rounds)
        self.train_loss.append(nan)
        if self.test:
            self.test_loss.append(nan)
        if self.recipe.algorithm == "r2":
            # A weighted median starts from scratch each time, so on larger jobs it is taken ever more rarely.
            if m < self._next_checkpoint and not self.stop:
                return
            self._next_checkpoint = m + 1 if m < 100 and len(self.problem.y) <= 500 else 1.5 * m
        elif self.test:
            self._test_scores = self._vote.add_vote(self._test_scores, last.alpha, last.learner, self.test.X)
        self._measure()

    def _measure(self) -> None:
        scores = self._history.latest.scores
        if self.recipe.algorithm == "r2":
            scores = self.scores_after(len(self.rounds))
            self._test_scores = self.ensemble().scores(self.test.X) if self.test else self._test_scores
        self.train_loss[-1] = self._loss(self.problem, scores)
        if self.test:
            self.test_loss[-1] = self._loss(self.test, self._test_scores)

    def _loss(self, problem: Problem, scores: Floats) -> float:
        if problem.n_classes:
            return int(np.count_nonzero(self._vote.wrong(scores, problem.labels)))
        return float(np.square(scores - problem.y).sum())
