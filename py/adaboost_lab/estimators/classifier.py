"""AdaBoost for classes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.estimators.booster import Booster
from adaboost_lab.estimators.features import Array
from adaboost_lab.estimators.targets import classes_of
from adaboost_lab.text.messages import LabError


class AdaBoostClassifier(Booster):
    """AdaBoost with exact splits, on numbers, text, categories, dates and missing values.

    n_estimators: the most rounds to train.
    algorithm: "discrete" (Freund and Schapire, 1997; SAMME for more than two classes), or for two classes "real",
        "gentle" or "logit" (Friedman, Hastie and Tibshirani, 2000).
    max_depth: the depth of each tree; 1 is a stump.
    criterion: "error" or "gini". None is weighted error for stumps and Gini for deeper trees.
    learning_rate: scales each round's alpha.
    stop_at_error: stop once the training error is at most this share. None never stops early.
    grid_steps, grid_step: try only thresholds on a grid, of so many steps or of this spacing, in place of midpoints.
    estimator: a weak learner to use in place of trees: any object with `fit(X, y, sample_weight)` and `predict(X)`.

    After `fit`, `rounds_` lists each round's `learner`, `error`, `alpha` and `z`, and `stop_reason_` says why
    training ended. alpha is the textbooks' ½ ln((1 − e) / e), which is half of what scikit-learn prints.
    """

    _estimator_type = "classifier"

    def __init__(
        self,
        n_estimators: int = 50,
        *,
        algorithm: str = "discrete",
        max_depth: int = 1,
        criterion: str | None = None,
        learning_rate: float = 1.0,
        stop_at_error: float | None = None,
        grid_steps: int | None = None,
        grid_step: float | None = None,
        estimator: Any = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.algorithm = algorithm
        self.max_depth = max_depth
        self.criterion = criterion
        self.learning_rate = learning_rate
        self.stop_at_error = stop_at_error
        self.grid_steps = grid_steps
        self.grid_step = grid_step
        self.estimator = estimator

    @property
    def classes_(self) -> Array:
        """The classes, sorted. The columns of scores and probabilities follow this order."""
        self._fitted()
        return np.sort(self._classes)

    def decision_function(self, X: Any) -> Floats:
        """f(x), (rows,), above 0 for `classes_[1]`. With more classes, each one's summed alpha, (rows, classes)."""
        return self._sorted(self._scores(X))

    def staged_decision_function(self, X: Any) -> Iterator[Floats]:
        return map(self._sorted, self._staged_scores(X))

    def predict_proba(self, X: Any) -> Floats:
        """(rows, classes), from the same score as the prediction. These probabilities are not calibrated."""
        return self._fitted().ensemble.probabilities(self.decision_function(X))

    def staged_predict_proba(self, X: Any) -> Iterator[Floats]:
        return map(self._fitted().ensemble.probabilities, self.staged_decision_function(X))

    def predict_log_proba(self, X: Any) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def _sorted(self, scores: Floats) -> Floats:
        """A model from the page or the command may hold its classes in another order."""
        order = np.argsort(self._classes)
        return scores[:, order] if scores.ndim == 2 else scores if order[0] == 0 else -scores

    def _targets(self, labels: Array, weights: Floats | None, name: str) -> tuple[Array, Array]:
        return classes_of(labels, weights, name)

    def _quality(self, predicted: Array, labels: Array, weights: Floats | None) -> float:
        if (labels.dtype.kind == "U") != (predicted.dtype.kind == "U"):
            raise LabError("library.mixed-y")
        return float(np.average(predicted == labels, weights=weights))
