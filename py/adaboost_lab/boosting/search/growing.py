"""Growing a tree, a whole level at a time."""

from functools import cached_property
from math import sqrt

import numpy as np

from ..arrays import changes
from ..loop import Fit, Round
from ..problem import TIE, Floats, Indices, Mask, Problem, Recipe, Values
from ..tree import Branch, Leaf, Node, Split, Tree
from .columns import Columns
from .criteria import ErrorNodes, GiniNodes, Nodes, NumberNodes, TwoClassNodes, VarianceNodes
from .cuts import MISSING_LEFT, NONE_MISSING, CutFinder, Cuts
from .grids import round_up

SMOOTHING = 5e-7  # added to both classes' shares in Real AdaBoost, so that a pure leaf's value is finite
_LIGHTEST = 1e-300  # A row whose weight has underflowed still has its place among the values.
_SUMS_AT_ONCE = 1 << 20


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
        wanted = (self.block_starts() * self.n_rows).astype(np.intp)
        return Columns(values, is_categorical, wanted[changes(wanted)], self.table_columns)

    def block_starts(self) -> Floats:
        """Where blocks should start, as shares of the rows. More blocks cost more sums and save scanning."""
        count = sqrt(self.n_rows / self.recipe.depth**0.5 / max(1, self.problem.n_classes / 4) ** 0.5) * TUNE[0]
        even = np.linspace(0, 1, int(count) + 2, endpoint=False)
        # A bound on variance is loosest near a column's ends, so blocks are smallest there.
        return (
            even if self.criterion is ErrorNodes else (even + np.sin(even * np.pi / 2) ** 2 * TUNE[1]) / (1 + TUNE[1])
        )

    def __call__(self, targets: Values, weights: Floats) -> Fit:
        [(root, tied)] = self._grow(self.root(targets, weights), self.recipe.depth)
        tree = Tree(root)
        return Fit(tree, tree.predict(self.problem.X), tied)

    def follow(self, last: Round) -> None:
        """Hear how the round ended, which tells how the next weights differ from the last."""

    def root(self, targets: Values, weights: Floats) -> Nodes:
        n_classes = 0 if self.criterion is NumberNodes else self.problem.n_classes
        targets = (self.problem.y if n_classes else targets)[self.counted]
        weights = np.maximum(weights[self.counted], _LIGHTEST)
        return self.criterion(np.arange(self.n_rows), np.zeros(self.n_rows, np.intp), 1, targets, weights, n_classes)

    def leaves(self, nodes: Nodes) -> list[Leaf]:
        if self.recipe.algorithm == "real":
            values = 0.5 * np.log((nodes.shares[1] + SMOOTHING) / (nodes.shares[0] + SMOOTHING))
        else:
            values = nodes.shares[1] - nodes.shares[0] if self.recipe.algorithm == "gentle" else nodes.values
        return list(map(Leaf, values.tolist()))

    def _grow(self, nodes: Nodes, depth: int) -> list[tuple[Node, bool]]:
        """Each node's subtree, and whether its cut was one of several equally good."""
        grown: list[tuple[Node, bool]] = [(leaf, False) for leaf in self.leaves(nodes)]
        impure = nodes.impurity > TIE
        places = impure.nonzero()[0]
        widest = max(table.mixed.size for table in self.columns.tables)
        if len(places) > 1 and len(places) * nodes.groups * widest > _SUMS_AT_ONCE:
            early = np.arange(nodes.count) < places[len(places) // 2]
            for batch in (impure & early, impure & ~early):
                for place, subtree in zip(batch.nonzero()[0], self._grow(nodes.select(batch), depth), strict=True):
                    grown[place] = subtree
        elif len(places):
            for at, subtree in self._cut(nodes.select(impure), depth).items():
                grown[places[at]] = subtree
        return grown

    def _cut(self, nodes: Nodes, depth: int) -> dict[int, tuple[Node, bool]]:
        finder = CutFinder(self.columns, nodes)
        rivals = np.bincount(finder.cuts.node, minlength=nodes.count)
        cuts = finder.cuts.take(changes(finder.cuts.node).nonzero()[0])
        if not len(cuts.node):
            return {}
        tied = rivals[cuts.node] + (cuts.gain <= nodes.least_gain + TIE) > 1
        subtrees = self.branch(finder, nodes.select(rivals > 0), cuts, depth)
        return dict(zip(cuts.node.tolist(), zip(subtrees, tied.tolist(), strict=True), strict=True))

    def branch(self, finder: CutFinder, nodes: Nodes, cuts: Cuts, depth: int) -> list[Node]:
        """Make one cut through each node, and grow what lies below it."""
        columns = self.columns
        rank = columns.ranks.ravel()[(cuts.column * self.n_rows)[nodes.node] + nodes.rows]
        sets = {
            at: finder.categories(cuts.node[at], cuts.column[at], cuts.rank[at])
            for at in columns.is_categorical[cuts.column].nonzero()[0].tolist()
        }
        if (cuts.missing == MISSING_LEFT).any():
            moved = np.where(cuts.missing == MISSING_LEFT, columns.present[cuts.column], -2)
            rank[rank == moved[nodes.node]] = 0
        right = rank > cuts.rank[nodes.node]
        if sets:
            _route_categories(sets, nodes, rank, right)
        children = nodes.children(right)
        # The highest rank on the left and, with its sign turned, the lowest on the right.
        nearest = np.full(children.count, -self.n_rows, np.int32)
        np.maximum.at(nearest, children.node, rank * (1 - 2 * right.view(np.int8)))

        if depth > 1:
            below = [subtree for subtree, _ in self._grow(children, depth - 1)]
        elif isinstance(children, ErrorNodes):
            below = list(map(Leaf, children.sibling_values().tolist()))
        else:
            below = list(self.leaves(children))
        heavier = (children.weight[::2] - children.weight[1::2] >= -TIE * nodes.weight).tolist()
        is_idle = ((cuts.gain <= TIE) & isinstance(nodes, VarianceNodes)).tolist()
        gains = (np.maximum(cuts.gain, TIE) * nodes.unit).tolist()
        low, high, sides = nearest[::2].tolist(), (-nearest[1::2]).tolist(), cuts.missing.tolist()
        subtrees: list[Node] = []
        for at, column in enumerate(cuts.column.tolist()):
            first, second = below[2 * at], below[2 * at + 1]
            is_last = isinstance(first, Leaf) and isinstance(second, Leaf) and finder.keep == 1
            if is_last and (first == second or is_idle[at]):
                subtrees.append(first if first == second else self.leaves(nodes)[at])
                continue
            if at in sets:
                split = self._category_split(column, sets[at], heavier[at])
            else:
                saw = sides[at] != NONE_MISSING
                missing_left = sides[at] == MISSING_LEFT if saw else heavier[at]
                split = Split(
                    column, columns.threshold(column, low[at], high[at], self.on_grid), (), (), missing_left, saw, heavier[at]
                )
            subtrees.append(Branch(split, first, second, gains[at]))
        return subtrees

    def _category_split(self, column: int, sides: tuple[Indices, Indices], heavier_left: bool) -> Split:
        codes, blocks = self.columns.codes[column], [side.tolist() for side in sides]
        left, right = (
            tuple(sorted(codes[block] for block in side if block >= 0))
            for side in blocks
        )
        saw = -1 in blocks[0] or -1 in blocks[1]
        return Split(column, 0.0, left, right, -1 in blocks[0] if saw else heavier_left, saw, heavier_left)


def _route_categories(sets: dict[int, tuple[Indices, Indices]], nodes: Nodes, rank: Values, right: Mask) -> None:
    """Correct `right` for the nodes that are cut by category."""
    offsets, size = np.full(nodes.count, -1), 0
    for at, sides in sets.items():
        offsets[at] = size + 1  # Missing values are block -1.
        size += max(side.max() for side in sides) + 2
    goes_right = np.zeros(size, np.bool_)
    goes_right[np.concatenate([offsets[at] + sides[1] for at, sides in sets.items()])] = True
    offset = offsets[nodes.node]
    rows = (offset > 0).nonzero()[0]
    right[rows] = goes_right[offset[rows] + rank[rows]]


TUNE = [2.5, 2.0]
