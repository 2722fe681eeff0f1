"""An algorithm that the product has never heard of, whole in one file."""

import numpy as np

from adaboost_lab.boosting import Algorithm, Step, WeightedMajority


class Doubling(Algorithm):
    """Every learner has the same say, and each wrong row's weight doubles."""

    name = "doubling"
    task = "classes"
    vote = WeightedMajority
    has_z = False
    criterion = "error"

    def step(self, outputs, state):
        is_wrong = outputs != self.y
        error = float(state.weights[is_wrong].sum())
        return Step(error, 1.0, np.where(is_wrong, 2, 1) * state.weights)
