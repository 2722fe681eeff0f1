"""What the searches of all columns share: the bar that a cut must reach, and the form of the cuts that reach it."""

from typing import NamedTuple

import numpy as np

from ..problem import TIE, Floats, Indices, Mask, Values

MISSING_LEFT, MISSING_RIGHT, NONE_MISSING = 0, 1, 2  # in the tie rule's order


class Contenders(NamedTuple):
    """Cuts, in the tie rule's order. A cut of numbers falls between `low` and `high`; of categories, at place `low`."""

    node: Indices
    column: Indices
    low: Values
    high: Values
    missing: Indices
    gain: Floats

    def take(self, at: Values | list[int]) -> "Contenders":
        return Contenders._make([field[at] for field in self])


class Bar:
    """For each node, the `least` gain that may yet tie with the best, or with one of the `keep` best of a lone node."""

    def __init__(self, wanted: Floats, keep: int = 1) -> None:
        self.least, self._keep = wanted - TIE, keep

    def lift(self, gains: Floats) -> None:
        """Hear of the gains by block. Those that belong to no cut do no harm: they repeat a cut's, or a constant's."""
        if self._keep == 1:
            np.maximum(self.least, gains.max(axis=(1, 2)) - TIE, out=self.least)
            return
        ordered = np.sort(gains, axis=None)
        distinct = ordered[np.diff(ordered, prepend=-np.inf) > TIE]
        if len(distinct) >= self._keep:
            np.maximum(self.least, distinct[-self._keep] - TIE, out=self.least)

    def lift_by(self, cuts: Contenders) -> None:
        if self._keep == 1:
            np.maximum.at(self.least, cuts.node, cuts.gain - TIE)

    def reached(self, gains: Floats, among: Mask, slack: float = 0.0) -> Indices:
        """The blocks whose gains reach the bar, numbered through nodes and columns."""
        return ((gains >= (self.least - slack)[:, None, None]) & among).ravel().nonzero()[0]
