"""The training columns, sorted once and cut into blocks of neighbouring values."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..problem import Floats, Indices, Mask, Values
from .arrays import batch_size, changes, flat, sort_rows
from .tallies import Tallies


@dataclass(frozen=True)
class Table:
    """Columns of one kind, with each value replaced by its block. A category is a block, and so are missing values.

    A column's lane is its place in the table. Its block 0 is empty, so that a running sum starts from nothing.
    """

    columns: Indices
    categorical: bool
    has_missing: bool  # If so, the last block of every column is kept for them.
    tallies: Tallies
    edges: Indices  # (columns, blocks + 1): where in the sorted column each block starts, and the last one ends
    lowest: Floats  # (columns, blocks): the block's first value, or NaN
    mixed: Mask  # (columns, blocks): the block holds different values, so there are cuts inside it

    @cached_property
    def is_coarse(self) -> bool:
        return bool(self.mixed.any())

    @cached_property
    def codes(self) -> Indices:
        """(columns, blocks): each block's category, or -1 for missing values."""
        return np.asarray(np.fmax(self.lowest, -1), np.intp)


class Columns:
    """A row's position is its place in the sorted column.

    `values` is (columns, rows). Blocks start near the positions `wanted`, and a table holds `per_table` columns.
    """

    def __init__(self, values: Floats, is_categorical: Mask, on_grid: bool, wanted: Indices, per_table: int) -> None:
        self.values, self.is_categorical, self.on_grid = values, is_categorical, on_grid
        self.count, self.n_rows = values.shape
        self._batch = batch_size(self.n_rows)
        self.order = np.empty(values.shape, np.int32)  # the row at each position
        self.fresh = np.empty(values.shape, np.bool_)  # a new value starts at this position
        self.present = np.empty(self.count, np.intp)  # Missing values are sorted last, from this position on.
        self.levels = np.empty(self.count, np.intp)  # how many values differ, with "missing" as one
        firsts = np.empty(values.shape, np.bool_)  # a block starts at this position
        for batch in self.batches(self.count):
            self._sort(batch)
            is_whole = is_categorical[batch] | (self.levels[batch] <= len(wanted))
            firsts[batch] = self.fresh[batch] & (_thinned(self.fresh[batch], wanted) | is_whole[:, None])
        # A table is as wide as its widest column, so categories share one only with others of similar number.
        kinds = np.where(is_categorical, 1 + np.log2(self.levels) // 5, 0)
        alike = [(kinds == kind).nonzero()[0] for kind in sorted(set(kinds.tolist()))]
        self.tables = [
            self._table(columns[start : start + per_table], firsts)
            for columns in alike
            for start in range(0, len(columns), per_table)
        ]

    @cached_property
    def n_codes(self) -> int:
        return 2 + max(int(table.codes.max()) for table in self.tables if table.categorical)

    @cached_property
    def codes(self) -> Values:
        """(columns, rows): 1 + each category's code, below `n_codes`. Missing values and numbers are 0."""
        codes = np.zeros(self.values.shape, np.min_scalar_type(self.n_codes))
        for column in self.is_categorical.nonzero()[0]:
            codes[column] = np.fmax(self.values[column] + 1, 0)
        return codes

    def batches(self, count: int) -> Iterator[slice]:
        return (slice(start, start + self._batch) for start in range(0, count, self._batch))

    def _sort(self, batch: slice) -> None:
        self.order[batch], ordered = sort_rows(self.values[batch])
        missing, fresh = np.isnan(ordered), changes(ordered)
        fresh[:, 1:] = fresh[:, 1:] > missing[:, :-1]
        self.fresh[batch], self.levels[batch] = fresh, [np.count_nonzero(each) for each in fresh]
        self.present[batch] = np.where(missing[:, -1], missing.argmax(axis=1), self.n_rows)

    def _table(self, columns: Indices, firsts: Mask) -> Table:
        present, firsts = self.present[columns], firsts[columns]
        gappy = (present < self.n_rows).nonzero()[0]
        firsts[gappy, present[gappy]] = False
        lane, start = np.divmod(firsts.ravel().nonzero()[0], self.n_rows)
        block = np.arange(1, len(lane) + 1) - lane.searchsorted(np.arange(len(columns)))[lane]
        has_missing = len(gappy) > 0
        width = int(block.max(initial=1)) + 1 + has_missing
        edges = np.repeat(present[:, None], width + 1, axis=1)
        edges[lane, block], edges[:, 0], edges[:, -1] = start, 0, self.n_rows

        def value_at(positions: Indices) -> Floats:
            return self.values[columns[lane], self.order[columns[lane], positions]]

        lowest, mixed = np.full((len(columns), width), np.nan), np.zeros((len(columns), width), np.bool_)
        lowest[lane, block] = value_at(start)
        mixed[lane, block] = lowest[lane, block] != value_at(edges[lane, block + 1] - 1)
        tallies = Tallies(self._blocks(columns, edges, width), width)
        return Table(columns, bool(self.is_categorical[columns[0]]), has_missing, tallies, edges, lowest, mixed)

    def _blocks(self, columns: Indices, edges: Indices, width: int) -> Values:
        """Each row's block in each of these columns, which is the number of edges that its position has passed."""
        blocks = np.empty((len(columns), self.n_rows), np.min_scalar_type(width))
        for batch in self.batches(len(columns)):
            passed = np.bincount(flat(edges[batch, 1:], self.n_rows).ravel()).cumsum()[:-1].reshape(-1, self.n_rows)
            passed -= passed[:, :1] // width * width  # the edges of the batch's earlier columns
            places = flat(self.order[columns[batch]].astype(np.intp, copy=False))
            blocks[batch].ravel()[places] = passed.astype(blocks.dtype)
        return blocks


def _thinned(fresh: Mask, wanted: Indices) -> Mask:
    """The starts of the values that lie at the wanted positions. A very common value gets a block to itself."""
    starts = fresh.ravel().nonzero()[0]
    at = starts.searchsorted(flat(np.tile(wanted, (len(fresh), 1)), fresh.shape[1]).ravel(), "right") - 1
    at[1:] += at[1:] == at[:-1]
    kept = np.zeros(fresh.shape, np.bool_)
    kept.ravel()[starts.take(at, mode="clip")] = True
    return kept
