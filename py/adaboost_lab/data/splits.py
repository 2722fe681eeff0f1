"""Seeded, stratified splits of a data set's rows: a hold-out, and the folds of cross-validation."""

from random import Random

import numpy as np

from adaboost_lab.boosting import Indices, Mask
from adaboost_lab.data.copies import originals
from adaboost_lab.data.dataset import Dataset

# A numeric label is stratified by its deciles.
NUMERIC_STRATA = 10


def hold_out(dataset: Dataset, share: float, seed: int) -> tuple[Indices, Indices]:
    """The rows to train on and the rows held out, each in file order. Each class gives up the same share."""
    strata, order = _stratified_order(dataset, seed)
    firsts = originals(dataset)
    aside = np.isin(firsts, _evenly_spaced(order[firsts[order] == order], share))
    # Copies go with their original, so rows that have none make up each stratum's share.
    is_single = np.bincount(firsts)[firsts] == 1
    quotas = np.bincount(strata[_evenly_spaced(order, share)], minlength=strata.max() + 1)
    for stratum, surplus in enumerate(np.bincount(strata[aside], minlength=len(quotas)) - quotas):
        if surplus:
            movable = is_single & (strata == stratum) & (aside == (surplus > 0))
            aside[order[movable[order]][: abs(surplus)]] = surplus < 0
    return _split_off(dataset, firsts, aside)


def folds(dataset: Dataset, k: int, seed: int) -> list[tuple[Indices, Indices]]:
    """For each of k folds, the rows to train on and the rows to score, each in file order."""
    _, order = _stratified_order(dataset, seed)
    firsts = originals(dataset)
    order = order[firsts[order] == order]
    return [_split_off(dataset, firsts, np.isin(firsts, order[fold::k])) for fold in range(k)]


def _stratified_order(dataset: Dataset, seed: int) -> tuple[Indices, Indices]:
    """Each row's stratum; and all rows, stratum by stratum, shuffled within each."""
    y = dataset.y
    strata = y if dataset.schema.classes else np.searchsorted(np.sort(y), y) // -(-len(y) // NUMERIC_STRATA)
    lots = np.frombuffer(Random(seed).randbytes(4 * len(y)), dtype="<u4")
    return strata.astype(np.intp), np.argsort(strata.astype(np.int64) << 32 | lots, kind="stable")


def _evenly_spaced(order: Indices, share: float) -> Indices:
    count = max(round(len(order) * share), 1) if share > 0 else 0
    return order[(2 * np.arange(count, dtype=np.int64) + 1) * len(order) // max(2 * count, 1)]


def _split_off(dataset: Dataset, firsts: Indices, aside: Mask) -> tuple[Indices, Indices]:
    """Set rows aside, but for one (with its copies) of any class that would be left with nothing to learn from."""
    y = dataset.y
    classes = y.astype(np.intp) if dataset.schema.classes else np.zeros(len(y), np.intp)
    weighty = np.ones(len(y), bool) if dataset.weights is None else dataset.weights > 0
    left = np.bincount(classes[weighty & ~aside], minlength=classes.max() + 1)
    last_chances = np.flatnonzero(weighty & (left == 0)[classes])
    aside[firsts[last_chances[np.unique(classes[last_chances], return_index=True)[1]]]] = False
    return np.flatnonzero(~aside[firsts]), np.flatnonzero(aside[firsts])
