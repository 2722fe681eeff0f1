"""Boosting: fit a weak learner to weighted rows, rate it, and shift the weight to the rows it got wrong."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import nan
from typing import NamedTuple

from .algorithms import Algorithm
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


class State(NamedTuple):
    """All that one round hands to the next."""

    weights: Floats
    scores: Floats


LearnerSearch = Callable[[Values, Floats], Fit]


def boost(
    algorithm: Algorithm, find_learner: LearnerSearch, weights: Floats, scores: Floats
) -> Iterator[tuple[Round, State, Stop | None]]:
    """Yield each round, the state after it, and the reason to stop there, if the algorithm sees one.

    For discrete AdaBoost the targets are the labels, and `algorithm.step` is three lines of the textbook:

        error   = the weight of the rows that the learner gets wrong
        alpha   = ½ ln((1 − error) / error)
        weights = weights × exp(alpha) where it is wrong, and × exp(−alpha) where it is right
    """
    while True:
        weights = algorithm.floor(weights)
        learner, outputs, tied = find_learner(algorithm.targets(scores), weights)
        error, alpha, weights, stop = algorithm.step(outputs, weights, scores)
        z = float(weights.sum())
        weights = weights / z
        scores = algorithm.vote.add(scores, alpha, outputs)
        yield Round(learner, error, alpha, z if algorithm.has_z else nan, tied), State(weights, scores), stop
