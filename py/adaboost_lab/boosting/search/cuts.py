"""The best cuts through every node of a level, found by scanning only the blocks that could hold one."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import changes, counting, flat, placed, running_sums
from ..problem import TIE, Floats, Indices, Mask, Values
from .columns import Columns, Table
from .nodes import Nodes

MISSING_LEFT, MISSING_RIGHT, NONE_MISSING = 0, 1, 2
_SUMS_AT_ONCE = 1 << 16


class Cuts(NamedTuple):
    """Ranks up to `rank` go left. For categories `rank` counts along `CutFinder.categories`."""

    node: Indices
    column: Indices
    rank: Indices
    missing: Indices
    gain: Floats

    def take(self, at: Values | list[int]) -> "Cuts":
        return Cuts(self.node[at], self.column[at], self.rank[at], self.missing[at], self.gain[at])


class CutFinder:
    """`cuts` holds each node's best cuts and all that tie with them, in the tie rule's order.

    With `keep` above 1, for a single node, it holds at least that many, if there are as many.
    """

    def __init__(self, columns: Columns, nodes: Nodes, least_gain: float, keep: int = 1) -> None:
        self.columns, self.nodes, self.keep = columns, nodes, keep
        self._bar = np.full(nodes.count, least_gain)  # what is known to be reached
        self._orders: dict[int, tuple[Indices, Mask, int]] = {}
        found = [self._search(table) for table in columns.tables]
        cuts = Cuts(*map(np.concatenate, zip(*found, strict=True))) if len(found) > 1 else found[0]
        if keep == 1:
            np.maximum.at(self._bar, cuts.node, cuts.gain)
        at = (cuts.gain >= (self._bar - TIE)[cuts.node]).nonzero()[0]
        self.cuts = cuts.take(at[np.lexsort([key[at] for key in (cuts.missing, cuts.rank, cuts.column, cuts.node)])])

    def categories(self, node: int, column: int, rank: int) -> tuple[list[int], list[int]]:
        """The blocks that a cut sends left and right, of those that the node has rows in. Missing values are -1."""
        order, filled, lane = self._orders[column]
        start = rank if self.nodes.n_classes > 2 else 0
        sides: tuple[list[int], list[int]] = [], []
        blocks = order[node, lane].tolist()
        for place in filled[node, lane].nonzero()[0].tolist():
            sides[not start <= place <= rank].append(blocks[place])
        return sides

    def _search(self, table: Table) -> Cuts:
        sums, weight, swing = self.nodes.block_sums(table)
        if table.categorical:
            return self._category_cuts(table, sums, weight)
        return self._number_cuts(table, sums, weight > 0, swing)

    def _contenders(self, gains: Floats, filled: Mask, cuts_off_last: bool = False) -> tuple[Indices, Floats]:
        """Raise the bar by the cuts after each block, and give the blocks and gains of those that clear it.

        Blocks are numbered through nodes and columns. A cut counts if its block and a later one hold rows. The others
        do no harm to the bar: they repeat a cut that counts, or gain nothing.
        """
        gains, width = gains.reshape(self.nodes.count, -1), filled.shape[-1]
        if self.keep == 1:
            self._bar = np.maximum(self._bar, gains.max(axis=1))
        at = (gains >= (self._bar - TIE)[:, None]).ravel().nonzero()[0]
        at = at[filled.ravel()[at]]
        column, block = np.divmod(at, width)
        rows = np.take(filled.reshape(-1, width), column, axis=0)
        counts = block + rows[:, ::-1].argmax(axis=1) < width - 1
        at = at[counts | (rows.sum(axis=1) > 2) if cuts_off_last else counts]
        gains = gains.ravel()[at]
        if 1 < self.keep <= len(gains):
            self._bar = np.maximum(self._bar, np.sort(gains)[-self.keep])
        return at, gains

    def _category_cuts(self, table: Table, sums: Floats, weight: Floats) -> Cuts:
        filled, width = weight > 0, weight.shape[-1]
        if self.nodes.n_classes > 2:  # one value against the rest
            order, left = np.broadcast_to(np.arange(width), filled.shape), sums
        else:  # The best set is the start of the list of values by mean target (Fisher, 1958).
            means = np.divide(sums[1], weight, out=np.full(weight.shape, 2.0), where=filled)
            order = np.rint(means / TIE).argsort(axis=-1, kind="stable")
            places = flat(order.reshape(-1, width)).reshape(order.shape)
            left, filled = np.array([each.ravel()[places] for each in sums]).cumsum(axis=-1), filled.ravel()[places]
        if table.has_missing:
            order = np.where(order == width - 1, -1, order)
        self._orders |= {column: (order, filled, lane) for lane, column in enumerate(table.columns.tolist())}
        gains = self.nodes.gain(left, np.arange(self.nodes.count)[:, None, None])
        at, gains = self._contenders(gains, filled, cuts_off_last=self.nodes.n_classes > 2)
        node, lane, rank = np.unravel_index(at, filled.shape)
        return Cuts(node, table.columns[lane], rank, np.full(len(at), NONE_MISSING), gains)

    def _number_cuts(self, table: Table, sums: Floats, filled: Mask, swing: Floats) -> Cuts:
        width = filled.shape[-1]
        edges = sums.cumsum(axis=-1)
        # Missing values are sorted last, so they go right unless their sums are added to every cut's left.
        sides = {MISSING_RIGHT: (edges, filled)}
        if table.has_missing:
            moved, present = edges + sums[..., -1:], filled & filled[..., -1:]
            moved[..., -1], present[..., -1] = edges[..., -1], False
            sides[MISSING_LEFT] = moved, present

        found: list[tuple[Values, ...]] = []
        bounds = []
        ends = table.edges[:, 1:].ravel()
        can_scan = table.mixed.any()
        for side, (left, allowed) in sides.items():
            if can_scan:
                gains, bound = self.nodes.rate_blocks(left, swing)
                bounds.append(bound)
            else:
                gains = self.nodes.gain(left, np.arange(self.nodes.count)[:, None, None])
            block, gains = self._contenders(gains, allowed)
            found.append((block, ends[block % len(ends)] - 1, np.full(len(block), side), gains))
        if can_scan:
            bound = reduce(np.maximum, bounds).reshape(self.nodes.count, -1)
            blocks = (bound >= (self._bar - 2 * TIE)[:, None]).ravel().nonzero()[0]
            blocks = blocks[filled.ravel()[blocks] & table.mixed.ravel()[blocks % len(ends)]]
            found += self._scan(table, blocks, {side: left for side, (left, _) in sides.items()})

        block, rank, missing, gains = map(np.concatenate, zip(*found, strict=True))
        node, lane = np.divmod(block // width, len(table.columns))
        if not table.has_missing:
            return Cuts(node, table.columns[lane], rank, np.full(len(node), NONE_MISSING), gains)
        saw = filled.ravel()[block // width * width + width - 1]
        cuts = Cuts(node, table.columns[lane], rank, np.where(saw, missing, NONE_MISSING), gains)
        return cuts.take((saw | (missing == MISSING_RIGHT)).nonzero()[0])

    def _scan(self, table: Table, blocks: Indices, edges: dict[int, Floats]) -> Iterator[tuple[Values, ...]]:
        """The blocks, ranks, sides for missing values and gains of the cuts inside these blocks that clear the bar."""
        for at, node, block, rank in self._rows_in(table, blocks):
            fresh = changes(block)
            starts = fresh.nonzero()[0]
            previous, parts = block[starts] - 1, self.nodes.row_sums(at, node)
            allowed = (rank[1:] != rank[:-1]) > fresh[1:]
            for side, left in edges.items():
                before = left.reshape(len(left), -1).take(previous, axis=1)
                gains = self.nodes.gain(running_sums(parts, starts, before), node)
                good = ((gains >= (self._bar - TIE)[node])[:-1] & allowed).nonzero()[0]
                yield block[good], rank[good], np.full(len(good), side), gains[good]

    def _rows_in(self, table: Table, blocks: Indices) -> Iterator[tuple[Indices, Indices, Indices, Values]]:
        """The rows in these blocks in sorted order, with their nodes, blocks and ranks; a few blocks at a time."""
        nodes, columns, size = self.nodes, self.columns, table.mixed.size
        if not len(blocks):
            return
        marked, in_any = np.zeros((nodes.count + 1) * size, np.bool_), np.zeros(size, np.bool_)
        marked[blocks] = in_any[blocks % size] = True
        wanted = in_any.nonzero()[0]
        lane = wanted // table.mixed.shape[1]
        firsts = table.edges.ravel()[wanted + lane]
        sizes = table.edges.ravel()[wanted + lane + 1] - firsts
        stops, origins = sizes.cumsum(), table.columns[lane] * columns.n_rows
        starts, length = stops - sizes, stops.item(-1)
        at = row = columns.order.ravel()[counting(origins + firsts, starts, length, 1)].astype(np.intp, copy=False)
        block, cell = counting(wanted, starts, length, 0), counting(origins, starts, length, 0) + row
        node = np.zeros(length, np.intp)
        if nodes.count > 1 or len(nodes.rows) < columns.n_rows:
            # The blocks hold other nodes' rows too. Rows that are in no node look up an extra, unmarked one.
            is_partial = len(nodes.rows) < columns.n_rows
            node = (placed(nodes.node, nodes.rows, columns.n_rows, nodes.count) if is_partial else nodes.node)[row]
            block += node * size
            kept = marked[block].nonzero()[0]
            kept = kept[node[kept].astype(np.min_scalar_type(nodes.count)).argsort(kind="stable")]
            at, block, cell = row[kept], block[kept], cell[kept]
            node = block // size
            if is_partial:
                at = placed(np.arange(len(nodes.rows)), nodes.rows, columns.n_rows, 0)[at]
        rank = columns.ranks.ravel()[cell]
        bounds = dict.fromkeys(block.searchsorted(block[:: _SUMS_AT_ONCE // nodes.groups]).tolist())
        for start, stop in pairwise([*bounds, len(at)]):
            yield at[start:stop], node[start:stop], block[start:stop], rank[start:stop]
