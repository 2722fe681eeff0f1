"""The best splits of a level's nodes over all columns, and making them."""

from typing import Any, NamedTuple

import numpy as np

from ..problem import TIE, Floats, Indices
from ..questions import Questions
from ..records import Pausing
from ..split import Split
from .categories import CategorySearch
from .criteria import Criterion
from .histograms import Level
from .nodes import Nodes
from .splits import MISSING_RIGHT, NONE_MISSING, NeededGain, Splits, threshold_between
from .sweeps import Sweep
from .thresholds import ThresholdSearch


class Branching(NamedTuple):
    """Some nodes have been split. Each left child has its parent's number, and each right child a new one."""

    children: Nodes
    lefts: Indices
    rights: Indices
    splits: list[Split]
    gains: Floats  # in the criterion's usual terms


class BestSplits:
    """After `search`, `splits` holds all whose gains are enough, by node and then in the tie rule's order."""

    splits: Splits

    def __init__(self, level: Level) -> None:
        self._level = level
        self._columns = level.columns
        self._criterion: type[Criterion[Any]] = type(level.criterion)
        self._categories: dict[int, CategorySearch] = {}

    def search(self, needed: NeededGain) -> Pausing[None]:
        level = self._level
        found: list[Splits] = []
        sweep: Sweep | None = None
        for group in self._columns.groups:
            if Sweep.suits(level, group):
                sweep = sweep or Sweep(level, needed)
                found += sweep.splits(group)
            elif group.is_categorical:
                search = CategorySearch(level, group, needed)
                self._categories |= dict.fromkeys(group.columns.tolist(), search)
                found.append(search.splits())
            else:
                found += ThresholdSearch(level, group, needed).splits()
            yield
        self.splits = needed.best_of(found)

    def make(self, chosen: Splits, nodes: Nodes, parents: Indices) -> Branching:
        """Split each of these nodes by one of the chosen splits."""
        fields = chosen.node, chosen.column, chosen.low, chosen.high, chosen.missing
        drafts = list(map(self._draft, *[field.tolist() for field in fields]))
        lefts = parents.tolist()
        questions = Questions(nodes.count, dict(zip(lefts, drafts, strict=True)), self._columns.categories)
        goes_right = questions.goes_right(self._columns.values, nodes.sample.rows, nodes.node)
        children, rights = nodes.split(parents, goes_right)

        weight = children.weight.tolist()
        splits = [
            _completed(draft, weight[left], weight[right])
            for draft, left, right in zip(drafts, lefts, rights.tolist(), strict=True)
        ]
        gains = np.maximum(chosen.gain, TIE) * self._criterion.unit(nodes)[parents]
        return Branching(children, parents, rights, splits, gains)

    def _draft(self, node: int, column: int, low: float, high: float, missing: int) -> Split:
        """The split as far as it is known before its sides have been weighed."""
        if column not in self._categories:
            threshold = threshold_between(low, high, self._columns.on_grid)
            return Split(column, threshold, (), (), missing != MISSING_RIGHT, missing != NONE_MISSING)
        left, right = self._categories[column].sides(node, column, int(low))
        missing_left, missing_right = left[0] == -1, right[0] == -1
        left_codes = tuple(left[1:] if missing_left else left)
        right_codes = tuple(right[1:] if missing_right else right)
        return Split(column, 0.0, left_codes, right_codes, not missing_right, missing_left or missing_right)


def _completed(draft: Split, left_weight: float, right_weight: float) -> Split:
    """What training did not see goes to the heavier side."""
    column, threshold, left_codes, right_codes, missing_left, saw_missing, _ = draft
    heavier_left = left_weight - right_weight >= -TIE * (left_weight + right_weight)
    missing_left = missing_left if saw_missing else heavier_left
    return Split(column, threshold, left_codes, right_codes, missing_left, saw_missing, heavier_left)
