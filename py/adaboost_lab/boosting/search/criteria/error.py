"""Weighted error, by which textbooks choose a stump."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...arrays import look_up
from ...problem import Floats, Indices
from ..nodes import ClassNodes
from .criterion import BinSums, Criterion, Entries


class WeightedError(Criterion[ClassNodes]):
    """The sums are each class's weight. A split names a different class on each side."""

    least_last_gain = 0.0
    has_two_slots = False

    def __init__(self, nodes: ClassNodes, searched: Indices, centres: Floats) -> None:
        super().__init__(nodes, searched, centres)
        self.n_sums = nodes.sample.n_classes
        self.n_slots = self.n_sums * self.count
        self._shares = nodes.shares[:, searched]
        self._heaviest = self._shares.max(axis=0)

    @staticmethod
    def impurity(nodes: ClassNodes) -> Floats:
        return np.asarray(1 - nodes.shares.max(axis=0))

    def entries(self, targets: Any, weights: Floats, node: Indices, n_nodes: int) -> Entries:
        return Entries(targets * n_nodes + node, self.n_sums * n_nodes, [weights / look_up(self.weight, node)])

    def node_totals(self, slots: Floats) -> Floats:
        return np.asarray(self._by_class(slots).sum(axis=0))

    def bin_sums(self, histogram: Sequence[Floats], for_scanning: bool) -> BinSums:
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
        shares = self._shares.take(node, axis=1)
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
