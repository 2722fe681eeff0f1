"""LogitBoost: Newton steps on the logistic loss, where a score f means the probability p = 1 / (1 + exp(−2f))."""

from math import log

import numpy as np

from ..problem import EPSILON, Criterion, Floats, Values
from ..records import Leaves, State
from .gentle import GentleAdaBoost


class LogitBoost(GentleAdaBoost):
    """Friedman, Hastie and Tibshirani (2000), algorithm 3. It rates a learner, and stops, as Gentle AdaBoost does."""

    name = "logit"
    has_z = False
    own_settings = ("response_limit",)

    def targets(self, scores: Floats) -> Values:
        """The working response (y* − p) / (p (1 − p)), written as y (1 + exp(−2yf)), which cannot divide by zero."""
        exponent = np.minimum(-2 * self.signs * scores, log(self.recipe.response_limit - 1))
        return np.asarray(self.signs * (1 + np.exp(exponent)))

    def update(self, outputs: Values, state: State) -> tuple[float, Floats]:
        alpha = self.rate / 2
        scores = state.scores + alpha * outputs
        odds = np.exp(-2 * np.abs(scores))
        variance = odds / np.square(1 + odds)  # p (1 − p)
        return alpha, self.starting_weights * np.maximum(variance, 2 * EPSILON)

    @property
    def criterion(self) -> Criterion:
        return "squared"

    @staticmethod
    def leaf_values(leaves: Leaves) -> Values:
        return leaves.predictions
