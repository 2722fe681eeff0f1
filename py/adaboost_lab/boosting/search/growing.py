"""Growing a tree, a whole level at a time."""

from collections.abc import Iterator
from dataclasses import replace
from math import sqrt
from typing import NamedTuple
from weakref import proxy

import numpy as np

from ..algorithm import Algorithm
from ..arrays import keep_freed_memory, starts_run
from ..problem import TIE, Floats, Indices, Mask, Values
from ..records import Fit, Pausing, Round
from ..sampling import Sampler
from ..tree import Branch, Leaf, Node, Tree
from .bins import SortedColumns, bin_starts
from .choosing import BestSplits, Branching
from .criteria import SquaredError, WeightedError, criterion_for
from .grids import round_up
from .histograms import Level
from .nodes import ClassNodes, LeastLeaf, Nodes, NumberNodes, Sample
from .splits import NeededGain
from .subtraction import Subtraction

_LIGHTEST = 1e-300  # A row whose weight has underflowed still has its place among the values.
_FEW_CELLS = 1500  # Up to here, a bin for each value is quickest.
_BINS_PER_ROOT = 3.0  # bins in a column, over the square root of the rows
_MOST_SUMS = 1 << 21  # in one histogram
_PARTS = 8
_GROUP_COLUMNS, _GROUP_CELLS = 512, 1 << 22


class Grown(NamedTuple):
    trees: list[Node]  # one for each root
    outputs: Values  # for their rows. Growing leaves each row in its leaf, which saves sending it down the tree.
    tied: bool = False  # A lone root's split was one of several equally good.


