"""Adding up each node's rows bin by bin, which is where most of the training time goes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arrays import packed, row_chunks, tally, unpacked
from ..problem import TIE, Floats, Indices, Mask, Values
from .bins import BinNumbers, ColumnGroup, SortedColumns
from .criteria import BinSums, Criterion, Entries
from .nodes import NodeRows, Nodes
from .subtraction import Subtraction

# While this share of the nodes is open, searching the others too is quicker than taking their rows out.
_WORTH_CARRYING = 0.7


def add_up(
    bins: BinNumbers, rows: Indices | None, packs: Sequence[Values], keys: Indices | None = None, n_keys: int = 1
) -> list[Values]:
    """The sums, (keys, columns, bins), of each of the rows' packed amounts. With no `rows`, all are added."""
    n_columns, n_rows, n_bins = len(bins.numbers), len(packs[0]), bins.n_bins
    if n_columns > 1 and 6 * n_keys * n_bins**2 <= n_rows:
        # Two columns of few bins are added up as one, which halves the work.
        joint = [sums.reshape(n_keys, -1, n_bins, n_bins) for sums in add_up(bins.in_pairs, rows, packs, keys, n_keys)]
        return [np.concatenate([sums.sum(axis=3), sums.sum(axis=2)[:, : n_columns // 2]], axis=1) for sums in joint]

    totals = [np.empty((n_keys, n_columns * n_bins), pack.dtype) for pack in packs]
    batch_size = bins.batch_width * n_bins
    for chunk in row_chunks(n_rows, n_keys * n_bins):
        bin_keys = bins.keys_by_column[:, chunk] if rows is None else bins.keys_by_row.take(rows[chunk], axis=0).T
        offsets = None if keys is None else keys[chunk] * batch_size
        amounts = [pack[chunk] for pack in packs]
        if bins.batch_width > 1:
            amounts = [np.concatenate([amount] * bins.batch_width) for amount in amounts]
        for batch in bins.batches:
            cells = bin_keys[batch].astype(np.intp, order="C", copy=False)
            if offsets is not None:
                is_own_copy = cells.base is None
                cells = np.add(cells, offsets, out=cells if is_own_copy else None)
            for sums, amount in zip(totals, amounts, strict=True):
                total = sums[:, batch.start * n_bins : batch.stop * n_bins]
                part = tally(cells.ravel(), amount[: cells.size], n_keys * batch_size)
                part = part.reshape(n_keys, batch_size)[:, : total.shape[1]]
                if chunk.start:
                    total += part
                else:
                    total[:] = part
    return [sums.reshape(n_keys, n_columns, n_bins) for sums in totals]


class Histogram(NamedTuple):
    """One group of columns, for every node that is searched."""

    bins: BinSums
    is_filled: Mask  # (nodes, columns, bins)
    # The rows are counted only if a leaf needs several.
    counts: Indices | None = None  # in each bin
    n_rows: Indices = np.empty(0, np.intp)  # in each node


class Level:
    """The histograms of a level's open nodes. Elsewhere in the search, a node goes by its place among those."""

    def __init__(
        self,
        columns: SortedColumns,
        criterion: type[Criterion[Any]],
        nodes: Nodes,
        is_open: Mask,
        subtraction: Subtraction | None = None,
    ) -> None:
        self.columns = columns
        self.nodes = nodes
        self.least_leaf = nodes.sample.least_leaf
        self._counts_rows = self.least_leaf.rows > 1
        self.subtraction = subtraction
        if subtraction:
            self.criterion = criterion(nodes, subtraction.searched, subtraction.centres)
            self._n_added = subtraction.n_added
        else:
            searched = is_open.nonzero()[0]
            if len(searched) >= _WORTH_CARRYING * nodes.count:
                searched = np.arange(nodes.count)
            self.criterion = criterion(nodes, searched, nodes.means)
            self._n_added = self.criterion.count

    def sums(self, group: ColumnGroup) -> list[Values]:
        """The packed sums, (slots, columns, bins). With subtraction, they must be asked of each group in turn."""
        rows, (keys, n_keys, packs) = self._rows_to_add
        sums = add_up(group.bins, rows, packs, keys, n_keys)
        return self.subtraction.completed(sums) if self.subtraction else sums

    def histogram(self, group: ColumnGroup, sums: list[Values], criterion: Criterion[Any] | None = None) -> Histogram:
        """What these sums mean to the level's criterion, or to one for other nodes."""
        criterion, amounts = criterion or self.criterion, unpacked(sums)
        bins = criterion.bin_sums(amounts, for_scanning=group.has_mixed)
        empty_up_to = (self.subtraction.noise / criterion.weight)[:, None, None] if self.subtraction else 0.0
        is_filled = bins.weight > empty_up_to
        if not self._counts_rows:
            return Histogram(bins, is_filled)
        counts = criterion.node_totals(amounts[-1]).astype(np.intp)
        return Histogram(bins, is_filled, counts, n_rows=counts[:, 0].sum(axis=1))

    @cached_property
    def added(self) -> NodeRows:
        """The rows of the nodes that are searched, but for those whose histograms are differences."""
        return self.nodes.rows_in(self.criterion.searched[: self._n_added])

    @cached_property
    def least_share(self) -> Floats | None:
        """The share of each node's weight that both sides of a split need, if they need any."""
        if not self.least_leaf.weight:
            return None
        return self.least_leaf.weight / self.criterion.weight - TIE

    @cached_property
    def node_of_table_row(self) -> Indices | None:
        """Rows outside the sample are in the node after the last. None if there is one node, which holds every row."""
        if self._has_every_row:
            return self.nodes.node if self.nodes.count > 1 else None
        node = np.full(self.columns.n_rows, self.nodes.count)
        node[self.nodes.sample.rows] = self.nodes.node
        return node

    def places_in_sample(self, rows: Indices) -> Indices:
        """Where these rows of the table are in the sample."""
        return rows if self._has_every_row else self.nodes.sample.place_of_row[rows]

    @property
    def _has_every_row(self) -> bool:
        return bool(len(self.nodes.node) == self.columns.n_rows)

    @cached_property
    def _rows_to_add(self) -> tuple[Indices | None, Entries]:
        """None stands for all the table's rows, in order."""
        rows, targets, weights, place = self.added
        keys, n_keys, amounts = self.criterion.entries(targets, weights, place, self._n_added)
        packs = packed([*amounts, np.ones(len(rows))] if self._counts_rows else amounts)
        return None if len(rows) == self.columns.n_rows else rows, Entries(keys, n_keys, packs)
