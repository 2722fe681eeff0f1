"""Which rows and columns a round's tree may use."""

from math import ceil, sqrt
from random import Random

import numpy as np

from .arrays import packed, sorted_words, tally, unpacked
from .problem import TIE, Floats, Indices, Mask, Problem, Recipe, Values

# A column with more categories than this can fit noise as well as a real column fits the label.
MANY_CATEGORIES = 16
# Its categories must differ by so many standard errors more than chance would make them.
_LEAST_EVIDENCE = 3.0


class Sampler:
    """A round's draws depend only on the seed and the round's number, so a run can be left, resumed and repeated."""

    def __init__(self, problem: Problem, recipe: Recipe, counted: Mask | slice) -> None:
        self._recipe = recipe
        self._n_columns = problem.X.shape[1]
        self._screened: dict[int, Categories] = {}
        for column in problem.categorical if recipe.screen_categories else ():
            _, codes = np.unique(problem.X[counted, column], return_inverse=True)
            if codes.max() >= MANY_CATEGORIES:
                self._screened[column] = Categories(codes)

    def rows(self, m: int, weights: Floats) -> Indices | None:
        """The places of round m's rows, in order, or None for all. Resampling gives the rows that it left out 0."""
        usable = weights.nonzero()[0] if self._recipe.resample else None
        if self._recipe.row_share == 1:
            return usable
        lots = np.frombuffer(self._random(m, "rows").randbytes(2 * len(weights)), "<u2")
        is_drawn = lots < round(self._recipe.row_share * 2**16)
        drawn = is_drawn.nonzero()[0] if usable is None else usable[is_drawn[usable]]
        return drawn if len(drawn) else usable

    def columns(self, m: int, targets: Values, weights: Floats, n_classes: int) -> list[int] | None:
        """Round m's columns, in order, or None for all. `n_classes` is 0 if the targets are real numbers."""
        if self._recipe.column_share == 1 and not self._screened:
            return None
        usable = list(range(self._n_columns))
        if self._screened:
            moments = Moments(_moments(targets, weights, n_classes))
            noisy = {column for column, each in self._screened.items() if each.evidence(moments) < _LEAST_EVIDENCE}
            usable = [column for column in usable if column not in noisy]
        # Rounded up, so that a tree on a table of two columns can still combine them.
        count = ceil(self._recipe.column_share * len(usable) * (1 - TIE))
        # Python keeps the stream of `random()` the same in every version, which it does not promise of `sample()`.
        draw = self._random(m, "columns")
        return sorted(sorted(usable, key=lambda _: draw.random())[:count])

    def _random(self, m: int, purpose: str) -> Random:
        return Random(f"{self._recipe.seed} {m} {purpose}")


def resampled(weights: Floats, count: int, random: Random) -> Indices:
    """So many rows, drawn with replacement and in proportion to their weights. They come in the table's order."""
    ends = weights.cumsum()
    lots = sorted_words(random.randbytes(4 * count))
    return np.asarray(ends.searchsorted((lots + 0.5) * (ends[-1] / 2**32)))


def shares_of(drawn: Indices, n_rows: int) -> Floats:
    """Each row's weight in a table of the drawn rows, where a row that was drawn twice counts twice."""
    return np.bincount(drawn, minlength=n_rows) / len(drawn)


class Moments:
    """From each row's weight times its target's deviation from the mean, (targets, rows). All columns share them."""

    def __init__(self, moments: Floats) -> None:
        squares = np.square(moments)
        self.with_squares = [packed(pair) for pair in zip(moments, squares, strict=True)]
        self.fourth_powers = np.square(squares).sum(axis=0)


class Categories:
    """A column that is screened."""

    def __init__(self, codes: Indices) -> None:
        self._codes = codes
        sizes = np.bincount(codes)
        # A category of one row has no two rows to compare.
        self._per_size = (sizes > 1) / np.maximum(sizes, 1)
        self._per_squared_size_of_row = np.square(self._per_size)[codes]

    def evidence(self, moments: Moments) -> float:
        """How alike the rows of one category are, in standard errors. It is near 0 if the categories mean nothing.

        Two rows are alike if the product of their moments is positive. Only different rows are compared, so a column
        of ids scores 0.
        """
        likeness = 0.0
        half_variance = -np.einsum("r,r", moments.fourth_powers, self._per_squared_size_of_row)
        for packs in moments.with_squares:
            total, own = unpacked([tally(self._codes, pack, len(self._per_size)) for pack in packs])
            likeness += ((np.square(total) - own) * self._per_size).sum()
            half_variance += np.square(own * self._per_size).sum()
        return float(likeness) / sqrt(2 * half_variance) if half_variance > 0 else 0.0


def _moments(targets: Values, weights: Floats, n_classes: int) -> Floats:
    if n_classes > 2:
        targets = targets == np.arange(n_classes)[:, None]
    targets = np.atleast_2d(targets).astype(np.float64)
    moments = weights * (targets - (targets * weights).sum(axis=1, keepdims=True) / weights.sum())
    return np.asarray(moments / (np.abs(moments).max() or 1.0))  # Fourth powers must stay in the range of floats.
