"""Which bins of number columns could hold a node's best split."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..arrays import accumulate
from ..problem import TIE, Floats, Indices, Mask, Values
from .bins import ColumnGroup
from .histograms import Histogram, Level
from .splits import EVERY_NODE, MISSING_LEFT, MISSING_RIGHT, NeededGain, rule_out_small_sides

# Rating blocks first pays from so many nodes, and so many bins in all. In a large node, few blocks can be ruled out.
_FEWEST_NODES = 3
_FEWEST_BINS = 25_000


class BinEnds(NamedTuple):
    """The splits at the end of every bin, with the missing values on one side."""

    missing: int
    left: Floats  # the criterion's sums
    rows_left: Indices | None
    gains: Floats
    bounds: Floats


class KeptBins(NamedTuple):
    """The bins whose bound reaches the gain that is needed, by node, column and number.

    A bound covers both ends of its bin, so the bins on both sides of a good split are kept.
    """

    node: Indices
    column: Indices  # in the group
    number: Indices
    places: Indices  # in the flattened arrays of `ends`. The place before a bin's is that of its start.
    ends: list[BinEnds]
    histogram: Histogram  # for each node's `n_rows`, and whether it has missing values


def keep_bins(level: Level, group: ColumnGroup, needed: NeededGain) -> KeptBins:
    criterion, sums = level.criterion, level.sums(group)
    is_large = criterion.count >= _FEWEST_NODES and criterion.count * group.sizes.size >= _FEWEST_BINS
    if not (is_large and (size := group.block) and criterion.has_two_slots):
        return _Rating(level, level.histogram(group, sums), group.has_missing).keep(needed)

    block_sums = [_after_empty_bin(_by_block(pack, size)) for pack in sums]
    blocks = _Rating(level, level.histogram(group, block_sums)).keep(needed)
    if not len(blocks.node):
        return blocks
    bins = _Rating(level, _opened(level, group, sums, blocks, size), node=blocks.node).keep(needed)
    block = bins.node  # Each was rated as if it were a node.
    number = (blocks.number[block] - 1) * size + (bins.number - 1)
    return KeptBins(blocks.node[block], blocks.column[block], number, bins.places, bins.ends, blocks.histogram)


def _opened(level: Level, group: ColumnGroup, sums: list[Values], blocks: KeptBins, size: int) -> Histogram:
    """A histogram for each block: one bin for all that comes before it, and then its own bins."""
    slots = 2 * blocks.node[:, None] + np.arange(2)
    n_blocks = group.bins.n_bins // size
    places = (slots * len(group.columns) + blocks.column[:, None]) * n_blocks + (blocks.number[:, None] - 1)
    own_sums = [_after_empty_bin(pack.reshape(-1, 1, size).take(places.ravel(), axis=0)) for pack in sums]
    histogram = level.histogram(group, own_sums, level.criterion.of(blocks.node))

    [ends], starts = blocks.ends, blocks.places - 1
    histogram.bins.sums[..., 0, 0] = level.criterion.sums_at(ends.left, starts)
    if histogram.counts is None or ends.rows_left is None:
        return histogram
    histogram.counts[:, 0, 0] = ends.rows_left.ravel()[starts]
    return histogram._replace(n_rows=blocks.histogram.n_rows[blocks.node])


def _by_block(sums: Values, size: int) -> Values:
    """Halving is quicker than `sum` along a short axis."""
    totals = sums.ravel()
    while totals.size * size > sums.size:
        totals = totals[0::2] + totals[1::2]
    return totals.reshape(*sums.shape[:-1], -1)


def _after_empty_bin(sums: Values) -> Values:
    return np.concatenate([np.zeros((*sums.shape[:-1], 1), sums.dtype), sums], axis=-1)


class _Rating:
    """The gains and bounds of a histogram's bins. `node` says which of the level's nodes its first axis stands for."""

    def __init__(
        self, level: Level, histogram: Histogram, has_missing: bool = False, node: Indices | slice = EVERY_NODE
    ) -> None:
        self._level = level
        self._histogram = histogram
        self._node = node
        self._ends = list(self._rate_sides(has_missing))

    def keep(self, needed: NeededGain) -> KeptBins:
        histogram = self._histogram
        needed.raise_by_bins(reduce(np.maximum, [ends.gains for ends in self._ends]), self._node)
        bounds = reduce(np.maximum, [ends.bounds for ends in self._ends])
        places = needed.reached(bounds, histogram.is_filled, self._node, slack=TIE)
        if histogram.counts is not None and histogram.bins.variation is not None:
            places = places[reduce(np.logical_or, [self._are_inner(places, ends) for ends in self._ends])]
        node, column, number = np.unravel_index(places, bounds.shape)
        return KeptBins(node, column, number, places, self._ends, histogram)

    def _rate_sides(self, has_missing: bool) -> Iterator[BinEnds]:
        """The histogram's sums become running sums."""
        left, counts = self._histogram.bins.sums, self._histogram.counts
        missing_sums = left[..., -1:].copy() if has_missing else None
        accumulate(left)
        rows_left = None if counts is None else counts.cumsum(axis=-1)
        yield self._rate(MISSING_RIGHT, left, rows_left)
        if missing_sums is not None:
            if counts is not None and rows_left is not None:
                rows_left = _with_missing(rows_left, counts[..., -1:])
            yield self._rate(MISSING_LEFT, _with_missing(left, missing_sums), rows_left)

    def _rate(self, missing: int, left: Floats, rows_left: Indices | None) -> BinEnds:
        level, criterion, variation = self._level, self._level.criterion, self._histogram.bins.variation
        if variation is None:  # There are no splits inside a bin, so only its two ends count.
            gains = criterion.bin_gains(left)
            at_start = np.empty_like(gains)
            at_start.ravel()[0] = 0
            at_start.ravel()[1:] = gains.ravel()[:-1]
            bounds = np.maximum(gains, at_start)
        else:
            gains, bounds = criterion.gains_and_bounds(left, variation)
        if rows_left is not None:
            rule_out_small_sides(gains, rows_left, self._histogram.n_rows[:, None, None], level.least_leaf.rows)
        if level.least_share is not None:
            rule_out_small_sides(gains, criterion.bin_weight(left), 1, level.least_share[self._node, None, None])
        return BinEnds(missing, left, rows_left, gains, bounds)

    def _are_inner(self, places: Indices, ends: BinEnds) -> Mask:
        """Whether these bins allow a split. Bounds are loosest near a column's ends, just where a side is too small."""
        rows_left, least = np.asarray(ends.rows_left).ravel(), self._level.least_leaf.rows
        n_rows = self._histogram.n_rows[places // ends.gains[0].size]
        return np.asarray((rows_left[places] >= least) & (rows_left[places - 1] <= n_rows - least))


def _with_missing(left: Values, missing: Values) -> Values:
    """Missing values are in the last bin, so they go right unless they are added to the sums of the others."""
    moved = left + missing
    moved[..., -1] = left[..., -1]
    return moved
