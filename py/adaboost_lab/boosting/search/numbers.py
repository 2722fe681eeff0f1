"""The best cuts of number columns: those between blocks, and those inside the few blocks that could hold one."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from ..problem import TIE, Floats, Indices
from .arrays import counting, running_sums
from .columns import Columns, Table
from .contest import MISSING_LEFT, MISSING_RIGHT, NONE_MISSING, Bar, Contenders
from .nodes import Nodes
from .scanning import Stretch, scan


class NumberCuts:
    """Rates every block of every node, and keeps the blocks whose bound reaches the bar.

    A bound covers both edges of its block, so the blocks on both sides of a good cut are kept.
    """

    def __init__(self, columns: Columns, table: Table, nodes: Nodes, bar: Bar) -> None:
        self._columns, self._table, self._nodes, self._bar = columns, table, nodes, bar
        sums, weight, swing = nodes.block_sums(table)
        self._filled, self._lefts = weight > 0, _left_sums(sums, table.has_missing)
        if table.is_coarse:
            self._gains, bounds = zip(*[nodes.rate_blocks(left, swing) for left in self._lefts.values()], strict=True)
        else:  # No block has a cut inside, so a column's best gain will do as a bound.
            self._gains = tuple(map(nodes.gain, self._lefts.values()))
            bounds = tuple([gains.max(axis=-1, keepdims=True) for gains in self._gains])
        bar.lift(reduce(np.maximum, self._gains))
        # The kept blocks, numbered through nodes and columns, and the node's lowest and highest value in each.
        self._kept = bar.reached(reduce(np.maximum, bounds), self._filled, slack=TIE)
        self._node, self._lane, self._block = np.unravel_index(self._kept, weight.shape)
        self._lowest = self._highest = table.lowest[self._lane, self._block]

    def contenders(self) -> Iterator[Contenders]:
        if self._table.is_coarse and len(mixed := self._table.mixed[self._lane, self._block].nonzero()[0]):
            self._highest = self._lowest.copy()
            for stretch in scan(self._columns, self._table, self._nodes, self._kept[mixed]):
                yield from self._inside(mixed[stretch.blocks], stretch)
        yield from self._between()

    def _inside(self, at: Indices, stretch: Stretch) -> Iterator[Contenders]:
        """The cuts between the rows of these kept blocks. Their lowest and highest values come to light on the way."""
        _, starts, rows, places = stretch
        node = counting(self._node[at], starts, len(rows), 0)
        origin = counting(self._table.columns[self._lane[at]] * self._columns.n_rows, starts, len(rows), 0)
        value = self._columns.values.ravel()[origin + rows]
        self._lowest[at], self._highest[at] = value[starts], np.maximum.reduceat(value, starts)
        is_cut = value[1:] != value[:-1]
        is_cut[starts[1:] - 1] = False
        parts, previous = self._nodes.row_sums(places, node), self._kept[at] - 1
        for missing, left in self._lefts.items():
            before = left.reshape(len(left), -1).take(previous, axis=1)
            gains = self._nodes.gain(running_sums(parts, starts, before), node)
            good = ((gains >= self._nodes.per_row(self._bar.least, node))[:-1] & is_cut).nonzero()[0]
            if len(good):
                within = at[starts.searchsorted(good, "right") - 1]
                cuts = self._cuts(within, value[good], value[good + 1], missing, gains[good])
                self._bar.lift_by(cuts)
                yield cuts

    def _between(self) -> Iterator[Contenders]:
        """The cuts between one kept block and the next in the same node and column."""
        origin = self._kept - self._block
        is_cut = origin[1:] == origin[:-1]
        for missing, by_block in zip(self._lefts, self._gains, strict=True):
            gains = by_block.ravel()[self._kept]
            good = ((gains >= self._bar.least[self._node])[:-1] & is_cut).nonzero()[0]
            yield self._cuts(good, self._highest[good], self._lowest[1:][good], missing, gains[good])

    def _cuts(self, at: Indices, low: Floats, high: Floats, missing: int, gain: Floats) -> Contenders:
        node, lane = self._node[at], self._lane[at]
        cuts = Contenders(node, self._table.columns[lane], low, high, np.full(len(at), NONE_MISSING), gain)
        if not self._table.has_missing:
            return cuts
        saw_missing = self._filled[node, lane, -1]
        cuts.missing[saw_missing] = missing
        return cuts if missing == MISSING_RIGHT else cuts.take(saw_missing & ~np.isnan(high))


def _left_sums(sums: Floats, has_missing: bool) -> dict[int, Floats]:
    """The sums left of each block's end, by the side for missing values. Sorted last, they go right unless added."""
    ends = sums.cumsum(axis=-1)
    if not has_missing:
        return {MISSING_RIGHT: ends}
    moved = ends + sums[..., -1:]
    moved[..., -1] = ends[..., -1]
    return {MISSING_RIGHT: ends, MISSING_LEFT: moved}
