"""Which columns the predictions depend on: how far they move when one column is shuffled (Jansen, 1999).

A column's share of the splits is a poor guide in deep trees, where a column of many values is split often to no effect.
It only picks the columns that are worth measuring.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.data import Dataset
from adaboost_lab.model import Model

MOST_MEASURED = 24
SAMPLED_ROWS = 300
LEAST_NOTABLE = 0.01
MOST_CELLS = 4_000_000


@dataclass(frozen=True)
class Importances:
    # Every column that the model reads, the most important first.
    columns: list[int]
    # Of the first columns, which are those that were measured. They add up to 1.
    shares: list[float]

    @property
    def notable(self) -> list[int]:
        """The columns whose effects are large enough to describe."""
        return [column for column, share in zip(self.columns, self.shares, strict=False) if share >= LEAST_NOTABLE]


def importances_of(model: Model, train: Dataset) -> Importances:
    used = by_importance(model.ensemble.importances(train.X.shape[1]))
    measured, others = used[:MOST_MEASURED], used[MOST_MEASURED:]
    sample = sample_of(train, SAMPLED_ROWS, copies=len(measured) + 1)
    shuffled = np.roll(sample, 1, axis=0)  # The sample is in random order.

    X = np.tile(sample, (len(measured) + 1, 1, 1))
    for copy, column in enumerate(measured, 1):
        X[copy, :, column] = shuffled[:, column]
    predictions = predictions_for(model, X)
    moves = predictions[1:] - predictions[0]
    sizes = np.square(moves / (np.abs(moves).max(initial=0) or 1.0)).sum(axis=(1, 2))
    order = np.argsort(-sizes, kind="stable").tolist()
    return Importances([*(measured[at] for at in order), *others], (sizes[order] / (sizes.sum() or 1.0)).tolist())


def by_importance(importances: Floats) -> list[int]:
    return [int(column) for column in np.argsort(-importances, kind="stable") if importances[column] > 0]


def sample_of(train: Dataset, wanted: int, copies: int) -> Floats:
    """Some rows, in random order but always the same. Of a wide table fewer, so that their copies fit in memory."""
    affordable = max(MOST_CELLS // (copies * train.X.shape[1]), 2)
    return train.X[Random(0).sample(range(len(train)), min(len(train), wanted, affordable))]


def predictions_for(model: Model, tables: Floats) -> Floats:
    """From (tables, rows, columns) to (tables, rows, classes) of probabilities, or (tables, rows, 1) of values.

    They are predicted as one table, since most of the time goes on visiting each tree.
    """
    n_tables, n_rows, n_columns = tables.shape
    votes = model.ensemble.scores(tables.reshape(-1, n_columns))
    predictions = model.ensemble.probabilities(votes) if model.schema.classes else votes
    return predictions.reshape(n_tables, n_rows, -1)
