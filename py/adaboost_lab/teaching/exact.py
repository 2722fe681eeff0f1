"""Errors and weights as exact fractions, by replaying the learners that the engine chose.

Discrete AdaBoost needs no logarithm for them: the update leaves the wrong rows (K − 1)/K of the weight and the right
rows 1/K. So weights are kept as whole numbers, to be divided by their sum.
"""

import math
from fractions import Fraction
from itertools import compress

import numpy as np

from adaboost_lab.boosting import Learner
from adaboost_lab.runs import Run

MOST_ROWS = 1000
LARGEST_DENOMINATOR = 99_999
# Past this common denominator hardly a fraction cancels down to a readable one.
LARGEST_TOTAL = LARGEST_DENOMINATOR**2


class Exact:
    """A run's figures as fractions, or None where they are irrational or too long to read.

    Rounds are replayed only as far as they are asked for, and the training may still be growing.
    """

    def __init__(self, run: Run) -> None:
        self._run = run
        rational = run.algorithm.is_textbook and run.recipe.learning_rate == 1 and len(run.train) <= MOST_ROWS
        start = _whole_numbers(run.training.weights_after(0).tolist()) if rational else None
        self._shares = [start] if start else []

    def error(self, m: int, learner: Learner | None = None) -> Fraction | None:
        """The weighted error in round m: of its own learner, or of a candidate."""
        if not (shares := self._shares_before(m)):
            return None
        wrong = self._wrong(learner or self._run.rounds[m - 1].learner)
        error = Fraction(sum(compress(shares, wrong)), sum(shares))
        return error if _is_readable(error) else None

    def fitted_error(self, m: int, learner: Learner) -> Fraction | None:
        """A candidate's error on the rows that round m chooses by: the drawn ones, if it resamples."""
        if (drawn := self._run.training.drawn_rows(m)) is None:
            return self.error(m, learner)
        if not self._shares:
            return None
        wrong = self._wrong(learner)
        return Fraction(sum(wrong[row] for row in drawn.tolist()), len(drawn))

    def weights_after(self, m: int) -> list[Fraction] | None:
        """Every row's weight after round m; 0 gives the starting weights."""
        return _weights(self._shares_after(m))

    def weights_before(self, m: int) -> list[Fraction] | None:
        return _weights(self._shares_before(m))

    def _shares_before(self, m: int) -> list[int] | None:
        training = self._run.training
        if self._shares and training.algorithm.resets_weights and (drawn := training.drawn_rows(m)) is not None:
            return list(np.bincount(drawn, minlength=len(self._run.train)).tolist())
        return self._shares_after(m - 1)

    def _shares_after(self, m: int) -> list[int] | None:
        while 0 < len(self._shares) <= m and sum(self._shares[-1]) <= LARGEST_TOTAL:
            latest = len(self._shares)
            wrong = self._wrong(self._run.rounds[latest - 1].learner)
            self._shares.append(self._update(self._shares_before(latest) or [], wrong))
        return self._shares[m] if m < len(self._shares) else None

    def _wrong(self, learner: Learner) -> list[bool]:
        return list((learner.predict(self._run.train.X) != self._run.train.y).tolist())

    def _update(self, shares: list[int], wrong: list[bool]) -> list[int]:
        missed = sum(compress(shares, wrong))
        hit = sum(shares) - missed
        if not (missed and hit):  # every row is scaled alike
            return shares
        raised = hit * (len(self._run.schema.classes) - 1)
        shares = [share * (raised if is_wrong else missed) for share, is_wrong in zip(shares, wrong, strict=True)]
        common = math.gcd(*shares)
        return [share // common for share in shares]


def _weights(shares: list[int] | None) -> list[Fraction] | None:
    if not shares:
        return None
    total = sum(shares)
    weights = {share: Fraction(share, total) for share in set(shares)}
    return [weights[share] for share in shares] if all(map(_is_readable, weights.values())) else None


def _is_readable(fraction: Fraction) -> bool:
    return fraction.denominator <= LARGEST_DENOMINATOR


def _whole_numbers(weights: list[float]) -> list[int] | None:
    """Whole numbers in the ratio of the starting weights, if those are short fractions."""
    fractions = {}
    for weight in set(weights):
        fractions[weight] = Fraction(weight).limit_denominator(LARGEST_DENOMINATOR)
        if not math.isclose(fractions[weight], weight, rel_tol=1e-14):
            return None
    total = math.lcm(*(fraction.denominator for fraction in fractions.values()))
    shares = {weight: int(fraction * total) for weight, fraction in fractions.items()}
    return [shares[weight] for weight in weights]
