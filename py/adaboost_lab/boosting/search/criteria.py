"""The criteria for a cut: weighted error, Gini impurity and squared error, each with its bound for a block."""

from functools import cached_property
from math import sqrt

import numpy as np

from ..problem import EPSILON, TIE, Floats, Indices, Values
from .arrays import placed, tally
from .columns import Table
from .nodes import Nodes

_LEAST_SPAN = 1e-290  # stands in for a span of 0


class ClassNodes(Nodes):
    """Nodes whose targets are classes. `shares`, (classes, nodes), holds each class's share of the node's weight."""

    def _summarise(self) -> None:
        self.group = self.targets * self.count + self.node
        totals = tally(self.group, self.weights, self.n_classes * self.count).reshape(-1, self.count)
        self.weight = totals.sum(axis=0)
        self.shares: Floats = totals / self.weight

    @property
    def values(self) -> Values:
        """The heaviest class, and the first of equals."""
        return np.asarray((self.shares >= self.shares.max(axis=0) - TIE).argmax(axis=0))

    def _class_sums(self, table: Table, group: Indices) -> Floats:
        """Weights become shares before the tally or after it, whichever has less to divide."""
        if self.groups * self.count * table.mixed.size > 6 * len(self.rows):
            return np.asarray(self._tally(table, group, self.weights / self.per_row(self.weight))[0])
        sums: Floats = self._tally(table, group, self.weights)[0]
        sums *= (1 / self.weight)[:, None, None]
        return sums


