"""The user's own weak learner, as the engine calls it."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np

from adaboost_lab.boosting import Algorithm, Floats, Leaves
from adaboost_lab.estimators.features import Array
from adaboost_lab.estimators.targets import numbers_of
from adaboost_lab.text.messages import LabError


@dataclass
class OwnLearner:
    """The engine speaks in class indices and scores. A classifier is given, and answers in, the user's own labels."""

    estimator: Any
    algorithm: type[Algorithm]
    classes: Array

    def __post_init__(self) -> None:
        for method in ("fit", "predict_proba" if self.algorithm.needs_probabilities else "predict"):
            if isinstance(self.estimator, type) or not hasattr(self.estimator, method):
                raise LabError("library.learner-lacks", method=method, algorithm=self.algorithm.name)

    def fit(self, X: Floats, y: Array, sample_weight: Floats | None) -> None:
        if self.algorithm.vote.names_classes:
            y = self.classes[y]
        elif self.algorithm.needs_probabilities:
            y = self.classes[(y > 0).astype(np.intp)]
        elif sample_weight is not None:
            # A penalty such as Ridge's is meant for weights of about 1, and would swamp weights that sum to 1.
            # Classifiers do get those, as they do in scikit-learn.
            sample_weight = sample_weight * np.count_nonzero(sample_weight)

        if takes_weights(self.estimator):
            self.estimator.fit(X, y, sample_weight=np.ones(len(y)) if sample_weight is None else sample_weight)
        else:
            self.estimator.fit(X, y)

    def predict(self, X: Floats) -> Array:
        if self.algorithm.needs_probabilities:
            shares = np.asarray(self.estimator.predict_proba(X)).T
            return self.algorithm.leaf_values(Leaves(shares.argmax(axis=0), shares))
        outputs = np.ravel(self.estimator.predict(X))
        if len(outputs) != len(X):
            raise LabError("library.length", name="estimator.predict(X)", shape=str(outputs.shape), rows=len(X))
        if not self.algorithm.vote.names_classes:
            return numbers_of(outputs, "estimator.predict(X)")
        matches = outputs[:, None] == self.classes
        if not (known := matches.any(axis=1)).all():
            raise LabError("library.learner-label", value=str(outputs[~known][0]))
        return np.asarray(matches.argmax(axis=1))


def takes_weights(estimator: Any) -> bool:
    """A pipeline's `fit` takes any name, but only to pass it on to the step that it names."""
    if not hasattr(estimator, "fit"):
        return True  # OwnLearner says what it lacks.
    parameters = signature(estimator.fit).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values()) and not hasattr(estimator, "steps")
    return "sample_weight" in parameters or takes_any


def copier(estimator: Any, algorithm: type[Algorithm], classes: Array, seed: int | None) -> Callable[[], OwnLearner]:
    """Gives a new copy of the estimator for each round. With a seed, each gets the seeds that scikit-learn's would."""
    seeds = np.random.RandomState(seed)  # noqa: TID251 - the stream that scikit-learn uses

    def new_learner() -> OwnLearner:
        learner = OwnLearner(deepcopy(estimator), algorithm, classes)
        if seed is not None and hasattr(estimator, "get_params"):
            names = sorted(name for name in estimator.get_params() if name.split("__")[-1] == "random_state")
            learner.estimator.set_params(**{name: int(seeds.randint(2**31 - 1)) for name in names})
        return learner

    return new_learner
