"""Making the chosen cuts: which rows go which way, and the questions that say so."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..problem import TIE, Mask, Values
from ..tree import Branch, Node, Split
from .columns import Columns
from .cuts import MISSING_LEFT, NONE_MISSING, CutFinder, Cuts
from .nodes import Nodes


class Division:
    """One cut through each node. `children` holds the first node's left and right side, then the second's."""

    def __init__(self, columns: Columns, finder: CutFinder, nodes: Nodes, cuts: Cuts) -> None:
        self._columns, self._nodes, self._cuts = columns, nodes, cuts
        self._sets = {
            at: finder.categories(cuts.node.item(at), cuts.column.item(at), cuts.rank.item(at))
            for at in columns.is_categorical[cuts.column].nonzero()[0].tolist()
        }
        if nodes.count == 1 and len(nodes.rows) == columns.n_rows:
            rank = columns.ranks[cuts.column[0]]
        else:
            rank = columns.ranks.ravel()[nodes.per_row(cuts.column * columns.n_rows) + nodes.rows]
        if MISSING_LEFT in cuts.missing.tolist():
            moved = np.where(cuts.missing == MISSING_LEFT, columns.present[cuts.column], -2)
            rank = np.where(rank == nodes.per_row(moved), 0, rank)
        has_numbers = len(self._sets) < nodes.count
        right = rank > nodes.per_row(cuts.rank) if has_numbers else np.zeros(len(rank), np.bool_)
        self.children = nodes.children(self._with_categories(rank, right) if self._sets else right)
        # The highest rank on each left side and, with its sign turned, the lowest on each right side.
        self._nearest = self.children.greatest(rank * (1 - 2 * right.view(np.int8))).tolist() if has_numbers else []

    def branches(self, below: Sequence[Node], on_grid: bool) -> Iterator[Branch]:
        """`below` holds each child's subtree."""
        nodes, cuts, weight = self._nodes, self._cuts, self.children.weight.tolist()
        nearest, sides, units = self._nearest, cuts.missing.tolist(), nodes.unit.tolist()
        for at, (column, gain) in enumerate(zip(cuts.column.tolist(), cuts.gain.tolist(), strict=True)):
            left, right = 2 * at, 2 * at + 1
            heavier = weight[left] - weight[right] >= -TIE * (weight[left] + weight[right])
            if at in self._sets:
                split = self._category_split(column, *self._sets[at], heavier)
            else:
                threshold, saw = (
                    self._columns.threshold(column, nearest[left], -nearest[right], on_grid),
                    sides[at] != NONE_MISSING,
                )
                split = Split(column, threshold, (), (), sides[at] == MISSING_LEFT if saw else heavier, saw, heavier)
            yield Branch(split, below[left], below[right], max(gain, TIE) * units[at])

    def _with_categories(self, rank: Values, right: Mask) -> Mask:
        """`right`, corrected where a node is cut by category, through one table with a stretch for each such node."""
        offsets, size, places = np.zeros(self._nodes.count, np.intp), 2, [1]  # The first two places are False and True.
        for at, (left_blocks, right_blocks) in self._sets.items():
            offsets[at] = size + 1  # Missing values are block -1.
            places += [size + 1 + block for block in right_blocks]
            size += max(left_blocks + right_blocks) + 2
        goes_right = np.zeros(size, np.bool_)
        goes_right[places] = True
        offset = self._nodes.per_row(offsets)
        return np.asarray(goes_right[np.where(offset > 0, offset + rank, right.view(np.uint8))])

    def _category_split(self, column: int, left: list[int], right: list[int], heavier_left: bool) -> Split:
        codes = self._columns.codes[column]
        sets = [tuple([codes[block - 1] for block in sorted(side) if block > 0]) for side in (left, right)]
        saw = -1 in left or -1 in right
        return Split(column, 0.0, sets[0], sets[1], -1 in left if saw else heavier_left, saw, heavier_left)
