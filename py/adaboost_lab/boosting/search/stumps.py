"""A short cut for the textbook case: two classes, stumps by weighted error, and numbers with none missing."""

from math import exp, expm1
from sys import maxsize

import numpy as np

from ..algorithm import Algorithm
from ..problem import TIE, Floats, Indices, Values
from ..records import Fit, Round
from ..tree import Branch, Leaf, Learner, Tree
from .arrays import flat
from .columns import Columns, Table
from .cuts import Cut, threshold_between
from .growing import TreeSearch
from .tallies import Tallies

_LEAVES = Leaf(0), Leaf(1)
_MOST_PATCHES = 100  # Each adds a little rounding error to the sums,
_MOST_GROWTH = 50  # and a growing scale magnifies it.


class StumpSearch(TreeSearch):
    """Finds the same stumps as `TreeSearch`, without tallying every row in every round.

    A cut's lean is the positive weight less the negative weight on its left, less half of that for all rows.
    The better of its two stumps has the error ½ − |lean|.
    """

    table_columns = maxsize

    @staticmethod
    def suits(algorithm: Algorithm) -> bool:
        problem = algorithm.problem
        plain = problem.n_classes == 2 and algorithm.recipe.depth == 1 and not problem.categorical
        return plain and algorithm.is_textbook and algorithm.criterion == "error" and not np.isnan(problem.X).any()

    def __init__(self, algorithm: Algorithm) -> None:
        super().__init__(algorithm)
        problem = algorithm.problem
        [table], classes = self.columns.tables, problem.labels[self.counted]
        self._sums, self._blocks = _ClassSums(table, classes), _PaddedBlocks(self.columns, table, classes)
        self._is_coarse, self._width = table.is_coarse, table.tallies.width
        self._constants = [Fit(Tree(leaf), np.full(len(problem.y), leaf.value, np.uint8)) for leaf in _LEAVES]
        # The last stump, its answer on its larger side, and the rows and weights on its smaller side.
        self._last: tuple[Learner, int, Indices, Floats] | None = None

    def __call__(self, targets: Values, weights: Floats) -> Fit:
        weights = weights[self.counted]
        negative, positive = self._sums.of(weights)
        ends = (positive - negative).reshape(-1, self._width).cumsum(axis=1).ravel()
        half = ends.item(-1) / 2
        ends -= half
        if self._is_coarse:
            blocks = _promising(ends, negative, positive)
            leans, is_cut = self._blocks.leans(blocks, ends, weights)
        else:
            blocks, leans, is_cut = self._blocks.every, ends, self._blocks.is_cut.ravel()
        sizes = np.abs(leans) * is_cut
        best = max(sizes.item(sizes.argmax()), abs(half))
        good = (sizes >= best - TIE).nonzero()[0]
        if not len(good) or best <= TIE or abs(half) >= 0.5 - TIE:
            answer = int(2 * half > TIE)
            self._last = self._constants[answer].learner, answer, self.every_row[:0], weights[:0]
            return self._constants[answer]

        first, gain = good.item(0), best - abs(half)
        at, slot = divmod(first, self._blocks.length)
        column, position = blocks.item(at) // self._width, self._blocks.firsts.item(blocks.item(at)) + slot
        stump, votes = self._stump(column, position, int(leans.item(first) > 0), gain, weights)
        return Fit(stump, votes, len(good) > 1 or gain <= TIE)

    def _stump(self, column: int, position: int, left_class: int, gain: float, weights: Floats) -> tuple[Tree, Values]:
        values, order = self.columns.values, self.columns.order
        low, high = (
            values.item(column, order.item(column, position)),
            values.item(column, order.item(column, position + 1)),
        )
        cut = Cut(gain, column, threshold_between(low, high, self.columns.on_grid))
        values, left_is_smaller = self.problem.X[:, column], 2 * position < self.n_rows
        smaller_side = values <= cut.threshold if left_is_smaller else values > cut.threshold
        rows = smaller_side[self.counted].nonzero()[0]
        weights = weights[rows]
        left = float(weights.sum()) if left_is_smaller else 1 - float(weights.sum())
        stump = Tree(Branch(cut.split(left, 1 - left), _LEAVES[left_class], _LEAVES[1 - left_class], max(gain, TIE)))
        larger_class = left_class ^ left_is_smaller
        self._last = stump, larger_class, rows, weights
        return stump, (~smaller_side if larger_class else smaller_side).view(np.uint8)

    def follow(self, last: Round) -> None:
        if self._last is None or self._last[0] is not last.learner:
            self._sums.forget()
        else:
            _, larger_class, rows, weights = self._last
            self._sums.patch(last.alpha if larger_class else -last.alpha, last.z, rows, weights)


