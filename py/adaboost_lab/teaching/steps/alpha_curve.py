"""Why this alpha: what any other alpha would do to the loss, and to the learner's error under the new weights."""

import math
from dataclasses import dataclass

import numpy as np

from adaboost_lab.boosting import Floats

# Alphas are tried at this spacing, or at a multiple of it that keeps them to about so many.
SPACING = 0.01
MOST_TRIED = 300
# How far the curve goes on past each of the two alphas at which the loss is 1.
OVERHANG = 0.4


@dataclass(frozen=True)
class AlphaCurve:
    """The arrays hold one value for each alpha that was tried."""

    # In the reader's notation.
    alphas: Floats
    # The loss after the round, as a share of the loss before. For two classes that is Z.
    loss: Floats
    # The parts of it that fall on the rows that the learner gets right and wrong.
    right: Floats
    wrong: Floats
    # The learner's error under the weights that this alpha would leave.
    error_after: Floats
    # The error of a random guess.
    chance: float
    # The places of the alpha with the least loss, and of the one that the round used.
    best: int
    used: int
    # What the loss is called, if it has a symbol.
    symbol: str | None


def alpha_curve(error: float, used: float, n_classes: int, factor: int, symbol: str | None) -> AlphaCurve:
    """For an error between 0 and 1. With K classes the loss is that of Zhu et al. (2009), whose minimum is SAMME's."""
    best = 0.5 * (math.log((1 - error) / error) + math.log(n_classes - 1))
    low = min(0, 2 * best, used) - OVERHANG
    high = max(0, 2 * best, used) + OVERHANG
    spacing = SPACING * math.ceil((high - low) / SPACING / MOST_TRIED)
    evenly = np.arange(math.floor(low / spacing), math.ceil(high / spacing) + 1) * spacing
    alphas = np.array(sorted({*evenly.tolist(), best, used}))

    chance = 1 - 1 / n_classes
    right = (1 - error) * np.exp(-2 * alphas * chance)
    wrong = error * np.exp(2 * alphas * (1 - chance))
    return AlphaCurve(
        alphas=alphas * factor,
        loss=right + wrong,
        right=right,
        wrong=wrong,
        error_after=wrong / (right + wrong),
        chance=chance,
        best=int(np.abs(alphas - best).argmin()),
        used=int(np.abs(alphas - used).argmin()),
        symbol=symbol,
    )
