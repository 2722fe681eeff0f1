"""The criteria for a cut: weighted error, Gini impurity and squared error, each with its bound for a block."""

from functools import cached_property
from math import sqrt

import numpy as np

from ..arrays import placed, tally
from ..problem import EPSILON, TIE, Floats, Indices, Values
from .columns import Table
from .nodes import Nodes


class ErrorNodes(Nodes):
    """Weighted error. The sums are each class's weight, and a cut names a different class on each side."""

    @cached_property
    def impurity(self) -> Floats:
        return np.asarray(1 - self.shares.max(axis=0))

    def block_sums(self, table: Table) -> tuple[Floats, Floats, Floats]:
        sums = self._tally(table, self.group, self.row_shares)[0]
        return sums, sums.sum(axis=0), sums.max(axis=0)

    def row_sums(self, at: Indices, node: Indices) -> Floats:
        inside = self.targets[at] == np.arange(self.n_classes)[:, None]
        return np.asarray(inside.view(np.uint8) * self.row_shares[at])

    def gain(self, left: Floats, node: Indices) -> Floats:
        return _best_pair(left, self.shares.take(node, axis=1) - left) + (self.impurity[node] - 1)

    def rate_blocks(self, left: Floats, swing: Floats) -> tuple[Floats, Floats]:
        # Stopping short of a block's end can win back no more than the block's weight of one class.
        gains = self.gain(left, np.arange(self.count)[:, None, None])
        return gains, gains + swing

    def sibling_values(self) -> Indices:
        """The classes for nodes that come in pairs: the best two that differ, and the first of equals."""
        totals = (self.shares * self.weight).T
        pairs = (totals[::2, :, None] + totals[1::2, None, :]) / (self.weight[::2] + self.weight[1::2])[:, None, None]
        pairs = (pairs - 2 * np.eye(self.n_classes)).reshape(len(pairs), -1)
        best = (pairs >= pairs.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
        return np.column_stack(np.divmod(best, self.n_classes)).ravel()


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

    def gain(self, left: Floats, node: Indices) -> Floats:
        return np.square(_length(left[1:])) / _balance(left[0])

    def rate_blocks(self, left: Floats, swing: Floats) -> tuple[Floats, Floats]:
        length, balance = _length(left[1:]).ravel(), _balance(left[0]).ravel()
        # Inside a block |D| is at most half of `reach`: the lengths at its two edges, and the swing between them.
        reach = swing.ravel() + length
        reach[1:] += length[:-1]
        # |D| / (W (1 − W)) is the distance between the two sides' means. That bounds it where W nears 0 or 1.
        least = reach * (0.5 / self.diameter)
        np.maximum(least[1:], np.minimum(balance[1:], balance[:-1]), out=least[1:])
        least[0] = 1
        reach *= 0.5
        reach *= reach
        reach /= least
        length *= length
        length /= balance
        return length.reshape(swing.shape), reach.reshape(swing.shape)


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.abs(vectors[0]) if len(vectors) == 1 else np.sqrt(np.einsum("k...,k...", vectors, vectors)))


def _balance(weight: Floats) -> Floats:
    return np.maximum(weight - weight * weight, EPSILON)


class TwoClassNodes(VarianceNodes):
    """Gini impurity for two classes, which is twice the variance of a target that is 0 or 1."""

    @property
    def impurity(self) -> Floats:
        return np.asarray(self.shares[0] * self.shares[1])

    @property
    def unit(self) -> Floats:
        return 2 * self.weight

    def block_sums(self, table: Table) -> tuple[Floats, Floats, Floats]:
        sums = self._tally(table, self.group, self.row_shares)[0]
        fall, rise = sums * self.shares[::-1, :, None, None]
        sums[0] += sums[1]
        np.subtract(rise, fall, out=sums[1])
        return sums, sums[0], rise + fall

    def row_sums(self, at: Indices, node: Indices) -> Floats:
        weights = self.row_shares[at]
        return np.array([weights, weights * (self.targets[at] - self.shares[1][node])])


class GiniNodes(VarianceNodes):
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
        [classes] = self._tally(table, targets * self.count + self.node, self.row_shares)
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
        sums.ravel()[np.arange(1, sums.size, 1 + self.groups) + targets[at]] += 1
        return np.asarray(np.multiply(sums.T, self.row_shares[at], order="C"))


class NumberNodes(VarianceNodes):
    """Real targets, scaled in each node to run from 0 to 1, so that neither their unit nor their origin matters."""

    def _summarise(self) -> None:
        self.low, high = -self.greatest(-self.targets), self.greatest(self.targets)
        self.span = np.where(high > self.low, high - self.low, 1.0)
        self.scaled = (self.targets - self.per_row(self.low)) / self.per_row(self.span)
        self.weight = self._by_node(self.weights)
        self.mean = self._by_node(self.weights * self.scaled) / self.weight

    def _by_node(self, values: Floats) -> Floats:
        return tally(self.node, values, self.count)

    @cached_property
    def deviations(self) -> Floats:
        return np.asarray(self.scaled - self.per_row(self.mean))

    @cached_property
    def group(self) -> Indices:
        return np.asarray((self.deviations > 0).view(np.uint8) * np.intp(self.count) + self.node)

    @property
    def values(self) -> Values:
        return np.asarray(self.low + self.span * self.mean)

    @cached_property
    def impurity(self) -> Floats:
        return self._by_node(self.weights * self.deviations * self.deviations) / self.weight

    @property
    def unit(self) -> Floats:
        return np.asarray(self.weight * np.minimum(self.span, 1e150) ** 2)

    def block_sums(self, table: Table) -> tuple[Floats, Floats, Floats]:
        sums, (below, above) = self._tally(table, self.group, self.row_shares, self.row_shares * self.deviations)
        sums[0] += sums[1]
        np.add(above, below, out=sums[1])
        return sums, sums[0], above - below

    def row_sums(self, at: Indices, node: Indices) -> Floats:
        weights = self.row_shares[at]
        return np.array([weights, weights * self.deviations[at]])
