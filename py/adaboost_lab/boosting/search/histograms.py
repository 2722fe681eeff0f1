"""Adding up each node's rows bin by bin, which is where most of the training time goes."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Adder, row_chunks
from ..problem import TIE, Floats, Indices, Mask
from .bins import BinNumbers, ColumnGroup, SortedColumns
from .criteria import BinSums, Criterion, Entries
from .nodes import Nodes
from .subtraction import Subtraction

# While this share of the nodes is open, searching the others too is quicker than taking their rows out.
_WORTH_CARRYING = 0.7


def add_up(
    bins: BinNumbers, rows: Indices, amounts: Sequence[Floats], keys: Indices | None = None, n_keys: int = 1
) -> Floats:
    """The sum of each of the rows' amounts by key and bin: (amounts, keys, columns, bins). The rows rise."""
    (n_columns, n_rows), n_bins = bins.numbers.shape, bins.n_bins
    if n_columns > 1 and 6 * n_keys * n_bins**2 <= len(rows):
        # Two columns of few bins are added up as one, which halves the work.
        joint = add_up(bins.in_pairs, rows, amounts, keys, n_keys).reshape(len(amounts), n_keys, -1, n_bins, n_bins)
        both_halves = np.concatenate([joint.sum(axis=4), joint.sum(axis=3)], axis=2)
        return np.ascontiguousarray(both_halves[:, :, :n_columns])

    sums = np.empty((len(amounts), n_keys, n_columns * n_bins))
    is_every_row = len(rows) == n_rows
    batch_size = bins.batch_width * n_bins
    for chunk in row_chunks(len(rows), n_keys * n_bins):
        bin_keys = bins.keys_by_column[:, chunk] if is_every_row else bins.keys_by_row.take(rows[chunk], axis=0).T
        offsets = None if keys is None else keys[chunk] * batch_size
        adder = Adder([amount[chunk] for amount in amounts], times=bins.batch_width)
        for batch in bins.batches:
            cells = bin_keys[batch].astype(np.intp, order="C", copy=False)
            if offsets is not None:
                is_own_copy = cells.base is None
                cells = np.add(cells, offsets, out=cells if is_own_copy else None)
            totals = sums[:, :, batch.start * n_bins : batch.stop * n_bins]
            for total, part in zip(totals, adder.sums(cells.ravel(), n_keys * batch_size), strict=True):
                part = part.reshape(n_keys, batch_size)[:, : total.shape[1]]
                if chunk.start:
                    total += part
                else:
                    total[:] = part
    return sums.reshape(len(amounts), n_keys, n_columns, n_bins)


class Histogram(NamedTuple):
    """One group of columns, for every node that is searched."""

    bins: BinSums
    is_filled: Mask  # (nodes, columns, bins)
    counts: Floats | None  # the rows in each bin, if they were counted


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
        self._subtraction = subtraction
        if subtraction:
            self.criterion = criterion(nodes, subtraction.searched, subtraction.centres)
            self._n_added = subtraction.n_added
        else:
            searched = is_open.nonzero()[0]
            if len(searched) >= _WORTH_CARRYING * nodes.count:
                searched = np.arange(nodes.count)
            self.criterion = criterion(nodes, searched, nodes.means)
            self._n_added = self.criterion.count

        self._place_of_row = nodes.node
        if self.criterion.searched.tolist() != list(range(nodes.count)):
            places = np.full(nodes.count, self.criterion.count)  # The other nodes share the place after the last.
            places[self.criterion.searched] = np.arange(self.criterion.count)
            self._place_of_row = nodes.per_row(places)

    def histograms(self) -> Iterator[tuple[ColumnGroup, Histogram]]:
        """One group of columns after another."""
        criterion, subtraction = self.criterion, self._subtraction
        rows, (keys, n_keys, amounts) = self._rows_to_add()
        empty_up_to = (subtraction.noise / criterion.weight)[:, None, None] if subtraction else 0.0
        for group in self.columns.groups:
            sums = add_up(group.bins, rows, amounts, keys, n_keys)
            if subtraction:
                sums = subtraction.completed(sums)
            bins = criterion.bin_sums(sums, for_scanning=group.has_mixed)
            counts = criterion.node_totals(sums[-1]) if self._counts_rows else None
            yield group, Histogram(bins, bins.weight > empty_up_to, counts)

    @cached_property
    def least_share(self) -> Floats | None:
        """The share of each node's weight that both sides of a split need, if they need any."""
        if not self.least_leaf.weight:
            return None
        return self.least_leaf.weight / self.criterion.weight - TIE

    @cached_property
    def place_of_table_row(self) -> Indices | None:
        """The place of each table row's node. None if there is one node, which holds every row."""
        if self._has_every_row:
            return self._place_of_row if self.nodes.count > 1 else None
        places = np.full(self.columns.n_rows, self.criterion.count)
        places[self.nodes.sample.rows] = self._place_of_row
        return places

    def places_in_sample(self, rows: Indices) -> Indices:
        """Where these rows of the table are in the sample."""
        return rows if self._has_every_row else self.nodes.sample.place_of_row[rows]

    @property
    def _has_every_row(self) -> bool:
        return bool(len(self.nodes.node) == self.columns.n_rows)

    def _rows_to_add(self) -> tuple[Indices, Entries]:
        sample = self.nodes.sample
        rows, targets, weights = sample.rows, sample.targets, sample.weights
        place = self._place_of_row
        if self._n_added < self.nodes.count:
            picked = (place < self._n_added).nonzero()[0]
            rows = picked if self._has_every_row else rows[picked]
            targets, weights, place = targets[picked], weights[picked], place[picked]
        entries = self.criterion.entries(targets, weights, place, self._n_added)
        if self._counts_rows:
            entries = entries._replace(amounts=[*entries.amounts, np.ones(len(rows))])
        return rows, entries
