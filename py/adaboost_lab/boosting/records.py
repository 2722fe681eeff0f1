"""What the parts of a round hand to each other."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from .problem import Floats, Indices, Stop, Values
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
    drawn: Indices | None = None  # the places, among the rows that count, of those that it was fitted to; None for all


class Leaves(NamedTuple):
    """What a tree knows of its leaves' weighted rows."""

    predictions: Values  # the heaviest class, or under squared error the mean target
    shares: Floats  # (classes, leaves): each class's share of the weight. Under squared error there are no classes.


class Step(NamedTuple):
    error: float
    alpha: float
    weights: Floats  # not yet divided by their sum, Z
    stop: Stop | None = None


class State(NamedTuple):
    """All that one round hands to the next."""

    rounds: int  # how many have been run
    weights: Floats  # They sum to 1.
    scores: Floats  # the vote so far


Result = TypeVar("Result")
# Long work that pauses often, so that the page can show its progress and stop it.
Pausing = Generator[None, None, Result]
