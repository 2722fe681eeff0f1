"""AdaBoost: shift the weight to the rows that the last learner got wrong."""

from math import exp, log

import numpy as np

from ..algorithm import LARGEST_EXPONENT, SMALLEST_ERROR, Algorithm, weights_where
from ..problem import TIE, Criterion, Floats, Mask, Values
from ..records import State, Step
from ..votes import WeightedMajority


class AdaBoost(Algorithm):
    """Discrete AdaBoost (Freund and Schapire, 1997), which for more than two classes is SAMME (Zhu et al., 2009)."""

    name = "discrete"
    task = "classes"
    vote = WeightedMajority
    is_textbook = True
    own_settings = ("criterion", "no_constant", "reset_weights")

    def step(self, outputs: Values, state: State) -> Step:
        is_wrong = outputs != self.labels
        wrong = weights_where(is_wrong, state.weights)
        right = state.weights - wrong

        error = float(wrong.sum())
        if not SMALLEST_ERROR < error < 1 - TIE:
            return self._with_infinite_alpha(error, is_wrong, state.weights)
        if abs(error - (1 - 1 / self.n_classes)) <= TIE:
            return Step(error, 0.0, state.weights, "chance")

        alpha = self._alpha(error)
        if abs(alpha) > LARGEST_EXPONENT:
            return Step(error, 0.0, state.weights, "underflow")

        wrong *= exp(alpha)
        right *= exp(-alpha)
        return Step(error, alpha, np.add(wrong, right, out=wrong))

    def _alpha(self, error: float) -> float:
        """For two classes the second logarithm is 0."""
        return self.rate * 0.5 * (log((1 - error) / error) + log(self.n_classes - 1))

    @property
    def criterion(self) -> Criterion:
        """Textbooks choose a stump by its error. In a deeper tree, most splits would leave the error as it is."""
        return self.recipe.criterion or ("error" if self.recipe.depth == 1 else "gini")

    @property
    def perfect_alpha(self) -> float:
        """In place of infinity. Where other draws give other trees, the run goes on as if half a row were wrong."""
        return self._alpha(0.5 / len(self.y)) if self.recipe.is_random else 0.5

    def _with_infinite_alpha(self, error: float, is_wrong: Mask, weights: Floats) -> Step:
        """The error is 0 or 1. A learner that is truly never wrong, or never right, gets a finite alpha."""
        if self.none_of(is_wrong) or (self.resets_weights and error == 0):
            alpha = self.perfect_alpha
            return Step(0.0, alpha, weights * exp(-alpha), None if self.recipe.is_random else "perfect")
        if self.n_classes == 2 and self.none_of(~is_wrong):
            return Step(1.0, -0.5, weights * exp(-0.5), "perfect")
        return Step(error, 0.0, weights, "underflow" if error < 0.5 else "chance")
