"""Gentle AdaBoost: each leaf votes with a number between −1 and +1, whose size is its confidence."""

from functools import cached_property

import numpy as np

from ..algorithm import LARGEST_EXPONENT, Algorithm, weights_where
from ..problem import TIE, Criterion, Floats, Values
from ..records import Leaves, State, Step
from ..votes import WeightedSum


class GentleAdaBoost(Algorithm):
    """Friedman, Hastie and Tibshirani (2000), algorithm 4."""

    name = "gentle"
    task = "two classes"
    vote = WeightedSum

    def step(self, outputs: Values, state: State) -> Step:
        is_wrong = self.ensemble.wrong(outputs, self.labels)
        error = float(weights_where(is_wrong, state.weights).sum())
        largest_output = np.abs(outputs).max()
        if largest_output <= TIE:
            return Step(error, 0.0, state.weights, "chance")
        if self.rate * largest_output > LARGEST_EXPONENT:
            return Step(error, 0.0, state.weights, "underflow")
        alpha, weights = self.update(outputs, state)
        # Other rows and columns will give other trees, which are still worth hearing.
        is_finished = self.none_of(is_wrong) and not self.recipe.is_random
        return Step(error, alpha, weights, "perfect" if is_finished else None)

    def update(self, outputs: Values, state: State) -> tuple[float, Floats]:
        """Alpha and the new weights. The confidence is in the leaves already, so alpha is only the learning rate."""
        alpha = self.rate
        return alpha, state.weights * np.exp(-alpha * self.signs * outputs)

    @property
    def criterion(self) -> Criterion:
        """The paper asks for least squares. For targets of ±1, that is twice the Gini impurity, which is quicker."""
        return "gini"

    def targets(self, scores: Floats) -> Values:
        return self.signs

    @staticmethod
    def leaf_values(leaves: Leaves) -> Values:
        negative, positive = leaves.shares
        return np.asarray(positive - negative)

    @cached_property
    def signs(self) -> Floats:
        """The labels as −1 and +1."""
        return np.asarray(2.0 * self.y - 1)
