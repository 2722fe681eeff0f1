"""The nodes of a growing tree that have not been split yet: which rows each holds, and what it would predict."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ..arrays import groups_of, look_up, repeated, sums_by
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

    def rows_at(self, places: Indices) -> Indices:
        has_no_gaps = self.rows[-1] == len(self.rows) - 1
        return places if has_no_gaps else self.rows[places]

    @cached_property
    def place_of_row(self) -> Indices:
        """The other way round from `rows`, for the table's rows that are in the sample."""
        places = np.empty(self.rows[-1] + 1, np.intp)
        places[self.rows] = np.arange(len(self.rows))
        return places


class NodeRows(NamedTuple):
    """The rows of some nodes."""

    rows: Indices  # in the table
    targets: Values
    weights: Floats
    place: Indices  # of each row's node, among those nodes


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

    def places_among(self, nodes: Indices) -> Indices:
        """Each node's place in that list. The others have the place after the last, as does the node after the last."""
        places = np.full(self.count + 1, len(nodes))
        places[nodes] = np.arange(len(nodes))
        return places

    def rows_in(self, nodes: Indices) -> NodeRows:
        """If they are all the rows, they keep their order."""
        sample, place = self.sample, self.node
        if nodes.tolist() != list(range(self.count)):
            place = self.per_row(self.places_among(nodes)[:-1])
        if len(nodes) == self.count:
            return NodeRows(sample.rows, sample.targets, sample.weights, place)
        picked = (place < len(nodes)).nonzero()[0]
        return NodeRows(sample.rows_at(picked), sample.targets[picked], sample.weights[picked], place[picked])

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
        totals = sums_by(keys, sample.weights, sample.n_classes * count).reshape(-1, count)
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
    """Targets are measured from each node's lowest, so that a large common part costs no precision.

    Where all of a node's targets are equal its span is infinite. That makes every deviation 0, rounding error included.
    """

    def __init__(self, sample: Sample, node: Indices, count: int) -> None:
        super().__init__(sample, node, count)
        # With the rows in order of their nodes, numpy can reduce each node's stretch at full speed.
        self._targets, self._weights = sample.targets, sample.weights
        self._starts, self._sizes = np.zeros(1, np.intp), np.array([len(node)])
        if count > 1:
            self._order, self._starts, self._sizes = groups_of(node, count)
            self._targets, self._weights = look_up(sample.targets, self._order), look_up(sample.weights, self._order)
        self.low = np.minimum.reduceat(self._targets, self._starts)
        span = np.maximum.reduceat(self._targets, self._starts) - self.low
        self.span = np.where(span > 0, span, np.inf)
        self._heights = self._targets - (repeated(self.low, self._sizes) if count > 1 else self.low)
        self.weight = np.add.reduceat(self._weights, self._starts)
        self.mean_height = self._mean(self._heights)
        self.means = self.low + self.mean_height

    @property
    def is_impure(self) -> Mask:
        """The variance is at most this product, so it is tiny if the mean lies at either end of the targets."""
        mean = self.mean_height / self.span
        return np.asarray(mean * (1 - mean) > TIE)

    def variance(self) -> Floats:
        """In units of the span."""
        deviations = (self._heights - self.mean_height.repeat(self._sizes)) / self.span.repeat(self._sizes)
        return self._mean(np.square(deviations))

    def rows_in(self, nodes: Indices) -> NodeRows:
        if len(nodes) == self.count:
            return super().rows_in(nodes)
        starts, sizes = self._starts[nodes], self._sizes[nodes]
        stretches = list(map(slice, starts.tolist(), (starts + sizes).tolist()))

        def part(values: Values) -> Values:
            return np.concatenate([values[stretch] for stretch in stretches])

        rows = self.sample.rows_at(part(self._order))
        return NodeRows(rows, part(self._targets), part(self._weights), repeated(np.arange(len(nodes)), sizes))

    def leaves(self) -> Leaves:
        return Leaves(self.means, np.empty((0, self.count)))

    def _mean(self, values: Floats) -> Floats:
        return np.add.reduceat(self._weights * values, self._starts) / self.weight
