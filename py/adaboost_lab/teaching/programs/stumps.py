"""Every stump on a table. The engine looks only for the best, but a program may have taken any of them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Mask
from adaboost_lab.teaching.programs.recorded import Number

TIE = 1e-9


@dataclass(frozen=True)
class Stump:
    column: int
    # Infinite for the stump that says the same everywhere.
    threshold: float
    # The vote for values up to the threshold.
    sign: int


class Stumps:
    """A cut lies between two neighbouring values of a column, or after the last. Missing values sort last."""

    def __init__(self, X: Floats, y: Floats) -> None:
        self.X, self.y = X, y
        self._order = np.argsort(X.T, axis=1)
        values = np.take_along_axis(X.T, self._order, axis=1)
        following = np.column_stack([values[:, 1:], np.full(len(values), np.inf)])
        is_cut = ~np.isnan(values) & (values != following)
        is_cut[:, -1] = False
        is_cut[0, -1] = True  # One constant stump is enough.
        self._cuts = np.flatnonzero(is_cut)
        self._below, self._above = values[is_cut], following[is_cut]
        self._smallest, self._largest = values[:, 0].copy(), np.fmax.reduce(values, axis=1)

    def errors(self, weights: Floats) -> Floats:
        """For each cut, the error of voting +1 below it. The other direction has 1 minus that."""
        lead_of_positives = (weights * self.y)[self._order].cumsum(axis=1).ravel()[self._cuts]
        errors: Floats = weights[self.y > 0].sum() - lead_of_positives
        return errors

    def best(self, errors: Floats) -> Iterator[Stump]:
        return self.between(errors, -TIE, least(errors) + TIE)

    def between(self, errors: Floats, low: float, high: float, threshold: Number | None = None) -> Iterator[Stump]:
        """The stumps with an error in this range, best first. If some cut at `threshold`, then only those."""
        both_ways = np.column_stack([1 - errors, errors]).ravel()
        fits = (both_ways >= low) & (both_ways <= high)
        if threshold and (there := fits & self._cuts_at(threshold).repeat(2)).any():
            fits = there
        found = np.flatnonzero(fits)
        for index in found[np.argsort(-np.abs(both_ways[found] - 0.5).round(9), kind="stable")].tolist():
            cut, votes_positive = divmod(index, 2)
            yield self._stump(cut, 1 if votes_positive else -1)

    def at(self, threshold: Number) -> Iterator[Stump]:
        for cut in np.flatnonzero(self._cuts_at(threshold)).tolist():
            yield from (self._stump(cut, sign) for sign in (-1, 1))

    def votes(self, stump: Stump) -> Floats:
        is_below = (self.X[:, stump.column] <= stump.threshold) | (stump.threshold == np.inf)
        return np.where(is_below, 1.0, -1.0) * stump.sign

    def boundaries(self, votes: Floats) -> Iterator[Indices]:
        """If these are a stump's votes: the rows with the value on either side of its cut, which < and <= differ on."""
        for values in self.X.T:
            for sign in (-1, 1):
                last_below = np.fmax.reduce(values[votes == sign], initial=-np.inf)
                first_above = np.fmin.reduce(values[votes != sign], initial=np.inf)
                if last_below < first_above:
                    edges = (edge for edge in (last_below, first_above) if np.isfinite(edge))
                    yield from (np.flatnonzero(values == edge) for edge in edges)

    def cuts_there(self, votes: Floats, threshold: Number) -> bool:
        return any(np.array_equal(self.votes(stump), votes) for stump in self.at(threshold))

    def _cuts_at(self, threshold: Number) -> Mask:
        low, high = threshold.value - threshold.rounding, threshold.value + threshold.rounding
        is_outside = (low <= self._smallest).any() or (high >= self._largest).any()
        return np.where(self._above == np.inf, is_outside, (self._below <= high) & (self._above >= low))

    def _stump(self, cut: int, sign: int) -> Stump:
        below, above = self._below[cut], self._above[cut]
        column = int(self._cuts[cut]) // len(self.y)
        if above == np.inf:
            return Stump(column, np.inf, sign)
        middle = (below + above) / 2
        return Stump(column, float(middle if middle < above else below), sign)


def least(errors: Floats) -> float:
    """The error of the best stump."""
    return max(0.0, float(min(errors.min(), 1 - errors.max())))
