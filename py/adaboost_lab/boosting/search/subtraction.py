"""Of two siblings, only the lighter needs adding up. The heavier one's histogram is their parent's less that."""

import numpy as np

from ..problem import Indices, Mask, Values
from .bins import SortedColumns
from .nodes import Nodes

# A difference keeps its parent's rounding error. So that this stays below a tie, a node's sums must not be more than
# this many times smaller than the last ones above it that were added up row by row.
_MOST_SHRINKING = 64
# In a difference an empty bin holds rounding error, so every row must weigh clearly more: this share of the tree's.
_LIGHTEST_ROW = 1e-10
# It pays only on tables of so many cells, and while the nodes have so many rows for each bin.
_FEWEST_CELLS = 30_000
_FEWEST_ROWS_PER_BIN = 2


class Subtraction:
    """One level's plan. The first `n_added` of the nodes `searched` are added up, and the others are differences.

    The siblings of those come first, in the same order.
    """

    def __init__(self, nodes: Nodes, added: Indices, subtracted: Indices, noise: float) -> None:
        self.noise = noise  # A bin that weighs no more than this is empty.
        self.searched = np.concatenate([added, subtracted])
        self.n_added = len(added)
        # For each node: what its targets are measured from, and the sizes that its rounding error is in scale with.
        self.centres = nodes.means.copy()
        self._source_weight = nodes.weight.copy()
        self._source_span = nodes.span.copy()
        self._histograms: list[list[Values]] = []  # of each group of columns so far
        self._parent_histograms: list[list[Values]] = []
        self._parent_slots = np.empty(0, np.intp)

    @classmethod
    def for_roots(cls, columns: SortedColumns, roots: Nodes, is_open: Mask) -> "Subtraction | None":
        lightest = _LIGHTEST_ROW * float(roots.weight.sum())
        if len(roots.node) * columns.count < _FEWEST_CELLS or roots.sample.weights.min() < lightest:
            return None
        added = is_open.nonzero()[0]
        return cls(roots, added, added[:0], noise=lightest / 2) if _pays(columns, roots, is_open) else None

    def for_children(
        self, columns: SortedColumns, children: Nodes, is_open: Mask, lefts: Indices, rights: Indices
    ) -> "Subtraction | None":
        """The next level's plan. Each left child has its parent's number."""
        if not _pays(columns, children, is_open):
            return None
        weight, span = children.weight, children.span
        heavy = np.where(weight[lefts] >= weight[rights], lefts, rights)
        light = lefts + rights - heavy
        source_weight, source_span = self._source_weight[lefts], self._source_span[lefts]
        is_safe = is_open[heavy] & (source_weight * source_span <= _MOST_SHRINKING * weight[heavy] * span[heavy])
        is_safe &= source_span <= _MOST_SHRINKING * span[light]
        heavy, light, parents = heavy[is_safe], light[is_safe], lefts[is_safe]

        is_alone = is_open.copy()
        is_alone[heavy] = is_alone[light] = False
        # A light sibling is added up even if it will not be split.
        added = np.concatenate([light, is_alone.nonzero()[0]])
        below = Subtraction(children, added, heavy, self.noise)
        below.centres[heavy] = below.centres[light] = self.centres[parents]
        below._source_span[heavy] = below._source_span[light] = source_span[is_safe]
        below._source_weight[heavy] = source_weight[is_safe]
        below._parent_histograms = self._histograms
        below._parent_slots = self._slots_of(parents)
        return below

    def completed(self, added: list[Values]) -> list[Values]:
        """The next group's histogram for all the nodes, from that of the nodes that are added up."""
        whole = added
        if len(self._parent_slots):
            whole = list(map(self._with_differences, added, self._parent_histograms[len(self._histograms)]))
        self._histograms.append(whole)
        return whole

    def _with_differences(self, added: Values, parents: Values) -> Values:
        whole = np.empty((len(added) + len(self._parent_slots), *added.shape[1:]), added.dtype)
        whole[: len(added)] = added
        heavy = parents.take(self._parent_slots, axis=0, out=whole[len(added) :], mode="clip")
        heavy -= added[: len(heavy)]
        return whole

    def _slots_of(self, nodes: Indices) -> Indices:
        """Each node has two slots in a histogram."""
        places = np.empty(len(self.centres), np.intp)
        places[self.searched] = np.arange(len(self.searched))
        return np.asarray((2 * places[nodes, None] + np.arange(2)).ravel())


def _pays(columns: SortedColumns, nodes: Nodes, is_open: Mask) -> bool:
    """This also keeps the histograms about as small as the table."""
    n_columns = sum(len(group.columns) for group in columns.groups)
    n_bins = sum(group.sizes.size for group in columns.groups)
    return bool(_FEWEST_ROWS_PER_BIN * np.count_nonzero(is_open) * n_bins <= len(nodes.node) * n_columns)