class ErrorNodes(ClassNodes):
    """Weighted error. The sums are each class's weight, and a cut names a different class on each side."""

    @cached_property
    def impurity(self) -> Floats:
        return np.asarray(1 - self.shares.max(axis=0))

    def block_sums(self, table: Table) -> tuple[Floats, Floats, Floats]:
        sums = self._class_sums(table, self.group)
        return sums, sums.sum(axis=0), sums.max(axis=0)

    def row_sums(self, at: Indices, node: Indices) -> Floats:
        inside = self.targets[at] == np.arange(self.n_classes)[:, None]
        return np.asarray(inside.view(np.uint8) * self._row_shares(at, node))

    def gain(self, left: Floats, node: Indices | None = None) -> Floats:
        node = np.arange(self.count)[:, None, None] if node is None else node
        node = node[:1] if self.count == 1 else node  # One broadcasts.
        return _best_pair(left, self.shares.take(node, axis=1) - left) + (self.impurity[node] - 1)

    def rate_blocks(self, left: Floats, swing: Floats) -> tuple[Floats, Floats]:
        # Stopping short of a block's end can win back no more than the block's weight of one class.
        gains = self.gain(left)
        return gains, gains + swing

    def sibling_values(self, lefts: Indices) -> Values:
        """`values`, but each of `lefts` and the node after it get the best two classes that differ."""
        totals, values = (self.shares * self.weight).T, self.values
        pairs = totals[lefts, :, None] + totals[lefts + 1, None, :]
        pairs /= (self.weight[lefts] + self.weight[lefts + 1])[:, None, None]
        pairs = (pairs - 2 * np.eye(self.n_classes)).reshape(len(pairs), -1)
        first_best = (pairs >= pairs.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
        values[lefts], values[lefts + 1] = np.divmod(first_best, self.n_classes)
        return values


def _best_pair(left: Floats, right: Floats) -> Floats:
    """The greatest left[a] + right[b] for two different classes a and b."""
    best, most_left, most_right = np.maximum(left[0] + right[1], left[1] + right[0]), left[0], right[0]
    for k in range(2, len(left)):
        most_left, most_right = np.maximum(most_left, left[k - 1]), np.maximum(most_right, right[k - 1])
        best = np.maximum(best, np.maximum(left[k] + most_right, right[k] + most_left))
    return np.asarray(best)


class VarianceNodes(Nodes):
    """Squared error, for targets at most `diameter` apart.

    The sums are the weight W and the weighted deviations D from the node's mean. A cut gains |D|² / (W (1 − W)).
    """

    diameter = 1.0
    least_last_gain = 2 * TIE

    def gain(self, left: Floats, node: Indices | None = None) -> Floats:
        return _squared_length(left[1:]) / _balance(left[0])

    def rate_blocks(self, left: Floats, swing: Floats) -> tuple[Floats, Floats]:
        squared, balance = _squared_length(left[1:]).ravel(), _balance(left[0]).ravel()
        length = np.abs(left[1].ravel()) if len(left) == 2 else np.sqrt(squared)
        # Inside a block |D| is at most `reach`: half of the lengths at its two edges and the swing between them.
        reach = swing.ravel() + length
        reach[1:] += length[:-1]
        reach *= 0.5
        # |D| / (W (1 − W)) is the distance between the two sides' means. That bounds it where W nears 0 or 1.
        least = reach / self.diameter
        np.maximum(least[1:], np.minimum(balance[1:], balance[:-1]), out=least[1:])
        least[0] = 1
        reach *= reach
        reach /= least
        squared /= balance
        return squared.reshape(swing.shape), reach.reshape(swing.shape)


def _squared_length(vectors: Floats) -> Floats:
    return np.asarray(np.square(vectors[0]) if len(vectors) == 1 else np.einsum("k...,k...", vectors, vectors))


def _balance(weight: Floats) -> Floats:
    return np.maximum(weight - weight * weight, EPSILON)


class TwoClassNodes(ClassNodes, VarianceNodes):
    """Gini impurity for two classes, which is twice the variance of a target that is 0 or 1."""

    @property
    def impurity(self) -> Floats:
        return np.asarray(self.shares[0] * self.shares[1])

    @property
    def unit(self) -> Floats:
        return 2 * self.weight

    def block_sums(self, table: Table) -> tuple[Floats, Floats, Floats]:
        sums = self._class_sums(table, self.group)
        fall, rise = sums * self.shares[::-1, :, None, None]
        sums[0] += sums[1]
        np.subtract(rise, fall, out=sums[1])
        return sums, sums[0], rise + fall

    def row_sums(self, at: Indices, node: Indices) -> Floats:
        weights = self._row_shares(at, node)
        return np.array([weights, weights * (self.targets[at] - self.per_row(self.shares[1], node))])


class GiniNodes(ClassNodes, VarianceNodes):
    """Gini impurity for more classes, which is the variance of a target that has a 0 or 1 for each class.

    Deep in a tree a node holds few of the classes, so for the sums each node numbers afresh those that it has.
    """

    diameter = sqrt(2)

    def _summarise(self) -> None:
        super()._summarise()
        self.variety = np.count_nonzero(self.shares, axis=0)
        self.groups = max(int(self.variety.max()), 2)

    @property
    def impurity(self) -> Floats:
        return np.asarray(1 - np.square(self.shares).sum(axis=0))

    def halves(self) -> list[Indices]:
        return np.array_split(self.variety.argsort(kind="stable"), 2)

    @cached_property
    def _renumbered(self) -> tuple[Indices, Floats]:
        """Each row's class, and each node's shares, in the nodes' own numbering."""
        if self.groups == self.n_classes:
            return self.targets, self.shares
        numbers, held = (self.shares > 0).cumsum(axis=0).ravel() - 1, self.shares.ravel().nonzero()[0]
        shares = placed(
            self.shares.ravel()[held], numbers[held] * self.count + held % self.count, self.groups * self.count, 0
        )
        return numbers[self.group], shares.reshape(self.groups, -1)

    def block_sums(self, table: Table) -> tuple[Floats, Floats, Floats]:
        targets, shares = self._renumbered
        classes = self._class_sums(table, targets * self.count + self.node)
        sums = np.empty((1 + self.groups, *classes.shape[1:]))
        weight = classes.sum(axis=0, out=sums[0])
        np.multiply(shares[:, :, None], weight.reshape(self.count, -1), out=sums[1:].reshape(*shares.shape, -1))
        np.subtract(classes, sums[1:], out=sums[1:])
        # Class weights h move D by h − shares × Σh. Two bounds on that: one suits even shares, the other uneven ones.
        squares, purity = np.einsum("k...,k...", classes, classes), (1 - self.impurity)[:, None, None]
        even = self.variety[:, None, None] * purity * squares
        return sums, weight, np.sqrt(np.minimum(even, 2 * (squares + purity * weight**2)))

    def row_sums(self, at: Indices, node: Indices) -> Floats:
        targets, shares = self._renumbered
        sums = np.vstack([np.ones(self.count), -shares]).T.take(node, axis=0)
        np.add.at(sums.ravel(), np.arange(1, sums.size, 1 + self.groups) + targets[at], 1.0)
        return np.asarray(np.multiply(sums.T, self._row_shares(at, node), order="C"))


class NumberNodes(VarianceNodes):
    """Real targets, measured from each node's lowest and in units of its span, so neither origin nor unit matters."""

    def _summarise(self) -> None:
        self._low = self._by_node(np.minimum, self.targets, np.inf)
        self._heights = self.targets - self.per_row(self._low)
        self.weight = self._sum(self.weights)
        self._mean_height = self._sum(self.weights * self._heights) / self.weight

    def _sum(self, values: Floats) -> Floats:
        return values.sum(keepdims=True) if self.count == 1 else tally(self.node, values, self.count)

    def _by_node(self, extreme: np.ufunc, values: Floats, start: float) -> Floats:
        if self.count == 1:
            return np.asarray(extreme.reduce(values, keepdims=True, initial=start))
        extremes = np.full(self.count, start)
        extreme.at(extremes, self.node, values)
        return extremes

    @cached_property
    def _span(self) -> Floats:
        return self._by_node(np.maximum, self._heights, _LEAST_SPAN)

    @cached_property
    def _deviations(self) -> Floats:
        return np.asarray(self._heights - self.per_row(self._mean_height))

    @cached_property
    def _moments(self) -> Floats:
        return self.weights * self._deviations

    @cached_property
    def _group(self) -> Indices:
        """Rows above the mean are tallied apart from those below, which gives the swing."""
        return np.asarray((self._deviations > 0).view(np.uint8) * np.intp(self.count) + self.node)

    @property
    def values(self) -> Values:
        return self._low + self._mean_height

    @property
    def impurity(self) -> Floats:
        widest = self._span.max()  # Dividing by it keeps the squares within the range of floats.
        squares = self._sum(self._moments * (self._deviations / widest))
        return np.asarray(squares / self.weight / self._span * widest / self._span)

    @property
    def unit(self) -> Floats:
        return np.asarray(self.weight * np.minimum(self._span, 1e150) ** 2)

    def block_sums(self, table: Table) -> tuple[Floats, Floats, Floats]:
        sums, (below, above) = self._tally(table, self._group, self.weights, self._moments)
        swing = above - below
        sums[0] += sums[1]
        np.add(above, below, out=sums[1])
        scales = np.array([1 / self.weight, 1 / self.weight / self._span])[:, :, None, None]
        sums *= scales
        swing *= scales[1]
        return sums, sums[0], swing

    def row_sums(self, at: Indices, node: Indices) -> Floats:
        return np.array([self._row_shares(at, node), self._moments[at] / self.per_row(self.weight * self._span, node)])
