"""Seeded, stratified splits of a data set's rows: a hold-out, and the folds of cross-validation."""

from itertools import accumulate
from operator import mul
from random import Random

import numpy as np

from adaboost_lab.boosting import Indices
from adaboost_lab.data.dataset import Dataset

# A numeric label is stratified by its deciles.
NUMERIC_STRATA = 10
MOST_COPIES = 10
MIXER = np.uint64(0x9E3779B97F4A7C15)


def hold_out(dataset: Dataset, share: float, seed: int) -> tuple[Indices, Indices]:
    """The rows to train on and the rows held out, each in file order. Each class gives up the same share."""
    originals = _originals(dataset)
    order = _stratified_order(dataset, originals, seed)
    rows = len(order)
    count = max(round(rows * share), 1) if share > 0 else 0
    # Evenly spaced places in an order that runs stratum by stratum.
    places = (2 * np.arange(count, dtype=np.int64) + 1) * rows // max(2 * count, 1)
    return _split_off(dataset, originals, order[places])


def folds(dataset: Dataset, k: int, seed: int) -> list[tuple[Indices, Indices]]:
    """For each of k folds, the rows to train on and the rows to score, each in file order."""
    originals = _originals(dataset)
    order = _stratified_order(dataset, originals, seed)
    return [_split_off(dataset, originals, order[fold::k]) for fold in range(k)]


def _originals(dataset: Dataset) -> Indices:
    """For each row, the first row of which it is a copy, or itself. To score a copy of a training row is a leak."""
    rows = np.arange(len(dataset))
    hashes = np.zeros(len(rows), np.uint64)
    for column in (*dataset.X.T, dataset.y.astype(np.float64)):
        hashes ^= column.view(np.uint64)
        hashes = (hashes ^ hashes >> 32) * MIXER
    _, firsts, groups, sizes = np.unique(hashes, return_index=True, return_inverse=True, return_counts=True)
    if len(firsts) == len(rows):
        return rows
    # Where few different rows are possible, or one is very common, new data will repeat them too.
    variety = accumulate((len(np.unique(column)) for column in dataset.X.T), mul)
    if not any(possible > len(rows) ** 2 for possible in variety):
        return rows
    return np.where(sizes[groups] <= max(MOST_COPIES, len(rows) // 100), firsts[groups], rows)


def _stratified_order(dataset: Dataset, originals: Indices, seed: int) -> Indices:
    """All rows but copies, stratum by stratum, shuffled within each."""
    y = dataset.y
    strata = y if dataset.schema.classes else np.searchsorted(np.sort(y), y) // -(-len(y) // NUMERIC_STRATA)
    lots = np.frombuffer(Random(seed).randbytes(4 * len(y)), dtype="<u4")
    order = np.argsort(strata.astype(np.int64) << 32 | lots, kind="stable")
    return np.compress(originals[order] == order, order)


def _split_off(dataset: Dataset, originals: Indices, wanted: Indices) -> tuple[Indices, Indices]:
    """Set the wanted rows and their copies aside, but for one of any class that would have none left to learn from."""
    y = dataset.y
    classes = y.astype(np.intp) if dataset.schema.classes else np.zeros(len(y), np.intp)
    weighty = np.ones(len(y), bool) if dataset.weights is None else dataset.weights > 0
    aside = np.zeros(len(y), bool)
    aside[wanted] = True
    left = np.bincount(classes[weighty & ~aside[originals]], minlength=classes.max() + 1)
    last_chances = np.flatnonzero(weighty & (left == 0)[classes])
    aside[originals[last_chances[np.unique(classes[last_chances], return_index=True)[1]]]] = False
    return np.flatnonzero(~aside[originals]), np.flatnonzero(aside[originals])
