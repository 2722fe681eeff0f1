"""One run of an algorithm: its rounds, its losses, and when it stops."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any
from weakref import proxy

from .algorithm import weights_where
from .algorithms import ALGORITHMS
from .calibration import OutOfBag
from .history import History
from .learners import Learners
from .losses import losses_on
from .problem import TIE, Floats, Indices, Problem, Recipe, Stop, Values
from .records import Fit, Pausing, Round, State
from .sampling import shares_of
from .search import Candidates
from .tree import Tree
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
        self.algorithm = ALGORITHMS[recipe.algorithm](problem, recipe)
        self.recipe = self.algorithm.recipe
        self.rounds: list[Round] = []
        self.stop: Stop | None = None
        self.learners = Learners(self.algorithm, chosen, new_learner)
        self._round_under_way: Pausing[None] | None = None
        self._history = History(self.algorithm)
        self._attempts: dict[int, int] = {}  # By round, how many draws were thrown away.
        self._train_losses = losses_on(problem, self.algorithm)
        self._test_losses = losses_on(test, self.algorithm) if test else None
        has_out_of_bag_votes = problem.n_classes > 2 and recipe.row_share < 1 and new_learner is None
        self._out_of_bag = OutOfBag(problem) if has_out_of_bag_votes else None

    def __iter__(self) -> Iterator[Round]:
        return self

    def __next__(self) -> Round:
        before = len(self.rounds)
        for _ in self.steps():
            if len(self.rounds) > before:
                return self.rounds[-1]
        raise StopIteration

    def steps(self) -> Iterator[None]:
        """The rest of the run, with a pause after each round and many inside a large one. It can be left anywhere."""
        while not self.stop:
            # Through a proxy, so that a run which is left in mid-round is still freed at once.
            self._round_under_way = self._round_under_way or Training._round(proxy(self))
            # `yield from` would close the round when this iterator is dropped.
            for _ in self._round_under_way:
                yield
            self._round_under_way = None
            yield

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

    def scores_after(self, m: int, rows: Indices | slice = slice(None)) -> Floats:
        """A median is worked out afresh for each row, so ask only for the rows that are needed."""
        if not self.algorithm.vote.is_additive:
            return self.ensemble(m).scores(self.problem.X[rows])
        return self._history.after(m, self.rounds).scores[rows].copy()

    def targets(self, m: int) -> Values:
        """What round m's learner was fitted to."""
        return self.algorithm.targets(self._history.after(m - 1, self.rounds).scores)

    def candidates(self, m: int, limit: int) -> Candidates:
        """The best stumps for round m's weights."""
        return self.learners.candidates(m, self.targets(m), self.fitted_weights(m), limit)

    def ensemble(self, m: int | None = None) -> Ensemble:
        """The vote of the first m rounds, or of all."""
        return self.algorithm.ensemble.of(self.rounds[:m])

    def calibrated_ensemble(self, m: int | None = None) -> Ensemble:
        """The same vote, whose probabilities are calibrated if it is among many classes and each tree left rows out."""
        ensemble = self.ensemble(m)
        if not (self._out_of_bag and ensemble.learners):
            return ensemble
        return replace(ensemble, sharpness=self._out_of_bag.sharpness(ensemble.alphas))

    def _round(self) -> Pausing[None]:
        """Fit a learner to the weighted rows, and let the algorithm take its step."""
        algorithm, m = self.algorithm, len(self.rounds) + 1
        before = algorithm.opened(self._history.latest)
        targets = algorithm.targets(before.scores)
        may_be_negative = m in self.chosen or (self.problem.is_pool and self.recipe.choose == "furthest")
        for attempt in range(MOST_DRAWS if self._may_draw_again(m) else 1):
            if attempt:
                self._attempts[m] = attempt
            fit = yield from self.learners.fit(m, targets, before.weights, self.drawn_rows(m))
            if m == 1:
                fit = algorithm.first_learner(fit)
            latest, after, stop = algorithm.run_round(before, fit)
            if latest.alpha < 0 and not may_be_negative:
                stop = "chance"
            if stop != "chance":
                break

        if stop and self._drops_learner(stop):
            self._end("no-split" if stop == "chance" and m == 1 else stop)
            return
        self._record(latest, fit, after)
        if stop := stop or self._limit_reached():
            self._end(stop)
        else:
            self.learners.follow(latest)

    def _record(self, latest: Round, fit: Fit, after: State) -> None:
        self.rounds.append(latest)
        self._history.record(after)
        self._train_losses.add_known(latest, fit.outputs, after.scores)
        if self._out_of_bag:
            self._out_of_bag.record(fit.outputs, fit.drawn)
        if self._test_losses:
            self._test_losses.add(latest)

    def _may_draw_again(self, m: int) -> bool:
        """One unlucky draw should not end a classifier's run. In regression a high error is the usual way to end."""
        is_left_to_chance = self.recipe.resample and self.algorithm.given_draw(m) is None and m not in self.chosen
        return is_left_to_chance and self.problem.n_classes > 0 and not self.algorithm.resets_weights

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
