"""Seeded, stratified splits of a data set's rows: a hold-out, and the folds of cross-validation."""

from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.data.dataset import Dataset

Indices: TypeAlias = NDArray[np.intp]
# A numeric label is stratified by its deciles.
NUMERIC_STRATA = 10


def hold_out(dataset: Dataset, share: float, seed: int) -> tuple[Indices, Indices]:
    """The rows to train on and the rows held out, each in file order. Each class gives up the same share."""
    rows = len(dataset.y)
    count = max(round(rows * share), 1) if share > 0 else 0
    # Evenly spaced places in an order that runs stratum by stratum.
    places = (2 * np.arange(count, dtype=np.int64) + 1) * rows // max(2 * count, 1)
    return _split_off(dataset, _stratified_order(dataset, seed)[places])


def folds(dataset: Dataset, k: int, seed: int) -> list[tuple[Indices, Indices]]:
    """For each of k folds, the rows to train on and the rows to score, each in file order."""
    order = _stratified_order(dataset, seed)
    return [_split_off(dataset, order[fold::k]) for fold in range(k)]


def _stratified_order(dataset: Dataset, seed: int) -> Indices:
    """All rows, stratum by stratum, shuffled within each."""
    y = dataset.y
    strata = y if dataset.schema.classes else np.searchsorted(np.sort(y), y) // -(-len(y) // NUMERIC_STRATA)
    lots = np.frombuffer(Random(seed).randbytes(4 * len(y)), dtype="<u4")
    return np.argsort(strata.astype(np.int64) << 32 | lots, kind="stable")


def _split_off(dataset: Dataset, wanted: Indices) -> tuple[Indices, Indices]:
    """Set the wanted rows aside, but for one of any class that would be left with nothing to learn from."""
    y = dataset.y
    classes = y.astype(np.intp) if dataset.schema.classes else np.zeros(len(y), np.intp)
    weighty = np.ones(len(y), bool) if dataset.weights is None else dataset.weights > 0
    aside = np.zeros(len(y), bool)
    aside[wanted] = True
    left = np.bincount(classes[weighty & ~aside], minlength=classes.max() + 1)
    last_chances = np.flatnonzero(weighty & (left == 0)[classes])
    aside[last_chances[np.unique(classes[last_chances], return_index=True)[1]]] = False
    return np.flatnonzero(~aside), np.flatnonzero(aside)
