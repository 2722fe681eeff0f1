"""A quicker way for the textbook case: AdaBoost's stumps, for two classes and numbers with none missing.

The edge of a split is ½ less the error of the stump that says +1 on its left. It is the positive weight less the
negative weight on the left, less half of that for all rows. The opposite stump has the opposite edge, so the best
split is the one whose edge is furthest from 0.
"""

from collections.abc import Iterator
from math import exp, expm1
from typing import NamedTuple

import numpy as np

from ..algorithm import Algorithm
from ..arrays import batches
from ..problem import TIE, Floats, Indices, Values
from ..records import Fit, Pausing, Round
from ..split import Split
from ..tree import Branch, Leaf, Tree
from .bins import BinNumbers, ColumnGroup, SortedColumns
from .growing import TreeSearch
from .histograms import add_up
from .splits import threshold_between

_LEAVES = Leaf(0), Leaf(1)
_MOST_PATCHES = 100  # Each adds a little rounding error to the histogram,
_MOST_GROWTH = 50  # and a growing scale magnifies it.


class _LastStump(NamedTuple):
    tree: Tree
    larger_class: int  # what it says on its larger side
    rows: Indices  # on its smaller side
    weights: Floats  # of those rows


class StumpSearch(TreeSearch):
    """Finds the same stumps as `TreeSearch`, without adding up every row in every round."""

    _last: _LastStump | None = None

    @staticmethod
    def suits(algorithm: Algorithm) -> bool:
        problem, recipe = algorithm.problem, algorithm.recipe
        is_textbook = algorithm.is_textbook and algorithm.criterion == "error" and not recipe.resample
        has_plain_stumps = recipe.has_plain_stumps and problem.n_classes == 2
        return is_textbook and has_plain_stumps and not problem.categorical and not np.isnan(problem.X).any()

    def fit(self, targets: Values, weights: Floats, m: int) -> Pausing[Fit]:
        yield from self.set_up()
        every_weight, weights = weights, weights[self.counted]
        negative, positive = self._histogram.of(weights)
        at_ends = (positive - negative).reshape(-1, self._n_bins).cumsum(axis=1).ravel()
        constant_edge = at_ends.item(-1) / 2
        at_ends -= constant_edge

        bins, edges, can_split = self._scanner.edges(at_ends, negative, positive, weights)
        sizes = np.abs(edges) * can_split
        best = max(sizes.item(sizes.argmax()), abs(constant_edge))
        gain = best - abs(constant_edge)
        if self.omits_constants and gain <= TIE:  # The bins were ruled out by a stump that does not count.
            return (yield from super().fit(targets, every_weight, m))
        good = (sizes >= best - TIE).nonzero()[0]
        if not len(good) or best <= TIE or abs(constant_edge) >= 0.5 - TIE:
            return self._constant(int(2 * constant_edge > TIE), weights)

        first = good.item(0)
        column, position = self._scanner.locate(bins, first)
        stump, outputs = self._stump(column, position, int(edges.item(first) > 0), gain, weights)
        return Fit(stump, outputs, tied=len(good) > 1 or gain <= TIE)

    def follow(self, latest: Round) -> None:
        last = self._last
        if last is not None and last.tree is latest.learner:
            vote = latest.alpha if last.larger_class else -latest.alpha
            self._histogram.patch(vote, latest.z, last.rows, last.weights)
        elif last is not None:  # This round's stump came from elsewhere.
            self._histogram.forget()

    def _build(self) -> Iterator[None]:
        yield from self.columns.build(self.bin_starts(self.columns, 1, 1), group_size=None)
        [group] = self.columns.groups
        classes = self.algorithm.labels[self.counted]
        self._n_bins = group.bins.n_bins
        self._histogram = _PatchedHistogram(group.bins, classes)
        self._scanner = _Scanner(group)
        yield from self._scanner.build(self.columns, classes)

    def _constant(self, answer: int, weights: Floats) -> Fit:
        tree = Tree(_LEAVES[answer])
        self._last = _LastStump(tree, answer, self.every_row[:0], weights[:0])
        return Fit(tree, np.full(len(self.algorithm.y), answer, np.uint8))

    def _stump(self, column: int, position: int, left_class: int, gain: float, weights: Floats) -> tuple[Tree, Values]:
        """The stump that splits after this position, and its outputs."""
        columns = self.columns
        low = columns.values.item(column, columns.order.item(column, position))
        high = columns.values.item(column, columns.order.item(column, position + 1))
        threshold = threshold_between(low, high, columns.on_grid)

        values = self.algorithm.problem.X[:, column]
        left_is_smaller = 2 * position < columns.n_rows
        on_smaller_side = values <= threshold if left_is_smaller else values > threshold
        rows = on_smaller_side[self.counted].nonzero()[0]
        weights = weights[rows]
        left_weight = float(weights.sum()) if left_is_smaller else 1 - float(weights.sum())
        heavier_left = 2 * left_weight - 1 >= -TIE

        split = Split(column, threshold, missing_left=heavier_left, heavier_left=heavier_left)
        tree = Tree(Branch(split, _LEAVES[left_class], _LEAVES[1 - left_class], max(gain, TIE)))
        larger_class = 1 - left_class if left_is_smaller else left_class
        self._last = _LastStump(tree, larger_class, rows, weights)
        is_positive = ~on_smaller_side if larger_class else on_smaller_side
        return tree, is_positive.view(np.uint8)


