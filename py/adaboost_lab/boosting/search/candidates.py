"""The stumps that a round chose among, for showing the search."""

from dataclasses import dataclass

import numpy as np

from ..problem import TIE, Floats, Values
from ..tree import Leaf, Node, Tree
from .contest import Bar
from .criteria import ErrorNodes
from .cuts import CutFinder
from .division import Division
from .growing import TreeSearch

_ROWS_AT_ONCE = 1 << 14


@dataclass(frozen=True)
class Candidate:
    tree: Tree
    score: float  # weighted error, Gini impurity or squared error: lower is better
    tied: bool  # It shares the best score with another stump.


@dataclass(frozen=True)
class Candidates:
    stumps: list[Candidate]
    total: int


def rank_stumps(search: TreeSearch, targets: Values, weights: Floats, limit: int) -> Candidates:
    """The best `limit` stumps, best first, with equals in the tie rule's order."""
    root = search.root(targets, weights)
    finder = CutFinder(search.columns, root, Bar(np.array([-np.inf]), keep=max(limit, 2)))
    if isinstance(root, ErrorNodes):
        constants: list[Node] = list(map(Leaf, range(root.n_classes)))
        gains = root.shares[:, 0] - root.shares.max()
    else:
        constants, gains = search.leaves(root).trees, np.zeros(1)
    n_cuts = len(finder.contenders.gain)
    gains = np.concatenate([finder.contenders.gain, gains])

    # Each stump's place is that of the best stump that it ties with.
    order = np.argsort(-gains)
    places = np.empty(len(gains), np.intp)
    places[order] = np.cumsum(np.diff(gains[order], prepend=gains.max()) < -TIE)
    tie = np.count_nonzero(places == 0) > 1
    scores = np.maximum(root.impurity[0] - gains, 0) * root.unit[0]

    best = places.argsort(kind="stable")[:limit].tolist()
    roots = dict(enumerate(constants, n_cuts))
    cuts, step = [at for at in best if at < n_cuts], 1 + _ROWS_AT_ONCE // search.n_rows
    for start in range(0, len(cuts), step):
        batch = cuts[start : start + step]
        division = Division(search.columns, root.repeated(len(batch)), finder.cuts(batch))
        leaves = search.leaves(division.children, division.lefts).trees
        roots.update(zip(batch, division.trees(leaves), strict=True))
    stumps = [Candidate(Tree(roots[at]), float(scores[at]), bool(tie and places[at] == 0)) for at in best]
    return Candidates(stumps, _count_cuts(search) + len(constants))


def _count_cuts(search: TreeSearch) -> int:
    columns = search.columns
    levels = columns.levels
    of_numbers = np.where(columns.present < search.n_rows, np.maximum(2 * levels - 3, 0), levels - 1)
    of_categories = np.where((search.problem.n_classes > 2) & (levels > 2), levels, levels - 1)
    return int(np.where(columns.is_categorical, of_categories, of_numbers).sum())
