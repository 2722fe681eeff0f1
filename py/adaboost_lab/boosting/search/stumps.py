"""A short cut for the textbook case: two classes, stumps by weighted error, and numbers with none missing."""

from math import exp, expm1
from sys import maxsize

import numpy as np

from ..arrays import flat
from ..loop import Fit, Round
from ..problem import TIE, Floats, Indices, Problem, Recipe, Values
from ..tree import Branch, Leaf, Split, Tree
from .criteria import ErrorNodes
from .growing import TreeSearch, criterion_for
from .tallies import Tallies

_LEAVES = Leaf(0), Leaf(1)
_MOST_PATCHES = 100  # Each adds a little rounding error to the sums,
_MOST_GROWTH = 50  # and a growing scale magnifies it.


class StumpSearch(TreeSearch):
    """Finds the same stumps as `TreeSearch`, without tallying every row in every round.

    A round multiplies the weights of one class on one side of its stump by one factor. So the blocks' sums need only
    a new scale for each class, and a patch for the rows on the stump's smaller side.

    A cut's lean is the positive weight less the negative weight on its left, less half of that for all rows.
    The better of its two stumps has the error ½ − |lean|.
    """

    table_columns = maxsize

    @staticmethod
    def suits(problem: Problem, recipe: Recipe) -> bool:
        plain = problem.n_classes == 2 and recipe.depth == 1 and not problem.categorical
        return plain and criterion_for(problem, recipe) is ErrorNodes and not np.isnan(problem.X).any()

    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        super().__init__(problem, recipe)
        classes = problem.labels[self.counted]
        self._signs = 2.0 * classes - 1
        self._signed = np.zeros(self.n_rows + 1)  # Each row's weight × sign, and then a 0 to pad short blocks with.
        [self._table] = self.columns.tables
        blocks, width = self._table.tallies.blocks, self._table.tallies.width
        self._tallies = Tallies(blocks + classes.astype(np.min_scalar_type(2 * width)) * width, 2 * width)
        self._lay_out_blocks()
        self._sums: Floats | None = None  # (2, columns, blocks): times `_scales`, each class's weights
        self._scales, self._patches, self._least_scale = (1.0, 1.0), 0, 1.0
        self._last: Tree | None = None
        self._larger_class, self._smaller_side = 0, np.empty(0, np.intp)

    def _lay_out_blocks(self) -> None:
        """Each block's rows, padded to one length, and where among them a cut can fall."""
        table, columns = self._table, self.columns
        ends = table.edges[:, 1:]
        # A block of equal values has one cut, at its end, where the lean is known without reading any row.
        sizes = np.where(table.mixed, np.diff(table.edges), 0)
        firsts = np.maximum(ends - np.maximum(sizes, 1), 0)
        slots = np.arange(max(sizes.max(), 1))
        rows = np.empty((*sizes.shape, len(slots)), np.int32)
        is_cut = np.empty(rows.shape, np.bool_)
        for batch in columns.batches(columns.count):
            followed = np.zeros_like(columns.fresh[batch])
            followed[:, :-1] = columns.fresh[batch, 1:]
            starts, padding = flat(firsts[batch], self.n_rows), slots >= sizes[batch, :, None]
            rows[batch] = np.where(padding, self.n_rows, _stretches(columns.order[batch], starts, len(slots)))
            padding[:, 1:, 0] = False
            is_cut[batch] = _stretches(followed, starts, len(slots)) > padding
        self._rows, self._is_cut = rows.reshape(-1, len(slots)), is_cut.reshape(-1, len(slots)).view(np.uint8)
        self._firsts, self._mixed = firsts.ravel(), table.mixed.ravel()
        self._every_block = np.arange(firsts.size)

    def __call__(self, targets: Values, weights: Floats) -> Fit:
        own = weights[self.counted]
        np.multiply(own, self._signs, out=self._signed[:-1])
        negative, positive = self._block_weights(own)
        ends = (positive - negative).reshape(self.columns.count, -1).cumsum(axis=1).ravel()
        half = ends.item(-1) / 2
        ends -= half
        if self._rows.shape[1] > 1:
            blocks, leans, is_cut = self._scan(ends, negative, positive)
        else:  # Every value has a block to itself.
            blocks, leans, is_cut = self._every_block, ends, self._is_cut
        sizes = np.abs(leans.ravel()) * is_cut.ravel()
        best = max(sizes.item(sizes.argmax()), abs(half))
        good = (sizes >= best - TIE).nonzero()[0]
        if not len(good) or best <= TIE or abs(half) >= 0.5 - TIE:
            return self._constant(int(2 * half > TIE))

        first = good.item(0)
        at, slot = divmod(first, self._rows.shape[1])
        column, position = blocks.item(at) // self._table.mixed.shape[1], self._firsts.item(blocks.item(at)) + slot
        gain = best - abs(half)
        return self._stump(column, position, int(leans.item(first) > 0), gain, len(good) > 1 or gain <= TIE)

    def _scan(self, ends: Floats, negative: Floats, positive: Floats) -> tuple[Indices, Floats, Values]:
        """The blocks that could hold the best cut, the lean after each of their rows, and where a cut can fall."""
        # A column's last edge is no cut, but its lean is that of the better constant stump.
        sizes = np.abs(ends)
        bar = sizes.item(sizes.argmax()) - 2 * TIE
        # The lean goes furthest inside a block if all rows of one class come first.
        highest = ends + negative
        blocks = (np.maximum(highest, positive - ends) >= bar).nonzero()[0]
        leans = self._signed[self._rows.take(blocks, axis=0).astype(np.intp, copy=False)]
        leans[:, 0] += np.where(self._mixed, highest - positive, ends)[blocks]
        return blocks, leans.cumsum(axis=1), self._is_cut.take(blocks, axis=0)

    def _constant(self, answer: int) -> Fit:
        self._larger_class, self._smaller_side = answer, np.empty(0, np.intp)
        self._last = Tree(Leaf(answer))
        return Fit(self._last, np.full(len(self.problem.y), answer, np.uint8))

    def _stump(self, column: int, position: int, left_class: int, gain: float, tied: bool) -> Fit:
        threshold = self.columns.threshold(column, position, position + 1, self.on_grid)
        values, left_is_smaller = self.problem.X[:, column], 2 * position < self.n_rows
        smaller_side = values <= threshold if left_is_smaller else values > threshold
        self._smaller_side = smaller_side[self.counted].nonzero()[0]
        self._larger_class = left_class ^ left_is_smaller
        self._side_signed = self._signed[self._smaller_side]
        self._side_weights = np.abs(self._side_signed)
        smaller = float(np.add.reduce(self._side_weights))
        heavier_left = 2 * (smaller if left_is_smaller else 1 - smaller) >= 1 - TIE
        split = Split(column, threshold, (), (), heavier_left, False, heavier_left)
        self._last = Tree(Branch(split, _LEAVES[left_class], _LEAVES[1 - left_class], max(gain, TIE)))
        return Fit(self._last, (~smaller_side if self._larger_class else smaller_side).view(np.uint8), tied)

    def follow(self, last: Round) -> None:
        # New scales serve the larger side. On the smaller one the stump named the other class.
        change, old, rows = 2 * last.alpha * (1 if self._larger_class else -1), self._scales, self._smaller_side
        self._scales = old[0] * exp(change / 2) / last.z, old[1] * exp(-change / 2) / last.z
        self._least_scale = min(self._least_scale, *self._scales)
        self._patches += 1
        is_worn = self._patches > _MOST_PATCHES or max(self._scales) > _MOST_GROWTH * self._least_scale
        if self._sums is None or last.learner is not self._last or is_worn:
            self._sums = None
        elif len(rows):
            negative, positive = expm1(-change) / old[0], expm1(change) / old[1]
            patch = self._side_weights * ((positive + negative) / 2) + self._side_signed * ((positive - negative) / 2)
            self._sums += self._tally(rows, patch)

    def _tally(self, rows: Indices, amounts: Floats) -> Floats:
        return self._tallies.sums(rows, [amounts]).reshape(self.columns.count, 2, -1).swapaxes(0, 1)

    def _block_weights(self, weights: Floats) -> tuple[Floats, Floats]:
        if self._sums is None:
            self._sums = self._tally(np.arange(self.n_rows), weights).copy()
            self._scales, self._patches, self._least_scale = (1.0, 1.0), 0, 1.0
        return self._sums[0].ravel() * self._scales[0], self._sums[1].ravel() * self._scales[1]


def _stretches(values: Values, starts: Indices, length: int) -> Values:
    """The `length` values from each of `starts` in the flattened array."""
    padded = np.concatenate([values.ravel(), np.zeros(length, values.dtype)])
    return np.asarray(np.lib.stride_tricks.sliding_window_view(padded, length)[starts])
