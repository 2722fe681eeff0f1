"""The exact search for the best split, and the tree that it grows."""

from collections.abc import Iterator
from math import inf, log

import numpy as np

from .grids import round_up
from .loop import Fit
from .problem import TIE, Floats, Indices, Problem, Recipe, Values
from .tree import Branch, Leaf, Node, Split, Tree

SMOOTHING = 1e-6


class TreeSearch:
    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        self.problem, self.recipe = problem, recipe
        self.rows = np.flatnonzero(problem.starting_weights())
        self.discrete = recipe.algorithm == "discrete"
        self.by_error = self.discrete and (recipe.criterion or ("error" if recipe.depth == 1 else "gini")) == "error"
        self.gridded = recipe.grid_step is not None or recipe.grid_steps is not None
        self.levels, self.ranks = [], []
        for column in range(problem.X.shape[1]):
            values = problem.X[self.rows, column]
            levels, ranks = np.unique(
                values if column in problem.categorical else round_up(values, recipe), return_inverse=True
            )
            self.levels.append(levels)
            self.ranks.append(ranks)

    def __call__(self, targets: Values, weights: Floats) -> Fit:
        root, tied = self.grow(np.arange(len(self.rows)), targets[self.rows], weights[self.rows], self.recipe.depth)
        tree = Tree(root)
        return Fit(tree, tree.predict(self.problem.X), tied)

    def grow(self, rows: Indices, targets: Values, weights: Floats, depth: int) -> tuple[Node, bool]:
        stumps = Stumps(self, rows, targets[rows], weights[rows])
        losses = stumps.losses() if depth and stumps.loss > stumps.tolerance else np.empty(0)
        if not len(losses):
            return stumps.leaf(stumps.total), False
        best = np.flatnonzero(losses <= losses.min() + stumps.tolerance)
        node = stumps.node(int(best[0]))
        tied = bool((best < len(losses) - (0 if self.by_error else 1)).sum() > 1)
        if isinstance(node, Branch) and depth > 1:
            left = node.split.goes_left(self.problem.X[self.rows[rows], node.split.column])
            children = (self.grow(rows[side], targets, weights, depth - 1)[0] for side in (left, ~left))
            node = Branch(node.split, next(children), next(children), node.gain)
        if isinstance(node, Branch) and isinstance(node.left, Leaf) and node.left == node.right:
            node = node.left
        return node, tied


