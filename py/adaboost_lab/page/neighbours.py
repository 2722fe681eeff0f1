"""What a plot of two columns assumes about the others: the values that are typical of the rows nearby.

One typical row for the whole plot would often get the same vote everywhere, whatever the points on top of it get.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Mask
from adaboost_lab.boosting.arrays import batches, spread
from adaboost_lab.data import Dataset

MOST_ROWS = 1500
NEIGHBOURS = 15  # With fewer, a homework's plot would show steps that no stump has made.
BLOCKS = 12  # along a side


class Blocks:
    """A plot cut into equal blocks, each with one typical row. That is far quicker than a row for each of its cells."""

    def __init__(self, dataset: Dataset, columns: Sequence[int], ranges: Sequence[Sequence[float]]) -> None:
        self._dataset = dataset
        self._columns = columns
        shares = np.linspace(0, 1, 2 * BLOCKS + 1)
        edges_and_centres = [low * (1 - shares) + high * shares for low, high in ranges]
        self.inner_edges = [places[2:-1:2] for places in edges_and_centres]
        self._centres = [places[1::2] for places in edges_and_centres]

    def rows_at(self, spots: Floats) -> Floats:
        """The row of each spot's block. Trees read them column by column, so they are stored that way."""
        across, up = map(np.digitize, spots.T, self.inner_edges)
        return np.asarray(self._rows.T.take(up * BLOCKS + across, axis=1).T)

    @cached_property
    def _rows(self) -> Floats:
        return typical_rows(self._dataset, self._columns, grid_of(self._centres))


def grid_of(places: Sequence[Floats]) -> Floats:
    """Every combination of the sides' places, as (spots, sides), the first side changing fastest."""
    return np.column_stack([grid.ravel() for grid in np.meshgrid(*places)])


def typical_rows(dataset: Dataset, columns: Sequence[int], spots: Floats) -> Floats:
    """A row for each spot: each column's median or mode among its neighbours. `spots` is (spots, `columns`)."""
    X = dataset.X[spread(len(dataset), MOST_ROWS)]
    is_category = np.array([feature.kind == "category" for feature in dataset.schema.features])
    nearest = _nearest(X[:, columns], spots, count=min(len(X), NEIGHBOURS))
    parts = batches(len(spots), nearest.shape[1] * X.shape[1])
    return np.concatenate([_typical(X[nearest[part]], is_category) for part in parts])


def _nearest(points: Floats, spots: Floats, count: int) -> Indices:
    """Distance is measured as on the plot, in shares of each column's range. A missing value is furthest."""
    distances = np.zeros((len(spots), len(points)))
    for values, places in zip(points.T, spots.T, strict=True):
        with np.errstate(all="ignore"):
            span = np.fmax.reduce(values) - np.fmin.reduce(values)
            if span > 0:
                distances += np.square((values - places[:, None]) / span)
    return distances.argpartition(count - 1)[:, :count]


def _typical(neighbours: Floats, is_category: Mask) -> Floats:
    """`neighbours` is (spots, neighbours, columns)."""
    ordered = np.sort(neighbours, axis=1)  # with missing values last
    place = np.count_nonzero(~np.isnan(ordered), axis=1) // 2
    codes = ordered[..., is_category]
    occurrences = np.count_nonzero(codes[:, :, None] == codes[:, None], axis=1)
    place[:, is_category] = occurrences.argmax(axis=1)
    return np.take_along_axis(ordered, place[:, None], axis=1)[:, 0]
