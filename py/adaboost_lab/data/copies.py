"""Rows that are copies of other rows. To score a copy of a training row is a leak.

Some rows repeat by nature: with few columns of few values, different people must often give the same row. New data
will repeat those too, so they are no leak. They are told apart by how often a row would come up if every column were
shuffled on its own.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import Floats, Indices, Mask, Values
from adaboost_lab.data.dataset import Dataset

MIXER = np.uint64(0x9E3779B97F4A7C15)
# A value that was seen once is rarer than it looks, so this much is taken off every count (Ney's absolute discounting).
DISCOUNT = 0.75
# That so many different rows all come an even number of times is chance only once in a million.
FEWEST_DIFFERENT_ROWS = 20


def originals(dataset: Dataset) -> Indices:
    """For each row, the first row of its group, or else the first of which it is a copy, or else itself."""
    copied = _copied_rows(dataset)
    if dataset.groups is None:
        return copied
    _, firsts, group = np.unique(dataset.groups, return_index=True, return_inverse=True, equal_nan=False)
    first_of_group = firsts[group]
    return np.where(np.isnan(dataset.groups), first_of_group[copied], first_of_group)


def _copied_rows(dataset: Dataset) -> Indices:
    """Labels are not compared. If they were, a held-out row's twins would train only where they contradict it."""
    _, firsts, groups = np.unique(_hashes(dataset.X.T), return_index=True, return_inverse=True)
    if len(firsts) == len(dataset):
        return np.arange(len(dataset))
    is_natural = _repeats_by_nature(dataset.X, firsts)
    return np.where(is_natural[groups], _originals_of_whole_table(dataset), firsts[groups])


def count_copies(test: Dataset, train: Dataset) -> int:
    """How many of the test rows are copies of training rows."""
    hashes, firsts = np.unique(_hashes(train.X.T), return_index=True)
    test_hashes = _hashes(test.X.T)
    if not np.isin(test_hashes, hashes).any():
        return 0
    is_natural = _repeats_by_nature(train.X, firsts)
    return int(np.count_nonzero(np.isin(test_hashes, hashes[~is_natural])))


def _repeats_by_nature(X: Floats, distinct_rows: Indices) -> Mask:
    """For each of these rows, whether a table of shuffled columns would be expected to hold it."""
    expected = np.full(len(distinct_rows), float(len(X)))
    for column in X.T:
        _, value, counts = np.unique(column[distinct_rows], return_inverse=True, return_counts=True)
        if len(counts) > 1:
            expected *= (counts[value] - DISCOUNT) / len(distinct_rows)
        if expected.max() < 1:
            break
    return expected >= 1


def _originals_of_whole_table(dataset: Dataset) -> Indices:
    """If some rows come twice, others four times and none an odd number of times, the table was entered twice."""
    hashes = _hashes([*dataset.X.T, dataset.y.astype(np.float64)])
    _, sizes = np.unique(hashes, return_counts=True)
    is_balanced_design = sizes.min() == sizes.max()  # every case measured equally often, on purpose
    times = 1 if is_balanced_design or len(sizes) < FEWEST_DIFFERENT_ROWS else int(np.gcd.reduce(sizes))
    order = hashes.argsort(kind="stable")
    firsts = np.empty(len(dataset), np.intp)
    firsts[order] = order[::times].repeat(times)
    return firsts


def _hashes(columns: Iterable[Values]) -> NDArray[np.uint64]:
    hashes: NDArray[np.uint64] = np.zeros(1, np.uint64)
    for column in columns:
        hashes = hashes ^ column.view(np.uint64)
        hashes ^= hashes >> 32
        hashes *= MIXER
    return hashes
