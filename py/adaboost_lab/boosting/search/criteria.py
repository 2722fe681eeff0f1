"""The criteria for a split: weighted error, Gini impurity and squared error, each with its bound for a bin.

Every criterion works from a few sums over the rows left of the split. Sums and gains are shares of the node's weight,
so that one tolerance for ties serves heavy and light nodes alike. docs/search.md derives the formulas.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from ..arrays import look_up
from ..problem import TIE, Floats, Indices
from .nodes import ClassNodes, Nodes, NumberNodes

# Keeps the rounding error of a side with no weight from passing for a gain. It moves no gain by as much as a tie.
_LEAST_BALANCE = TIE / 10

N = TypeVar("N", bound=Nodes)


class Entries(NamedTuple):
    """What some rows add to a histogram: each adds its `amounts` to the slot that its key names."""

    keys: Indices
    n_keys: int
    amounts: Sequence[Floats]


class BinSums(NamedTuple):
    """A histogram as a criterion needs it. The last two axes are columns and bins."""

    sums: Floats  # The first axes are the criterion's own affair.
    weight: Floats  # (nodes, columns, bins)
    variation: Floats | None  # how far the bin's rows can move the sums; None if no bin will be scanned


class Criterion(ABC, Generic[N]):
    """Rates the splits of the nodes `searched`. Elsewhere in the search, a node's number is its place in that list.

    `centres` are the targets that a histogram measures each node's rows from, if they are real numbers.
    """

    # A split that gains nothing can open the way for the next level, as in XOR. On the last level it must gain this.
    least_last_gain: ClassVar[float] = 2 * TIE
    is_subtractable: ClassVar[bool] = True  # Every node has the same two slots in a histogram.

    def __init__(self, nodes: N, searched: Indices, centres: Floats) -> None:
        self.nodes = nodes
        self.searched = searched
        self.count = len(searched)
        self.weight = nodes.weight[searched]
        self.centres = centres[searched]
        self.n_sums = 2  # for each row that is scanned

    @staticmethod
    @abstractmethod
    def impurity(nodes: N) -> Floats:
        """What the splits' gains are taken from."""

    @staticmethod
    def unit(nodes: N) -> Floats:
        """What a gain of 1 comes to, in the criterion's usual terms."""
        return nodes.weight

    @abstractmethod
    def entries(self, targets: Floats, weights: Floats, node: Indices, n_nodes: int) -> Entries:
        """For rows that are all in the first `n_nodes` nodes."""

    def node_totals(self, slots: Floats) -> Floats:
        """One amount of a histogram, added up over each node's slots."""
        return np.asarray(slots[0::2] + slots[1::2])

    @abstractmethod
    def bin_sums(self, histogram: Floats, for_scanning: bool) -> BinSums:
        """From (amounts, slots, columns, bins)."""

    @abstractmethod
    def bin_gains(self, left: Floats) -> Floats:
        """The gains, (nodes, columns, bins), of the splits that have these bin sums on their left."""

    @abstractmethod
    def gains_and_bounds(self, left: Floats, variation: Floats) -> tuple[Floats, Floats]:
        """From the sums up to each bin's end: the gain there, and a bound on the gains from its start to its end."""

    def bin_weight(self, left: Floats) -> Floats:
        """The share of the node's weight that these bin sums stand for."""
        return self.row_weight(left)

    def row_weight(self, left: Floats) -> Floats:
        """The same for sums of rows."""
        return np.asarray(left[0])

    def sums_at(self, left: Floats, bins: Indices) -> Floats:
        """The sums, (sums, bins), of these bins, which are numbered through nodes and columns."""
        return left.reshape(len(left), -1).take(bins, axis=1)

    @abstractmethod
    def row_sums(self, targets: Floats, weights: Floats, node: Indices) -> Floats:
        """What each of these rows adds to the sums: (sums, rows)."""

    @abstractmethod
    def row_gains(self, left: Floats, node: Indices) -> Floats:
        """The gains of splits of these nodes, from the sums on their left: (sums, splits)."""


