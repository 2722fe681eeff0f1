"""The training columns, sorted once and cut into bins of neighbouring values.

The bins change the search's speed, and never its result. A row's position is its place in the sorted column.
"""

from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

import numpy as np

from ..arrays import batches, flattened, sort_rows, starts_run
from ..problem import Floats, Indices, Mask, Values
from ..questions import CategoryPlaces

_BLOCK = 8  # bins; a power of 2
_FEWEST_BLOCKS = 8
_FEW_CELLS = 1 << 20
_WASTED_BINS = 1000  # Fewer cost less than one more group does.


class BinNumbers:
    """Each row's bin in each of some columns: `numbers` is (columns, rows), and holds numbers below `n_bins`.

    Short columns are added up several at a time, so a key is a bin that is numbered through its batch of columns.
    """

    def __init__(self, numbers: Values, n_bins: int) -> None:
        self.numbers = numbers
        self.n_bins = n_bins
        self.batches = list(batches(*numbers.shape))
        self.batch_width = self.batches[0].stop

    @cached_property
    def keys_by_column(self) -> Values:
        """A small table keeps them in the type that numpy indexes with."""
        return self._keys().astype(np.intp) if self.numbers.size <= _FEW_CELLS else self._keys()

    @cached_property
    def keys_by_row(self) -> Values:
        """Picking out a row's keys is one copy if they lie side by side."""
        return np.ascontiguousarray(self._keys().T)

    def _keys(self) -> Values:
        if self.batch_width == 1:
            return self.numbers
        firsts = np.arange(len(self.numbers)) % self.batch_width * self.n_bins
        return np.asarray(self.numbers + firsts.astype(np.min_scalar_type(self.batch_width * self.n_bins))[:, None])

    @cached_property
    def in_pairs(self) -> "BinNumbers":
        """Each column of the first half joined to one of the second. A pair has a bin for every two of theirs."""
        half = (len(self.numbers) + 1) // 2
        first, second = self.numbers[:half], self.numbers[half:]
        joint = first.astype(np.min_scalar_type(self.n_bins**2)) * self.n_bins
        joint[: len(second)] += second
        return BinNumbers(joint, self.n_bins**2)


@dataclass(frozen=True)
class ColumnGroup:
    """Columns of one kind, which are searched together. Its arrays are (columns, bins).

    A category is a bin. Bin 0 is empty, so that a running sum starts from nothing.
    """

    columns: Indices  # their places in the table
    is_categorical: bool
    has_missing: bool  # If so, the last bin of every column is kept for missing values.
    bins: BinNumbers
    starts: Indices  # the bin's first position
    sizes: Indices
    lowest: Floats  # the bin's first value, or NaN
    is_mixed: Mask  # The bin holds different values, so there are thresholds inside it.

    def only(self, columns: Collection[int]) -> "ColumnGroup | None":
        """The group without its other columns."""
        kept = [place for place, column in enumerate(self.columns.tolist()) if column in columns]
        if len(kept) in (0, len(self.columns)):
            return self if kept else None
        return replace(
            self,
            columns=self.columns[kept],
            bins=BinNumbers(self.bins.numbers[kept], self.bins.n_bins),
            starts=self.starts[kept],
            sizes=self.sizes[kept],
            lowest=self.lowest[kept],
            is_mixed=self.is_mixed[kept],
        )

    @cached_property
    def has_mixed(self) -> bool:
        return bool(self.is_mixed.any())

    @property
    def block(self) -> int | None:
        """How many bins make a block, if the columns can be rated by blocks."""
        has_many_bins = self.bins.n_bins > _FEWEST_BLOCKS * _BLOCK
        return _BLOCK if has_many_bins and self.has_mixed and not self.has_missing else None

    @cached_property
    def codes(self) -> Indices:
        """Each bin's category, or -1 for missing values."""
        return np.asarray(np.fmax(self.lowest, -1), np.intp)


