"""The weak learner: a decision tree. A stump is a tree of depth 1, and a constant is one of depth 0."""

from collections.abc import Callable, Iterator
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
        answers, yes_is_left = self.ask(values)
        return answers if yes_is_left else ~answers

    def ask(self, values: Floats) -> tuple[Mask, bool]:
        """Which values go one way, and whether that way is left. A comparison with NaN is false, whichever it is."""
        if not self.is_categorical:
            return (values > self.threshold, False) if self.missing_left else (values <= self.threshold, True)
        # After the codes in the sets, the table has a place for higher codes, one for missing values and one for -1.
        size = max(self.left_categories + self.right_categories) + 4
        table = np.full(size, self.heavier_left)
        table[list(self.left_categories)], table[list(self.right_categories)] = True, False
        table[-2] = self.missing_left
        return table[np.fmin(np.minimum(values, size - 3), size - 2).astype(np.intp)], True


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

    def with_leaves(self, change: Callable[[float], float]) -> "Tree":
        def changed(node: Node) -> Node:
            if isinstance(node, Leaf):
                return Leaf(change(node.value))
            return Branch(node.split, changed(node.left), changed(node.right), node.gain)

        return Tree(changed(self.root))

    def predict(self, X: Floats, scale: float = 1, shift: float = 0) -> Values:
        """Class indices in discrete AdaBoost, and real values otherwise; each times `scale`, plus `shift`."""
        values = _predict(self.root, X, None, lambda leaf: leaf.value * scale + shift)
        return values if isinstance(values, np.ndarray) else np.full(len(X), values)


def _depth(node: Node) -> int:
    return 0 if isinstance(node, Leaf) else 1 + max(_depth(node.left), _depth(node.right))


def _is_within(node: Node, depth: int) -> bool:
    if isinstance(node, Leaf):
        return True
    return depth > 0 and _is_within(node.left, depth - 1) and _is_within(node.right, depth - 1)


def _predict(node: Node, X: Floats, rows: Indices | None, value_of: Callable[[Leaf], float]) -> Values | float:
    """The leaves' values for `rows`, which are all rows if None. One number stands for all of them."""
    if isinstance(node, Leaf):
        return value_of(node)
    column = X[:, node.split.column]
    answers, yes_is_left = node.split.ask(column if rows is None else column[rows])
    yes, no = (node.left, node.right) if yes_is_left else (node.right, node.left)
    # Asking every row every question is quicker than sharing the rows out, as long as there are few questions.
    if _is_within(node, 3 if rows is None or len(rows) < 1000 else 2):
        return np.where(answers, _predict(yes, X, rows, value_of), _predict(no, X, rows, value_of))
    first, second = answers.nonzero()[0], (~answers).nonzero()[0]
    if not (len(first) and len(second)):
        return _predict(yes if len(first) else no, X, rows, value_of)
    parts = [_predict(side, X, at if rows is None else rows[at], value_of) for side, at in ((yes, first), (no, second))]
    values = np.empty(len(answers), np.result_type(*parts))
    values[first], values[second] = parts
    return values
