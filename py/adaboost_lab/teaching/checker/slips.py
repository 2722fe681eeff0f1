"""A round's formulas, with the slips that people and programs make in them.

A mistake is named by working the round again with a slip made on purpose. Sheets worked by hand and programs are both
judged with these functions, so a slip that is added here is found in both. Its words are `check.cause.NAME`.
The last axis of `weights` runs over the rows, and an error or an alpha has an axis of length 1 in its place.
"""

from itertools import combinations

import numpy as np

from adaboost_lab.boosting import Floats, Mask
from adaboost_lab.text.messages import Message, say

Slips = frozenset[str]
NO_SLIPS: Slips = frozenset()

ERROR_SLIPS = ("counted", "divided-by-n")
ALPHA_SLIPS = ("half", "log10", "log2", "upside-down")
ALPHA_PAIRS = [pair for pair in combinations(("half", "upside-down", "log10", "log2"), 2) if pair != ("log10", "log2")]
EXPONENT_SLIPS = ("sign", "alpha-twice", "alpha-doubled", "whole-vote")


def error_of(weights: Floats, wrong: Mask, slips: Slips = NO_SLIPS) -> Floats:
    """The weight of the wrong rows, where the weights sum to 1."""
    error: Floats = weights @ wrong[:, None]
    if "counted" in slips:
        return np.full_like(error, wrong.mean())
    return error / len(wrong) if "divided-by-n" in slips else error


def alpha_of(error: Floats, is_esl: bool, slips: Slips = NO_SLIPS) -> Floats:
    odds = error / (1 - error) if "upside-down" in slips else (1 - error) / error
    base = 10 if "log10" in slips else 2 if "log2" in slips else np.e
    has_half = is_esl == ("half" in slips)
    alpha: Floats = np.log(odds) / np.log(base) * (0.5 if has_half else 1)
    return alpha


def exponents_of(wrong: Mask, alpha: Floats, earlier: Floats, is_esl: bool, slips: Slips = NO_SLIPS) -> Floats:
    """Each row's weight is multiplied by exp of this. `earlier` is the sum of the earlier rounds' right exponents."""
    power = alpha**2 if "alpha-twice" in slips else 2 * alpha if "alpha-doubled" in slips else alpha
    exponents = np.where(wrong, power, 0 if is_esl else -power)
    if "sign" in slips:
        exponents = -exponents
    return exponents + earlier if "whole-vote" in slips else exponents


def in_words(slip: str, is_esl: bool) -> Message:
    return say("check.cause.extra-half" if slip == "half" and is_esl else f"check.cause.{slip}")
