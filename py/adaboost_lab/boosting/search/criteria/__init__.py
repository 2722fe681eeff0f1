"""The criteria for a split: weighted error, Gini impurity and squared error, each with its bound for a bin.

Every criterion works from a few sums over the rows left of the split. Sums and gains are shares of the node's weight,
so that one tolerance for ties serves heavy and light nodes alike. docs/search.md derives the formulas.
"""

from typing import Any

from ...algorithm import Algorithm
from .criterion import BinSums, Criterion, Entries
from .error import WeightedError
from .gini import Gini, TwoClassGini
from .variance import SquaredError

__all__ = ["BinSums", "Criterion", "Entries", "Gini", "SquaredError", "WeightedError", "criterion_for"]


def criterion_for(algorithm: Algorithm) -> type[Criterion[Any]]:
    if algorithm.criterion == "error":
        return WeightedError
    if algorithm.criterion == "squared":
        return SquaredError
    return TwoClassGini if algorithm.n_classes == 2 else Gini