class WeightedError(Criterion[ClassNodes]):
    """The sums are each class's weight. A split names a different class on each side."""

    least_last_gain = 0.0
    is_subtractable = False

    def __init__(self, nodes: ClassNodes, searched: Indices, centres: Floats) -> None:
        super().__init__(nodes, searched, centres)
        self.n_sums = nodes.sample.n_classes
        self._shares = nodes.shares[:, searched]
        self._heaviest = self._shares.max(axis=0)

    @staticmethod
    def impurity(nodes: ClassNodes) -> Floats:
        return np.asarray(1 - nodes.shares.max(axis=0))

    def entries(self, targets: Any, weights: Floats, node: Indices, n_nodes: int) -> Entries:
        return Entries(targets * n_nodes + node, self.n_sums * n_nodes, [weights / look_up(self.weight, node)])

    def node_totals(self, slots: Floats) -> Floats:
        return np.asarray(self._by_class(slots).sum(axis=0))

    def bin_sums(self, histogram: Floats, for_scanning: bool) -> BinSums:
        sums = self._by_class(histogram[0])
        return BinSums(sums, sums.sum(axis=0), sums.max(axis=0) if for_scanning else None)

    def bin_gains(self, left: Floats) -> Floats:
        right = self._shares[:, :, None, None] - left
        return np.asarray(_best_pair(left, right) - self._heaviest[:, None, None])

    def gains_and_bounds(self, left: Floats, variation: Floats) -> tuple[Floats, Floats]:
        # Stopping short of a bin's end can win back no more than the bin's weight of one class.
        gains = self.bin_gains(left)
        return gains, gains + variation

    def row_sums(self, targets: Floats, weights: Floats, node: Indices) -> Floats:
        is_of_class = targets == np.arange(self.n_sums)[:, None]
        return np.asarray(is_of_class.view(np.uint8) * (weights / look_up(self.weight, node)))

    def row_gains(self, left: Floats, node: Indices) -> Floats:
        shares = self._shares if self.count == 1 else self._shares.take(node, axis=1)
        return _best_pair(left, shares - left) - look_up(self._heaviest, node)

    def row_weight(self, left: Floats) -> Floats:
        return np.asarray(left.sum(axis=0))

    def _by_class(self, slots: Floats) -> Floats:
        return slots.reshape(self.n_sums, self.count, *slots.shape[1:])


def _best_pair(left: Floats, right: Floats) -> Floats:
    """The greatest left[a] + right[b] for two different classes a and b."""
    best = np.maximum(left[0] + right[1], left[1] + right[0])
    most_left, most_right = left[0], right[0]
    for k in range(2, len(left)):
        most_left = np.maximum(most_left, left[k - 1])
        most_right = np.maximum(most_right, right[k - 1])
        best = np.maximum(best, np.maximum(left[k] + most_right, right[k] + most_left))
    return np.asarray(best)


class Variance(Criterion[N]):
    """The sums are the weight W and the weighted deviation D from the node's mean. A split gains |D|² / (W (1 − W))."""

    diameter: ClassVar[float] = 1.0  # No two targets are further apart.

    def bin_gains(self, left: Floats) -> Floats:
        weight, squared = self._weight_and_squared(left)
        return np.asarray(squared / _balance(weight))

    def row_gains(self, left: Floats, node: Indices) -> Floats:
        deviations = left[1:]
        squared = np.square(deviations[0]) if len(deviations) == 1 else np.einsum("kr,kr->r", deviations, deviations)
        return np.asarray(squared / _balance(left[0]))

    def gains_and_bounds(self, left: Floats, variation: Floats) -> tuple[Floats, Floats]:
        weight, squared = self._weight_and_squared(left)
        # In these flat arrays, the item before a bin's end is its start.
        size = self._size(left, squared)
        most_size = variation.ravel() + size
        most_size[1:] += size[:-1]
        most_size *= 0.5

        least_balance = (1 - weight).ravel()
        least_balance[1:] *= weight.ravel()[:-1]
        # |D| / (W (1 − W)) is the distance between the two sides' means. That bounds it where W nears 0 or 1.
        np.maximum(least_balance, most_size if self.diameter == 1 else most_size / self.diameter, out=least_balance)
        least_balance += _LEAST_BALANCE**2  # An empty bin would give 0 / 0.

        bounds = np.square(most_size, out=most_size)
        bounds /= least_balance
        squared /= _balance(weight)
        return squared, bounds.reshape(squared.shape)

    def _weight_and_squared(self, left: Floats) -> tuple[Floats, Floats]:
        """W and |D|² for each node, column and bin."""
        return left[0], np.square(left[1])

    def _size(self, left: Floats, squared: Floats) -> Floats:
        """|D|, as a flat array."""
        return np.asarray(np.abs(left[1].ravel()))


