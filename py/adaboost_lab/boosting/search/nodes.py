"""The nodes of a growing tree that have not been split yet: which rows each holds, and what it would predict."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ..arrays import look_up, sums_by
from ..problem import TIE, Floats, Indices, Mask, Values
from ..records import Leaves


class LeastLeaf(NamedTuple):
    """No split may leave less than this on one side."""

    rows: int = 1
    weight: float = 0.0

    @property
    def rules_out_any(self) -> bool:
        return self.rows > 1 or self.weight > 0


@dataclass(frozen=True)
class Sample:
    """The rows that a tree is fitted to. Every weight is above 0."""

    rows: Indices  # their places in the sorted columns' table
    targets: Values
    weights: Floats
    n_classes: int  # 0 if the targets are real numbers
    least_leaf: LeastLeaf = field(default_factory=LeastLeaf)

    def take(self, places: Indices) -> "Sample":
        return replace(self, rows=self.rows[places], targets=self.targets[places], weights=self.weights[places])

    @cached_property
    def place_of_row(self) -> Indices:
        """The other way round from `rows`, for the table's rows that are in the sample."""
        places = np.empty(self.rows[-1] + 1, np.intp)
        places[self.rows] = np.arange(len(self.rows))
        return places


class Nodes(ABC):
    """`count` nodes. The sample's row i is in `node[i]`."""

    weight: Floats
    span: Floats  # how far apart the node's targets are. The criteria measure targets in this unit.
    means: Floats

    def __init__(self, sample: Sample, node: Indices, count: int) -> None:
        self.sample = sample
        self.node = node
        self.count = count

    def split(self, parents: Indices, goes_right: Mask) -> tuple[Self, Indices]:
        """The nodes once these rows have left these parents for new nodes, and each parent's new node."""
        count = self.count + len(parents)
        if len(parents) == self.count:
            jumps = np.array([self.count], np.intp)
            rights = parents + self.count
        else:
            rights = np.arange(self.count, count)
            jumps = np.zeros(self.count, np.intp)
            jumps[parents] = rights - parents
        node = goes_right.astype(np.intp)
        node *= self.per_row(jumps)
        node += self.node
        return type(self)(self.sample, node, count), rights

    def per_row(self, values: Values) -> Values:
        """The value of each row's node, in a form that broadcasts."""
        return look_up(values, self.node)

    @property
    @abstractmethod
    def is_impure(self) -> Mask:
        """The nodes that a split might improve."""

    @abstractmethod
    def leaves(self) -> Leaves: ...


class ClassNodes(Nodes):
    """`shares`, (classes, nodes), holds each class's share of the node's weight."""

    def __init__(self, sample: Sample, node: Indices, count: int) -> None:
        super().__init__(sample, node, count)
        keys = sample.targets * count + node
        [totals] = sums_by(keys, [sample.weights], sample.n_classes * count)
        totals = totals.reshape(-1, count)
        self.weight = totals.sum(axis=0)
        self.shares: Floats = totals / self.weight
        self.span = np.ones(count)
        self.means = self.shares[1]

    @property
    def is_impure(self) -> Mask:
        return np.asarray(self.shares.max(axis=0) < 1 - TIE)

    def leaves(self) -> Leaves:
        """The heaviest class, and the first of equals."""
        is_heaviest = self.shares >= self.shares.max(axis=0) - TIE
        return Leaves(is_heaviest.argmax(axis=0), self.shares)

    def opposed_leaves(self, lefts: Indices, rights: Indices) -> Leaves:
        """The same, but each of these pairs of leaves gets the best two classes that differ, as a stump does."""
        n_classes = self.sample.n_classes
        totals = (self.shares * self.weight).T
        correct = totals[lefts, :, None] + totals[rights, None, :]  # (pairs, left class, right class)
        correct /= (self.weight[lefts] + self.weight[rights])[:, None, None]
        correct -= 2 * np.eye(n_classes)  # rules out the same class on both sides
        correct = correct.reshape(len(lefts), -1)
        best = (correct >= correct.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
        leaves = self.leaves()
        leaves.predictions[lefts], leaves.predictions[rights] = np.divmod(best, n_classes)
        return leaves


class NumberNodes(Nodes):
    """Targets are measured from each node's lowest, so that a large common part costs no precision."""

    def __init__(self, sample: Sample, node: Indices, count: int) -> None:
        super().__init__(sample, node, count)
        self.low = self._extremes(np.minimum, sample.targets, np.inf)
        self._heights = sample.targets - self.per_row(self.low)
        self.weight, total_height = sums_by(node, [sample.weights, sample.weights * self._heights], count)
        self.mean_height = total_height / self.weight
        self.means = self.low + self.mean_height

    @cached_property
    def span(self) -> Floats:  # type: ignore[override]
        """Where all targets are equal it is infinite, which makes every deviation 0, rounding error included."""
        span = self._extremes(np.maximum, self._heights, 0.0)
        return np.where(span > 0, span, np.inf)

    @property
    def is_impure(self) -> Mask:
        """The variance is at most this product, so it is tiny if the mean lies at either end of the targets."""
        mean = self.mean_height / self.span
        return np.asarray(mean * (1 - mean) > TIE)

    def variance(self) -> Floats:
        """In units of the span."""
        deviations = (self._heights - self.per_row(self.mean_height)) / self.per_row(self.span)
        [squares] = sums_by(self.node, [self.sample.weights * np.square(deviations)], self.count)
        return squares / self.weight

    def leaves(self) -> Leaves:
        return Leaves(self.means, np.empty((0, self.count)))

    def _extremes(self, extreme: np.ufunc, values: Floats, start: float) -> Floats:
        if self.count == 1:
            return np.asarray(extreme.reduce(values, keepdims=True))
        extremes = np.full(self.count, start)
        extreme.at(extremes, self.node, values)
        return extremes
