"""A short cut for the textbook case: two classes, stumps by weighted error, and numbers with none missing."""

from math import exp, expm1
from sys import maxsize

import numpy as np

from ..arrays import pick, running_sums, tally
from ..loop import Fit, Round
from ..problem import TIE, Floats, Indices, Problem, Recipe, Values
from ..tree import Branch, Leaf, Split, Tree
from .criteria import ErrorNodes
from .growing import TreeSearch, criterion_for

_MOST_PATCHES = 64  # Each adds a little rounding error to the sums.
_MOST_DRIFT = 3.0  # in the logarithm of a weight: a patch that cancels most of a sum leaves that sum's error behind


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
        self._positive = problem.y[self.counted] == 1
        self._signs = pick(self._positive, 1.0, -1.0)
        self._lay_out_blocks()
        self._sums: Floats | None = None  # (2, blocks); times `_scales` they are each class's weight in each block
        self._scales, self._patches, self._drift = (1.0, 1.0), 0, 0.0
        self._last: Tree | None = None

    def block_starts(self) -> Floats:
        return np.linspace(0, 1, int(self.n_rows**0.5 * TUNE[0]) + 1, endpoint=False)

    def _lay_out_blocks(self) -> None:
        [table] = self.columns.tables
        count, size = len(table.columns), table.mixed.size
        self._keys = table.keys.astype(np.intp)
        self._keys += (self._positive * size)[:, None]
        self._is_cut = np.roll(self.columns.fresh, -1, axis=1)
        self._is_cut[:, -1] = False
        self._is_cut = self._is_cut.ravel()
        starts, ends = table.edges[:, :-1], table.edges[:, 1:]
        # A block of equal values has one cut, at its end, so its last row is all there is to scan.
        self._sizes = np.where(table.mixed, ends - starts, 1).ravel()
        self._firsts = (ends + self.n_rows * np.arange(count)[:, None]).ravel() - self._sizes
        self._cuttable = (ends < self.n_rows).ravel().astype(np.float64)
        self._useful = ((ends < self.n_rows) | table.mixed).ravel()

    def __call__(self, targets: Values, weights: Floats) -> Fit:
        own = weights[self.counted]
        negative, positive = self._block_weights(own)
        net, mass = positive - negative, positive + negative
        ends = net.reshape(len(self.columns.order), -1).cumsum(axis=1)
        half = ends.item(0, -1) / 2
        ends = ends.ravel() - half
        bar = max((np.abs(ends) * self._cuttable).max(), abs(half)) - 2 * TIE
        # Inside a block the lean stays within half of the block's weight from the mean of its two edges.
        promising = ((np.abs(ends + ends - net) + mass >= 2 * bar) & self._useful).nonzero()[0]
        cells, leans = self._scan(promising, ends[promising], own)
        sizes = np.abs(leans)
        best = sizes.max(initial=abs(half))
        good = (sizes >= best - TIE).nonzero()[0]
        if not len(good) or 0.5 - abs(half) <= TIE:
            self._larger_class, self._smaller_side = int(2 * half > TIE), good[:0]
            self._last = Tree(Leaf(self._larger_class))
            return Fit(self._last, self._last.predict(self.problem.X))

        column, position = divmod(cells.item(good[0]), self.n_rows)
        threshold = self.columns.threshold(column, position, position + 1)
        left_class = int(2 * leans.item(good[0]) > TIE)
        left = self.problem.X[:, column] <= threshold
        right = ~left
        left_is_smaller = 2 * position < self.n_rows
        self._smaller_side = (left if left_is_smaller else right)[self.counted].nonzero()[0]
        self._larger_class = left_class ^ left_is_smaller
        self._side_weights = own[self._smaller_side]
        smaller = float(self._side_weights.sum())
        heavier_left = 2 * (smaller if left_is_smaller else 1 - smaller) >= 1 - TIE
        split = Split(column, threshold, (), (), heavier_left, False, heavier_left)
        self._last = Tree(Branch(split, Leaf(left_class), Leaf(1 - left_class), max(float(best) - abs(half), TIE)))
        tied = len(good) > 1 or bool(best <= abs(half) + TIE)
        return Fit(self._last, (left if left_class else right).view(np.uint8), tied)

    def follow(self, last: Round) -> None:
        self._patches += 1
        self._drift += 2 * abs(last.alpha)
        if last.learner is not self._last or self._patches > _MOST_PATCHES or self._drift > _MOST_DRIFT:
            self._sums = None
        if self._sums is None:
            return
        # The scales are right for the larger side. On the smaller one the stump named the other class.
        change = 2 * last.alpha * (1 if self._larger_class else -1)
        if len(rows := self._smaller_side):
            factors = expm1(-change) / self._scales[0], expm1(change) / self._scales[1]
            patch = self._side_weights * pick(self._positive[rows], factors[1], factors[0])
            self._sums += tally(self._keys.take(rows, axis=0), patch, self._sums.size).reshape(2, -1)
        self._scales = self._scales[0] * exp(change / 2) / last.z, self._scales[1] * exp(-change / 2) / last.z

    def _block_weights(self, weights: Floats) -> tuple[Floats, Floats]:
        if self._sums is None:
            self._sums = tally(self._keys, weights, 2 * len(self._useful)).reshape(2, -1)
            self._scales, self._patches, self._drift = (1.0, 1.0), 0, 0.0
        return self._sums[0] * self._scales[0], self._sums[1] * self._scales[1]

    def _scan(self, blocks: Indices, end_leans: Floats, weights: Floats) -> tuple[Indices, Floats]:
        """Every cut in or after these blocks, as the flat position of the last row on its left, and its lean."""
        if not len(blocks):
            return blocks, end_leans
        firsts, sizes = self._firsts[blocks], self._sizes[blocks]
        stops = sizes.cumsum()
        starts = stops - sizes
        cells = np.ones(stops.item(-1), np.intp)
        cells[starts] = firsts
        cells[starts[1:]] -= (firsts + sizes - 1)[:-1]
        cells = cells.cumsum()
        rows = self.columns.order.ravel()[cells]
        signed = weights[rows] * self._signs[rows]
        leans = running_sums(signed, starts, end_leans - np.add.reduceat(signed, starts))
        cuts = self._is_cut[cells].nonzero()[0]
        return cells[cuts], leans[cuts]


TUNE = [1.0]