def _balance(weight: Floats) -> Floats:
    balance = 1 - weight
    balance *= weight
    return np.maximum(balance, _LEAST_BALANCE, out=balance)


class SquaredError(Variance[NumberNodes]):
    """Rows above the centre and rows below it have a slot each, which gives the sum of their distances from it."""

    def __init__(self, nodes: NumberNodes, searched: Indices, centres: Floats) -> None:
        super().__init__(nodes, searched, centres)
        self._mean_offset = (nodes.low[searched] - self.centres) + nodes.mean_height[searched]
        self._span = nodes.span[searched]

    @staticmethod
    def impurity(nodes: NumberNodes) -> Floats:
        return nodes.variance()

    @staticmethod
    def unit(nodes: NumberNodes) -> Floats:
        return np.asarray(nodes.weight * np.minimum(nodes.span, 1e150) ** 2)

    def entries(self, targets: Floats, weights: Floats, node: Indices, n_nodes: int) -> Entries:
        offsets = targets - look_up(self.centres, node)
        keys = 2 * node + (offsets > 0).view(np.uint8)
        return Entries(keys, 2 * n_nodes, [weights, weights * offsets])

    def bin_sums(self, histogram: Floats, for_scanning: bool) -> BinSums:
        weights, moments = histogram[:2]
        below, above = moments[0::2], moments[1::2]
        per_unit = (1 / self.weight / self._span)[:, None, None]
        sums = np.empty((2, *below.shape))
        weight, deviation = sums

        np.add(weights[0::2], weights[1::2], out=weight)
        to_mean = weight * self._mean_offset[:, None, None]
        np.add(above, below, out=deviation)
        deviation -= to_mean
        deviation *= per_unit
        weight *= (1 / self.weight)[:, None, None]
        if not for_scanning:
            return BinSums(sums, weight, None)

        # A row is no further from the mean than from the centre, plus the centre's distance from the mean.
        variation = above - below
        variation += np.abs(to_mean, out=to_mean)
        variation *= per_unit
        return BinSums(sums, weight, variation)

    def row_sums(self, targets: Floats, weights: Floats, node: Indices) -> Floats:
        shares = weights / look_up(self.weight, node)
        deviations = targets - look_up(self.centres, node) - look_up(self._mean_offset, node)
        return np.array([shares, shares * deviations / look_up(self._span, node)])


class TwoClassGini(Variance[ClassNodes]):
    """Gini impurity for two classes, which is twice the variance of a target that is 0 or 1."""

    def __init__(self, nodes: ClassNodes, searched: Indices, centres: Floats) -> None:
        super().__init__(nodes, searched, centres)
        self._shares = nodes.shares[:, searched]

    @staticmethod
    def impurity(nodes: ClassNodes) -> Floats:
        return np.asarray(nodes.shares[0] * nodes.shares[1])

    @staticmethod
    def unit(nodes: ClassNodes) -> Floats:
        return 2 * nodes.weight

    def entries(self, targets: Any, weights: Floats, node: Indices, n_nodes: int) -> Entries:
        return Entries(2 * node + targets, 2 * n_nodes, [weights])

    def bin_sums(self, histogram: Floats, for_scanning: bool) -> BinSums:
        negative, positive = histogram[0, 0::2], histogram[0, 1::2]
        negative_share, positive_share = (self._shares / self.weight)[:, :, None, None]
        fall = negative * positive_share
        rise = positive * negative_share
        sums = np.empty((2, *rise.shape))
        weight, deviation = sums
        np.add(negative, positive, out=weight)
        weight *= (1 / self.weight)[:, None, None]
        np.subtract(rise, fall, out=deviation)
        return BinSums(sums, weight, rise + fall if for_scanning else None)

    def row_sums(self, targets: Floats, weights: Floats, node: Indices) -> Floats:
        shares = weights / look_up(self.weight, node)
        return np.array([shares, shares * (targets - look_up(self._shares[1], node))])


