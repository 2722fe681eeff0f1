"""Boosting for a numeric label."""

from typing import Any

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.estimators.booster import Booster
from adaboost_lab.estimators.features import Array
from adaboost_lab.estimators.parameters import takes_one_unnamed_argument
from adaboost_lab.estimators.targets import numbers_of


class AdaBoostRegressor(Booster):
    """Boosted regression trees with exact splits, on numbers, text, categories, dates and missing values.

    n_estimators: the most rounds to train.
    algorithm: "r2" (AdaBoost.R2; Drucker, 1997) or "residual" (each tree is fitted to what the trees before it left
        over).
    max_depth: the depth of each tree; 1 is a stump.
    learning_rate: scales each round's alpha.
    loss: "linear", "square" or "exponential"; how "r2" turns a residual into a loss between 0 and 1.
    resample: fit each learner to rows drawn by their weights, as Drucker does. "auto" does so if `estimator` takes no
        weights, or if the first learner fits every row, as an unpruned tree does.
    min_samples_leaf, min_weight_fraction_leaf: the least number of rows in a leaf, and its least share of the weight.
    subsample, colsample_bytree: the random share of the rows, and of the columns, that each tree may use.
    screen_categories: use a column of more than 16 categories only in rounds where they differ by more than chance.
    random_state: the seed of those draws, and of your own `estimator`'s.
    estimator: a weak learner to use in place of trees: any object with `fit(X, y)` and `predict(X)`.

    One argument may come first with no name. It is `n_estimators` if it is a number, and otherwise `estimator`.

    After `fit`, `rounds_` lists each round's `learner`, `error` and `alpha`, and `stop_reason_` says why training
    ended.
    """

    _estimator_type = "regressor"

    @takes_one_unnamed_argument
    def __init__(
        self,
        *,
        estimator: Any = None,
        n_estimators: int = 50,
        algorithm: str = "r2",
        max_depth: int = 3,
        learning_rate: float = 1.0,
        loss: str = "linear",
        resample: bool | str = "auto",
        min_samples_leaf: int = 1,
        min_weight_fraction_leaf: float = 0.0,
        subsample: float = 1.0,
        colsample_bytree: float = 1.0,
        screen_categories: bool = True,
        random_state: Any = None,
    ) -> None:
        self._store(locals())

    def _targets(self, labels: Array, weights: Floats | None, name: str) -> tuple[Array, Array, Floats | None]:
        return np.empty(0), numbers_of(labels, "y"), weights

    def _quality(self, predicted: Array, labels: Array, weights: Floats | None) -> float:
        actual = numbers_of(labels, "y")
        missed = np.average((actual - predicted) ** 2, weights=weights)
        spread = np.average((actual - np.average(actual, weights=weights)) ** 2, weights=weights)
        return float(1 - missed / spread if spread else missed == 0)
