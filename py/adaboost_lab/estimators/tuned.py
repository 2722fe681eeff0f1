"""Estimators that choose their own settings, by the search of `--preset tuned`."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np

from adaboost_lab.analysis.cross_validation import Fold
from adaboost_lab.analysis.jobs import finished
from adaboost_lab.analysis.processes import in_processes
from adaboost_lab.analysis.tuning import Outcome, Tuning
from adaboost_lab.data import Dataset
from adaboost_lab.data.splits import folds
from adaboost_lab.estimators.booster import Booster
from adaboost_lab.estimators.classifier import AdaBoostClassifier
from adaboost_lab.estimators.parameters import parameters_from
from adaboost_lab.estimators.regressor import AdaBoostRegressor
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError


class Tuned(Booster):
    cv: Any
    n_jobs: int | None

    def _chosen(self, given: Settings, dataset: Dataset) -> Settings:
        tuning = Tuning(dataset, given, own_folds=self._folds(dataset, given.seed))
        trials = in_processes(tuning.trial, tuning.n_trials, self.n_jobs)
        choice = tuning.choose(finished(trials))

        self.cv_results_ = self._results(choice.outcomes)
        self.best_index_ = choice.outcomes.index(choice.best)
        self.best_params_ = self.cv_results_["params"][self.best_index_]
        self.best_score_ = float(self.cv_results_["mean_test_score"][self.best_index_])
        return choice.best.settings

    def _folds(self, dataset: Dataset, seed: int) -> list[Fold] | None:
        if self.cv is None:
            return None
        if isinstance(self.cv, Integral | float | str):
            if not (isinstance(self.cv, Integral) and int(self.cv) >= 2):
                raise LabError("library.cv", value=str(self.cv))
            return folds(dataset, int(self.cv), seed)
        parts = self.cv.split(dataset.X, dataset.y) if hasattr(self.cv, "split") else self.cv
        rows = np.arange(len(dataset))
        return [(rows[kept], rows[scored]) for kept, scored in parts]

    def _results(self, outcomes: list[Outcome]) -> dict[str, Any]:
        """As GridSearchCV lays them out. A score is the accuracy, or the mean squared error with a minus sign."""
        names = [name for name in self._defaults() if name != "random_state"]
        params = [parameters_from(outcome.settings, names) for outcome in outcomes]
        errors = np.array([outcome.fold_errors for outcome in outcomes])
        scores = 1 - errors if self._estimator_type == "classifier" else -errors
        means = scores.mean(axis=1)
        return {
            "params": params,
            **{f"param_{name}": np.array([each[name] for each in params]) for name in params[0]},
            **{f"split{fold}_test_score": column for fold, column in enumerate(scores.T)},
            "mean_test_score": means,
            "std_test_score": scores.std(axis=1),
            "rank_test_score": 1 + (means > means[:, None]).sum(axis=1),
        }


class AdaBoostClassifierCV(Tuned, AdaBoostClassifier):
    """Cross-validates a few settings, and trains with the recommended ones unless others are clearly better.

    cv: the number of folds, a scikit-learn splitter, or (train, test) pairs. None is 5 folds, or 3 from 2,000 rows up.
    n_jobs: how many processes share the work; -1 is one for each core. The result is the same.

    The other parameters are `AdaBoostClassifier`'s. One that is not "auto" is the same in every candidate.

    After `fit` it has all that `AdaBoostClassifier` has, and `best_params_`, `best_score_`, `best_index_` and
    `cv_results_`.
    """

    def __init__(
        self,
        *,
        cv: Any = None,
        n_jobs: int | None = None,
        n_estimators: int | str = "auto",
        algorithm: str = "auto",
        max_depth: int | str = "auto",
        learning_rate: float | str = "auto",
        min_samples_leaf: int | str = "auto",
        subsample: float | str = "auto",
        colsample_bytree: float | str = "auto",
        response_limit: float | str = "auto",
        class_weight: Mapping[Any, float] | str | None = None,
        random_state: Any = None,
    ) -> None:
        self._store(locals())


class AdaBoostRegressorCV(Tuned, AdaBoostRegressor):
    """`AdaBoostClassifierCV` for a numeric label. Its scores are mean squared errors with a minus sign."""

    def __init__(
        self,
        *,
        cv: Any = None,
        n_jobs: int | None = None,
        n_estimators: int | str = "auto",
        algorithm: str = "auto",
        max_depth: int | str = "auto",
        learning_rate: float | str = "auto",
        min_samples_leaf: int | str = "auto",
        subsample: float | str = "auto",
        colsample_bytree: float | str = "auto",
        random_state: Any = None,
    ) -> None:
        self._store(locals())
