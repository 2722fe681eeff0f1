import numpy as np
import pytest

from adaboost_lab.data.copies import count_copies
from adaboost_lab.data.splits import folds, hold_out
from tests.engine.analysis.tables import dataset


def labelled(y, weights=None, regression=False):
    return dataset(np.zeros((len(y), 1)), y, 0 if regression else max(y) + 1, weights=weights)


def test_each_class_gives_up_its_share_in_file_order():
    y = np.repeat([0, 1, 2], [700, 250, 50])
    train, test = hold_out(labelled(y), 0.2, seed=1)
    assert np.bincount(y[test]).tolist() == [140, 50, 10]
    assert sorted([*train, *test]) == list(range(1000))
    assert (np.diff(train) > 0).all()
    assert (np.diff(test) > 0).all()


def test_the_seed_alone_decides_the_rows():
    data = labelled(np.arange(20) % 2)
    # Pinned, because a shared link must hold out the same rows on every Python.
    assert hold_out(data, 0.2, seed=1)[1].tolist() == [0, 4, 9, 15]
    assert hold_out(data, 0.2, seed=2)[1].tolist() != [0, 4, 9, 15]


def test_a_numeric_label_is_held_out_across_its_range():
    y = np.arange(1000.0) ** 2
    _, test = hold_out(labelled(y, regression=True), 0.1, seed=3)
    assert np.bincount(test // 100).tolist() == [10] * 10


@pytest.mark.parametrize("seed", range(10))
def test_every_class_keeps_a_row_that_has_weight(seed):
    y = np.array([0] * 10 + [1] * 4 + [2])
    weights = np.array([1.0] * 10 + [0, 0, 0, 1, 1])
    data = labelled(y, weights)
    for train, _ in [hold_out(data, 0.9, seed), *folds(data, 3, seed)]:
        assert set(y[train][weights[train] > 0]) == {0, 1, 2}


def test_a_share_of_nothing_holds_out_nothing_and_any_other_share_a_row():
    data = labelled(np.arange(10) % 2)
    assert len(hold_out(data, 0, seed=1)[1]) == 0
    assert len(hold_out(data, 0.001, seed=1)[1]) == 1


def test_folds_score_every_row_once_and_never_train_on_it():
    y = np.repeat([0, 1], [90, 15])
    parts = folds(labelled(y), 5, seed=1)
    assert sorted(np.concatenate([scored for _, scored in parts])) == list(range(105))
    for train, scored in parts:
        assert np.bincount(y[scored]).tolist() == [18, 3]
        assert sorted([*train, *scored]) == list(range(105))


def test_copies_of_a_row_are_never_on_both_sides():
    X = np.tile(np.arange(600.0).reshape(200, 3), (3, 1))
    X[::5, 0] = np.nan
    data = dataset(X, np.arange(600) % 2, 2)
    for train, scored in [hold_out(data, 0.2, seed=1), *folds(data, 5, seed=1)]:
        assert (len(train), len(scored)) == (480, 120)
        assert not set(X[train, 1]) & set(X[scored, 1])


@pytest.mark.parametrize("seed", range(5))
def test_the_share_is_exact_despite_some_copies(seed):
    rows = np.concatenate([np.arange(300), np.arange(200) % 30])
    X, y = np.arange(900.0).reshape(300, 3)[rows], rows % 2
    train, scored = hold_out(dataset(X, y, 2), 0.2, seed)
    assert np.bincount(y[scored]).tolist() == [50, 50]
    assert not set(rows[train]) & set(rows[scored])


def test_copies_of_training_rows_in_a_test_file_are_counted():
    data = dataset(np.arange(600.0).reshape(200, 3), np.arange(200) % 2, 2)
    assert count_copies(data.take(range(140, 200)), data.take(range(150))) == 10


def test_rows_that_repeat_by_nature_are_split_like_any_others():
    X = np.arange(600.0)[:, None] % 100
    train, scored = hold_out(dataset(X, np.arange(600) % 2, 2), 0.2, seed=1)
    assert set(X[scored, 0]) <= set(X[train, 0])
