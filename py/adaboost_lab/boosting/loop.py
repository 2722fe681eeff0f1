"""Boosting: fit a weak learner to weighted rows, rate it, and shift the weight to the rows it got wrong."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import nan
from typing import NamedTuple

from .algorithms import Algorithm
from .problem import Floats, Values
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


class State(NamedTuple):
    """All that one round hands to the next."""

    weights: Floats
    scores: Floats


LearnerSearch = Callable[[Values, Floats], Fit]


def boost(algorithm: Algorithm, find_learner: LearnerSearch, state: State) -> Iterator[tuple[Round, State, bool]]:
    """Yield each round, the state after it, and whether its learner was perfect. `algorithm.step` ends the loop."""
    weights, scores = state
    while True:
        learner, outputs, tied = find_learner(algorithm.targets(scores), algorithm.floored(weights))
        error, alpha, weights, perfect = algorithm.step(outputs, algorithm.floored(weights), scores)
        z = float(weights.sum())
        weights = weights / z
        scores = scores + algorithm.vote.weigh(alpha, outputs)
        yield Round(learner, error, alpha, z if algorithm.has_z else nan, tied), State(weights, scores), perfect
