"""The splits that may be a node's best, and the gain that a split needs to be one of them."""

from math import inf, isnan
from typing import NamedTuple

import numpy as np

from ..problem import TIE, Floats, Indices, Mask, Values

MISSING_LEFT, MISSING_RIGHT, NONE_MISSING = 0, 1, 2  # in the tie rule's order
EVERY_NODE = slice(None)


class Splits(NamedTuple):
    """A split of numbers falls between the values `low` and `high`. For categories, both are a place in their order."""

    node: Indices
    column: Indices
    low: Values
    high: Values
    missing: Indices
    gain: Floats

    def take(self, places: Values | list[int]) -> "Splits":
        return Splits._make([field[places] for field in self])

    def sending_missing(self, side: int, saw_missing: Mask) -> "Splits":
        """They were rated with any missing values on this side. `saw_missing` says whose nodes have some."""
        splits = self._replace(missing=np.where(saw_missing, side, NONE_MISSING))
        if side == MISSING_RIGHT:
            return splits
        # The others repeat a split that sends them right, or send every row left.
        return splits.take(saw_missing & ~np.isnan(self.high))


class NeededGain:
    """For each node, the `least` gain that may yet tie with the best, or with one of the `keep` best of a lone node."""

    def __init__(self, wanted: Floats, omits_constants: bool, keep: int = 1) -> None:
        self.least = wanted - TIE
        self._omits_constants = omits_constants
        self._keep = keep

    def raise_by_bins(self, gains: Floats, node: Indices | slice = EVERY_NODE) -> None:
        """Hear of the gains at the bins' ends. One that belongs to no split repeats a split's, or a constant's 0."""
        if self._omits_constants:
            gains = np.where(np.abs(gains) > TIE, gains, -np.inf)
        if self._keep == 1:
            best = gains.reshape(len(gains), -1).max(axis=1)
            if isinstance(node, slice):
                np.maximum(self.least, best - TIE, out=self.least)
            else:
                np.maximum.at(self.least, node, best - TIE)
            return
        ordered = np.sort(gains[np.isfinite(gains)])
        distinct = ordered[np.diff(ordered, prepend=-np.inf) > TIE]
        if len(distinct) >= self._keep:
            np.maximum(self.least, distinct[-self._keep] - TIE, out=self.least)

    def raise_by(self, splits: Splits) -> None:
        if self._keep == 1:
            np.maximum.at(self.least, splits.node, splits.gain - TIE)

    def reached(self, gains: Floats, among: Mask, node: Indices | slice = EVERY_NODE, slack: float = 0.0) -> Indices:
        """The bins whose gains are enough, numbered through nodes and columns."""
        is_enough = gains >= (self.least - slack)[node, None, None]
        return (is_enough & among).ravel().nonzero()[0]

    def best_of(self, found: list[Splits]) -> Splits:
        """Those whose gains are still enough, in the tie rule's order."""
        if not found:
            return Splits._make([np.empty(0)] * len(Splits._fields))
        if self._omits_constants:  # Only now is it known whether a gain of 0 belongs to a split.
            for splits in found:
                self.raise_by(splits)
        elif len(found) == 1:
            return found[0]
        splits = Splits(*map(np.concatenate, zip(*found, strict=True)))
        splits = splits.take((splits.gain >= self.least[splits.node]).nonzero()[0])
        return splits.take(np.lexsort((splits.missing, splits.low, splits.column, splits.node)))


def rule_out_small_sides(gains: Floats, left: Values, whole: Values | float, least: Values | float) -> None:
    """The last three are all numbers of rows, or all shares of the node's weight."""
    np.copyto(gains, -np.inf, where=(left < least) | (left > whole - least))


def threshold_between(low: float, high: float, on_grid: bool) -> float:
    """The midpoint, or on a grid the lowest point that parts the two. If `high` is missing, all numbers go left."""
    if isnan(high):
        return inf
    middle = low / 2 + high / 2
    return middle if low <= middle < high and not on_grid else low  # Neighbouring floats have no midpoint.
