"""Code from scikit-learn's tutorials, with only the import changed."""

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.linear_model import Ridge
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_sample_weight

from adaboost_lab import AdaBoostClassifier, AdaBoostRegressor, LabError


def assert_same_rounds(ours, theirs, X):
    assert ours.estimator_weights_ == pytest.approx(theirs.estimator_weights_)
    assert ours.estimator_errors_ == pytest.approx(theirs.estimator_errors_)
    assert len(ours.estimators_) == len(theirs.estimators_)
    assert (ours.predict(X) == theirs.predict(X)).all()


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
def test_samme_is_scikit_learns_default(load):
    X, y = load(return_X_y=True)
    ours = AdaBoostClassifier(n_estimators=8, algorithm="SAMME", learning_rate=0.5, random_state=0).fit(X, y)
    assert_same_rounds(ours, ensemble.AdaBoostClassifier(n_estimators=8, learning_rate=0.5).fit(X, y), X)
    assert ours.estimators_[0].predict(X).shape == y.shape


@pytest.mark.parametrize("tree", [DecisionTreeClassifier(max_depth=2, max_features=1), DecisionTreeClassifier()])
def test_a_positional_estimator_gets_scikit_learns_seeds(tree):
    X, y = load_iris(return_X_y=True)
    ours = clone(AdaBoostClassifier(tree, n_estimators=6, random_state=42)).fit(X, y)
    assert_same_rounds(ours, ensemble.AdaBoostClassifier(tree, n_estimators=6, random_state=42).fit(X, y), X)
    assert tree.random_state is None


def test_a_positional_number_is_the_rounds():
    assert AdaBoostClassifier(20).get_params() == AdaBoostClassifier(n_estimators=20).get_params()


def test_random_state_decides_the_draws():
    X, y = load_wine(return_X_y=True)

    def rules(state):
        return AdaBoostClassifier(4, subsample=0.5, random_state=state).fit(X, y).rules_

    assert rules(3) == rules(3) != rules(4)
    assert rules(np.random.RandomState(3)) == rules(np.random.RandomState(3))


@pytest.mark.parametrize("class_weight", ["balanced", {0: 5}, {0: 1, 1: 0.25}])
def test_class_weight_is_a_weight_for_each_row(class_weight):
    X, y = load_breast_cancer(return_X_y=True)
    weights = compute_sample_weight(class_weight, y)
    model = AdaBoostClassifier(1, class_weight=class_weight).fit(X, y)
    assert model.weights_after(0) == pytest.approx(weights / weights.sum())


@pytest.mark.parametrize("class_weight", ["equal", {"0": 5}, {0: -1}, {0: 0}])
def test_a_class_weight_that_cannot_be_meant_is_refused(class_weight):
    with pytest.raises(LabError):
        AdaBoostClassifier(class_weight=class_weight).fit([[1], [2]], [0, 1])


def test_a_penalised_learner_is_not_swamped():
    X = np.linspace(0, 1, 200)[:, None]
    y = 3 * X[:, 0]
    theirs = ensemble.AdaBoostRegressor(Ridge(), random_state=0).fit(X, y).score(X, y)
    assert AdaBoostRegressor(Ridge()).fit(X, y).score(X, y) == pytest.approx(theirs, abs=0.01)


@pytest.mark.parametrize("names", [["age", 2020], [0, 1], [7, 3]])
def test_names_that_are_not_text_still_match_columns(names):
    frame = pd.DataFrame(np.array([range(10), range(9, -1, -1)]).T, columns=names)
    y = np.arange(10) > 4
    assert (AdaBoostClassifier(1).fit(frame, y).predict(frame[names[::-1]]) == y).all()


def test_a_frame_with_no_names_goes_by_position():
    named = pd.DataFrame({"a": range(10), "b": range(9, -1, -1)})
    unnamed, y = pd.DataFrame(named.to_numpy()), np.arange(10) > 4
    assert (AdaBoostClassifier(1).fit(named, y).predict(unnamed) == y).all()
    assert (AdaBoostClassifier(1).fit(unnamed, y).predict(named) == y).all()


def test_a_column_of_ids_does_no_harm():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"customer": [f"c{row}" for row in range(400)], "x": random.normal(size=400)})
    y = frame["x"] + random.normal(size=400) > 0
    assert AdaBoostClassifier(10).fit(frame, y).rules_ == AdaBoostClassifier(10).fit(frame[["x"]], y).rules_
