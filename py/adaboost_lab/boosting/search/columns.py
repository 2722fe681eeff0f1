"""The training columns, sorted once and cut into blocks of neighbouring values."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

import numpy as np

from ..arrays import changes, order_of
from ..problem import Floats, Indices, Mask, Recipe, Values
from .grids import round_up


@dataclass(frozen=True)
class Table:
    """Columns of one kind, with each value replaced by its block. A category is a block, and so are missing values."""

    columns: Indices
    categorical: bool
    has_missing: bool  # If so, the last block of every column is kept for them.
    keys: Values  # (rows, columns): the block's number, counted through the whole table
    edges: Indices  # (columns, blocks + 1): where in the sorted column each block starts, and the last one ends
    mixed: Mask  # (columns, blocks): the block holds different values, so there are cuts inside it


class Columns:
    """A row's position is its place in the sorted column, and its rank the position of the first value equal to its."""

    def __init__(
        self, X: Floats, categorical: tuple[int, ...], recipe: Recipe, block_starts: Indices, per_table: int
    ) -> None:
        rows, count = X.shape
        self.on_grid = recipe.grid_step is not None or recipe.grid_steps is not None
        self.values = [
            round_up(X[:, column], recipe) if column not in categorical else X[:, column] for column in range(count)
        ]
        self.is_categorical = np.isin(np.arange(count), categorical)
        self.order = np.empty((count, rows), np.int32)  # the row at each position
        self.fresh = np.empty((count, rows), np.bool_)  # a new value starts at this position
        self.present = np.empty(count, np.intp)  # Missing values are sorted last, from this position on.
        self.starts: list[Indices] = []
        kinds: dict[int, list[int]] = {}
        for column, values in enumerate(self.values):
            self.order[column] = order = order_of(values)
            ordered = values[order]
            self.present[column] = present = ordered.searchsorted(np.nan)
            self.fresh[column] = changes(ordered)
            self.fresh[column, present + 1 :] = False
            starts = self.fresh[column, :present].nonzero()[0]
            # A table is as wide as its widest column, so categories share one only with others of similar number.
            kind = 1 + len(starts).bit_length() // 5 if self.is_categorical[column] else 0
            self.starts.append(starts if kind else _thin(starts, block_starts))
            kinds.setdefault(kind, []).append(column)
        self.tables = [
            self._table(np.array(columns[at : at + per_table]), kind > 0)
            for kind, columns in kinds.items()
            for at in range(0, len(columns), per_table)
        ]

    @cached_property
    def ranks(self) -> Values:
        """(columns, rows). A category's rank is its block, and a missing category's is -1."""
        ranks, positions = np.empty_like(self.order), np.arange(self.order.shape[1], dtype=np.int32)
        for column, fresh in enumerate(self.fresh):
            if self.is_categorical[column]:
                ordered = np.where(positions < self.present[column], fresh.cumsum() - 1, -1)
            else:
                ordered = np.maximum.accumulate(positions * fresh.view(np.uint8))
            ranks[column][self.order[column]] = ordered
        return ranks

    def value(self, column: int, position: int) -> float:
        return float(self.values[column].item(self.order.item(column, position)))

    def threshold(self, column: int, below: int, above: int) -> float:
        """The threshold between two positions: their midpoint, or the lowest grid point that parts them."""
        low, high = self.value(column, below), self.value(column, above)
        if high != high:
            return inf
        middle = low / 2 + high / 2
        return middle if low <= middle < high and not self.on_grid else low

    def _table(self, columns: Indices, categorical: bool) -> Table:
        rows = self.order.shape[1]
        has_missing = bool(self.present[columns].min() < rows)
        width = max(len(self.starts[column]) for column in columns) + has_missing
        keys = np.empty((len(columns), rows), np.min_scalar_type(len(columns) * width))
        edges = np.full((len(columns), width + 1), rows)
        mixed = np.zeros((len(columns), width), np.bool_)
        for lane, column in enumerate(columns):
            starts, present = self.starts[column], self.present[column]
            edges[lane, :-1] = present
            edges[lane, : len(starts)] = starts
            blocks = np.zeros(rows, np.intp)
            blocks[starts[1:]] = 1
            blocks = blocks.cumsum()
            blocks[present:] = width - 1
            keys[lane][self.order[column]] = blocks + lane * width
            firsts, lasts = self.order[column][starts], self.order[column][edges[lane, 1 : len(starts) + 1] - 1]
            mixed[lane, : len(starts)] = self.values[column][firsts] != self.values[column][lasts]
        return Table(columns, categorical, has_missing, np.ascontiguousarray(keys.T), edges, mixed)


def _thin(starts: Indices, wanted: Indices) -> Indices:
    """Of the positions where a value starts, about the wanted ones. A very common value gets a block to itself."""
    if len(starts) <= len(wanted):
        return starts
    at = starts.searchsorted(wanted, "right") - 1
    at[1:] += at[1:] == at[:-1]
    at = np.minimum(at, len(starts) - 1)
    return starts[at[changes(at)]]
