"""Gini impurity, as a variance."""

from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from typing import Any

import numpy as np

from ...arrays import look_up
from ...problem import Floats, Indices
from ..nodes import ClassNodes
from .criterion import BinSums, Entries
from .variance import Variance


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

    def bin_sums(self, histogram: Sequence[Floats], for_scanning: bool) -> BinSums:
        negative, positive = histogram[0][0::2], histogram[0][1::2]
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
    has_two_slots = False

    def __init__(self, nodes: ClassNodes, searched: Indices, centres: Floats) -> None:
        is_held = nodes.shares.T > 0
        n_held = is_held.sum(axis=1)[searched]
        most_first = np.argsort(-n_held, kind="stable")
        super().__init__(nodes, searched[most_first], centres)
        self._n_held = n_held[most_first]

        # These have an item for each class that each node holds.
        node, held = np.divmod(is_held[self.searched].ravel().nonzero()[0], nodes.sample.n_classes)
        tier = np.arange(len(node)) - node.searchsorted(node)
        share = nodes.shares[held, self.searched[node]]

        self._purity = np.bincount(node, np.square(share))
        self._tier_sizes: list[int] = np.bincount(tier).tolist()
        self._tier_starts = np.array([0, *accumulate(self._tier_sizes[:-1])], np.intp)
        self.n_sums = 1 + len(self._tier_sizes)
        self.n_slots = len(tier)

        self._tier_of = np.zeros((nodes.sample.n_classes, self.count), np.intp)
        self._tier_of[held, node] = tier
        self._shares = np.zeros((len(self._tier_sizes), self.count))  # (tiers, nodes)
        self._shares[tier, node] = share
        self._slot_node = self._shares.nonzero()[1]
        self._slot_share = self._shares[self._shares > 0]

    @staticmethod
    def impurity(nodes: ClassNodes) -> Floats:
        return np.asarray(1 - np.square(nodes.shares).sum(axis=0))

    def entries(self, targets: Any, weights: Floats, node: Indices, n_nodes: int) -> Entries:
        slot_of = self._tier_starts[self._tier_of] + np.arange(self.count)
        keys = slot_of.ravel()[targets * self.count + node]
        return Entries(keys, self.n_slots, [weights / look_up(self.weight, node)])

    def node_totals(self, slots: Floats) -> Floats:
        totals = slots[: self.count].copy()
        for start, size in zip(self._tier_starts[1:].tolist(), self._tier_sizes[1:], strict=True):
            totals[:size] += slots[start : start + size]
        return totals

    def bin_sums(self, histogram: Sequence[Floats], for_scanning: bool) -> BinSums:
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
