"""The best cuts of category columns. Each category is a block, so the blocks' sums rate every cut."""

import numpy as np

from ..problem import TIE, Floats, Indices
from .arrays import flat
from .columns import Table
from .contest import NONE_MISSING, Bar, Contenders
from .nodes import Nodes


class CategoryCuts:
    """With more than two classes a cut takes one category from the rest. Otherwise it takes the best set.

    That set is the start of the list of categories by mean target (Fisher, 1958).
    """

    def __init__(self, table: Table, nodes: Nodes, bar: Bar) -> None:
        self._columns, self._bar, self._takes_one = table.columns, bar, nodes.n_classes > 2
        left, weight, _ = nodes.block_sums(table)
        # Both are (nodes, columns, places): a cut at a place takes its category, or all up to it.
        self._codes, self._filled = table.codes[None].repeat(nodes.count, axis=0), weight > 0
        if not self._takes_one:
            places = self._by_mean(left[1], weight)
            self._codes, self._filled = self._codes.ravel()[places], self._filled.ravel()[places]
            left = np.array([sums.ravel()[places] for sums in left]).cumsum(axis=-1)
        self._gains = nodes.gain(left)
        bar.lift(self._gains)

    def contenders(self) -> Contenders:
        node, lane, place = np.unravel_index(self._bar.reached(self._gains, self._filled), self._gains.shape)
        missing = np.full(len(node), NONE_MISSING)  # They are one more category, so `sides` places them.
        cuts = Contenders(node, self._columns[lane], place, place, missing, self._gains[node, lane, place])
        # The last category ends no set. Taking it alone is a new cut only if there are more than two.
        so_far = self._filled.cumsum(axis=-1)
        count = so_far[node, lane, -1]
        return cuts.take((so_far[node, lane, place] < count) | (self._takes_one & (count > 2)))

    def sides(self, node: int, column: int, place: int) -> tuple[list[int], list[int]]:
        """The codes that a cut sends left and right, of those that the node has rows in. Missing values are -1."""
        at = node, self._columns.searchsorted(column)
        codes: list[int] = self._codes[at][self._filled[at]].tolist()
        if self._takes_one:
            codes.remove(taken := self._codes.item(*at, place))
            return [taken], sorted(codes)
        return sorted(codes[: place + 1]), sorted(codes[place + 1 :])

    def _by_mean(self, total: Floats, weight: Floats) -> Indices:
        """The blocks of each node and column by their mean, with the empty ones last, as places in a flat array."""
        means = np.divide(total, weight, out=np.full(weight.shape, 2.0), where=self._filled)
        order = np.rint(means / TIE).argsort(axis=-1, kind="stable")
        return flat(order.reshape(-1, order.shape[-1])).reshape(order.shape)
