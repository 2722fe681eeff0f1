"""Growing a tree, a whole level at a time."""

from functools import cached_property
from math import sqrt

import numpy as np

from ..arrays import changes
from ..loop import Fit, Round
from ..problem import TIE, Floats, Indices, Problem, Recipe, Values
from ..tree import Leaf, Node, Tree
from .columns import Columns
from .criteria import ErrorNodes, GiniNodes, NumberNodes, TwoClassNodes
from .cuts import CutFinder
from .division import Division
from .grids import round_up
from .nodes import Nodes

SMOOTHING = 5e-7  # added to both classes' shares in Real AdaBoost, so that a pure leaf's value is finite
_LIGHTEST = 1e-300  # A row whose weight has underflowed still has its place among the values.
_FEW_CELLS = 1000  # Up to here, rating every cut at once is quicker than setting up a scan.
_BLOCKS_PER_ROOT = 3  # blocks in a column, over the square root of the rows
_SUMS_AT_ONCE = 1 << 19


def criterion_for(problem: Problem, recipe: Recipe) -> type[Nodes]:
    if recipe.algorithm == "discrete" and (recipe.criterion or ("error" if recipe.depth == 1 else "gini")) == "error":
        return ErrorNodes
    if recipe.algorithm == "logit" or not problem.n_classes:
        return NumberNodes
    return TwoClassNodes if problem.n_classes == 2 else GiniNodes


class TreeSearch:
    """Call it with a round's targets and weights for that round's tree."""

    table_columns = 512  # keeps a table's sums in the cache

    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        self.problem, self.recipe = problem, recipe
        self.criterion = criterion_for(problem, recipe)
        counted = problem.starting_weights() > 0
        self.counted = slice(None) if counted.all() else counted  # A row of weight 0 is as good as absent.
        self.on_grid = recipe.grid_step is not None or recipe.grid_steps is not None
        self.n_rows = int(counted.sum())

    @cached_property
    def columns(self) -> Columns:
        values = np.ascontiguousarray(self.problem.X[self.counted].T)
        is_categorical = np.zeros(len(values), np.bool_)
        is_categorical[list(self.problem.categorical)] = True
        if self.on_grid:
            values = values.copy()
            for column in (~is_categorical).nonzero()[0]:
                values[column] = round_up(values[column], self.recipe)
        return Columns(values, is_categorical, self._block_starts(), self.table_columns)

    def _block_starts(self) -> Indices:
        """More blocks mean more sums and less scanning. Among many columns the best cut stands out, so fewer do."""
        if self.problem.X.size <= _FEW_CELLS:
            return np.arange(self.n_rows)
        sums_per_block = self.recipe.depth * max(self.problem.n_classes / 4, 1)
        crowding = max(self.problem.X.shape[1] / 20, 1) ** 0.25 * sums_per_block**0.25
        shares = np.linspace(0, 1, int(_BLOCKS_PER_ROOT * sqrt(self.n_rows) / crowding) + 2, endpoint=False)
        if self.criterion is not ErrorNodes:  # A bound on variance is loosest near a column's ends.
            shares = (shares + 2 * np.sin(shares * np.pi / 2) ** 2) / 3
        starts = (shares * self.n_rows).astype(np.intp)
        return starts[changes(starts)]

    def __call__(self, targets: Values, weights: Floats) -> Fit:
        # Growing leaves each row in its leaf, which saves sending the rows down the finished tree.
        self._outputs = np.empty(self.n_rows, np.intp if self.recipe.algorithm == "discrete" else np.float64)
        [(root, tied)] = self._grow(self.root(targets, weights), self.recipe.depth)
        tree = Tree(root)
        return Fit(tree, self._outputs if self.n_rows == len(weights) else tree.predict(self.problem.X), tied)

    def follow(self, last: Round) -> None:
        """Hear how the round ended, which tells how the next weights differ from the last."""

    def root(self, targets: Values, weights: Floats) -> Nodes:
        n_classes = 0 if self.criterion is NumberNodes else self.problem.n_classes
        targets = (self.problem.y if n_classes else targets)[self.counted]
        weights = np.maximum(weights[self.counted], _LIGHTEST)
        return self.criterion(np.arange(self.n_rows), np.zeros(self.n_rows, np.intp), 1, targets, weights, n_classes)

    def leaf_values(self, nodes: Nodes) -> Values:
        if self.recipe.algorithm == "real":
            return np.asarray(0.5 * np.log((nodes.shares[1] + SMOOTHING) / (nodes.shares[0] + SMOOTHING)))
        return nodes.shares[1] - nodes.shares[0] if self.recipe.algorithm == "gentle" else nodes.values

    def last_values(self, siblings: Nodes) -> Values:
        return siblings.sibling_values() if isinstance(siblings, ErrorNodes) else self.leaf_values(siblings)

    def _grow(self, nodes: Nodes, depth: int) -> list[tuple[Node, bool]]:
        """Each node's subtree, and whether its cut was one of several equally good."""
        grown: dict[int, tuple[Node, bool]] = {}
        impure = (nodes.impurity > TIE).nonzero()[0] if depth else np.empty(0, np.intp)
        if len(impure):
            grown = self._grow_some(nodes.select(impure), impure, depth)
        if len(grown) == nodes.count:
            return [grown[at] for at in range(nodes.count)]
        values = self.leaf_values(nodes) if depth else self.last_values(nodes)
        if grown:
            in_leaves = np.array([at not in grown for at in range(nodes.count)])[nodes.node].nonzero()[0]
            self._outputs[nodes.rows[in_leaves]] = values[nodes.node[in_leaves]]
        else:
            self._outputs[nodes.rows if len(nodes.rows) < self.n_rows else slice(None)] = nodes.per_row(values)
        return [grown.get(at) or (Leaf(value), False) for at, value in enumerate(values.tolist())]

    def _grow_some(self, nodes: Nodes, names: Indices, depth: int) -> dict[int, tuple[Node, bool]]:
        """The subtrees of those nodes that are worth cutting, by name."""
        widest = max(table.mixed.size for table in self.columns.tables)
        if nodes.count > 1 and nodes.count * nodes.groups * widest > _SUMS_AT_ONCE:
            first, second = (self._grow_some(nodes.select(half), names[half], depth) for half in nodes.halves())
            return first | second
        finder = CutFinder(self.columns, nodes, nodes.least_last_gain if depth == 1 else 0.0)
        cuts = finder.cuts.take(changes(finder.cuts.node).nonzero()[0])
        if not len(cuts.node):
            return {}
        tied = (np.bincount(finder.cuts.node)[cuts.node] > 1) | (cuts.gain <= TIE)  # with another cut, or with none
        division = Division(self.columns, finder, nodes.select(cuts.node), cuts)
        below = [subtree for subtree, _ in self._grow(division.children, depth - 1)]
        subtrees = (
            branch.left if isinstance(branch.left, Leaf) and branch.left == branch.right else branch
            for branch in division.branches(below, self.on_grid)
        )
        return dict(zip(names[cuts.node].tolist(), zip(subtrees, tied.tolist(), strict=True), strict=True))
