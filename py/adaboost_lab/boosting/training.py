"""One run of the loop: its rounds, its losses, and when it stops."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any

import numpy as np

from .ensemble import Ensemble
from .history import History
from .loop import weights_where
from .losses import Losses, MedianLosses
from .problem import TIE, Floats, Problem, Recipe, Stop, Values
from .records import Fit, Round
from .search import Candidates, TreeSearch, rank_stumps, search_for
from .tree import Tree
from .variants import ALGORITHMS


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
        self._algorithm = ALGORITHMS[recipe.algorithm](problem, recipe)
        self._vote = self._algorithm.vote
        self._history = History(self._algorithm, problem.X)
        self._losses = [self._losses_on(table) for table in (problem, test) if table]
        self.train_loss, self.test_loss = self._losses[0].values, self._losses[1].values if test else []

    def __iter__(self) -> Iterator[Round]:
        return self

    def __next__(self) -> Round:
        if self.stop:
            raise StopIteration
        last, state, stop = next(self._algorithm.boost(self._find_learner, *self._history.latest))
        if last.alpha < 0 and len(self.rounds) + 1 not in self.chosen:
            stop = "chance"
        # In regression even a poor first tree is a better model than none.
        if stop in ("chance", "underflow") and (self.rounds or self.problem.n_classes):
            self._end("no-split" if stop == "chance" and not self.rounds else stop)
            raise StopIteration
        self.rounds.append(last)
        self._history.record(len(self.rounds), state)
        self._losses[0].add(last, self._last_fit.outputs, state.scores)
        if self.test:
            self._losses[1].add(last)
        if stop := stop or self._limit_reached():
            self._end(stop)
        elif self.estimator is None:
            self._search.follow(last)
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
        return self._vote.of(self.rounds[:m])

    @cached_property
    def _search(self) -> TreeSearch:
        return search_for(self.problem, self.recipe)

    def _find_learner(self, targets: Values, weights: Floats) -> Fit:
        fit = self._fit(targets, weights)
        self._last_fit = fit if self.rounds else self._algorithm.first(fit)
        return self._last_fit

    def _fit(self, targets: Values, weights: Floats) -> Fit:
        learner: Any = self.chosen.get(len(self.rounds) + 1)
        if learner is None and self.estimator is None:
            return self._search(targets, weights)
        if learner is None:
            learner = deepcopy(self.estimator)
            learner.fit(self.problem.X, targets, sample_weight=weights.copy())
        return Fit(learner, np.asarray(learner.predict(self.problem.X)))

    def _end(self, stop: Stop) -> None:
        self.stop = stop
        for losses in self._losses:
            losses.finish()

    def _limit_reached(self) -> Stop | None:
        if self.recipe.stop_at_error is not None and self.problem.n_classes:
            wrong = self._vote.wrong(self._history.latest.scores, self.problem.labels)
            if weights_where(wrong, self._algorithm.start).sum() <= self.recipe.stop_at_error * (1 + TIE):
                return "target-error"
        return "round-limit" if len(self.rounds) >= self.recipe.rounds else None

    def _losses_on(self, problem: Problem) -> Losses:
        if self.recipe.algorithm == "r2":
            return MedianLosses(problem, self._vote, len(self.problem.y))
        return Losses(problem, self._vote)
