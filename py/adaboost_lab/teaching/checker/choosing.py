"""Which stumps a round may take, by each of the rules that courses choose them by."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from adaboost_lab.boosting import Branch, Floats, Mask, Problem, Recipe, Training, Tree
from adaboost_lab.boosting.pool import merit
from adaboost_lab.runs import Run
from adaboost_lab.teaching.checker.rounding import EXACT
from adaboost_lab.teaching.checker.slips import Slips
from adaboost_lab.teaching.gini import gini

Rule = Literal["error", "no-constant", "gini", "least", "furthest"]
# The engine's recipe for each rule.
FOR_STUMPS: dict[Rule, Recipe] = {
    "error": Recipe(),
    "no-constant": Recipe(no_constant=True),
    "gini": Recipe(criterion="gini"),
}
FOR_POOLS: dict[Rule, Recipe] = {"least": Recipe(choose="least"), "furthest": Recipe(choose="furthest")}
MOST_CANDIDATES = 60
# So light that it changes no score, yet its row still parts the thresholds on either side of it.
NEXT_TO_NOTHING = 1e-14


class Choice(NamedTuple):
    stump: Tree
    tied: bool
    # It is the best only with rounded weights.
    nearly_best: bool


def rule_of(run: Run) -> Rule:
    if run.schema.is_pool:
        return run.recipe.choose
    if not run.splits_by_error:
        return "gini"
    return "no-constant" if run.recipe.no_constant else "error"


def rules_for(problem: Problem) -> Mapping[Rule, Recipe]:
    return FOR_POOLS if problem.is_pool else FOR_STUMPS


class Chooser:
    def __init__(self, run: Run, rule: Rule) -> None:
        self._problem, self._rule = run.training.problem, rule
        grid = run.recipe
        self._recipe = replace(rules_for(self._problem)[rule], grid_step=grid.grid_step, grid_steps=grid.grid_steps)
        # A threshold may then lie anywhere between two drawn rows, and where it lies matters to the rows in between.
        self._rates_undrawn_rows = run.recipe.resample and not run.training.algorithm.resets_weights
        self._ranked: dict[bytes, Mapping[bytes, Tree]] = {}

    def wrong(self, stump: Tree) -> Mask:
        return np.asarray(stump.predict(self._problem.X) != self._problem.y)

    def choices(self, weights: Floats, own: Tree | None, slips: Slips) -> list[Choice]:
        """The student's own stump if it is one of the best, else none. With none of their own, all the best.

        `weights` has a row for each rounding habit, the exact one first.
        """
        if "chosen-by-count" in slips:
            weights = np.ones_like(weights[:1])
        ranked = self._rank(weights[0])
        stumps = list(ranked.values())
        wrong = np.array([np.frombuffer(key, bool) for key in ranked])
        costs = self._costs(weights, stumps, wrong)
        if own:
            meant = own.with_leaves(lambda vote: 1 - vote) if "reversed" in slips else own
            stumps, wrong = [own, *stumps], np.vstack([self.wrong(meant), wrong])
            costs = np.column_stack([self._own_cost(weights, meant, ranked), costs])

        best = costs <= costs.min(axis=1, keepdims=True) + EXACT
        taken = best.any(axis=0)
        if "not-best" in slips:
            taken |= bool(own) or self._problem.is_pool or wrong @ weights[0] < weights[0].sum() / 2
        misses_of_best = wrong[best[0]][:, weights[0] > 0]
        tied = len({misses.tobytes() for misses in misses_of_best}) > 1
        offered = np.flatnonzero(taken[:1] if own else taken)
        return [Choice(stumps[at], tied, nearly_best=not best[0, at]) for at in offered]

    def _costs(self, weights: Floats, stumps: list[Tree], wrong: Mask) -> Floats:
        """(habits, stumps). The lowest wins."""
        if self._rule == "gini":
            return np.column_stack([gini(weights, self._goes_left(stump), self._problem.y) for stump in stumps])
        errors = weights @ wrong.T
        if self._problem.is_pool:
            return -merit(errors / weights.sum(axis=1, keepdims=True), self._recipe.choose)
        return errors

    def _own_cost(self, weights: Floats, own: Tree, ranked: Mapping[bytes, Tree]) -> Floats:
        wrong, never = self.wrong(own), np.full(len(weights), np.inf)
        cost = self._costs(weights, [own], wrong[None])[:, 0]
        is_constant = np.ptp(own.predict(self._problem.X)) == 0
        if self._rule == "no-constant" and is_constant and wrong.tobytes() not in ranked:
            return never
        if self._rule != "gini":
            return cost

        # Gini scores only the cut. Each side must also say its heavier class, which may make the stump a constant.
        is_positive = self._problem.y == 1
        rivals = weights @ np.column_stack([~wrong, is_positive, ~is_positive])
        cost = np.where(weights @ wrong <= rivals.min(axis=1) + EXACT, cost, never)
        if twin := ranked.get(wrong.tobytes()):
            cost = np.minimum(cost, self._costs(weights, [twin], wrong[None])[:, 0])
        return cost

    def _goes_left(self, stump: Tree) -> Mask:
        root, X = stump.root, self._problem.X
        return root.split.goes_left(X[:, root.split.column]) if isinstance(root, Branch) else np.ones(len(X), np.bool_)

    def _rank(self, weights: Floats) -> Mapping[bytes, Tree]:
        """The engine's best stumps under these weights, keyed by the rows that each gets wrong."""
        key = weights.tobytes()
        if key not in self._ranked:
            stumps = self._best_stumps(weights)
            if self._rates_undrawn_rows:
                stumps += self._best_stumps(np.maximum(weights, NEXT_TO_NOTHING))
            ranked: dict[bytes, Tree] = {}
            for stump in stumps:
                ranked.setdefault(self.wrong(stump).tobytes(), stump)
            self._ranked[key] = ranked
        return self._ranked[key]

    def _best_stumps(self, weights: Floats) -> list[Tree]:
        training = Training(replace(self._problem, weights=weights), self._recipe)
        limit = self._problem.X.shape[1] if self._problem.is_pool else MOST_CANDIDATES
        return [candidate.tree for candidate in training.candidates(1, limit).stumps]