class TreeSearch:
    """Finds each round's tree. It pauses while it sorts the columns, and after each group of columns on each level."""

    def __init__(self, algorithm: Algorithm) -> None:
        keep_freed_memory()
        self.algorithm = algorithm
        self.recipe = recipe = algorithm.recipe
        self.criterion = criterion_for(algorithm)
        self.omits_constants = recipe.no_constant and recipe.depth == 1 and self.criterion is WeightedError
        self.counted = slice(None) if algorithm.counted.all() else algorithm.counted
        self.columns = self._unsorted_columns()
        self.every_row = np.arange(self.columns.n_rows)
        self._sampler = Sampler(algorithm.problem, self.recipe, self.counted)
        self._is_ready = False
        self._setting_up: Iterator[None] | None = None

    def set_up(self) -> Iterator[None]:
        """The work that comes before the first tree, in short steps. It can be left and resumed."""
        if not self._is_ready:
            self._setting_up = self._setting_up or type(self)._build(proxy(self))  # with no cycle of references
            for _ in self._setting_up:
                yield
            self._is_ready = True

    def fit(self, targets: Values, weights: Floats, m: int) -> Pausing[Fit]:
        yield from self.set_up()
        columns, root = self.drawn(targets, weights, m)
        [top], outputs, tied = yield from self._grow(columns, root, self.recipe.depth)
        tree = Tree(top)
        if len(outputs) < len(weights):
            outputs = self._on_every_row(tree, root.sample.rows, outputs)
        return Fit(tree, outputs, tied, root.sample.rows)

    def follow(self, latest: Round) -> None:
        """Hear how the round ended, which tells how the next weights differ from the last."""

    def drawn(self, targets: Values, weights: Floats, m: int) -> tuple[SortedColumns, Nodes]:
        """The columns that round m may split, and a root that holds its rows."""
        n_classes = 0 if self.criterion is SquaredError else self.algorithm.n_classes
        targets = (self.algorithm.y if n_classes else targets)[self.counted]
        weights = weights[self.counted]
        rows = self._sampler.rows(m, weights)
        weights = np.maximum(weights, _LIGHTEST)
        columns = self.columns.only(self._sampler.columns(m, targets, weights, n_classes))

        sample = Sample(self.every_row, targets, weights, n_classes)
        if rows is not None:
            sample = sample.take(rows)
        if self.recipe.min_leaf > 1 or self.recipe.min_leaf_weight:
            least_weight = self.recipe.min_leaf_weight * sample.weights.sum()
            sample = replace(sample, least_leaf=LeastLeaf(self.recipe.min_leaf, least_weight))
        node = np.zeros(len(sample.rows), np.intp)
        return columns, ClassNodes(sample, node, 1) if n_classes else NumberNodes(sample, node, 1)

    def leaf_values(self, nodes: Nodes, last: Branching | None = None) -> Values:
        """What each node outputs as a leaf. `last` made some of them, on a tree's last level."""
        if last and self.criterion is WeightedError and isinstance(nodes, ClassNodes):
            return self.algorithm.leaf_values(nodes.opposed_leaves(last.lefts, last.rights))
        return self.algorithm.leaf_values(nodes.leaves())

    def _on_every_row(self, tree: Tree, drawn: Indices, known: Values) -> Values:
        """Only the rows that the tree was not grown on need sending down it."""
        X = self.algorithm.problem.X
        grown_on = drawn if isinstance(self.counted, slice) else self.counted.nonzero()[0][drawn]
        is_new = np.ones(len(X), np.bool_)
        is_new[grown_on] = False
        new = is_new.nonzero()[0]

        outputs = np.empty(len(X), known.dtype)
        outputs[grown_on] = known
        outputs[new] = tree.predict(X, rows=new)
        return outputs

    def _grow(self, columns: SortedColumns, nodes: Nodes, depth: int) -> Pausing[Grown]:
        """A tree of this depth at most under each of the nodes."""
        n_roots = nodes.count
        is_open = nodes.is_impure | self.omits_constants
        branchings: list[Branching] = []
        subtracts = depth > 1 and self.criterion.has_two_slots
        subtraction = Subtraction.for_roots(columns, nodes, is_open) if subtracts else None
        tied = False
        while len(branchings) < depth and is_open.any():
            depth_left = depth - len(branchings)
            level = Level(columns, self.criterion, nodes, is_open, subtraction)
            if np.count_nonzero(is_open) > 1 and _is_crowded(level):
                below = yield from self._grow_apart(columns, nodes, is_open, depth_left)
                return Grown(_joined(below.trees, branchings)[:n_roots], below.outputs, tied)

            searched = level.criterion.searched
            needed = NeededGain(np.where(is_open[searched], self._least_gain(depth_left), np.inf), self.omits_constants)
            best = BestSplits(level)
            yield from best.search(needed)
            gains = best.splits.gain
            if not len(gains):
                break
            if not branchings:
                ties_with_constant = gains.item(0) <= TIE and not self.omits_constants
                tied = len(gains) > 1 or ties_with_constant

            firsts = best.splits.take(starts_run(best.splits.node))
            branching = best.make(firsts, nodes, searched[firsts.node])
            branchings.append(branching)
            nodes = branching.children
            if depth_left > 1:
                is_child = np.zeros(nodes.count, np.bool_)
                is_child[branching.lefts] = is_child[branching.rights] = True
                is_open = is_child & nodes.is_impure
                if subtraction:
                    subtraction = subtraction.for_children(columns, nodes, is_open, branching.lefts, branching.rights)

        values = self.leaf_values(nodes, branchings[-1] if len(branchings) == depth else None)
        trees = _joined(_leaves(values), branchings)
        return Grown(trees[:n_roots], nodes.per_row(values) if nodes.count > 1 else values[nodes.node], tied)

    def _least_gain(self, depth_left: int) -> float:
        """What a split must gain on leaving its node as it is."""
        if self.omits_constants:
            return -np.inf
        return self.criterion.least_last_gain if depth_left == 1 else 0.0

    def _grow_apart(self, columns: SortedColumns, nodes: Nodes, is_open: Mask, depth: int) -> Pausing[Grown]:
        """Grow the open nodes' trees in parts. Each part sorts its own rows, into bins that suit its small nodes."""
        values = self.leaf_values(nodes)
        trees = _leaves(values)
        outputs = values[nodes.node]
        open_nodes = is_open.nonzero()[0]
        for part in np.array_split(open_nodes, min(_PARTS, len(open_nodes))):
            node = nodes.places_among(part)[nodes.node]
            picked = (node < len(part)).nonzero()[0]
            sample = nodes.sample.take(picked)

            own_columns = columns.of_rows(sample.rows)
            yield from self._bin(own_columns, len(part), depth)
            roots = type(nodes)(replace(sample, rows=np.arange(len(picked))), node[picked], len(part))
            grown = yield from self._grow(own_columns.only(columns.searched), roots, depth)
            outputs[picked] = grown.outputs
            for number, tree in zip(part.tolist(), grown.trees, strict=True):
                trees[number] = tree
        return Grown(trees, outputs)

    def _unsorted_columns(self) -> SortedColumns:
        problem = self.algorithm.problem
        values = np.ascontiguousarray(problem.X[self.counted].T)
        is_categorical = np.zeros(len(values), np.bool_)
        is_categorical[list(problem.categorical)] = True
        on_grid = self.recipe.grid_step is not None or self.recipe.grid_steps is not None
        if on_grid:
            values = values.copy()
            for column in (~is_categorical).nonzero()[0]:
                values[column] = round_up(values[column], self.recipe)
        return SortedColumns(values, is_categorical, on_grid)

    def _build(self) -> Iterator[None]:
        return self._bin(self.columns, 1, self.recipe.depth)

    def _bin(self, columns: SortedColumns, n_roots: int, depth: int) -> Iterator[None]:
        group_size = min(_GROUP_COLUMNS, 1 + _GROUP_CELLS // columns.n_rows)
        return columns.build(self.bin_starts(columns, n_roots, depth), group_size)

    def bin_starts(self, columns: SortedColumns, n_roots: int, depth: int) -> Indices:
        """More bins mean more sums and less scanning. Among many columns the best split stands out, so fewer do."""
        sums_per_bin = depth * max(self.algorithm.n_classes / 4, 1)
        if n_roots == 1 and columns.values.size * sqrt(sums_per_bin) <= _FEW_CELLS:
            return np.arange(columns.n_rows)
        crowding = (max(columns.count / 20, 1) * sums_per_bin) ** 0.25 * sqrt(n_roots)
        n_bins = 2 + int(_BINS_PER_ROOT * sqrt(columns.n_rows) / crowding)
        # A bound on variance is loosest near a column's ends.
        return bin_starts(columns.n_rows, n_bins, narrow_ends=self.criterion is not WeightedError)


def _is_crowded(level: Level) -> bool:
    """Whether its histograms would take too much memory."""
    return any(level.criterion.n_slots * group.sizes.size > _MOST_SUMS for group in level.columns.groups)


def _leaves(values: Values) -> list[Node]:
    """Equal leaves are one object, since a deep tree has thousands of leaves but few classes."""
    leaves = {value: Leaf(value) for value in set(values.tolist())}
    return [leaves[value] for value in values.tolist()]


def _joined(trees: list[Node], branchings: list[Branching]) -> list[Node]:
    """Join each node's tree to its sibling's, from the last level up. A split whose two leaves agree is dropped."""
    for _, lefts, rights, splits, gains in reversed(branchings):
        for left, right, split, gain in zip(lefts.tolist(), rights.tolist(), splits, gains.tolist(), strict=True):
            if not (isinstance(trees[left], Leaf) and trees[left] == trees[right]):
                trees[left] = Branch(split, trees[left], trees[right], gain)
    return trees
