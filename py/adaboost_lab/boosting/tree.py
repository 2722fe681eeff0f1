"""The weak learner: a decision tree. A stump is a tree of depth 1, and a constant is one of depth 0."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from .problem import Floats, Indices, Mask, Values


class Learner(Protocol):
    def predict(self, X: Floats) -> Values: ...


@dataclass(frozen=True, slots=True)
class Split:
    """A question about one column. A threshold of infinity asks whether the value is present."""

    column: int
    threshold: float = 0.0
    left_categories: tuple[int, ...] = ()
    right_categories: tuple[int, ...] = ()
    missing_left: bool = True
    saw_missing: bool = False  # If not, `missing_left` only repeats `heavier_left`.
    heavier_left: bool = True  # Categories in neither set go to the heavier side.

    @property
    def is_categorical(self) -> bool:
        return bool(self.left_categories or self.right_categories)

    def goes_left(self, values: Floats) -> Mask:
        if not self.is_categorical:
            return ~(values > self.threshold) if self.missing_left else values <= self.threshold
        # After the codes in the sets, the table has a place for higher codes, one for missing values and one for -1.
        size = max(self.left_categories + self.right_categories) + 4
        table = np.full(size, self.heavier_left)
        table[list(self.left_categories)], table[list(self.right_categories)] = True, False
        table[-2] = self.missing_left
        return np.asarray(table[np.fmin(np.minimum(values, size - 3), size - 2).astype(np.intp)])


@dataclass(frozen=True, slots=True)
class Leaf:
    value: float  # a class index (an int) in discrete AdaBoost


@dataclass(frozen=True, slots=True)
class Branch:
    split: Split
    left: "Node"
    right: "Node"
    gain: float = field(default=1.0, compare=False)  # how much the split lowered the criterion


Node = Leaf | Branch


@dataclass(frozen=True)
class Tree:
    root: Node

    @classmethod
    def from_root(cls, root: Node) -> "Tree":
        return cls(root)

    @property
    def depth(self) -> int:
        return _depth(self.root)

    def branches(self) -> Iterator[Branch]:
        nodes = [self.root]
        for node in nodes:
            if isinstance(node, Branch):
                nodes += node.left, node.right
                yield node

    def leaf_values(self) -> list[float]:
        nodes = [self.root, *(side for branch in self.branches() for side in (branch.left, branch.right))]
        return [node.value for node in nodes if isinstance(node, Leaf)]

    def predict(self, X: Floats) -> Values:
        """Class indices in discrete AdaBoost, and real values otherwise."""
        return np.full(len(X), self.root.value) if isinstance(self.root, Leaf) else _predict(self.root, X, None)


def _depth(node: Node) -> int:
    return 0 if isinstance(node, Leaf) else 1 + max(_depth(node.left), _depth(node.right))


def _is_small(node: Node, depth: int) -> bool:
    return isinstance(node, Leaf) or (
        depth > 0 and _is_small(node.left, depth - 1) and _is_small(node.right, depth - 1)
    )


def _predict(node: Branch, X: Floats, rows: Indices | None) -> Values:
    """The leaves' values for `rows`, which are all rows if None."""
    column = X[:, node.split.column]
    left = node.split.goes_left(column if rows is None else column[rows])
    # Asking every row a question costs a fraction of sharing the rows out, which pays only above large subtrees.
    if _is_small(node, 3 if rows is None or len(rows) < 1000 else 2):
        yes, no = (
            side.value if isinstance(side, Leaf) else _predict(side, X, rows) for side in (node.left, node.right)
        )
        return np.where(left, yes, no)
    places = left.nonzero()[0], (~left).nonzero()[0]
    if not (len(places[0]) and len(places[1])):
        side = node.left if len(places[0]) else node.right
        return np.full(len(left), side.value) if isinstance(side, Leaf) else _predict(side, X, rows)
    yes, no = (
        side.value if isinstance(side, Leaf) else _predict(side, X, at if rows is None else rows[at])
        for side, at in zip((node.left, node.right), places, strict=True)
    )
    values = np.empty(len(left), np.result_type(yes, no))
    values[places[0]], values[places[1]] = yes, no
    return values
