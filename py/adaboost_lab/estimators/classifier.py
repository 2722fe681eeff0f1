"""AdaBoost for classes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.estimators.booster import Booster
from adaboost_lab.estimators.features import Array, text_of
from adaboost_lab.estimators.parameters import takes_one_unnamed_argument
from adaboost_lab.estimators.targets import classes_of, with_class_weights
from adaboost_lab.text.messages import LabError


class AdaBoostClassifier(Booster):
    """AdaBoost with exact splits, on numbers, text, categories, dates and missing values.

    n_estimators: the most rounds to train.
    algorithm: "discrete" (Freund and Schapire, 1997; SAMME for more than two classes), or for two classes "real",
        "gentle" or "logit" (Friedman, Hastie and Tibshirani, 2000). "SAMME" is "discrete" with scikit-learn's stumps.
        "bagging" (Breiman, 1996) is there to compare with.
    max_depth: the depth of each tree; 1 is a stump. "auto" is 1, or deeper for many classes from 100 rows up,
        and 30 in bagging.
    criterion: "error" or "gini". None is weighted error for stumps and Gini for deeper trees.
    no_constant: leave out the stump that says the same for every row.
    pool: the columns of X are the votes of given classifiers, in y's own labels, and each round takes one of those.
    choose: from a pool, the classifier of "least" error, or the one whose error is "furthest" from ½.
    resample: fit each learner to rows drawn by their weights. "auto" does so if `estimator` takes no weights.
    reset_weights: with resampling, the drawn rows take the table's place, with equal weights.
    learning_rate: scales each round's alpha.
    stop_at_error: stop once the training error is at most this share. None never stops early.
    grid_steps, grid_step: try only thresholds on a grid, of so many steps or of this spacing, in place of midpoints.
    min_samples_leaf, min_weight_fraction_leaf: the least number of rows in a leaf, and its least share of the weight.
    subsample, colsample_bytree: the random share of the rows, and of the columns, that each tree may use.
    screen_categories: use a column of more than 16 categories only in rounds where they differ by more than chance.
    random_state: the seed of those draws, and of your own `estimator`'s.
    response_limit: where "logit" clips its working response.
    class_weight: "balanced", or a dict from class to weight. It multiplies the sample weights.
    estimator: a weak learner to use in place of trees: any object with `fit(X, y)` and `predict(X)`.

    One argument may come first with no name. It is `n_estimators` if it is a number, and otherwise `estimator`.

    After `fit`, `rounds_` lists each round's `learner`, `error`, `alpha` and `z`, and `stop_reason_` says why
    training ended. alpha is the textbooks' ½ ln((1 − e) / e), which is half of what scikit-learn prints.
    """

    _estimator_type = "classifier"
    class_weight: Mapping[Any, float] | str | None

    @takes_one_unnamed_argument
    def __init__(
        self,
        *,
        estimator: Any = None,
        n_estimators: int = 50,
        algorithm: str = "discrete",
        max_depth: int | str = "auto",
        criterion: str | None = None,
        no_constant: bool = False,
        pool: bool = False,
        choose: str = "least",
        resample: bool | str = "auto",
        reset_weights: bool = False,
        learning_rate: float = 1.0,
        stop_at_error: float | None = None,
        grid_steps: int | None = None,
        grid_step: float | None = None,
        min_samples_leaf: int = 1,
        min_weight_fraction_leaf: float = 0.0,
        subsample: float = 1.0,
        colsample_bytree: float = 1.0,
        screen_categories: bool = True,
        response_limit: float = 4.0,
        class_weight: Mapping[Any, float] | str | None = None,
        random_state: Any = None,
    ) -> None:
        self._store(locals())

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
        """(rows, classes), from the same score as the prediction."""
        return self._fitted().ensemble.probabilities(self.decision_function(X))

    def staged_predict_proba(self, X: Any) -> Iterator[Floats]:
        ensemble = self._fitted().ensemble
        stages = enumerate(self.staged_decision_function(X), 1)
        return (replace(ensemble, learners=ensemble.learners[:m]).probabilities(scores) for m, scores in stages)

    def predict_log_proba(self, X: Any) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def _sorted(self, scores: Floats) -> Floats:
        """A model from the page or the command may hold its classes in another order."""
        order = np.argsort(self._classes)
        return scores[:, order] if scores.ndim == 2 else scores if order[0] == 0 else -scores

    def _targets(self, labels: Array, weights: Floats | None, name: str) -> tuple[Array, Array, Floats | None]:
        classes, indices = classes_of(labels)
        weights = with_class_weights(weights, self.class_weight, classes, indices)
        counted = indices if weights is None else indices[weights > 0]
        if counted.min() == counted.max():
            raise LabError("data.one-class", column=name, value=text_of(classes[counted[0]]))
        return classes, indices, weights

    def _quality(self, predicted: Array, labels: Array, weights: Floats | None) -> float:
        if (labels.dtype.kind == "U") != (predicted.dtype.kind == "U"):
            raise LabError("library.mixed-y")
        return float(np.average(predicted == labels, weights=weights))
