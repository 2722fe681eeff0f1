"""The stumps that a round chose among, for showing the search."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from ..problem import TIE, Floats, Indices, Values
from ..tree import Branch, Leaf, Node, Tree
from .bins import SortedColumns
from .choosing import BestSplits
from .criteria import WeightedError
from .growing import TreeSearch
from .histograms import Level
from .nodes import Nodes
from .splits import NeededGain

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


def rank_stumps(search: TreeSearch, targets: Values, weights: Floats, m: int, limit: int) -> Candidates:
    """Round m's best `limit` stumps, best first, with equals in the tie rule's order."""
    deque(search.set_up(), maxlen=0)
    columns, root = search.drawn(targets, weights, m)
    level = Level(columns, search.criterion, root, np.array([True]))
    needed = NeededGain(np.array([-np.inf]), search.omits_constants, keep=max(limit, 2))
    best = BestSplits(level)
    deque(best.search(needed), maxlen=0)
    n_splits = len(best.splits.gain)
    # A table that cannot be split has nothing else to offer.
    constants, constant_gains = ([], np.empty(0)) if search.omits_constants and n_splits else _constants(search, root)
    gains = np.concatenate([best.splits.gain, constant_gains])

    ranks = _ranks(gains)
    is_tie = np.count_nonzero(ranks == 0) > 1
    scores = np.maximum(search.criterion.impurity(root) - gains, 0) * search.criterion.unit(root)
    listed = ranks.argsort(kind="stable")[:limit].tolist()

    stumps = dict(enumerate(constants, n_splits))
    splits = [at for at in listed if at < n_splits]
    step = 1 + _ROWS_AT_ONCE // len(root.node)
    for start in range(0, len(splits), step):
        batch = splits[start : start + step]
        stumps.update(zip(batch, _stumps(search, root, best, batch), strict=True))

    candidates = [Candidate(Tree(stumps[at]), float(scores[at]), bool(is_tie and ranks[at] == 0)) for at in listed]
    return Candidates(candidates, _count_splits(columns, search.algorithm.n_classes) + len(constants))


def _constants(search: TreeSearch, root: Nodes) -> tuple[list[Node], Floats]:
    """The stumps that say the same for every row, and their gains."""
    if search.criterion is WeightedError:
        shares = root.leaves().shares[:, 0]
        return list(map(Leaf, range(len(shares)))), shares - shares.max()
    return [Leaf(search.leaf_values(root).item())], np.zeros(1)


def _ranks(gains: Floats) -> Indices:
    """Each stump has the rank of the best stump that it ties with."""
    order = np.argsort(-gains)
    is_worse = np.diff(gains[order], prepend=gains.max()) < -TIE
    ranks = np.empty(len(gains), np.intp)
    ranks[order] = is_worse.cumsum()
    return ranks


def _stumps(search: TreeSearch, root: Nodes, best: BestSplits, batch: list[int]) -> list[Node]:
    """Make each of these splits on a copy of the root, to learn its leaves."""
    n_rows, copies = len(root.node), np.arange(len(batch))
    sample = root.sample.take(np.tile(np.arange(n_rows), len(batch)))
    roots = type(root)(sample, copies.repeat(n_rows), len(batch))
    branching = best.make(best.splits.take(batch), roots, copies)
    leaves = list(map(Leaf, search.leaf_values(branching.children, branching).tolist()))
    lefts, rights = leaves[: len(batch)], leaves[len(batch) :]
    return list(map(Branch, branching.splits, lefts, rights, branching.gains.tolist()))


def _count_splits(columns: SortedColumns, n_classes: int) -> int:
    n_values = columns.n_distinct
    # Missing values can join either side of each threshold, or have a side to themselves.
    of_numbers = np.where(columns.n_present < columns.n_rows, np.maximum(2 * n_values - 3, 0), n_values - 1)
    takes_one = n_classes > 2
    of_categories = np.where(takes_one & (n_values > 2), n_values, n_values - 1)
    counts = np.where(columns.is_categorical, of_categories, of_numbers)
    return int((counts if columns.searched is None else counts[columns.searched]).sum())
