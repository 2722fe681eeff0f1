"""Estimators in scikit-learn's style."""

from adaboost_lab.estimators.classifier import AdaBoostClassifier
from adaboost_lab.estimators.regressor import AdaBoostRegressor

__all__ = ["AdaBoostClassifier", "AdaBoostRegressor"]
