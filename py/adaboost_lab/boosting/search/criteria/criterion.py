"""What the search asks of every criterion."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

import numpy as np

from ...problem import TIE, Floats, Indices
from ..nodes import Nodes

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
    has_two_slots: ClassVar[bool] = True  # for each node in a histogram, which subtraction and blocks need

    def __init__(self, nodes: N, searched: Indices, centres: Floats) -> None:
        self.nodes = nodes
        self.searched = searched
        self.count = len(searched)
        self.weight = nodes.weight[searched]
        self.centres = centres[searched]
        self._every_centre = centres
        self.n_sums = 2  # for each row that is scanned
        self.n_slots = 2 * self.count  # in a histogram

    def of(self, places: Indices) -> Self:
        """The same for these of its nodes, which may be repeated."""
        return type(self)(self.nodes, self.searched[places], self._every_centre)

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
    def bin_sums(self, histogram: Sequence[Floats], for_scanning: bool) -> BinSums:
        """From each amount's sums, (slots, columns, bins)."""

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
        """The gains of splits of these nodes, from the sums on their left, whose first axis is the sums."""
