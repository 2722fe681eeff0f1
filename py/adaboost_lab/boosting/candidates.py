"""The stumps that a round chose among, for showing the search."""

from dataclasses import dataclass

import numpy as np

from .problem import Floats, Values
from .search import Stumps, TreeSearch
from .tree import Tree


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
    stumps = Stumps(search, np.arange(len(search.rows)), targets[search.rows], weights[search.rows])
    losses = stumps.losses()
    order = losses.argsort()
    rank = np.empty(len(losses), np.intp)
    rank[order] = np.cumsum(np.diff(losses[order], prepend=losses.min()) > stumps.tolerance)
    tie = np.count_nonzero(rank == 0) > 1
    best = [
        Candidate(Tree(stumps.node(i)), max(float(losses[i]), 0.0), bool(tie and rank[i] == 0))
        for i in rank.argsort(kind="stable")[:limit].tolist()
    ]
    return Candidates(best, len(losses))
