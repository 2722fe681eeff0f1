"""AdaBoost.R2: AdaBoost for a numeric label, where a row is more or less wrong by the size of its residual."""

from math import log

import numpy as np

from ..algorithm import LARGEST_EXPONENT, SMALLEST_ERROR, Algorithm, weights_where
from ..problem import TIE, Floats, Values
from ..records import State, Step
from ..votes import WeightedMedian


class AdaBoostR2(Algorithm):
    """Drucker (1997), with weighted fits in place of resampling."""

    name = "r2"
    task = "regression"
    vote = WeightedMedian
    own_settings = ("loss",)

    def step(self, outputs: Values, state: State) -> Step:
        weights = state.weights
        residuals = weights_where(self.counted, np.abs(outputs - self.y))
        largest = residuals.max()
        if largest <= self.problem.rounding_error:
            return Step(0.0, 1.0, weights, "perfect")

        losses = self.losses(residuals / largest, self.recipe.loss)
        error = float((weights * losses).sum())
        if error >= 0.5 - TIE:
            return Step(error, 1.0, weights, "chance")

        alpha = self.rate * log((1 - error) / max(error, SMALLEST_ERROR))  # the paper's ln(1 / β)
        if alpha > LARGEST_EXPONENT:
            return Step(error, 1.0, weights, "underflow")
        return Step(error, alpha, weights * np.exp(-alpha * (1 - losses)))

    @staticmethod
    def losses(shares: Floats, loss: str) -> Floats:
        """Each row's loss between 0 and 1, from its residual as a share of the largest."""
        if loss == "linear":
            return shares
        if loss == "square":
            return shares**2
        return -np.expm1(-shares)
