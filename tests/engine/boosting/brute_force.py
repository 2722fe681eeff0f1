"""Trees by trying every split, in exact fractions. It shares no code with the engine's search."""

import math
from fractions import Fraction
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from adaboost_lab.boosting import Branch, Leaf, Split


class Row(NamedTuple):
    x: list
    target: Fraction | int
    weight: Fraction


def weight(rows, target=None):
    return sum(row.weight for row in rows if target in (None, row.target))


def mean(rows):
    return sum(row.weight * row.target for row in rows) / weight(rows)


def sides(rows, split):
    def is_left(value):
        if math.isnan(value):
            return split.missing_left
        return value in split.left_categories if split.is_categorical else value <= split.threshold

    return [[row for row in rows if is_left(row.x[split.column]) == left] for left in (True, False)]


def predict(node, row):
    while isinstance(node, Branch):
        node = node.left if sides([row], node.split)[0] else node.right
    return node.value


class BruteForce:
    """`criterion` is "error", "gini" or "squared". `grids` maps a column to its allowed thresholds."""

    def __init__(self, criterion, n_classes, categorical=(), grids=None, min_leaf=1, min_leaf_weight=0):
        self.min_leaf, self.min_leaf_weight = min_leaf, min_leaf_weight
        self.criterion, self.n_classes, self.categorical, self.grids = criterion, n_classes, categorical, grids

    def loss(self, rows):
        if self.criterion == "squared":
            centre = mean(rows)
            return sum(row.weight * (row.target - centre) ** 2 for row in rows)
        shares = [weight(rows, k) for k in range(self.n_classes)]
        return sum(shares) - (max(shares) if self.criterion == "error" else sum(s * s for s in shares) / sum(shares))

    def leaf(self, rows):
        if self.criterion == "squared":
            return Leaf(mean(rows))
        return Leaf(max(range(self.n_classes), key=lambda k: weight(rows, k)))

    def rate(self, rows, split):
        left, right = sides(rows, split)
        if self.criterion != "error":
            return self.loss(left) + self.loss(right), self.leaf(left), self.leaf(right)
        pairs = permutations(range(self.n_classes), 2)
        error, a, b = min((weight(rows) - weight(left, a) - weight(right, b), a, b) for a, b in pairs)
        return error, Leaf(a), Leaf(b)

    def stumps(self, rows):
        """Every (loss, stump) in the tie rule's order."""
        found = []
        for column in range(len(rows[0].x)):
            for split in (self.category_splits if column in self.categorical else self.number_splits)(rows, column):
                if any(len(side) < self.min_leaf or weight(side) < self.min_leaf_weight for side in sides(rows, split)):
                    continue
                loss, left, right = self.rate(rows, split)
                found.append((loss, Branch(self.completed(rows, split), left, right)))
        if self.criterion == "error":
            return found + [(weight(rows) - weight(rows, k), Leaf(k)) for k in range(self.n_classes)]
        return [*found, (self.loss(rows), self.leaf(rows))]

    def tree(self, rows, depth):
        if not self.loss(rows):
            return self.leaf(rows)
        _, best = min(self.stumps(rows), key=lambda each: each[0])
        if isinstance(best, Branch) and depth > 1:
            best = Branch(best.split, *(self.tree(side, depth - 1) for side in sides(rows, best.split)))
        return (
            best.left if isinstance(best, Branch) and isinstance(best.left, Leaf) and best.left == best.right else best
        )

    def completed(self, rows, split):
        left, right = sides(rows, split)
        heavier, saw = weight(left) >= weight(right), any(math.isnan(row.x[split.column]) for row in rows)
        sets = split.left_categories, split.right_categories
        return Split(split.column, split.threshold, *sets, split.missing_left if saw else heavier, saw, heavier)

    def number_splits(self, rows, column):
        values = sorted({row.x[column] for row in rows if not math.isnan(row.x[column])})
        has_missing = any(math.isnan(row.x[column]) for row in rows)
        for low, high in pairwise(values):
            allowed = (
                [point for point in self.grids[column] if low <= point < high] if self.grids else [(low + high) / 2]
            )
            for threshold in allowed[:1]:
                yield from (Split(column, threshold, missing_left=left) for left in (True, False)[not has_missing :])
        if has_missing and values:
            yield Split(column, math.inf, missing_left=False)

    def category_splits(self, rows, column, every_set=False):
        groups = {}
        for row in rows:
            groups.setdefault(math.inf if math.isnan(row.x[column]) else int(row.x[column]), []).append(row)
        values = sorted(groups)
        if every_set:
            sets = [chosen for size in range(1, len(values)) for chosen in combinations(values, size)]
        elif self.n_classes > 2:
            sets = [[value] for value in (values if len(values) > 2 else values[:-1])]
        else:
            values.sort(key=lambda value: mean(groups[value]))
            sets = [values[:size] for size in range(1, len(values))]
        for chosen in sets:
            left, right = (sorted(set(side) - {math.inf}) for side in (chosen, set(values) - set(chosen)))
            yield Split(column, 0.0, tuple(left), tuple(right), math.inf in chosen)
