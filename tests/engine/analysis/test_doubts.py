"""Scores that would mislead: copies, columns that give the label away, and models that know nothing."""

import numpy as np
import pytest

from adaboost_lab.analysis.baseline import compare_with_baseline, standard_errors_saved
from adaboost_lab.analysis.leaks import find_leaks
from adaboost_lab.data.splits import folds, hold_out
from tests.engine.analysis.tables import dataset, messy


def noise(rows, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(rows, 3)), random.permutation(rows) % 2


@pytest.mark.parametrize(("distinct", "times"), [(12, 2), (40, 30), (3000, 2)])
def test_copies_stay_together_however_many_they_are(distinct, times):
    X, y = noise(distinct)
    rows = np.concatenate([np.arange(distinct), np.flatnonzero(y).repeat(times - 1)])
    data = dataset(X[rows], y[rows], 2)
    for train, scored in [hold_out(data, 0.2, seed=1), *folds(data, 3, seed=1)]:
        assert len(scored)
        assert not set(rows[train]) & set(rows[scored])


def test_a_table_of_few_values_keeps_its_natural_repeats():
    X = np.random.default_rng(0).integers(3, size=(900, 3))
    train, scored = hold_out(dataset(X, X.sum(axis=1) % 2, 2), 0.2, seed=1)
    assert len(scored) == 180
    assert set(map(tuple, X[scored])) <= set(map(tuple, X[train]))


def test_the_amount_behind_a_label_gives_it_away():
    X, _ = noise(200)
    assert find_leaks(dataset(X, X[:, 1] > 0.3, 2)) == [1]
    assert find_leaks(dataset(X, np.exp(X[:, 2] / 4), 0)) == [2]


def test_a_recoded_label_gives_it_away():
    y = np.arange(200) // 50
    X = np.column_stack([(y + 2) % 4, noise(200)[0][:, 0]])
    assert find_leaks(dataset(X, y, 4, {0: 4})) == [0]


@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_a_column_that_only_helps_is_no_leak(n_classes):
    assert find_leaks(messy(n_classes)) == []


def test_copies_do_not_make_a_column_look_perfect():
    X, y = noise(60)
    assert find_leaks(dataset(X.repeat(40, axis=0), y.repeat(40), 2)) == []


def test_the_gain_is_a_paired_z_score():
    # The savings are 1, 1, 1 and -1: their mean is 1/2, and their standard error is (√3 / 2) / 2.
    assert standard_errors_saved(np.array([1.0, 1, 1, 0]), np.array([0.0, 0, 0, 1])) == pytest.approx(2 / 3**0.5)


@pytest.mark.parametrize(("mended", "is_better"), [(0, False), (2, False), (6, True)])
def test_a_model_must_beat_the_baseline_clearly(mended, is_better):
    data = dataset(np.zeros((100, 1)), np.arange(100) < 30, 2)
    found = compare_with_baseline(data, data.y, 1.0 * data.y * (np.arange(100) >= mended))
    assert (found.loss, found.baseline_loss, found.is_clearly_better) == (30 - mended, 30, is_better)
