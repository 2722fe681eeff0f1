from itertools import product

import numpy as np
import pytest
from pytest import approx

from adaboost_lab.analysis import metrics
from adaboost_lab.analysis.margins import margins
from adaboost_lab.boosting import Leaf, Tree, WeightedMajority
from tests.engine.analysis.tables import messy, trained


@pytest.fixture
def reference():
    return pytest.importorskip("sklearn.metrics")


def or_nan(values):
    return [np.nan if value is None else value for value in values]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(20))
def test_class_metrics_equal_scikit_learns(reference, seed):
    random = np.random.default_rng(seed)
    n_classes = int(random.integers(2, 9))
    # So few rows that some classes never occur, or are never predicted.
    y, predicted = random.integers(n_classes, size=(2, random.integers(3, 40)))
    found, labels = metrics.classification(y, predicted, n_classes), range(n_classes)
    assert found.confusion.tolist() == reference.confusion_matrix(y, predicted, labels=labels).tolist()
    assert found.accuracy == approx(reference.accuracy_score(y, predicted))
    assert found.balanced_accuracy == approx(reference.balanced_accuracy_score(y, predicted))
    assert found.macro_f1 == approx(reference.f1_score(y, predicted, average="macro"))
    expected = reference.precision_recall_fscore_support(y, predicted, labels=labels, zero_division=np.nan)
    for name, values in zip(("precision", "recall", "f1", "rows"), expected, strict=True):
        assert or_nan(getattr(each, name) for each in found.classes) == approx(values, nan_ok=True)


@pytest.mark.parametrize("seed", range(20))
def test_roc_equals_scikit_learns_with_tied_scores(reference, seed):
    random = np.random.default_rng(seed)
    positive = np.append(random.random(200) < 0.3, [True, False])
    scores = (random.integers(seed + 1, size=202) + positive * random.integers(2, size=202)) / 3 - 1
    curve = metrics.roc(positive, scores)
    false_rate, true_rate, _ = reference.roc_curve(positive, scores, drop_intermediate=False)
    assert curve.false_positive_rate == approx(false_rate)
    assert curve.true_positive_rate == approx(true_rate)
    assert curve.auc == approx(reference.roc_auc_score(positive, scores), rel=1e-12)


def test_each_class_against_the_rest_equals_scikit_learns(reference):
    run = trained(messy(4), holdout=0)
    ensemble, y = run.training.ensemble(), run.train.y
    scores = ensemble.scores(run.train.X)
    areas = [metrics.roc(y == index, metrics.against_the_rest(scores, index)).auc for index in range(4)]
    assert areas == approx(reference.roc_auc_score(y, ensemble.probabilities(scores), multi_class="ovr", average=None))


@pytest.mark.parametrize("seed", range(5))
def test_regression_metrics_equal_scikit_learns(reference, seed):
    y, predicted = np.random.default_rng(seed).normal(1e6, 3, size=(2, 50))
    found = metrics.regression(y, predicted)
    assert found.rmse == approx(reference.root_mean_squared_error(y, predicted))
    assert found.mae == approx(reference.mean_absolute_error(y, predicted))
    assert found.r2 == approx(reference.r2_score(y, predicted))


def test_auc_is_the_share_of_pairs_in_order_with_ties_as_half():
    random = np.random.default_rng(1)
    positive, scores = random.random(60) < 0.4, random.integers(5, size=60).astype(float)
    pairs = [(high > low) + (high == low) / 2 for high, low in product(scores[positive], scores[~positive])]
    assert metrics.roc(positive, scores).auc == approx(np.mean(pairs))


def test_scores_too_large_for_a_probability_still_rank():
    scores = np.array([[900.0, 0, 0], [800, 0, 0], [0, 700, 0], [0, 0, 950]])
    assert np.argsort(metrics.against_the_rest(scores, 0)).tolist() == [3, 2, 1, 0]


def test_what_cannot_be_measured_is_not_given_a_figure():
    assert metrics.roc(np.array([True, True]), np.array([0.0, 1.0])) is None
    assert metrics.regression(np.full(3, 0.1), np.zeros(3)).r2 is None


def test_the_likely_range_is_newcombes_for_wilsons_method():
    # Newcombe (1998), Statistics in Medicine 17, table II.
    assert metrics.likely_range(81, 263) == approx((0.2553, 0.3662), abs=5e-5)
    assert metrics.likely_range(0, 20) == approx((0, 0.1611), abs=5e-5)


def test_a_margin_is_the_lead_over_the_best_other_class_as_a_share_of_all_votes():
    ensemble = WeightedMajority(3, [Tree(Leaf(index)) for index in (0, 1, 2, 0)], [1.0, 2.0, 3.0, 4.0])
    scores = ensemble.scores(np.zeros((3, 1)))
    assert margins(scores, np.arange(3), ensemble) == approx([0.2, -0.3, -0.2])


@pytest.mark.parametrize("algorithm", ["discrete", "real", "gentle", "logit"])
def test_margins_are_scaled_by_the_loudest_vote_of_each_round(algorithm):
    run = trained(messy(2), algorithm=algorithm, depth=2, learning_rate=0.5)
    ensemble, X, y = run.training.ensemble(), run.train.X, run.train.y
    votes = np.diff([np.zeros(len(X)), *ensemble.staged_scores(X)], axis=0)
    loudest = np.abs(votes).max(axis=1).sum()
    scores = ensemble.scores(X)
    assert margins(scores, y, ensemble) == approx((2 * y - 1) * scores / loudest)
