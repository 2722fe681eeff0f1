"""Real AdaBoost: each leaf votes with half the log-odds of its weighted rows."""

import numpy as np

from ..problem import Values
from ..records import Leaves
from .gentle import GentleAdaBoost

SMOOTHING = 5e-7  # keeps the value of a leaf with only one class finite


class RealAdaBoost(GentleAdaBoost):
    """Friedman, Hastie and Tibshirani (2000), algorithm 2. Only its leaves differ from Gentle AdaBoost's."""

    name = "real"
    needs_probabilities = True

    @staticmethod
    def leaf_values(leaves: Leaves) -> Values:
        negative, positive = leaves.shares + SMOOTHING
        return np.asarray(0.5 * np.log(positive / negative))
