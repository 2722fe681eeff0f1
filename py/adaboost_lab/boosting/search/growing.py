"""Growing a tree, a whole level at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..algorithm import Algorithm
from ..problem import TIE, Floats, Indices, Mask, Values
from ..records import Fit, Leaves, Round
from ..tree import Branch, Leaf, Node, Tree
from .contest import Bar
from .criteria import ClassNodes, ErrorNodes, GiniNodes, NumberNodes, TwoClassNodes
from .cuts import CutFinder
from .division import Division
from .layout import lay_out
from .nodes import Nodes

_LIGHTEST = 1e-300  # A row whose weight has underflowed still has its place among the values.
_SUMS_AT_ONCE = 1 << 22
_ROWS_FOR_SETTING_UP = 4000  # The calls that part a level's nodes take as long as this many rows do.


class Grown(NamedTuple):
    trees: list[Node]  # one for each node
    outputs: Values  # for their rows. Growing leaves each row in its leaf, which saves sending it down the tree.
    tied: bool = False  # A lone node's cut was one of several equally good.


def _criterion_for(algorithm: Algorithm) -> type[Nodes]:
    if algorithm.criterion == "error":
        return ErrorNodes
    if algorithm.criterion == "squared":
        return NumberNodes
    return TwoClassNodes if algorithm.n_classes == 2 else GiniNodes


class TreeSearch:
    """Call it with a round's targets and weights for that round's tree."""

    table_columns = 512  # keeps a table's sums in the cache

    def __init__(self, algorithm: Algorithm) -> None:
        problem = algorithm.problem
        self.algorithm, self.problem, self.recipe = algorithm, problem, algorithm.recipe
        self.criterion = _criterion_for(algorithm)
        counted = problem.starting_weights() > 0
        self.counted = slice(None) if counted.all() else counted  # A row of weight 0 is as good as absent.
        self.n_rows = int(counted.sum())
        self.every_row = np.arange(self.n_rows)
        self.columns = lay_out(algorithm, self.counted, self.table_columns)

    def __call__(self, targets: Values, weights: Floats) -> Fit:
        root = self.root(targets, weights)
        [top], outputs, tied = self._grow(root, _open(root, []), self.recipe.depth)
        tree = Tree(top)
        return Fit(tree, outputs if self.n_rows == len(weights) else tree.predict(self.problem.X), tied)

    def follow(self, last: Round) -> None:
        """Hear how the round ended, which tells how the next weights differ from the last."""

    def root(self, targets: Values, weights: Floats) -> Nodes:
        n_classes = 0 if self.criterion is NumberNodes else self.problem.n_classes
        targets = (self.problem.y if n_classes else targets)[self.counted]
        weights = np.maximum(weights[self.counted], _LIGHTEST)
        return self.criterion(self.every_row, np.zeros(self.n_rows, np.intp), 1, targets, weights, n_classes)

    def leaves(self, nodes: Nodes, lefts: Sequence[int] = ()) -> Grown:
        """The nodes as leaves. `lefts` are those that have a sibling after them, from a cut on the last level."""
        values = nodes.sibling_values(np.array(lefts)) if isinstance(nodes, ErrorNodes) and lefts else nodes.values
        shares = nodes.shares if isinstance(nodes, ClassNodes) else np.empty((0, nodes.count))
        values = self.algorithm.leaf_values(Leaves(values, shares))
        return Grown(list(map(Leaf, values.tolist())), nodes.per_row(values) if nodes.count > 1 else values[nodes.node])

    def _grow(self, nodes: Nodes, is_open: Mask, depth: int) -> Grown:
        """Cut the open nodes, grow their children's trees, and join them."""
        if not is_open.any():
            return self.leaves(nodes)
        if parts := self._parts(nodes, is_open, depth):
            return self._grow_apart(nodes, parts, is_open, depth)
        finder = CutFinder(self.columns, nodes, Bar(np.where(is_open, nodes.least_last_gain * (depth == 1), np.inf)))
        gains = finder.contenders.gain
        if not len(gains):
            return self.leaves(nodes)
        division = Division(self.columns, nodes, finder.best())
        children = division.children
        if depth == 1:
            below = self.leaves(children, division.lefts)
        else:
            below = self._grow(children, _open(children, division.carried), depth - 1)
        tied = len(gains) > 1 or gains.item(0) <= TIE  # with another cut, or with none
        return Grown(list(map(_pruned, division.trees(below.trees))), below.outputs, tied)

    def _parts(self, nodes: Nodes, is_open: Mask, depth: int) -> list[Indices]:
        """Batches of the nodes, if together they would take too much memory or waste too much time on closed ones."""
        if nodes.count == 1:
            return []
        widest = max(table.mixed.size for table in self.columns.tables)
        if len(closed := (~is_open).nonzero()[0]):
            # The waste on each level, in rows: about eight sums cost as much as a row.
            waste = len(closed) * widest * nodes.groups / 8 + np.bincount(nodes.node)[closed].sum()
            if 2 * depth * waste > len(nodes.rows) + _ROWS_FOR_SETTING_UP:
                return [closed, is_open.nonzero()[0]]
        # A block takes a sum for each group, and about eight more while it is rated.
        return nodes.halves() if nodes.count * widest * (nodes.groups + 8) > _SUMS_AT_ONCE else []

    def _grow_apart(self, nodes: Nodes, parts: list[Indices], is_open: Mask, depth: int) -> Grown:
        trees: dict[int, Node] = {}
        outputs = np.empty(len(nodes.rows), np.intp if self.algorithm.vote.names_classes else np.float64)
        for part in parts:
            some, rows = nodes.select(part)
            grown, outputs[rows], _ = self._grow(some, is_open[part], depth)
            trees.update(zip(part.tolist(), grown, strict=True))
        return Grown([trees[at] for at in range(nodes.count)], outputs)


def _open(nodes: Nodes, finished: list[int]) -> Mask:
    """The nodes that a cut might improve."""
    is_open = nodes.impurity > TIE
    if finished:
        is_open[finished] = False
    return is_open


def _pruned(tree: Node) -> Node:
    """A split whose two leaves agree is no split."""
    if isinstance(tree, Branch) and isinstance(tree.left, Leaf) and tree.left == tree.right:
        return tree.left
    return tree