class Stumps:
    """Every stump of one node, in the tie rule's order."""

    def __init__(self, search: TreeSearch, rows: Indices, targets: Values, weights: Floats) -> None:
        self.search, self.rows = search, rows
        self.weight = weights.sum()
        weights = np.maximum(weights / self.weight, 1e-300)
        if search.discrete:
            self.parts = weights * (targets == np.arange(search.problem.n_classes)[:, None])
            self.full, self.tolerance = 1.0, TIE
        else:
            self.mean = targets[0] + weights @ (targets - targets[0])
            self.parts = np.array([weights, weights * (targets - self.mean)])
            self.full = weights @ (targets - self.mean) ** 2
            self.tolerance = TIE * self.full
        self.total = self.parts.sum(axis=1)
        self.loss = self.full - self.purity(self.total)

    def mass(self, sums: Floats) -> Floats:
        return np.asarray(sums.sum(axis=0) if self.search.discrete else sums[0])

    def purity(self, sums: Floats) -> Floats:
        if self.search.by_error:
            return np.asarray(sums.max(axis=0))
        return np.asarray(((sums**2).sum(axis=0) if self.search.discrete else sums[1] ** 2) / self.mass(sums))

    def leaf(self, sums: Floats) -> Leaf:
        if self.search.discrete:
            return Leaf(int((sums >= sums.max() - TIE * sums.sum()).argmax()))
        mean = float(self.mean + sums[1] / sums[0])
        if self.search.recipe.algorithm == "real":
            return Leaf(0.5 * log((1 + mean + SMOOTHING) / (1 - mean + SMOOTHING)))
        return Leaf(mean)

    def cuts(self, column: int) -> Iterator[tuple[Floats, Floats, Floats, bool]]:
        levels, ranks = self.search.levels[column], self.search.ranks[column][self.rows]
        sums: Values = np.array([np.bincount(ranks, part, len(levels)) for part in self.parts])
        seen = np.flatnonzero(self.mass(sums))
        levels, sums = levels[seen], sums[:, seen]
        if len(levels) < 2:
            return
        categorical = column in self.search.problem.categorical
        if categorical and len(sums) > 2:
            yield sums, np.maximum(self.total[:, None] - sums, 1e-300), levels, True
            return
        if categorical:
            order = np.argsort(np.round(sums[1] / self.mass(sums) / self.full**0.5, 12), kind="stable")
            levels, sums = levels[order], sums[:, order]
        left, right = sums.cumsum(axis=1)[:, :-1], sums[:, ::-1].cumsum(axis=1)[:, -2::-1]
        if not categorical and np.isnan(levels[-1]):
            without = sums[:, -2::-1].cumsum(axis=1)[:, ::-1]
            left, right = left.repeat(2, axis=1)[:, 1:], right.repeat(2, axis=1)[:, 1:]
            base = sums.cumsum(axis=1)[:, :-1]
            left[:, :-1:2], right[:, :-1:2] = base[:, :-1] + sums[:, -1:], without[:, 1:]
            left[:, 1::2], right[:, 1::2] = base[:, :-1], without[:, 1:] + sums[:, -1:]
        yield left, right, levels, False

    def losses(self) -> Floats:
        self.columns = [(c, *cut) for c in range(len(self.search.levels)) for cut in self.cuts(c)]
        scores = []
        for _, left, right, _, _ in self.columns:
            if self.search.by_error:
                pairs = [left[a] + np.delete(right, a, axis=0).max(axis=0) for a in range(len(left))]
                scores.append(np.max(pairs, axis=0))
            else:
                scores.append(self.purity(left) + self.purity(right))
        scores.append(self.total if self.search.by_error else self.purity(self.total)[None])
        self.starts = np.cumsum([0, *map(len, scores)])
        self.all = self.full - np.concatenate(scores)
        return np.asarray(self.all)

    def node(self, index: int) -> Node:
        which = int(np.searchsorted(self.starts, index, side="right")) - 1
        at = int(index - self.starts[which])
        if which == len(self.columns):
            return Leaf(at) if self.search.by_error else self.leaf(self.total)
        column, lefts, rights, levels, alone = self.columns[which]
        left, right = lefts[:, at], rights[:, at]
        heavier, missing = bool(self.mass(left) >= self.mass(right) - TIE), bool(np.isnan(levels).any())
        if column in self.search.problem.categorical:
            inside = np.arange(len(levels)) == at if alone else np.arange(len(levels)) <= at
            sets = [tuple(sorted(int(v) for v in levels[side] if v == v)) for side in (inside, ~inside)]
            to_left = bool(np.isnan(levels[inside]).any()) if missing else heavier
            split = Split(column, 0.0, sets[0], sets[1], to_left, missing, heavier)
        else:
            low, high = (float(levels[(at // 2 if missing else at) + i]) for i in (0, 1))
            middle = low / 2 + high / 2
            threshold = inf if high != high else middle if low <= middle < high and not self.search.gridded else low
            to_left = at % 2 == 0 and high == high if missing else heavier
            split = Split(column, threshold, (), (), to_left, missing, heavier)
        gain = float(max(self.loss - self.all[index], self.tolerance) * self.weight)
        if not self.search.by_error:
            return Branch(split, self.leaf(left), self.leaf(right), gain)
        pairs = left[:, None] + right - 9 * np.eye(len(left))
        a, b = divmod(int((pairs >= pairs.max() - TIE).argmax()), len(left))
        return Branch(split, Leaf(a), Leaf(b), gain)
