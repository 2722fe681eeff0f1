"""The best splits of number columns: those between bins, and those inside the few bins that could hold one."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..arrays import groups_of, look_up, running_sums, starts_run, stepping
from ..problem import Floats, Indices
from .bins import ColumnGroup
from .bounds import keep_bins
from .histograms import Level
from .splits import NONE_MISSING, NeededGain, Splits, rule_out_small_sides

_SUMS_AT_ONCE = 1 << 16


class ThresholdSearch:
    """Finds the splits in and between the bins that are kept."""

    def __init__(self, level: Level, group: ColumnGroup, needed: NeededGain) -> None:
        self._level = level
        self._group = group
        self._needed = needed
        kept = keep_bins(level, group, needed)
        self._node, self._column, self._bin, self._places, self._ends, self._histogram = kept
        # The node's own lowest and highest value in each kept bin. A scan finds them for the bins that are mixed.
        self._lowest = group.lowest[self._column, self._bin]
        self._highest = self._lowest.copy()

    def splits(self) -> Iterator[Splits]:
        if self._group.has_mixed:
            mixed = self._group.is_mixed[self._column, self._bin].nonzero()[0]
            if len(mixed):
                yield from self._scan(mixed)
        yield from self._between_bins()

    def _between_bins(self) -> Iterator[Splits]:
        """The splits between one kept bin and the next of the same node and column."""
        has_next = (self._node[1:] == self._node[:-1]) & (self._column[1:] == self._column[:-1])
        for ends in self._ends:
            gains = ends.gains.ravel()[self._places]
            is_enough = gains >= self._needed.least[self._node]
            good = (is_enough[:-1] & has_next).nonzero()[0]
            yield self._splits(good, self._highest[good], self._lowest[1:][good], ends.missing, gains[good])

    def _scan(self, mixed: Indices) -> Iterator[Splits]:
        """The splits inside these kept bins. Each row takes a sum for every class, so a long scan comes in parts."""
        bins = self._column[mixed] * self._group.bins.n_bins + self._bin[mixed]
        rows, starts = _rows_by_node(self._level, self._group, self._node[mixed], bins)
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
        bin_before = self._places[kept] - 1
        for ends in self._ends:
            left = running_sums(parts, starts, criterion.sums_at(ends.left, bin_before))
            gains = criterion.row_gains(left, node)
            if ends.rows_left is not None:
                rows_before = ends.rows_left.ravel()[bin_before]
                rows_left = stepping(rows_before + 1, starts, len(rows), 1)
                rule_out_small_sides(gains, rows_left, self._histogram.n_rows[node], level.least_leaf.rows)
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


def _rows_by_node(level: Level, group: ColumnGroup, place: Indices, bins: Indices) -> tuple[Indices, Indices]:
    """These nodes' rows in these bins, which are numbered through the columns, and where each bin starts."""
    node_of_row = level.node_of_table_row
    if node_of_row is None:
        return _rows_in(level, group, bins)

    # The nodes share the sorted columns. So each bin is read once, and each node picks its own rows from it.
    shared = np.bincount(bins).nonzero()[0]
    rows, starts = _rows_in(level, group, shared)
    numbers = np.full((len(shared), level.nodes.count + 1), len(bins), np.min_scalar_type(len(bins)))
    numbers[shared.searchsorted(bins), level.criterion.searched[place]] = np.arange(len(bins))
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
