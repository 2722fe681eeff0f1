"""The estimators inside scikit-learn's own tools."""

import numpy as np
import pytest
from sklearn import config_context, ensemble
from sklearn.datasets import make_classification, make_regression
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

from adaboost_lab import AdaBoostClassifier, AdaBoostRegressor

X, y = make_classification(200, 6, n_informative=4, random_state=1)


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit from")
@pytest.mark.parametrize("estimator", [AdaBoostClassifier(10), AdaBoostRegressor(5)], ids=repr)
def test_check_estimator(estimator):
    results = check_estimator(estimator, on_fail=None, on_skip=None)
    assert {each["check_name"]: each["exception"] for each in results if each["status"] == "failed"} == {}
    assert len(results) > 40


def test_grid_search_over_a_pipeline_finds_that_xor_needs_depth():
    pipeline = make_pipeline(StandardScaler(), AdaBoostClassifier(5))
    search = GridSearchCV(pipeline, {"adaboostclassifier__max_depth": [1, 3]}, cv=2)
    assert search.fit(X, (X[:, 0] > 0) ^ (X[:, 1] > 0)).best_params_ == {"adaboostclassifier__max_depth": 3}


def test_weights_reach_it_through_metadata_routing():
    weights = np.where(y, 3, 1)
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(AdaBoostClassifier(2)).fit(X, y, sample_weight=weights)
        assert pipeline.score(X, y) == AdaBoostClassifier(2).fit(X, y, weights).score(X, y)
    assert pipeline[0].weights_after(0) == pytest.approx(weights / weights.sum())


def test_a_sparse_encoding_works():
    codes = np.arange(40)[:, None] % 8
    assert make_pipeline(OneHotEncoder(), AdaBoostClassifier()).fit(codes, codes[:, 0] == 3).score([[3]], [True]) == 1


def test_auc_is_the_right_way_up_in_other_processes():
    labels = np.where(y, "no", "yes")
    scores = cross_val_score(AdaBoostClassifier(10), X, labels, scoring="roc_auc", cv=2, n_jobs=2, error_score="raise")
    assert scores.min() > 0.75


def test_with_its_trees_it_is_its_adaboost():
    tree = DecisionTreeClassifier(max_depth=5)
    ours = AdaBoostClassifier(10, estimator=tree).set_params(estimator__max_depth=1).fit(X, y)
    theirs = ensemble.AdaBoostClassifier(tree, n_estimators=10, random_state=0).fit(X, y)
    assert [2 * each.alpha for each in ours.rounds_] == pytest.approx(theirs.estimator_weights_)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    assert (ours.predict(X) == theirs.predict(X)).all()


@pytest.mark.parametrize(
    ("algorithm", "kind"),
    [("real", DecisionTreeClassifier), ("gentle", DecisionTreeRegressor), ("logit", DecisionTreeRegressor)],
)
def test_its_trees_serve_the_real_valued_algorithms(algorithm, kind):
    noisy = np.where(np.arange(200) % 5, y, 1 - y)
    own = AdaBoostClassifier(2, algorithm=algorithm, estimator=kind(max_depth=1)).fit(X.round(), noisy)
    built_in = AdaBoostClassifier(2, algorithm=algorithm).fit(X.round(), noisy)
    assert own.decision_function(X.round()) == pytest.approx(built_in.decision_function(X.round()), abs=0.05)


def test_the_regressors_score_is_r_squared():
    features, values = make_regression(100, 3, noise=5, random_state=1)
    model, weights = AdaBoostRegressor(5).fit(features, values), np.arange(100)
    expected = r2_score(values, model.predict(features), sample_weight=weights)
    assert model.score(features, values, weights) == pytest.approx(expected)
