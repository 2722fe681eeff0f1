"""Where a round's learner comes from: the user's choice or own kind of learner, a given pool, or the search."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from .algorithm import Algorithm
from .pool import rank_pool
from .problem import Floats, Indices, Values
from .records import Fit, Pausing, Round
from .sampling import shares_of
from .search import Candidates, TreeSearch, rank_stumps, search_for
from .tree import Tree


class Learners:
    def __init__(self, algorithm: Algorithm, chosen: Mapping[int, Tree], new_learner: Callable[[], Any] | None) -> None:
        self._algorithm = algorithm
        self._problem = algorithm.problem
        self._chosen = chosen
        self._new_learner = new_learner

    def fit(self, m: int, targets: Values, weights: Floats, drawn: Indices | None) -> Pausing[Fit]:
        """If the rows are resampled, `drawn` holds them with their repeats, and takes the place of the weights."""
        X = self._problem.X
        if tree := self._chosen.get(m):
            return Fit(tree, tree.predict(X))
        if self._new_learner:
            learner = self._new_learner()
            if drawn is None:
                learner.fit(X, targets, sample_weight=weights.copy())
            else:
                learner.fit(X[drawn], targets[drawn], sample_weight=None)
            return Fit(learner, np.asarray(learner.predict(X)))

        if drawn is not None:
            weights = shares_of(drawn, len(X))
        if not self._problem.is_pool:
            return (yield from self._search.fit(targets, weights, m))
        [best] = self.candidates(m, targets, weights, limit=1).stumps
        return Fit(best.tree, best.tree.predict(X), best.tied)

    def candidates(self, m: int, targets: Values, weights: Floats, limit: int) -> Candidates:
        """The best stumps, or the best classifiers of the pool."""
        if self._problem.is_pool:
            return rank_pool(self._problem, weights, self._algorithm.recipe.choose, limit)
        return rank_stumps(self._search, targets, weights, m, limit)

    def follow(self, latest: Round) -> None:
        """Tell the search how the round ended."""
        if self._new_learner is None and not self._problem.is_pool:
            self._search.follow(latest)

    @cached_property
    def _search(self) -> TreeSearch:
        return search_for(self._algorithm)