class _PatchedHistogram:
    """Each class's weight in each bin, kept up from round to round.

    A round multiplies the weights of one class on one side of its stump by one factor. So the sums need only a new
    scale for each class, and a patch for the rows on the stump's smaller side.
    """

    def __init__(self, bins: BinNumbers, classes: Values) -> None:
        self._n_bins = bins.n_bins
        # The positive class's bins follow the negative class's.
        offsets = classes.astype(np.min_scalar_type(2 * bins.n_bins)) * bins.n_bins
        self._bins = BinNumbers(bins.numbers + offsets, 2 * bins.n_bins)
        self.forget()

    def forget(self) -> None:
        self._sums: tuple[Floats, Floats] | None = None
        self._scales = 1.0, 1.0
        self._least_scale = 1.0
        self._n_patches = 0

    def of(self, weights: Floats) -> tuple[Floats, Floats]:
        """The negative and the positive class's sums, through columns and bins."""
        if self._sums is None:
            sums = self._add_up(None, weights)
            self._sums = sums[:, 0].flatten(), sums[:, 1].flatten()
        return self._sums

    def patch(self, vote: float, z: float, rows: Indices, weights: Floats) -> None:
        """Follow a stump that adds `vote` to every row's score, but takes it from the scores of these rows."""
        negative_factor, positive_factor = exp(vote) / z, exp(-vote) / z
        self._scales = self._scales[0] * negative_factor, self._scales[1] * positive_factor
        self._least_scale = min(self._least_scale, *self._scales)
        self._n_patches += 1
        has_drifted = self._n_patches > _MOST_PATCHES or max(self._scales) > _MOST_GROWTH * self._least_scale
        if self._sums is None or has_drifted:
            self.forget()
            return

        negative, positive = self._sums
        if len(rows):
            sums = self._add_up(rows, weights)
            negative += (sums[:, 0] * expm1(-2 * vote)).ravel()
            positive += (sums[:, 1] * expm1(2 * vote)).ravel()
        negative *= negative_factor
        positive *= positive_factor

    def _add_up(self, rows: Indices | None, weights: Floats) -> Floats:
        [sums] = add_up(self._bins, rows, [weights])
        return sums.reshape(-1, 2, self._n_bins)


class _Scanner:
    """Every mixed bin's rows in sorted order, padded to one length, so that a few calls scan any bins.

    A bin of equal values has one split, at its end, where the edge is known without reading any row.
    """

    def __init__(self, group: ColumnGroup) -> None:
        self._group = group
        self._n_read = np.where(group.is_mixed, group.sizes, 0)
        self._length = max(int(self._n_read.max()), 1)
        self._every_bin = np.arange(group.sizes.size)
        self._first_position = np.where(group.is_mixed, group.starts, group.starts + group.sizes - 1).ravel()
        self._first_edge = self._every_bin - group.is_mixed.ravel()  # the bin at whose end the scan starts
        shape = group.sizes.size, self._length
        self._rows = np.zeros(shape, np.int32)
        self._signs = np.zeros(shape, np.int8)
        self._can_split = np.zeros(shape, np.uint8)

    def build(self, columns: SortedColumns, classes: Values) -> Iterator[None]:
        group, n_bins = self._group, self._group.bins.n_bins
        row_signs = 2 * classes.astype(np.int8) - 1
        ends_before_last_row = (group.sizes > 0) & (group.starts + group.sizes < columns.n_rows)
        self._can_split[:, 0] = ends_before_last_row.ravel()
        for batch in batches(columns.count, columns.n_rows):
            bins = slice(batch.start * n_bins, batch.stop * n_bins)
            is_slot_used = np.arange(self._length) < self._n_read[batch].reshape(-1, 1)
            is_read = group.is_mixed[batch].ravel().repeat(group.sizes[batch].ravel())
            is_followed = np.zeros_like(columns.is_new[batch])
            is_followed[:, :-1] = columns.is_new[batch, 1:]

            rows = columns.order[batch].ravel()[is_read]
            self._rows[bins][is_slot_used] = rows
            self._signs[bins][is_slot_used] = row_signs[rows.astype(np.intp, copy=False)]
            self._can_split[bins][is_slot_used] = is_followed.ravel()[is_read]
            yield

    def edges(
        self, at_ends: Floats, negative: Floats, positive: Floats, weights: Floats
    ) -> tuple[Indices, Floats, Values]:
        """The bins that could hold the best split, the edge after each of their slots, and whether that is a split."""
        if not self._group.has_mixed:
            return self._every_bin, at_ends, self._can_split.ravel()
        # Inside a bin, the edge goes furthest if all the rows of one class come first.
        bounds = np.maximum(at_ends + negative, positive - at_ends)
        sizes = np.abs(at_ends)  # A column's end is no split, but its edge is that of a constant stump.
        bins = (bounds >= sizes.item(sizes.argmax()) - 2 * TIE).nonzero()[0]

        steps = weights[self._rows.take(bins, axis=0).astype(np.intp, copy=False)]
        steps *= self._signs.take(bins, axis=0)
        steps[:, 0] += at_ends[self._first_edge[bins]]
        return bins, steps.cumsum(axis=1).ravel(), self._can_split.take(bins, axis=0).ravel()

    def locate(self, bins: Indices, place: int) -> tuple[int, int]:
        """The column and the position of one of the edges of these bins."""
        index, slot = divmod(place, self._length)
        number = bins.item(index)
        return number // self._group.bins.n_bins, self._first_position.item(number) + slot