class SortedColumns:
    """`values` is (columns, rows). Nothing else is ready until `build` has run to its end."""

    def __init__(self, values: Floats, is_categorical: Mask, on_grid: bool) -> None:
        self.values = values
        self.on_grid = on_grid  # The numbers have been rounded up to the thresholds that are allowed.
        self.is_categorical = is_categorical
        self.count, self.n_rows = values.shape
        self.order = np.empty(values.shape, np.int32)  # the row at each position
        self.is_new = np.empty(values.shape, np.bool_)  # A new value starts at this position.
        self.n_present = np.empty(self.count, np.intp)  # Missing values are sorted last, from this position on.
        self.n_distinct = np.empty(self.count, np.intp)  # with "missing" as one value
        self.groups: list[ColumnGroup] = []
        self.categories = CategoryPlaces(values, is_categorical) if is_categorical.any() else None
        self.searched: list[int] | None = None
        self._narrowed: SortedColumns | None = None  # The next round often wants the same columns.

    def only(self, columns: list[int] | None) -> "SortedColumns":
        """The same table, of which only these columns are searched. None stands for all."""
        if columns is None or len(columns) == self.count:
            return self
        if self._narrowed is None or self._narrowed.searched != columns:
            self._narrowed = None
            narrowed = copy(self)
            narrowed.searched = columns
            narrowed.groups = list(filter(None, (group.only(set(columns)) for group in self.groups)))
            self._narrowed = narrowed
        return self._narrowed

    def missing_first(self, columns: Indices) -> Indices:
        """These columns' `order`, with the missing values moved to the front."""
        cuts = zip(self.order[columns], self.n_present[columns].tolist(), strict=True)
        return np.array([np.concatenate([rows[cut:], rows[:cut]]) for rows, cut in cuts])

    def of_rows(self, rows: Indices) -> "SortedColumns":
        """A table of only these rows, which has yet to be built."""
        return SortedColumns(self.values.take(rows, axis=1), self.is_categorical, self.on_grid)

    def build(self, wanted_starts: Indices, group_size: int | None) -> Iterator[None]:
        """Sort and bin the columns, with a pause after each batch.

        Bins start near the positions that are wanted. With no `group_size`, all the numbers make one group.
        """
        starts_bin = np.empty(self.values.shape, np.bool_)
        for batch in batches(self.count, self.n_rows):
            self._sort(batch)
            has_bin_per_value = self.is_categorical[batch] | (self.n_distinct[batch] <= len(wanted_starts))
            is_chosen = _values_at(self.is_new[batch], wanted_starts) | has_bin_per_value[:, None]
            starts_bin[batch] = self.is_new[batch] & is_chosen
            yield

        # A group's histograms are as wide as its widest column, so only columns with similar numbers of bins share one.
        is_narrow = 8 * self.n_distinct < len(wanted_starts)
        if np.count_nonzero(is_narrow & ~self.is_categorical) * len(wanted_starts) < _WASTED_BINS or group_size is None:
            is_narrow[:] = False
        kinds = np.where(self.is_categorical, 2 + np.log2(self.n_distinct) // 5, is_narrow)
        for kind in sorted(set(kinds.tolist())):
            alike = (kinds == kind).nonzero()[0]
            for columns in np.array_split(alike, ceil(len(alike) / (group_size or len(alike)))):
                yield from self._add_group(columns, starts_bin[columns])

    def _sort(self, batch: slice) -> None:
        self.order[batch], ordered = sort_rows(self.values[batch])
        is_missing = np.isnan(ordered)
        is_new = starts_run(ordered)
        is_new[:, 1:] &= ~is_missing[:, :-1]  # NaN differs from NaN.
        self.is_new[batch] = is_new
        self.n_distinct[batch] = [np.count_nonzero(each) for each in is_new]
        self.n_present[batch] = np.where(is_missing[:, -1], is_missing.argmax(axis=1), self.n_rows)

    def _add_group(self, columns: Indices, starts_bin: Mask) -> Iterator[None]:
        n_present = self.n_present[columns]
        with_missing = (n_present < self.n_rows).nonzero()[0]
        has_missing = len(with_missing) > 0
        starts_bin[with_missing, n_present[with_missing]] = False

        # The bins of the values that are present, one column after another.
        column, start = np.divmod(starts_bin.ravel().nonzero()[0], self.n_rows)
        number = np.arange(1, len(column) + 1) - column.searchsorted(column)
        n_bins = 1 + int(number.max(initial=1)) + has_missing
        if n_bins > _FEWEST_BLOCKS * _BLOCK:
            n_bins += -n_bins % _BLOCK

        starts = np.repeat(n_present[:, None], n_bins, axis=1)
        starts[:, 0] = 0
        starts[column, number] = start
        sizes = np.diff(starts, append=self.n_rows)

        def value_at(position: Indices) -> Floats:
            return self.values[columns[column], self.order[columns[column], position]]

        lowest = np.full(starts.shape, np.nan)
        lowest[column, number] = value_at(start)
        is_mixed = np.zeros(starts.shape, np.bool_)
        is_mixed[column, number] = lowest[column, number] != value_at(start + sizes[column, number] - 1)

        bins = np.empty(starts_bin.shape, np.min_scalar_type(n_bins - 1))
        for batch in batches(len(columns), self.n_rows):
            numbers = np.tile(np.arange(n_bins, dtype=bins.dtype), batch.stop - batch.start)
            rows = flattened(self.order[columns[batch]], self.n_rows)
            bins[batch].ravel()[rows.ravel()] = numbers.repeat(sizes[batch].ravel())
            yield

        is_categorical = bool(self.is_categorical[columns[0]])
        self.groups.append(
            ColumnGroup(columns, is_categorical, has_missing, BinNumbers(bins, n_bins), starts, sizes, lowest, is_mixed)
        )


def bin_starts(n_rows: int, n_bins: int, narrow_ends: bool) -> Indices:
    """Positions at which about so many bins should start."""
    if n_bins >= n_rows:
        return np.arange(n_rows)
    shares = np.linspace(0, 1, n_bins, endpoint=False)
    if narrow_ends:
        shares = (shares + 2 * np.sin(shares * np.pi / 2) ** 2) / 3
    starts = (shares * n_rows).astype(np.intp)
    return starts[starts_run(starts)]


def _values_at(is_new: Mask, positions: Indices) -> Mask:
    """True where the values at these positions start. A value that covers several gets a bin to itself."""
    n_columns, n_rows = is_new.shape
    starts = is_new.ravel().nonzero()[0]
    wanted = flattened(np.tile(positions, (n_columns, 1)), n_rows).ravel()
    value = starts.searchsorted(wanted, "right") - 1
    value[1:] += value[1:] == value[:-1]  # The next value starts a bin too.
    is_chosen = np.zeros(is_new.shape, np.bool_)
    is_chosen.ravel()[starts.take(value, mode="clip")] = True
    return is_chosen
