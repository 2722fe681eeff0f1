"""The best splits of category columns. Each category is a bin, so the bins' sums rate every split."""

import numpy as np

from ..arrays import accumulate, flattened
from ..problem import TIE, Floats, Indices
from .bins import ColumnGroup
from .histograms import Level
from .splits import NONE_MISSING, NeededGain, Splits, rule_out_small_sides

_AFTER_EVERY_MEAN = 2.0


class CategorySearch:
    """With more than two classes a split takes one category from the rest. Otherwise it takes the best set.

    That set is the start of the list of categories by mean target (Fisher, 1958). Arrays are (nodes, columns, places):
    the split at a place takes its category, or all up to it.
    """

    def __init__(self, level: Level, group: ColumnGroup, needed: NeededGain) -> None:
        self._group = group
        self._needed = needed
        self._takes_one = level.nodes.sample.n_classes > 2
        (left, weight, _), self._is_filled, rows_left, n_rows = level.histogram(group, level.sums(group))
        self._codes = group.codes[None].repeat(len(weight), axis=0)
        if not self._takes_one:
            order = self._order_by_mean(left[1], weight)
            self._codes = self._codes.ravel()[order]
            self._is_filled = self._is_filled.ravel()[order]
            left = np.array([sums.ravel()[order] for sums in left])
            accumulate(left)
            rows_left = None if rows_left is None else rows_left.ravel()[order].cumsum(axis=-1)

        self._gains = level.criterion.bin_gains(left)
        if rows_left is not None:
            rule_out_small_sides(self._gains, rows_left, n_rows[:, None, None], level.least_leaf.rows)
        if level.least_share is not None:
            rule_out_small_sides(self._gains, level.criterion.bin_weight(left), 1, level.least_share[:, None, None])
        needed.raise_by_bins(self._gains)

    def splits(self) -> Splits:
        reached = self._needed.reached(self._gains, self._is_filled)
        node, column, place = np.unravel_index(reached, self._gains.shape)
        missing = np.full(len(node), NONE_MISSING)  # They are one more category, so `sides` places them.
        splits = Splits(node, self._group.columns[column], place, place, missing, self._gains.ravel()[reached])

        n_so_far = self._is_filled.cumsum(axis=-1)
        n_categories = n_so_far[node, column, -1]
        is_split = n_so_far[node, column, place] < n_categories  # The last category ends no set.
        if self._takes_one:
            is_split |= n_categories > 2  # Of two, taking the last is the same split as taking the first.
        return splits.take(is_split & (splits.gain > -np.inf))

    def sides(self, node: int, column: int, place: int) -> tuple[list[int], list[int]]:
        """The codes that a split sends left and right, of those that the node has rows in. Missing values are -1."""
        where = node, self._group.columns.searchsorted(column)
        codes: list[int] = self._codes[where][self._is_filled[where]].tolist()
        if self._takes_one:
            taken = self._codes.item(*where, place)
            codes.remove(taken)
            return [taken], sorted(codes)
        return sorted(codes[: place + 1]), sorted(codes[place + 1 :])

    def _order_by_mean(self, totals: Floats, weight: Floats) -> Indices:
        """The bins of each node and column by their mean, with the empty ones last, as places in a flat array."""
        means = np.divide(totals, weight, out=np.full(weight.shape, _AFTER_EVERY_MEAN), where=self._is_filled)
        order = np.rint(means / TIE).argsort(axis=-1, kind="stable")
        n_bins = order.shape[-1]
        return flattened(order.reshape(-1, n_bins), n_bins).reshape(order.shape)
