"""Boosting for a quantity."""

from typing import Any

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.estimators.booster import Booster
from adaboost_lab.estimators.features import Array
from adaboost_lab.estimators.targets import numbers_of


class AdaBoostRegressor(Booster):
    """Boosted regression trees with exact splits, on numbers, text, categories, dates and missing values.

    n_estimators: the most rounds to train.
    algorithm: "r2" (AdaBoost.R2; Drucker, 1997, with weighted fits in place of resampling) or "residual" (each tree
        is fitted to what the trees before it left over).
    max_depth: the depth of each tree; 1 is a stump.
    learning_rate: scales each round's alpha.
    loss: "linear", "square" or "exponential"; how "r2" turns a residual into a loss between 0 and 1.
    estimator: a weak learner to use in place of trees: any object with `fit(X, y, sample_weight)` and `predict(X)`.

    After `fit`, `rounds_` lists each round's `learner`, `error` and `alpha`, and `stop_reason_` says why training
    ended.
    """

    _estimator_type = "regressor"

    def __init__(
        self,
        n_estimators: int = 50,
        *,
        algorithm: str = "r2",
        max_depth: int = 3,
        learning_rate: float = 1.0,
        loss: str = "linear",
        estimator: Any = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.algorithm = algorithm
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.loss = loss
        self.estimator = estimator

    def _targets(self, labels: Array, weights: Floats | None, name: str) -> tuple[Array, Array]:
        return np.empty(0), numbers_of(labels, "y")

    def _quality(self, predicted: Array, labels: Array, weights: Floats | None) -> float:
        actual = numbers_of(labels, "y")
        missed = np.average((actual - predicted) ** 2, weights=weights)
        spread = np.average((actual - np.average(actual, weights=weights)) ** 2, weights=weights)
        return float(1 - missed / spread if spread else missed == 0)
