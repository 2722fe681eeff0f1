"""Estimators in scikit-learn's style."""

from adaboost_lab.estimators.classifier import AdaBoostClassifier
from adaboost_lab.estimators.regressor import AdaBoostRegressor
from adaboost_lab.estimators.tuned import AdaBoostClassifierCV, AdaBoostRegressorCV

__all__ = ["AdaBoostClassifier", "AdaBoostClassifierCV", "AdaBoostRegressor", "AdaBoostRegressorCV"]
