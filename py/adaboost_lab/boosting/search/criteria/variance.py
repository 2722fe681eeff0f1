"""The gain and the bound of any variance, and squared error as the plainest one."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from ...arrays import look_up
from ...problem import TIE, Floats, Indices
from ..nodes import NumberNodes
from .criterion import BinSums, Criterion, Entries, N

# Keeps the rounding error of a side with no weight from passing for a gain. It moves no gain by as much as a tie.
_LEAST_BALANCE = TIE / 10


class Variance(Criterion[N]):
    """The sums are the weight W and the weighted deviation D from the node's mean. A split gains |D|² / (W (1 − W))."""

    diameter: ClassVar[float] = 1.0  # No two targets are further apart.

    def bin_gains(self, left: Floats) -> Floats:
        weight, squared = self._weight_and_squared(left)
        return np.asarray(squared / _balance(weight))

    def row_gains(self, left: Floats, node: Indices) -> Floats:
        deviations = left[1:]
        squared = np.square(deviations[0]) if len(deviations) == 1 else np.einsum("k...,k...", deviations, deviations)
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

    def bin_sums(self, histogram: Sequence[Floats], for_scanning: bool) -> BinSums:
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
