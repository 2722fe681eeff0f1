"""One run of an algorithm: its rounds, its losses, and when it stops."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from .algorithm import weights_where
from .algorithms import ALGORITHMS
from .calibration import OutOfBag
from .history import History
from .losses import losses_on
from .problem import TIE, Floats, Problem, Recipe, Stop, Values
from .records import Fit, Round
from .search import Candidates, TreeSearch, rank_stumps, search_for
from .tree import Tree
from .votes import Ensemble


class Training:
    """An iterator of rounds that can be left and resumed.

    `chosen[m]` replaces the search in round m. `new_learner` replaces it in every round: it gives any object with
    `fit(X, y, sample_weight)` and `predict(X)`.
    """

    def __init__(
        self,
        problem: Problem,
        recipe: Recipe,
        *,
        test: Problem | None = None,
        chosen: Mapping[int, Tree] = {},
        new_learner: Callable[[], Any] | None = None,
    ) -> None:
        self.problem = problem
        self.recipe = recipe
        self.chosen = chosen
        self.new_learner = new_learner
        self.algorithm = ALGORITHMS[recipe.algorithm](problem, recipe)
        self.rounds: list[Round] = []
        self.stop: Stop | None = None
        self._history = History(self.algorithm)
        self._train_losses = losses_on(problem, self.algorithm)
        self._test_losses = losses_on(test, self.algorithm) if test else None
        has_out_of_bag_votes = problem.n_classes > 2 and recipe.row_share < 1 and new_learner is None
        self._out_of_bag = OutOfBag(problem) if has_out_of_bag_votes else None

    def __iter__(self) -> Iterator[Round]:
        return self

    def __next__(self) -> Round:
        if self.stop:
            raise StopIteration
        latest, state, stop = self.algorithm.run_round(self._history.latest, self._fit_learner)
        if latest.alpha < 0 and state.rounds not in self.chosen:
            stop = "chance"
        if stop and self._drops_learner(stop):
            self._end("no-split" if stop == "chance" and not self.rounds else stop)
            raise StopIteration

        self.rounds.append(latest)
        self._history.record(state)
        self._train_losses.add_known(latest, self._latest_fit.outputs, state.scores)
        if self._out_of_bag:
            self._out_of_bag.record(self._latest_fit.outputs, self._latest_fit.drawn)
        if self._test_losses:
            self._test_losses.add(latest)

        if stop := stop or self._limit_reached():
            self._end(stop)
        elif self.new_learner is None:
            self._search.follow(latest)
        return latest

    def set_up(self) -> Iterator[None]:
        """Sort the columns, in short steps. The first round does whatever is left of that."""
        return self._search.set_up() if self.new_learner is None else iter(())

    @property
    def train_loss(self) -> list[float]:
        """For each round, the rows that the vote gets wrong, or its summed squared error."""
        return self._train_losses.values

    @property
    def test_loss(self) -> list[float]:
        return self._test_losses.values if self._test_losses else []

    def weights_after(self, m: int) -> Floats:
        return self._history.after(m, self.rounds).weights.copy()

    def scores_after(self, m: int) -> Floats:
        if not self.algorithm.vote.is_additive:
            return self.ensemble(m).scores(self.problem.X)
        return self._history.after(m, self.rounds).scores.copy()

    def targets(self, m: int) -> Values:
        """What round m's learner was fitted to."""
        return self.algorithm.targets(self._history.after(m - 1, self.rounds).scores)

    def candidates(self, m: int, limit: int) -> Candidates:
        """The best stumps for round m's weights."""
        weights = self.algorithm.floored(self.weights_after(m - 1))
        return rank_stumps(self._search, self.targets(m), weights, m, limit)

    def ensemble(self, m: int | None = None) -> Ensemble:
        """The vote of the first m rounds, or of all."""
        return self.algorithm.ensemble.of(self.rounds[:m])

    def calibrated_ensemble(self, m: int | None = None) -> Ensemble:
        """The same vote, whose probabilities are calibrated if it is among many classes and each tree left rows out."""
        ensemble = self.ensemble(m)
        if not (self._out_of_bag and ensemble.learners):
            return ensemble
        return replace(ensemble, sharpness=self._out_of_bag.sharpness(ensemble.alphas))

    @cached_property
    def _search(self) -> TreeSearch:
        return search_for(self.algorithm)

    def _fit_learner(self, targets: Values, weights: Floats) -> Fit:
        fit = self._next_fit(targets, weights)
        if not self.rounds:
            fit = self.algorithm.first_learner(fit)
        self._latest_fit = fit
        return fit

    def _next_fit(self, targets: Values, weights: Floats) -> Fit:
        X = self.problem.X
        if tree := self.chosen.get(len(self.rounds) + 1):
            return Fit(tree, tree.predict(X))
        if self.new_learner is None:
            return self._search(targets, weights, len(self.rounds) + 1)
        learner = self.new_learner()
        learner.fit(X, targets, sample_weight=weights.copy())
        return Fit(learner, np.asarray(learner.predict(X)))

    def _drops_learner(self, stop: Stop) -> bool:
        """In regression even a poor first tree is a better model than none."""
        is_first_regressor = not self.rounds and not self.problem.n_classes
        return stop in ("chance", "underflow") and not is_first_regressor

    def _limit_reached(self) -> Stop | None:
        target = self.recipe.stop_at_error
        if target is not None and self.problem.n_classes:
            is_wrong = self.algorithm.ensemble.wrong(self._history.latest.scores, self.problem.labels)
            error = weights_where(is_wrong, self.algorithm.starting_weights).sum()
            if error <= target * (1 + TIE):
                return "target-error"
        return "round-limit" if len(self.rounds) >= self.recipe.rounds else None

    def _end(self, stop: Stop) -> None:
        self.stop = stop
        self._train_losses.finish()
        if self._test_losses:
            self._test_losses.finish()
