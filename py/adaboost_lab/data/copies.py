"""Rows that are copies of other rows. To score a copy of a training row is a leak."""

from itertools import accumulate
from operator import mul

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import Indices
from adaboost_lab.data.dataset import Dataset

MOST_COPIES = 10
MIXER = np.uint64(0x9E3779B97F4A7C15)


def originals(dataset: Dataset) -> Indices:
    """For each row, the first row of which it is a copy, or itself."""
    rows = np.arange(len(dataset))
    _, firsts, groups, sizes = np.unique(_hashes(dataset), return_index=True, return_inverse=True, return_counts=True)
    if len(firsts) == len(rows) or _repeats_by_nature(dataset):
        return rows
    # A very common row is a pattern that new data will have too.
    return np.where(sizes[groups] <= max(MOST_COPIES, len(rows) // 100), firsts[groups], rows)


def count_copies(test: Dataset, train: Dataset) -> int:
    """How many of the test rows are copies of training rows."""
    count = int(np.count_nonzero(np.isin(_hashes(test), _hashes(train))))
    return 0 if not count or _repeats_by_nature(train) else count


def _hashes(dataset: Dataset) -> NDArray[np.uint64]:
    hashes = np.zeros(len(dataset), np.uint64)
    for column in (*dataset.X.T, dataset.y.astype(np.float64)):
        hashes ^= column.view(np.uint64)
        hashes ^= hashes >> 32
        hashes *= MIXER
    return hashes


def _repeats_by_nature(dataset: Dataset) -> bool:
    """Whether so few different rows are possible that some must be expected to coincide."""
    variety = accumulate((len(np.unique(column)) for column in dataset.X.T), mul)
    return not any(possible > len(dataset) ** 2 for possible in variety)
