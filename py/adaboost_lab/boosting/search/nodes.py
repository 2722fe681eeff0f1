"""The nodes on one level of a growing tree, and what a cut through one of them gains.

Every criterion works from a few sums over the rows left of the cut, held along an array's first axis. Sums and gains
are shares of the node's weight, so that one tolerance for ties serves heavy and light nodes alike.
"""

from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import placed, tally
from ..problem import TIE, Floats, Indices, Mask, Values
from .columns import Table


class Nodes:
    """`count` nodes. Row `rows[i]` is in `node[i]`, and has `targets[i]` and `weights[i]`."""

    # A cut of no gain can open the way for the next level, as it does in XOR. On the last level it must gain this.
    least_last_gain = 0.0

    def __init__(
        self, rows: Indices, node: Indices, count: int, targets: Values, weights: Floats, n_classes: int
    ) -> None:
        self.rows, self.node, self.count = rows, node, count
        self.targets, self.weights, self.n_classes = targets, weights, n_classes
        self.groups = n_classes or 2  # Each node's rows are tallied in this many groups.
        self._summarise()

    def children(self, right: Mask) -> Self:
        """Node i's left side becomes node 2i, and its right side node 2i + 1."""
        node = 2 * self.node + right.view(np.uint8)
        return type(self)(self.rows, node, 2 * self.count, self.targets, self.weights, self.n_classes)

    def select(self, kept: Indices) -> Self:
        if len(kept) == self.count:
            return self
        node = placed(np.arange(len(kept)), kept, self.count, -1)[self.node]
        at = (node >= 0).nonzero()[0]
        return type(self)(self.rows[at], node[at], len(kept), self.targets[at], self.weights[at], self.n_classes)

    def per_row(self, values: Values) -> Values:
        """Each row's node's value, in a form that broadcasts."""
        if self.count == 2:
            return np.asarray(np.where(self.node, values[1], values[0]))
        return values if self.count == 1 else values[self.node]

    def greatest(self, values: Values) -> Values:
        """The greatest of each node's rows' values."""
        if self.count == 1:
            return np.asarray(values.max(keepdims=True))
        least = -np.inf if values.dtype.kind == "f" else np.iinfo(values.dtype).min
        greatest = np.full(self.count, least, values.dtype)
        if self.count == 2:
            right = self.node > 0
            greatest[:] = np.where(right, greatest[0], values).max(), np.where(right, values, greatest[0]).max()
        else:
            np.maximum.at(greatest, self.node, values)
        return greatest

    @cached_property
    def row_shares(self) -> Floats:
        """Each row's share of its node's weight."""
        return np.asarray(self.weights * self.per_row(1 / self.weight))

    def halves(self) -> list[Indices]:
        """Two batches of the nodes, for when the sums of all of them would take too much memory."""
        return np.array_split(np.arange(self.count), 2)

    def repeated(self, times: int) -> Self:
        """Copies of the root."""
        if times == 1:
            return self
        rows, node = np.tile(self.rows, times), np.arange(times).repeat(len(self.rows))
        return type(self)(rows, node, times, self.targets[rows], self.weights[rows], self.n_classes)

    def _summarise(self) -> None:
        self.group = self.targets * self.count + self.node
        totals = tally(self.group, self.weights, self.groups * self.count).reshape(-1, self.count)
        self.weight: Floats = totals.sum(axis=0)
        self.shares: Floats = totals / self.weight

    @property
    def values(self) -> Values:
        """What each node predicts as a leaf: the heaviest class, and the first of equals."""
        return np.asarray((self.shares >= self.shares.max(axis=0) - TIE).argmax(axis=0))

    @property
    def impurity(self) -> Floats:
        """The most that any cut could gain."""
        raise NotImplementedError

    @property
    def unit(self) -> Floats:
        """What a gain of 1 comes to, in the criterion's usual terms."""
        return self.weight

    def _tally(self, table: Table, group: Indices, *amounts: Floats) -> Floats:
        """(amounts, groups, nodes, columns, blocks)."""
        sums = table.tallies.sums(self.rows, amounts, group, self.groups * self.count)
        return sums.reshape(len(amounts), self.groups, self.count, *table.mixed.shape)

    def block_sums(self, table: Table) -> tuple[Floats, Floats, Floats]:
        """The sums (sums, nodes, columns, blocks), each block's weight, and its swing: how far it can move the sums."""
        raise NotImplementedError

    def row_sums(self, at: Indices, node: Indices) -> Floats:
        """What each of these rows adds to the sums."""
        raise NotImplementedError

    def gain(self, left: Floats, node: Indices) -> Floats:
        """The gains of cuts with these sums on their left, through these nodes."""
        raise NotImplementedError

    def rate_blocks(self, left: Floats, swing: Floats) -> tuple[Floats, Floats]:
        """From the sums up to each block's end: the gain of a cut there, and a bound on the gains inside the block."""
        raise NotImplementedError
