"""The best splits of number columns: those between bins, and those inside the few bins that could hold one."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import accumulated, groups_of, look_up, running_sums, starts_run, stepping
from ..problem import TIE, Floats, Indices, Mask, Values
from .bins import ColumnGroup
from .histograms import Histogram, Level
from .splits import MISSING_LEFT, MISSING_RIGHT, NONE_MISSING, NeededGain, Splits, rule_out_small_sides

_SUMS_AT_ONCE = 1 << 16


class BinEnds(NamedTuple):
    """The splits at the end of every bin, with the missing values on one side."""

    missing: int
    left: Floats  # the criterion's sums
    rows_left: Indices | None
    gains: Floats
    bounds: Floats


class ThresholdSearch:
    """Rates every bin of every node, and keeps the bins whose bound reaches the gain that is needed.

    A bound covers both ends of its bin, so the bins on both sides of a good split are kept.
    """

    def __init__(self, level: Level, group: ColumnGroup, histogram: Histogram, needed: NeededGain) -> None:
        self._level = level
        self._group = group
        self._histogram = histogram
        self._needed = needed
        self._ends = list(self._rate_bins())
        needed.raise_by_bins(reduce(np.maximum, [ends.gains for ends in self._ends]))

        bounds = reduce(np.maximum, [ends.bounds for ends in self._ends])
        self._kept = needed.reached(bounds, histogram.is_filled, slack=TIE)  # numbered through nodes and columns
        if histogram.counts is not None and group.has_mixed:
            self._kept = self._kept[reduce(np.logical_or, map(self._are_inner, self._ends))]
        self._node, self._column, self._bin = np.unravel_index(self._kept, bounds.shape)
        # The node's own lowest and highest value in each kept bin. A scan finds them for the bins that are mixed.
        self._lowest = group.lowest[self._column, self._bin]
        self._highest = self._lowest.copy()

    def splits(self) -> Iterator[Splits]:
        if self._group.has_mixed:
            mixed = self._group.is_mixed[self._column, self._bin].nonzero()[0]
            if len(mixed):
                yield from self._scan(mixed)
        yield from self._between_bins()

    def _rate_bins(self) -> Iterator[BinEnds]:
        (sums, _, variation), _, counts = self._histogram
        left = accumulated(sums)
        rows_left = None if counts is None else counts.cumsum(axis=-1)
        yield self._rate(MISSING_RIGHT, left, rows_left, variation)
        if self._group.has_missing:
            if counts is not None and rows_left is not None:
                rows_left = _with_missing(rows_left, counts)
            yield self._rate(MISSING_LEFT, _with_missing(left, sums), rows_left, variation)

    def _rate(self, missing: int, left: Floats, rows_left: Indices | None, variation: Floats | None) -> BinEnds:
        level, criterion = self._level, self._level.criterion
        if variation is None:  # There are no splits inside a bin, so only its two ends count.
            gains = criterion.bin_gains(left)
            at_start = np.empty_like(gains)
            at_start.ravel()[0] = 0
            at_start.ravel()[1:] = gains.ravel()[:-1]
            bounds = np.maximum(gains, at_start)
        else:
            gains, bounds = criterion.gains_and_bounds(left, variation)
        if rows_left is not None:
            rule_out_small_sides(gains, rows_left, rows_left[:, :1, -1:], level.least_leaf.rows)
        if level.least_share is not None:
            rule_out_small_sides(gains, criterion.bin_weight(left), 1, level.least_share[:, None, None])
        return BinEnds(missing, left, rows_left, gains, bounds)

    def _are_inner(self, ends: BinEnds) -> Mask:
        """The kept bins that allow a split. Bounds are loosest near a column's ends, just where a side is too small."""
        rows_left, kept, least = np.asarray(ends.rows_left), self._kept, self._level.least_leaf.rows
        n_rows = rows_left[kept // rows_left[0].size, 0, -1]
        return np.asarray((rows_left.ravel()[kept] >= least) & (rows_left.ravel()[kept - 1] <= n_rows - least))

    def _between_bins(self) -> Iterator[Splits]:
        """The splits between one kept bin and the next of the same node and column."""
        column_start = self._kept - self._bin
        has_next = column_start[1:] == column_start[:-1]
        for ends in self._ends:
            gains = ends.gains.ravel()[self._kept]
            is_enough = gains >= self._needed.least[self._node]
            good = (is_enough[:-1] & has_next).nonzero()[0]
            yield self._splits(good, self._highest[good], self._lowest[1:][good], ends.missing, gains[good])

    def _scan(self, mixed: Indices) -> Iterator[Splits]:
        """The splits inside these kept bins. Each row takes a sum for every class, so a long scan comes in parts."""
        rows, starts = _rows_by_node(self._level, self._group, self._kept[mixed])
        most_rows = 1 + _SUMS_AT_ONCE // self._level.criterion.n_sums
        firsts = [0] if len(rows) <= most_rows else starts_run(starts // most_rows).nonzero()[0].tolist()
        for first, last in pairwise([*firsts, len(starts)]):
            start = starts[first]
            stop = starts[last] if last < len(starts) else len(rows)
            yield from self._inside_bins(mixed[first:last], rows[start:stop], starts[first:last] - start)

    def _inside_bins(self, kept: Indices, rows: Indices, starts: Indices) -> Iterator[Splits]:
        """The splits between these rows, which are those of some kept bins in sorted order, one bin after another."""
        level, criterion = self._level, self._level.criterion
        table = level.columns.values
        columns = self._group.columns[self._column[kept]]
        lasts = np.concatenate([starts[1:], [len(rows)]]) - 1
        self._lowest[kept] = table[columns, rows[starts]]
        self._highest[kept] = table[columns, rows[lasts]]

        node = stepping(self._node[kept], starts, len(rows), 0) if criterion.count > 1 else self._node[:1]
        sample, places = level.nodes.sample, level.places_in_sample(rows)
        parts = criterion.row_sums(sample.targets[places], sample.weights[places], node)
        bin_before = self._kept[kept] - 1
        for ends in self._ends:
            left = running_sums(parts, starts, criterion.sums_at(ends.left, bin_before))
            gains = criterion.row_gains(left, node)
            if ends.rows_left is not None:
                rows_before = ends.rows_left.ravel()[bin_before]
                rows_left = stepping(rows_before + 1, starts, len(rows), 1)
                rule_out_small_sides(gains, rows_left, ends.rows_left[:, 0, -1][node], level.least_leaf.rows)
            if level.least_share is not None:
                rule_out_small_sides(gains, criterion.row_weight(left), 1, level.least_share[node])
            is_enough = gains >= look_up(self._needed.least, node)
            is_enough[lasts] = False  # Those are splits between bins.
            good = is_enough.nonzero()[0]
            if len(good):
                within = starts.searchsorted(good, "right") - 1
                low, high = table[columns[within], rows[good]], table[columns[within], rows[good + 1]]
                differ = (low != high).nonzero()[0]
                splits = self._splits(
                    kept[within[differ]], low[differ], high[differ], ends.missing, gains[good[differ]]
                )
                self._needed.raise_by(splits)
                yield splits

    def _splits(self, kept: Indices, low: Floats, high: Floats, missing: int, gain: Floats) -> Splits:
        node, column = self._node[kept], self._column[kept]
        splits = Splits(node, self._group.columns[column], low, high, np.full(len(kept), NONE_MISSING), gain)
        if self._group.has_missing:
            splits = splits.sending_missing(missing, saw_missing=self._histogram.is_filled[node, column, -1])
        return splits.take(splits.gain > -np.inf) if self._level.least_leaf.rules_out_any else splits


def _with_missing(left: Values, sums: Values) -> Values:
    """Missing values are in the last bin, so they go right unless they are added to the sums of the others."""
    moved = left + sums[..., -1:]
    moved[..., -1] = left[..., -1]
    return moved


def _rows_by_node(level: Level, group: ColumnGroup, bins: Indices) -> tuple[Indices, Indices]:
    """The rows of these bins, which rise and are numbered through nodes and columns, and where each bin starts."""
    node_of_row = level.node_of_table_row
    if node_of_row is None:
        return _rows_in(level, group, bins)

    # The nodes share the sorted columns. So each bin is read once, and each node picks its own rows from it.
    place, column_bin = np.divmod(bins, group.sizes.size)
    shared = np.bincount(column_bin).nonzero()[0]
    rows, starts = _rows_in(level, group, shared)
    numbers = np.full((len(shared), level.nodes.count + 1), len(bins), np.min_scalar_type(len(bins)))
    numbers[shared.searchsorted(column_bin), level.criterion.searched[place]] = np.arange(len(bins))
    cells = stepping(np.arange(0, numbers.size, numbers.shape[1]), starts, len(rows), 0)
    cells += look_up(node_of_row, rows)
    number = look_up(numbers.ravel(), cells)
    picked = (number < len(bins)).nonzero()[0]
    order, starts, _ = groups_of(number[picked], len(bins))
    return rows[picked[order]], starts


def _rows_in(level: Level, group: ColumnGroup, bins: Indices) -> tuple[Indices, Indices]:
    """All of the table's rows in these bins of the group, and where each bin starts among them."""
    columns = group.columns[bins // group.bins.n_bins]
    sizes = group.sizes.ravel()[bins]
    stops = sizes.cumsum()
    starts = stops - sizes
    firsts = columns * level.columns.n_rows + group.starts.ravel()[bins]
    positions = stepping(firsts, starts, stops.item(-1), 1)
    return level.columns.order.ravel()[positions].astype(np.intp, copy=False), starts
