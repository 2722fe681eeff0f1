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
from .pool import rank_pool
from .problem import TIE, Floats, Indices, Problem, Recipe, Stop, Values
from .records import Fit, Round, State
from .sampling import shares_of
from .search import Candidates, TreeSearch, rank_stumps, search_for
from .tree import Branch, Learner, Tree
from .votes import Ensemble

MOST_DRAWS = 10  # in one round, if each draw's learner is no better than chance


class Training:
    """An iterator of rounds that can be left and resumed.

    `chosen[m]` replaces the search in round m. `new_learner` replaces it in every round: it gives any object with
    `fit(X, y, sample_weight)` and `predict(X)`. When the rows are resampled, its `sample_weight` is None.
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
        self.chosen = chosen
        self.new_learner = new_learner
        self.algorithm = ALGORITHMS[recipe.algorithm](problem, recipe)
        self.recipe = self.algorithm.recipe
        self.rounds: list[Round] = []
        self.stop: Stop | None = None
        self._history = History(self.algorithm)
        self._attempts: dict[int, int] = {}  # By round, how many draws were thrown away.
        self._searches = new_learner is None and not problem.is_pool
        self._train_losses = losses_on(problem, self.algorithm)
        self._test_losses = losses_on(test, self.algorithm) if test else None
        has_out_of_bag_votes = problem.n_classes > 2 and recipe.row_share < 1 and new_learner is None
        self._out_of_bag = OutOfBag(problem) if has_out_of_bag_votes else None

    def __iter__(self) -> Iterator[Round]:
        return self

    def __next__(self) -> Round:
        if self.stop:
            raise StopIteration
        latest, state, stop = self._try_round()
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
        elif self._searches:
            self._search.follow(latest)
        return latest

    def set_up(self) -> Iterator[None]:
        """Sort the columns, in short steps. The first round does whatever is left of that."""
        return self._search.set_up() if self._searches else iter(())

    @property
    def train_loss(self) -> list[float]:
        """For each round, the rows that the vote gets wrong, or its summed squared error."""
        return self._train_losses.values

    @property
    def test_loss(self) -> list[float]:
        return self._test_losses.values if self._test_losses else []

    def weights_before(self, m: int) -> Floats:
        """The weights that round m starts with: those after the round before, unless a draw resets them."""
        return self.algorithm.opening_weights(self._history.after(m - 1, self.rounds)).copy()

    def drawn_rows(self, m: int) -> Indices | None:
        """The rows that round m's learner is fitted to, with their repeats, if they are resampled."""
        return self.algorithm.draw(self._history.after(m - 1, self.rounds), self._attempts.get(m, 0))

    def fitted_weights(self, m: int) -> Floats:
        """The weights that round m's learner is fitted to."""
        drawn = self.drawn_rows(m)
        return self.weights_before(m) if drawn is None else shares_of(drawn, len(self.problem.y))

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
        weights = self.fitted_weights(m)
        if self.problem.is_pool:
            return rank_pool(self.problem, weights, self.recipe.choose, limit)
        if not self.omits_constants:
            return rank_stumps(self._search, self.targets(m), weights, m, limit)
        n_constants = self.problem.n_classes
        ranked = rank_stumps(self._search, self.targets(m), weights, m, max(limit, 2) + n_constants)
        return _without_constants(ranked, n_constants, limit)

    @property
    def omits_constants(self) -> bool:
        return self.recipe.no_constant and self.recipe.depth == 1 and self.algorithm.criterion == "error"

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

    def _try_round(self) -> tuple[Round, State, Stop | None]:
        m = len(self.rounds) + 1
        may_be_negative = m in self.chosen or (self.problem.is_pool and self.recipe.choose == "furthest")
        for attempt in range(MOST_DRAWS if self._may_draw_again(m) else 1):
            if attempt:
                self._attempts[m] = attempt
            latest, state, stop = self.algorithm.run_round(self._history.latest, self._fit_learner)
            if latest.alpha < 0 and not may_be_negative:
                stop = "chance"
            if stop != "chance":
                break
        return latest, state, stop

    def _may_draw_again(self, m: int) -> bool:
        """One unlucky draw should not end a classifier's run. In regression a high error is the usual way to end."""
        is_left_to_chance = self.recipe.resample and self.algorithm.given_draw(m) is None and m not in self.chosen
        return is_left_to_chance and self.problem.n_classes > 0 and not self.algorithm.resets_weights

    def _fit_learner(self, targets: Values, weights: Floats) -> Fit:
        fit = self._next_fit(targets, weights)
        if not self.rounds:
            fit = self.algorithm.first_learner(fit)
        self._latest_fit = fit
        return fit

    def _next_fit(self, targets: Values, weights: Floats) -> Fit:
        X, m = self.problem.X, len(self.rounds) + 1
        if tree := self.chosen.get(m):
            return Fit(tree, tree.predict(X))
        if self.problem.is_pool:
            return self._best_candidate(m)

        drawn = self.drawn_rows(m)
        if self.new_learner:
            learner = self.new_learner()
            if drawn is None:
                learner.fit(X, targets, sample_weight=weights.copy())
            else:
                learner.fit(X[drawn], targets[drawn], sample_weight=None)
            return Fit(learner, np.asarray(learner.predict(X)))

        fit = self._search(targets, weights if drawn is None else shares_of(drawn, len(X)), m)
        may_involve_constant = fit.tied or not _is_split(fit.learner)
        return self._best_candidate(m) if self.omits_constants and may_involve_constant else fit

    def _best_candidate(self, m: int) -> Fit:
        best = self.candidates(m, 1).stumps[0]
        return Fit(best.tree, best.tree.predict(self.problem.X), best.tied)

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


def _is_split(learner: Learner) -> bool:
    return isinstance(learner, Tree) and isinstance(learner.root, Branch)


def _without_constants(ranked: Candidates, n_constants: int, limit: int) -> Candidates:
    """A table that cannot be split has nothing else to offer, and keeps them."""
    splits = [each for each in ranked.stumps if _is_split(each.tree)]
    if not splits:
        return ranked
    n_best = sum(each.score <= splits[0].score + TIE for each in splits)
    splits = [replace(each, tied=rank < n_best > 1) for rank, each in enumerate(splits)]
    return Candidates(splits[:limit], ranked.total - n_constants)