def _promising(ends: Floats, negative: Floats, positive: Floats) -> Indices:
    """The blocks that could hold the best cut. Inside one, the lean goes furthest if one class comes first."""
    sizes = np.abs(ends)  # A column's last edge is no cut, but its lean is that of the better constant stump.
    bounds: Floats = np.maximum(ends + negative, positive - ends)
    return np.asarray((bounds >= sizes.item(sizes.argmax()) - 2 * TIE).nonzero()[0])


class _ClassSums:
    """Each class's weight in each block, kept up from round to round.

    A round multiplies the weights of one class on one side of its stump by one factor. So the sums need only a new
    scale for each class, and a patch for the rows on the stump's smaller side.
    """

    def __init__(self, table: Table, classes: Values) -> None:
        blocks, self._width = table.tallies.blocks, table.tallies.width
        keys = blocks + classes.astype(np.min_scalar_type(2 * self._width)) * self._width
        self._tallies, self._n_rows = Tallies(keys, 2 * self._width), len(classes)
        self.forget()

    def forget(self) -> None:
        self._sums: tuple[Floats, Floats] | None = None
        self._scales, self._least_scale, self._patches = (1.0, 1.0), 1.0, 0

    def of(self, weights: Floats) -> tuple[Floats, Floats]:
        """The negative and the positive class's sums, through columns and blocks."""
        if self._sums is None:
            sums = self._tally(np.arange(self._n_rows), weights)
            self._sums = sums[:, 0].flatten(), sums[:, 1].flatten()
        return self._sums

    def patch(self, vote: float, z: float, rows: Indices, weights: Floats) -> None:
        """Follow a stump that adds `vote` to every row's score, but takes it from the scores of these rows."""
        factors = exp(vote) / z, exp(-vote) / z
        self._scales = self._scales[0] * factors[0], self._scales[1] * factors[1]
        self._least_scale = min(self._least_scale, *self._scales)
        self._patches += 1
        if self._sums is None or self._patches > _MOST_PATCHES or max(self._scales) > _MOST_GROWTH * self._least_scale:
            self.forget()
            return
        negative, positive = self._sums
        if len(rows):
            sums = self._tally(rows, weights)
            negative += (sums[:, 0] * expm1(-2 * vote)).ravel()
            positive += (sums[:, 1] * expm1(2 * vote)).ravel()
        negative *= factors[0]
        positive *= factors[1]

    def _tally(self, rows: Indices, weights: Floats) -> Floats:
        return self._tallies.sums(rows, [weights]).reshape(-1, 2, self._width)


class _PaddedBlocks:
    """Every block's rows in sorted order, padded to one `length`, so that a few calls scan any blocks."""

    def __init__(self, columns: Columns, table: Table, classes: Values) -> None:
        # A block of equal values has one cut, at its end, where the lean is known without reading any row.
        sizes = np.where(table.mixed, np.diff(table.edges), 0)
        firsts = np.maximum(table.edges[:, 1:] - np.maximum(sizes, 1), 0)
        self.length, self.firsts, self.every = max(int(sizes.max()), 1), firsts.ravel(), np.arange(firsts.size)
        self._start_of = self.every - table.mixed.ravel()  # the block whose end gives a block's first lean
        shape, row_signs = (*sizes.shape, self.length), 2 * classes.astype(np.int8) - 1
        rows, signs, is_cut = np.empty(shape, np.int32), np.empty(shape, np.int8), np.empty(shape, np.uint8)
        for batch in columns.batches(columns.count):
            followed = np.zeros_like(columns.fresh[batch])
            followed[:, :-1] = columns.fresh[batch, 1:]
            starts, padding = flat(firsts[batch], columns.n_rows), np.arange(self.length) >= sizes[batch, :, None]
            rows[batch] = self._stretches(columns.order[batch], starts)
            signs[batch] = row_signs[rows[batch].astype(np.intp, copy=False)] * ~padding
            padding[:, 1:, 0] = False
            is_cut[batch] = self._stretches(followed, starts) > padding
        self._rows, self._signs, self.is_cut = (each.reshape(-1, self.length) for each in (rows, signs, is_cut))

    def leans(self, blocks: Indices, ends: Floats, weights: Floats) -> tuple[Floats, Values]:
        """The lean after each slot of these blocks, and whether a cut can fall there."""
        steps = weights[self._rows.take(blocks, axis=0).astype(np.intp, copy=False)]
        steps *= self._signs.take(blocks, axis=0)
        steps[:, 0] += ends[self._start_of[blocks]]
        return steps.cumsum(axis=1).ravel(), self.is_cut.take(blocks, axis=0).ravel()

    def _stretches(self, values: Values, starts: Indices) -> Values:
        padded = np.concatenate([values.ravel(), np.zeros(self.length, values.dtype)])
        return np.asarray(np.lib.stride_tricks.sliding_window_view(padded, self.length)[starts])
