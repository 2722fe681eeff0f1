"""Bagging: each tree sees its own random draw of the rows, and all have the same say. It is here to compare with."""

from dataclasses import replace

import numpy as np

from ..algorithm import Algorithm, weights_where
from ..problem import Criterion, Floats, Recipe, Values
from ..records import State, Step
from ..votes import WeightedMajority


class EqualVote(WeightedMajority):
    """Every alpha is 1, and a class's probability is its share of the votes."""

    is_head_count = True

    def probabilities(self, scores: Floats) -> Floats:
        if self.n_classes == 2:  # The score is the positive votes less the negative ones.
            scores = len(self.learners) + np.column_stack([-scores, scores])
        return np.asarray(scores / scores.sum(axis=1, keepdims=True))


class Bagging(Algorithm):
    """Bootstrap aggregating (Breiman, 1996). The weights never change, so no tree learns from another's mistakes."""

    name = "bagging"
    task = "classes"
    vote = EqualVote
    has_weights = False
    has_z = False
    own_settings = ("criterion",)
    idle_settings = ("learning_rate", "resample")
    # A vote evens out the trees' noise but not a fault that they share, so they are grown in full.
    usual_depth = 30

    @classmethod
    def own_recipe(cls, recipe: Recipe) -> Recipe:
        return replace(recipe, resample=True, learning_rate=1.0)

    def step(self, outputs: Values, state: State) -> Step:
        error = float(weights_where(outputs != self.labels, state.weights).sum())
        return Step(error, 1.0, state.weights)

    @property
    def criterion(self) -> Criterion:
        return self.recipe.criterion or "gini"
