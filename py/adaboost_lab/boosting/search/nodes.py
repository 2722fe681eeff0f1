"""The nodes on one level of a growing tree, and what the search asks of their criterion.

Every criterion works from a few sums over the rows left of the cut, held along an array's first axis. Sums and gains
are shares of the node's weight, so that one tolerance for ties serves heavy and light nodes alike.
"""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from ..problem import Floats, Indices, Values
from .arrays import placed
from .columns import Table


class Nodes(ABC):
    """`count` nodes. Row `rows[i]` is in `node[i]`, and has `targets[i]` and `weights[i]`."""

    # A cut of no gain can open the way for the next level, as it does in XOR. On the last level it must gain this.
    least_last_gain = 0.0
    weight: Floats  # of each node

    def __init__(
        self, rows: Indices, node: Indices, count: int, targets: Values, weights: Floats, n_classes: int
    ) -> None:
        self.rows, self.node, self.count = rows, node, count
        self.targets, self.weights, self.n_classes = targets, weights, n_classes
        self.groups = n_classes or 2  # Each node's rows are tallied in this many groups.
        self._summarise()

    def regrouped(self, node: Indices, count: int) -> Self:
        """The same rows in other nodes."""
        return type(self)(self.rows, node, count, self.targets, self.weights, self.n_classes)

    def select(self, kept: Indices) -> tuple[Self, Indices]:
        """Some of the nodes, and their rows' places among the rows of all."""
        node = placed(np.arange(len(kept)), kept, self.count, -1)[self.node]
        at = (node >= 0).nonzero()[0]
        return type(self)(self.rows[at], node[at], len(kept), self.targets[at], self.weights[at], self.n_classes), at

    def repeated(self, times: int) -> Self:
        """Copies of the root."""
        if times == 1:
            return self
        rows, node = np.tile(self.rows, times), np.arange(times).repeat(len(self.rows))
        return type(self)(rows, node, times, self.targets[rows], self.weights[rows], self.n_classes)

    def halves(self) -> list[Indices]:
        """Two batches of the nodes, for when the sums of all of them would take too much memory."""
        return np.array_split(np.arange(self.count), 2)

    def per_row(self, values: Values, node: Indices | None = None) -> Values:
        """Each row's node's value, in a form that broadcasts. `node` gives the nodes of only some rows."""
        node = self.node if node is None else node
        if self.count == 2:
            return np.asarray(np.where(node, values[1], values[0]))
        return values if self.count == 1 else values[node]

    def _row_shares(self, at: Indices, node: Indices) -> Floats:
        return np.asarray(self.weights[at] / self.per_row(self.weight, node))

    def _tally(self, table: Table, group: Indices, *amounts: Floats) -> Floats:
        """(amounts, groups, nodes, columns, blocks)."""
        sums = table.tallies.sums(self.rows, amounts, group, self.groups * self.count)
        return sums.reshape(len(amounts), self.groups, self.count, *table.mixed.shape)

    @abstractmethod
    def _summarise(self) -> None: ...

    @property
    @abstractmethod
    def values(self) -> Values:
        """What each node predicts as a leaf."""

    @property
    @abstractmethod
    def impurity(self) -> Floats:
        """The most that any cut could gain."""

    @property
    def unit(self) -> Floats:
        """What a gain of 1 comes to, in the criterion's usual terms."""
        return self.weight

    @abstractmethod
    def block_sums(self, table: Table) -> tuple[Floats, Floats, Floats]:
        """The sums (sums, nodes, columns, blocks), each block's weight, and its swing: how far it can move the sums."""

    @abstractmethod
    def row_sums(self, at: Indices, node: Indices) -> Floats:
        """What each of these rows adds to the sums."""

    @abstractmethod
    def gain(self, left: Floats, node: Indices | None = None) -> Floats:
        """The gains of cuts with these sums on their left. `node` names their nodes, unless they are by block."""

    @abstractmethod
    def rate_blocks(self, left: Floats, swing: Floats) -> tuple[Floats, Floats]:
        """From the sums up to each block's end: the gain there, and a bound on the gains from its start to its end."""
