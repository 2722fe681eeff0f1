"""The weak learner: a decision tree. A stump is a tree of depth 1, and a constant is one of depth 0."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from .problem import Floats, Mask, Values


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
        left = ~np.isin(values, self.right_categories) if self.heavier_left else np.isin(values, self.left_categories)
        left[np.isnan(values)] = self.missing_left
        return left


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

    def predict(self, X: Floats) -> Values:
        return _predict(self.root, X, np.arange(len(X)))


def _depth(node: Node) -> int:
    return 0 if isinstance(node, Leaf) else 1 + max(_depth(node.left), _depth(node.right))


def _predict(node: Node, X: Floats, rows: Values) -> Values:
    if isinstance(node, Leaf):
        return np.full(len(rows), node.value)
    left = node.split.goes_left(X[rows, node.split.column])
    first, second = _predict(node.left, X, rows[left]), _predict(node.right, X, rows[~left])
    values = np.empty(len(rows), np.result_type(first, second))
    values[left], values[~left] = first, second
    return values
