"""Columns that give the label away, such as a copy of it, or the amount from which it was worked out."""

from random import Random

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Values
from adaboost_lab.data import Dataset
from adaboost_lab.data.copies import originals

FEWEST_ROWS = 30  # Fewer are easily separated by one honest column.
MOST_CELLS = 1_000_000
FEWEST_SAMPLED = 2000
# Rows that are neighbours in such a column differ in their labels this much less than any two rows do.
MOST_LEFT_OF_CLASSES = 0.05
MOST_LEFT_OF_NUMBERS = 0.015


def find_leaks(dataset: Dataset) -> list[int]:
    """The features that alone tell almost every row's label. A table's only feature is never one."""
    # A copy is its original's neighbour in every column, so copies would make every column look perfect.
    distinct = (originals(dataset) == np.arange(len(dataset))).nonzero()[0]
    n_rows, n_columns = len(distinct), dataset.X.shape[1]
    if n_rows < FEWEST_ROWS or n_columns == 1:
        return []
    # Shuffled, so that a table which is sorted by its label does not make neighbours of equal labels.
    lots = np.frombuffer(Random(0).randbytes(4 * n_rows), "<u4")
    rows = distinct[lots.argsort(kind="stable")[: max(MOST_CELLS // n_columns, FEWEST_SAMPLED)]]
    y = dataset.y[rows]
    if y.min() == y.max():
        return []

    n_classes = len(dataset.schema.classes)
    categorical = set(dataset.schema.categorical)
    most_left = MOST_LEFT_OF_CLASSES if n_classes else MOST_LEFT_OF_NUMBERS
    return [
        column
        for column in range(n_columns)
        if _left_unexplained(dataset.X[rows, column], column in categorical, y, n_classes) <= most_left
    ]


def _left_unexplained(values: Floats, is_categorical: bool, y: Values, n_classes: int) -> float:
    """How much the labels of neighbours in the sorted column differ, as a share of how much any two labels do."""
    order = values.argsort(kind="stable")
    values, y = values[order], y[order]
    by_chance = _difference_by_chance(y, n_classes)
    differences = (y[1:] != y[:-1]).astype(np.float64) if n_classes else np.square(np.diff(y))
    if is_categorical:  # The next category is no neighbour, and says nothing.
        is_new = (values[1:] != values[:-1]) & ~np.isnan(values[:-1])
        differences[is_new] = by_chance
    # Even a perfect column has a border between each class and the next.
    borders = max(n_classes - 1, 0)
    return float((differences.sum() - borders) / (len(differences) * by_chance))


def _difference_by_chance(y: Indices | Floats, n_classes: int) -> float:
    if not n_classes:
        return 2 * float(y.var())
    shares = np.bincount(y.astype(np.intp)) / len(y)
    return 1 - float(np.square(shares).sum())