class Gini(Variance[ClassNodes]):
    """Gini impurity for more classes, which is the variance of a target that has a 0 or 1 for each class.

    Deep in a tree a node holds few of the classes, so only those get a slot: first every node's first class, then the
    second class of the nodes that have one, and so on. The nodes with most classes come first, which makes each of
    these tiers a slice. The sums are W for every node, followed by D for every slot.
    """

    diameter = sqrt(2)
    is_subtractable = False

    def __init__(self, nodes: ClassNodes, searched: Indices, centres: Floats) -> None:
        n_held = np.count_nonzero(nodes.shares[:, searched], axis=0)
        most_first = np.argsort(-n_held, kind="stable")
        super().__init__(nodes, searched[most_first], centres)
        self._n_held = n_held[most_first]
        shares = nodes.shares[:, self.searched]
        self._purity = np.square(shares).sum(axis=0)

        self._tier_of = (shares > 0).cumsum(axis=0) - 1  # (classes, nodes)
        held_class, held_by = shares.nonzero()
        tier = self._tier_of[held_class, held_by]
        self._tier_sizes: list[int] = np.bincount(tier).tolist()
        self._tier_starts = np.array([0, *accumulate(self._tier_sizes[:-1])], np.intp)
        self.n_sums = 1 + len(self._tier_sizes)

        self._shares = np.zeros((len(self._tier_sizes), self.count))  # (tiers, nodes)
        self._shares[tier, held_by] = shares[held_class, held_by]
        self._slot_node = self._shares.nonzero()[1]
        self._slot_share = self._shares[self._shares > 0]

    @staticmethod
    def impurity(nodes: ClassNodes) -> Floats:
        return np.asarray(1 - np.square(nodes.shares).sum(axis=0))

    def entries(self, targets: Any, weights: Floats, node: Indices, n_nodes: int) -> Entries:
        slot_of = self._tier_starts[self._tier_of] + np.arange(self.count)
        keys = slot_of.ravel()[targets * self.count + node]
        return Entries(keys, len(self._slot_node), [weights / look_up(self.weight, node)])

    def node_totals(self, slots: Floats) -> Floats:
        totals = slots[: self.count].copy()
        for start, size in zip(self._tier_starts[1:].tolist(), self._tier_sizes[1:], strict=True):
            totals[:size] += slots[start : start + size]
        return totals

    def bin_sums(self, histogram: Floats, for_scanning: bool) -> BinSums:
        classes = histogram[0]
        weight = self.node_totals(classes)
        sums = np.empty((self.count + len(classes), *classes.shape[1:]))
        sums[: self.count] = weight
        deviations = weight.take(self._slot_node, axis=0, out=sums[self.count :], mode="clip")
        deviations *= -self._slot_share[:, None, None]
        deviations += classes
        if not for_scanning:
            return BinSums(sums, weight, None)

        # Class weights h move D by h − shares × Σh. Two bounds on that: one suits even shares, the other uneven ones.
        squares = self.node_totals(np.square(classes))
        purity = self._purity[:, None, None]
        even = squares * (self._n_held[:, None, None] * purity)
        uneven = 2 * (squares + purity * np.square(weight))
        return BinSums(sums, weight, np.sqrt(np.minimum(even, uneven)))

    def bin_weight(self, left: Floats) -> Floats:
        return left[: self.count]

    def sums_at(self, left: Floats, bins: Indices) -> Floats:
        node_size = left[0].size
        firsts = np.append(0, self.count + self._tier_starts) * node_size
        sums: Floats = left.ravel().take(firsts[:, None] + bins, mode="clip")
        sums[1:] *= self._shares.take(bins // node_size, axis=1) > 0  # The node has no slot in the other tiers.
        return sums

    def row_sums(self, targets: Any, weights: Floats, node: Indices) -> Floats:
        every_row = np.vstack([np.ones(self.count), -self._shares]).T
        sums = every_row.take(np.broadcast_to(node, len(targets)), axis=0)  # (rows, sums)
        tiers = self._tier_of.ravel()[targets * self.count + node]
        sums.ravel()[np.arange(1, sums.size, self.n_sums) + tiers] += 1
        return np.asarray(np.multiply(sums.T, weights / look_up(self.weight, node), order="C"))

    def _weight_and_squared(self, left: Floats) -> tuple[Floats, Floats]:
        return left[: self.count], self.node_totals(np.square(left[self.count :]))

    def _size(self, left: Floats, squared: Floats) -> Floats:
        return np.sqrt(squared).ravel()
