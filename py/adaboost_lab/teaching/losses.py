"""Boosting as descent on a loss: three losses of the margin y·f(x), and where the rows stand on them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from adaboost_lab.boosting import TIE, Floats, Indices, Mask

LossName = Literal["exponential", "logistic"]

CURVE_POINTS = 120
# Rows share a mark when their margins lie within one of this many parts of the axis.
MARK_PLACES = 70
# The axis shows at least this much on each side of 0.
LEAST_REACH = 2
LARGEST_EXPONENT = 700


def exponential(margins: Floats) -> Floats:
    return np.exp(np.minimum(-margins, LARGEST_EXPONENT))


def logistic(margins: Floats) -> Floats:
    """f is half the log odds. In bits the loss is 1 at margin 0, so it too lies above the 0–1 loss."""
    return np.logaddexp(0, -2 * margins) / math.log(2)


LOSSES: dict[LossName, Callable[[Floats], Floats]] = {"exponential": exponential, "logistic": logistic}


@dataclass(frozen=True)
class LossCurve:
    name: LossName
    # At each of the view's margins.
    values: Floats
    # Over the rows, by their starting weights.
    mean: float


@dataclass(frozen=True)
class RowMarks:
    """Groups of rows with nearly the same margin, on the curve of the loss that the algorithm lowers."""

    margins: Floats
    losses: Floats
    counts: Indices
    # A tied vote is not counted as right here.
    is_right: Mask


@dataclass(frozen=True)
class LossView:
    margins: Floats
    curves: list[LossCurve]
    # The mean 0–1 loss.
    error: float
    lowered: LossName
    rows: RowMarks


def loss_view(margins: Floats, is_wrong: Mask, weights: Floats, lowered: LossName) -> LossView:
    """`weights` are the starting ones. The axis ends on whole numbers, so that it seldom moves between rounds."""
    low = min(-LEAST_REACH, math.floor(margins.min() - 0.1))
    high = max(LEAST_REACH, math.ceil(margins.max() + 0.1))
    # The curves bend most near 0, however long the axis is.
    along = np.sinh(np.linspace(math.asinh(low), math.asinh(high), CURVE_POINTS))
    along[[0, -1]] = low, high
    curves = [LossCurve(name, loss(along), float(weights @ loss(margins))) for name, loss in LOSSES.items()]

    places = ((margins - low) / (high - low) * MARK_PLACES).astype(np.intp)
    groups = 2 * places + (margins > TIE)
    counts = np.bincount(groups)
    filled = np.flatnonzero(counts)
    means = np.bincount(groups, margins)[filled] / counts[filled]
    rows = RowMarks(means, LOSSES[lowered](means), counts[filled], filled % 2 == 1)
    return LossView(along, curves, float(weights @ is_wrong), lowered, rows)
