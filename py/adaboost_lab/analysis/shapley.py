"""Each column's share of one row's score, for a model whose trees mix columns: Shapley values, estimated by sampling.

A training row is turned into the explained row one column at a time, in a random order, and each column is credited
with the change that it brings (Štrumbelj and Kononenko, 2014). However few the samples, the shares add up exactly.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from adaboost_lab.analysis.importance import MOST_MEASURED, by_importance, sample_of
from adaboost_lab.boosting import Ensemble, Floats
from adaboost_lab.data import Dataset

SAMPLED_ROWS = 100


@dataclass(frozen=True)
class RowShares:
    """Shaped as scores are. `start`, the shares and `rest` add up to the row's score."""

    # The mean score of the sampled training rows.
    start: Floats
    columns: list[int]
    shares: Floats
    # In a wide table, the columns that the trees use least are changed together.
    others: int
    rest: Floats


def shapley_shares(ensemble: Ensemble, train: Dataset, row: Floats) -> RowShares:
    used = by_importance(ensemble.importances(len(row)))
    columns = used[:MOST_MEASURED]
    n_groups = len(columns) + 1
    group_of = np.full(len(row), len(columns))
    group_of[columns] = np.arange(len(columns))

    sample = sample_of(train, SAMPLED_ROWS, copies=n_groups + 1)
    draw = Random(0)
    turns = np.array([draw.sample(range(n_groups), n_groups) for _ in sample])  # (sampled rows, groups)
    is_changed = turns[:, None, group_of] < np.arange(n_groups + 1)[:, None]  # (sampled rows, steps, columns)
    X = np.where(is_changed, row, sample[:, None])
    flat_scores = ensemble.scores(X.reshape(-1, len(row)))
    scores = flat_scores.reshape(len(sample), n_groups + 1, *flat_scores.shape[1:])

    shares = np.diff(scores, axis=1)[np.arange(len(sample))[:, None], turns].mean(axis=0)
    return RowShares(scores[:, 0].mean(axis=0), columns, shares[:-1], len(used) - len(columns), shares[-1])
