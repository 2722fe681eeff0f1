"""The boosting tree: each tree is fitted to what the trees before it left over."""

from math import nan
from typing import Any

import numpy as np

from ..algorithm import Algorithm
from ..problem import Floats, Stop, Values
from ..records import Fit, State, Step
from ..tree import Tree
from ..votes import WeightedSum

LARGEST_RESIDUAL = 1e150  # Its square is still a float.


class BoostingTree(Algorithm):
    """Gradient boosting with squared error (Friedman, 2001).

    The learning rate shrinks the steps away from the mean of y, not from 0. The model has no term for that mean, so the
    first tree carries it in its leaves, which are shrunk already, and has an alpha of 1.
    """

    name = "residual"
    task = "regression"
    vote = WeightedSum
    has_weights = False
    has_z = False

    def targets(self, scores: Floats) -> Values:
        return self.y - scores

    def step(self, outputs: Values, state: State) -> Step:
        alpha = self.rate if state.rounds else 1.0
        residuals = np.abs(self.y - state.scores - alpha * outputs)
        stop: Stop | None = None
        if self.none_of(residuals > self.problem.rounding_error):
            stop = "perfect"
        elif np.abs(outputs).max() <= self.problem.rounding_error:
            stop = "chance"
        elif residuals.max() > LARGEST_RESIDUAL:
            stop = "underflow"
        return Step(nan, alpha, self.starting_weights, stop)

    def first_learner(self, fit: Fit) -> Fit:
        if self.rate == 1 or not isinstance(fit.learner, Tree):
            return fit
        mean = float((self.starting_weights * self.y).sum())

        def shrunk(value: Any) -> Any:
            return mean + self.rate * (value - mean)

        return fit._replace(learner=fit.learner.with_leaves(shrunk), outputs=shrunk(fit.outputs))
