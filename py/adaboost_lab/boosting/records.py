"""What the parts of the loop hand to each other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from .problem import Floats, Stop, Values
from .tree import Learner


@dataclass(frozen=True)
class Round:
    """One round's learner and figures. NaN stands where an algorithm has no such figure."""

    learner: Learner
    error: float
    alpha: float
    z: float
    tied: bool  # Another stump, or another first split, was just as good.


class Fit(NamedTuple):
    learner: Learner
    outputs: Values  # on the training rows
    tied: bool = False


class Step(NamedTuple):
    error: float
    alpha: float
    weights: Floats  # not yet divided by their sum, Z
    stop: Stop | None = None


class State(NamedTuple):
    """All that one round hands to the next."""

    weights: Floats
    scores: Floats


LearnerSearch = Callable[[Values, Floats], Fit]  # from targets and weights
