"""The weak learner: a decision tree. A stump is a tree of depth 1, and a constant is one of depth 0."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from .problem import Floats, Indices, Values
from .questions import Questions
from .split import Split

# Visiting each node is slow if a tree has many, and each gets only a few rows. Then all rows go down a level at a time.
_MANY_SPLITS = 16
_ROWS_PER_SPLIT = 300


class Learner(Protocol):
    def predict(self, X: Floats) -> Values: ...


@dataclass(frozen=True, slots=True)
class Leaf:
    value: float  # a class index (an int), or a real number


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
        nodes, values = [self.root], []
        for node in nodes:
            if isinstance(node, Leaf):
                values.append(node.value)
            else:
                nodes += node.left, node.right
        return values

    def with_leaves(self, change: Callable[[float], float]) -> "Tree":
        def changed(node: Node) -> Node:
            if isinstance(node, Leaf):
                return Leaf(change(node.value))
            return Branch(node.split, changed(node.left), changed(node.right), node.gain)

        return Tree(changed(self.root))

    def predict(self, X: Floats, scale: float = 1, shift: float = 0, rows: Indices | None = None) -> Values:
        """Each row's leaf value, times `scale`, plus `shift`. `rows` picks some of the rows, in order."""
        n_rows = len(X if rows is None else rows)
        if self._n_splits >= _MANY_SPLITS and self._n_splits / 20 < n_rows < _ROWS_PER_SPLIT * self._n_splits:
            return _FlatTree(self).predict(X, np.arange(n_rows) if rows is None else rows, scale, shift)
        values = _predict(self.root, X, rows, lambda leaf: leaf.value * scale + shift)
        return values if isinstance(values, np.ndarray) else np.full(n_rows, values)

    @cached_property
    def _n_splits(self) -> int:
        return len(self.leaf_values()) - 1


class _FlatTree:
    """A tree as arrays. The nodes are numbered level by level, so each right child follows its left sibling."""

    def __init__(self, tree: Tree) -> None:
        nodes = [tree.root]
        depths = [0]
        splits: dict[int, Split] = {}
        for number, node in enumerate(nodes):
            if isinstance(node, Branch):
                splits[number] = node.split
                nodes += node.left, node.right
                depths += [depths[number] + 1] * 2
        self._depth = depths[-1]
        self._values = np.array([node.value if isinstance(node, Leaf) else 0 for node in nodes])
        self._left_child = np.arange(len(nodes))  # A row that has reached a leaf stays there.
        self._left_child[list(splits)] = np.arange(1, len(nodes), 2)
        self._questions = Questions(len(nodes), splits)

    def predict(self, X: Floats, rows: Indices, scale: float, shift: float) -> Values:
        table = np.ascontiguousarray(X.T)
        node = np.zeros(len(rows), np.intp)
        for _ in range(self._depth):
            node = self._left_child[node] + self._questions.goes_right(table, rows, node).view(np.uint8)
        return np.asarray((self._values * scale + shift)[node])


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
    yes_rows, no_rows = answers.nonzero()[0], (~answers).nonzero()[0]
    if not len(yes_rows) or not len(no_rows):
        return _predict(yes if len(yes_rows) else no, X, rows, value_of)
    yes_values = _predict(yes, X, yes_rows if rows is None else rows[yes_rows], value_of)
    no_values = _predict(no, X, no_rows if rows is None else rows[no_rows], value_of)
    values = np.empty(len(answers), np.result_type(yes_values, no_values))
    values[yes_rows] = yes_values
    values[no_rows] = no_values
    return values
