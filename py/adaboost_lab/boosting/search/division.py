"""Making the chosen cuts: which rows go which way, and the branches that say so."""

from collections.abc import Sequence
from itertools import accumulate, compress
from math import inf

import numpy as np

from ..problem import TIE, Floats, Mask, Values
from ..tree import Branch, Node
from .columns import Columns
from .contest import MISSING_RIGHT
from .cuts import Cut
from .nodes import Nodes


class Division:
    """The next level's nodes, `children`, in order: two for each node that has a cut, and any other node itself.

    Carrying a finished node along is mostly quicker than taking its rows out.
    """

    def __init__(self, columns: Columns, nodes: Nodes, cuts: Sequence[Cut | None]) -> None:
        self._cuts, self._units = cuts, nodes.unit.tolist()
        *self._firsts, count = accumulate([2 if cut else 1 for cut in cuts], initial=0)
        first = 2 * nodes.node if all(cuts) else nodes.per_row(np.array(self._firsts))
        right = _goes_right(columns, nodes, cuts)
        self.children = nodes.regrouped(first + right.view(np.uint8), count)
        self.lefts = list(compress(self._firsts, cuts))  # the new nodes on the left
        self.carried = [at for at, cut in zip(self._firsts, cuts, strict=True) if not cut]

    def trees(self, below: Sequence[Node]) -> list[Node]:
        """Each node's tree, given each child's."""
        weight = self.children.weight.tolist()
        return [
            Branch(cut.split(weight[at], weight[at + 1]), below[at], below[at + 1], max(cut.gain, TIE) * unit)
            if cut
            else below[at]
            for at, cut, unit in zip(self._firsts, self._cuts, self._units, strict=True)
        ]


def _goes_right(columns: Columns, nodes: Nodes, cuts: Sequence[Cut | None]) -> Mask:
    """Asks every row its own node's question, all at once."""
    asked = [cut.column if cut else 0 for cut in cuts]

    def cells_of(matrix: Values) -> Values:
        if nodes.count == 1 and len(nodes.rows) == columns.n_rows:
            return np.asarray(matrix[asked[0]])
        return np.asarray(matrix.ravel()[nodes.per_row(np.array(asked) * columns.n_rows) + nodes.rows])

    of_sets = {node: cut for node, cut in enumerate(cuts) if cut and (cut.left_categories or cut.right_categories)}
    if not of_sets:
        return _above(cells_of(columns.values), nodes, cuts)
    right = _in_right_set(cells_of(columns.codes), nodes, of_sets, columns.n_codes)
    others = [None if node in of_sets else cut for node, cut in enumerate(cuts)]
    return right | _above(cells_of(columns.values), nodes, others) if any(others) else right


def _above(values: Floats, nodes: Nodes, cuts: Sequence[Cut | None]) -> Mask:
    right: Mask = values > nodes.per_row(np.array([cut.threshold if cut else inf for cut in cuts]))
    if any(missing_right := [cut is not None and cut.missing == MISSING_RIGHT for cut in cuts]):
        right |= np.isnan(values) & nodes.per_row(np.array(missing_right))
    return right


def _in_right_set(codes: Values, nodes: Nodes, cuts: dict[int, Cut], n_codes: int) -> Mask:
    """Looks the codes up in one table, which has a stretch for each node."""
    table = np.zeros(nodes.count * n_codes, np.bool_)
    table[[node * n_codes for node, cut in cuts.items() if cut.missing == MISSING_RIGHT]] = True
    table[[node * n_codes + 1 + code for node, cut in cuts.items() for code in cut.right_categories]] = True
    return np.asarray(table[nodes.node * n_codes + codes])
