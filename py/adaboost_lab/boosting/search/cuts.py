"""The best cuts through every node of a level, over all columns."""

from math import inf
from typing import NamedTuple

import numpy as np

from ..problem import TIE, Indices
from ..tree import Split
from .arrays import changes
from .categories import CategoryCuts
from .columns import Columns
from .contest import MISSING_LEFT, MISSING_RIGHT, NONE_MISSING, Bar, Contenders
from .nodes import Nodes
from .numbers import NumberCuts


class Cut(NamedTuple):
    """A `Split` that has yet to learn which of its sides is heavier."""

    gain: float
    column: int
    threshold: float
    missing: int = NONE_MISSING
    left_categories: tuple[int, ...] = ()
    right_categories: tuple[int, ...] = ()

    def split(self, left_weight: float, right_weight: float) -> Split:
        _, column, threshold, missing, left, right = self
        heavier_left = left_weight - right_weight >= -TIE * (left_weight + right_weight)
        saw_missing = missing != NONE_MISSING
        missing_left = missing == MISSING_LEFT if saw_missing else heavier_left
        return Split(column, threshold, left, right, missing_left, saw_missing, heavier_left)


def threshold_between(low: float, high: float, on_grid: bool) -> float:
    """The midpoint, or on a grid the lowest point that parts the two. If `high` is missing, all numbers go left."""
    if high != high:
        return inf
    middle = low / 2 + high / 2
    return middle if low <= middle < high and not on_grid else low


class CutFinder:
    """`contenders` holds all cuts that reach the bar in the end."""

    def __init__(self, columns: Columns, nodes: Nodes, bar: Bar) -> None:
        self._on_grid, self._count = columns.on_grid, nodes.count
        self._categories: dict[int, CategoryCuts] = {}
        found: list[Contenders] = []
        for table in columns.tables:
            if table.categorical:
                search = CategoryCuts(table, nodes, bar)
                self._categories |= dict.fromkeys(table.columns.tolist(), search)
                found.append(search.contenders())
            else:
                found += NumberCuts(columns, table, nodes, bar).contenders()
        self.contenders = found[0] if len(found) == 1 else _merged(found, bar)

    def best(self) -> list[Cut | None]:
        """Each node's first contender, if it has one."""
        firsts = changes(self.contenders.node).nonzero()[0]
        by_node = dict(zip(self.contenders.node[firsts].tolist(), self.cuts(firsts), strict=True))
        return list(map(by_node.get, range(self._count)))

    def cuts(self, at: Indices | list[int]) -> list[Cut]:
        return list(map(self._cut, *[field[at].tolist() for field in self.contenders]))

    def _cut(self, node: int, column: int, low: float, high: float, missing: int, gain: float) -> Cut:
        if column not in self._categories:
            return Cut(gain, column, threshold_between(low, high, self._on_grid), missing)
        left, right = self._categories[column].sides(node, column, int(low))
        for side, codes in (MISSING_LEFT, left), (MISSING_RIGHT, right):
            if codes[0] == -1:
                missing = side
                del codes[0]
        return Cut(gain, column, 0.0, missing, tuple(left), tuple(right))


def _merged(found: list[Contenders], bar: Bar) -> Contenders:
    """The bar may have risen since the earlier ones were found."""
    cuts = Contenders(*map(np.concatenate, zip(*found, strict=True)))
    at = (cuts.gain >= bar.least[cuts.node]).nonzero()[0]
    return cuts.take(at[np.lexsort([key[at] for key in (cuts.missing, cuts.low, cuts.column, cuts.node)])])
