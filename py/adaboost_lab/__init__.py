"""Exact, readable AdaBoost in numpy."""

from importlib import import_module
from typing import TYPE_CHECKING

from adaboost_lab.text.messages import LabError

if TYPE_CHECKING:
    from adaboost_lab.estimators import AdaBoostClassifier, AdaBoostClassifierCV, AdaBoostRegressor, AdaBoostRegressorCV
    from adaboost_lab.teaching.programs.checking import check_rounds

__all__ = [
    "AdaBoostClassifier",
    "AdaBoostClassifierCV",
    "AdaBoostRegressor",
    "AdaBoostRegressorCV",
    "LabError",
    "check_rounds",
]
__version__ = "2.0.0"


def __getattr__(name: str) -> object:
    # Loaded on first use: the page imports this package too, and needs no estimator.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "teaching.programs.checking" if name == "check_rounds" else "estimators"
    return getattr(import_module(f"adaboost_lab.{module}"), name)
