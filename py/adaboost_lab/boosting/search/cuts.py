"""The best cuts through every node of a level, found by scanning only the blocks that could hold one."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import changes, order_of_keys, running_sums
from ..problem import TIE, Floats, Indices, Mask, Values
from .columns import Columns, Table
from .criteria import Nodes

MISSING_LEFT, MISSING_RIGHT, NONE_MISSING = 0, 1, 2
_SUMS_AT_ONCE = 1 << 17


class Cuts(NamedTuple):
    """Ranks up to `rank` go left. For categories `rank` counts along `CutFinder.categories`."""

    node: Indices
    column: Indices
    rank: Indices
    missing: Indices
    gain: Floats

    def take(self, at: Values | list[int]) -> "Cuts":
        return Cuts(*(field[at] for field in self))


class CutFinder:
    """`cuts` holds each node's best cuts and all that tie with them, in the tie rule's order.

    With `keep` above 1 it holds at least that many for each node, if there are as many.
    """

    def __init__(self, columns: Columns, nodes: Nodes, keep: int = 1) -> None:
        self.columns, self.nodes, self.keep = columns, nodes, keep
        self._bar = np.full(nodes.count, nodes.least_gain if keep == 1 else -np.inf)  # what is known to be reached
        self._node = np.arange(nodes.count)[:, None, None]
        self._orders: dict[int, tuple[Indices, Mask, int]] = {}
        found = [cuts for table in columns.tables for cuts in self._search(table)]
        cuts = Cuts(*map(np.concatenate, zip(*found, strict=True)))
        if keep == 1:
            np.maximum.at(self._bar, cuts.node, cuts.gain)
        at = (cuts.gain >= self._bar[cuts.node] - TIE).nonzero()[0]
        cuts = cuts.take(at)
        self.cuts = cuts.take(np.lexsort((cuts.missing, cuts.rank, cuts.column, cuts.node)))

    def categories(self, node: int, column: int, rank: int) -> tuple[Indices, Indices]:
        """The blocks that a cut sends left and right, of those that the node has rows in. Missing values are -1."""
        order, filled, lane = self._orders[column]
        blocks, inside = order[node, lane], filled[node, lane]
        places = np.arange(len(blocks))
        left = places == rank if self.nodes.n_classes > 2 else places <= rank
        return blocks[left & inside], blocks[~left & inside]

    def _search(self, table: Table) -> Iterator[Cuts]:
        nodes = self.nodes
        keys = table.keys if len(nodes.rows) == len(table.keys) else table.keys.take(nodes.rows, axis=0)
        keys = keys.astype(np.intp)
        keys += (nodes.group * table.mixed.size)[:, None]
        sums, weight, swing = nodes.block_sums(keys, table.mixed.shape)
        if table.categorical:
            yield self._category_cuts(table, sums, weight)
        else:
            yield from self._number_cuts(table, keys, sums, weight > 0, swing)

    def _contenders(self, gains: Floats, allowed: Mask) -> tuple[Indices, Floats]:
        """Raise the bar by these gains, (nodes, columns, blocks), and give the flat places of those that clear it."""
        gains = np.where(allowed, gains, -9.0).reshape(self.nodes.count, -1)
        if self.keep <= gains.shape[1]:
            reached = gains.max(axis=1) if self.keep == 1 else np.sort(gains)[:, -self.keep]
            self._bar = np.maximum(self._bar, reached)
        at = (gains >= np.maximum(self._bar - TIE, -8.0)[:, None]).ravel().nonzero()[0]
        return at, gains.ravel()[at]

    def _category_cuts(self, table: Table, sums: Floats, weight: Floats) -> Cuts:
        filled, width = weight > 0, weight.shape[-1]
        if self.nodes.n_classes > 2:  # one value against the rest
            order, left = np.broadcast_to(np.arange(width), filled.shape), sums
            allowed = np.where(filled.sum(axis=-1, keepdims=True) > 2, filled, _but_last(filled))
        else:  # The best set is the start of the list of values by mean target (Fisher, 1958).
            means = np.divide(sums[1], weight, out=np.full(weight.shape, 2.0), where=filled)
            order = np.rint(means / TIE).argsort(axis=-1, kind="stable")
            flat = order + np.arange(0, order.size, width).reshape(*order.shape[:2], 1)
            left = np.array([each.ravel()[flat] for each in sums]).cumsum(axis=-1)
            filled = filled.ravel()[flat]
            allowed = _but_last(filled)
        if table.has_missing:
            order = np.where(order == width - 1, -1, order)
        self._orders |= {column: (order, filled, lane) for lane, column in enumerate(table.columns.tolist())}
        at, gains = self._contenders(self.nodes.gain(left, self._node), allowed)
        node, lane, rank = np.unravel_index(at, filled.shape)
        return Cuts(node, table.columns[lane], rank, np.full(len(at), NONE_MISSING), gains)

    def _number_cuts(self, table: Table, keys: Indices, sums: Floats, filled: Mask, swing: Floats) -> Iterator[Cuts]:
        edges = np.zeros((*sums.shape[:-1], sums.shape[-1] + 1))
        sums.cumsum(axis=-1, out=edges[..., 1:])
        gaps = filled[..., -1] & table.has_missing
        # Missing values are sorted last, so they go right unless their sums are added to every cut's left.
        sides = [(edges, _but_last(filled), MISSING_RIGHT)]
        if table.has_missing:
            present = filled & gaps[..., None]
            present[..., -1] = False
            sides.append((edges + sums[..., -1:], _but_last(present), MISSING_LEFT))

        def cuts(pair: Indices, rank: Indices, gain: Floats, side: int) -> Cuts:
            node, lane = np.divmod(pair, len(table.columns))
            found = Cuts(node, table.columns[lane], rank, np.where(gaps.ravel()[pair], side, NONE_MISSING), gain)
            return found if side == MISSING_RIGHT else found.take(found.missing == side)

        width, bounds = filled.shape[-1], []
        for left, allowed, side in sides:
            gains, bound = self.nodes.rate_blocks(left, swing, self._node)
            bounds.append(bound)
            at, gains = self._contenders(gains, allowed)
            pair, block = np.divmod(at, width)
            yield cuts(pair, table.edges[pair % len(table.columns), block + 1] - 1, gains, side)

        bound = np.maximum(*bounds) if table.has_missing else bounds[0]
        promising = (bound >= self._bar[:, None, None] - 2 * TIE) & filled & table.mixed
        for at, block, rank in self._rows_in(table, keys, promising):
            fresh = changes(block)
            starts = fresh.nonzero()[0]
            first = block[starts]
            parts, node = self.nodes.row_sums(at), self.nodes.node[at]
            allowed = ~fresh[1:] & (rank[1:] != rank[:-1])
            for left, _, side in sides:
                before = left.reshape(len(left), -1).take(first + first // width, axis=1)
                gains = self.nodes.gain(running_sums(parts, starts, before), node)
                good = ((gains >= (self._bar - TIE)[node])[:-1] & allowed).nonzero()[0]
                yield cuts(block[good] // width, rank[good], gains[good], side)

    def _rows_in(self, table: Table, keys: Indices, blocks: Mask) -> Iterator[tuple[Indices, Indices, Values]]:
        """The rows in the marked blocks, with their blocks and ranks, sorted by both; a few whole blocks at a time."""
        if not blocks.any():
            return
        nodes, ranks, width = self.nodes, self.columns.ranks, blocks.shape[-1]
        n_rows = ranks.shape[1]
        marked = np.empty((nodes.groups, blocks.size), np.bool_)
        marked[:] = blocks.ravel()
        cells = marked.ravel()[keys.ravel()].nonzero()[0]
        at = cells // keys.shape[1]
        lane = cells - at * keys.shape[1]
        rank = ranks.ravel()[(table.columns * n_rows)[lane] + nodes.rows[at]]
        block = keys.ravel()[cells] % blocks.size
        order = order_of_keys(block // width * np.int64(n_rows) + rank, (blocks.size // width * n_rows).bit_length())
        at, block, rank = at[order], block[order], rank[order]
        stops = dict.fromkeys(block.searchsorted(block[:: _SUMS_AT_ONCE // nodes.groups]).tolist())
        for start, stop in pairwise([*stops, len(at)]):
            yield at[start:stop], block[start:stop], rank[start:stop]


def _but_last(filled: Mask) -> Mask:
    """The filled blocks with another one after them, which are those that a cut can follow."""
    allowed = filled.reshape(-1, filled.shape[-1]).copy()
    allowed.ravel()[
        np.arange(filled.shape[-1] - 1, allowed.size, filled.shape[-1]) - allowed[:, ::-1].argmax(axis=1)
    ] = False
    return allowed.reshape(filled.shape)
