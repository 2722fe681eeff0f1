"""What every algorithm has in common: the round that it runs, and the questions that it must answer."""

from abc import ABC, abstractmethod
from math import nan
from random import Random
from typing import ClassVar, Literal

import numpy as np

from .problem import EPSILON, Criterion, Floats, Indices, Mask, Problem, Recipe, Stop, Values
from .records import Fit, Leaves, Round, State, Step
from .sampling import resampled, shares_of
from .votes import Ensemble

# Past these limits the weights would leave the range of floats.
LARGEST_EXPONENT = 350.0
SMALLEST_ERROR = 1e-300


class Algorithm(ABC):
    """A subclass states its traits and its `step`. Settings, flags, the model file and the page read them from it."""

    name: ClassVar[str]  # in settings and model files
    task: ClassVar[Literal["two classes", "classes", "regression"]]
    vote: ClassVar[type[Ensemble]]
    has_weights: ClassVar[bool] = True  # The rows' weights change from round to round.
    has_z: ClassVar[bool] = True  # The sum that the weights are divided by is worth showing.
    is_textbook: ClassVar[bool] = False  # Exact fractions, ESL's notation and the checker assume AdaBoost's own step.
    needs_probabilities: ClassVar[bool] = False  # A learner other than a tree must estimate each class's probability.
    own_settings: ClassVar[tuple[str, ...]] = ()  # Settings that do nothing in the algorithms that do not name them.
    idle_settings: ClassVar[tuple[str, ...]] = ()  # Settings that do nothing in this one alone.
    usual_depth: ClassVar[int | None] = None  # in place of a preset's choice

    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        self.problem = problem
        self.recipe = recipe = self.own_recipe(recipe)
        self.rate = recipe.learning_rate
        self.y = problem.y
        self.labels = problem.labels
        self.n_classes = problem.n_classes
        self.starting_weights = problem.starting_weights()
        self.counted = self.starting_weights > 0  # A row of weight 0 is as good as absent.
        self.ensemble = self.vote(problem.n_classes)  # with no learners: it only does the vote's arithmetic
        self.start = State(0, self.starting_weights, self.ensemble.no_scores(len(self.y)))
        self._least_weights = EPSILON * self.counted
        self.resets_weights = recipe.resample and recipe.reset_weights and self.is_textbook
        # Where the drawn rows take the table's place, a table of equal weights can serve round 1 as it is.
        skips_first_draw = self.resets_weights and np.ptp(self.starting_weights) == 0
        self.first_drawn_round = 2 if skips_first_draw else 1

    def opened(self, state: State) -> State:
        """The state as the next round starts."""
        return State(state.rounds, self.opening_weights(state), state.scores)

    def run_round(self, state: State, fit: Fit) -> tuple[Round, State, Stop | None]:
        """Rate the learner that was fitted to an opened state, reweight the rows, and add the learner to the vote."""
        learner, outputs, tied, _ = fit
        error, alpha, weights, stop = self.step(outputs, state)
        z = float(weights.sum())
        scores = self.ensemble.add(state.scores, alpha, outputs)
        after = State(state.rounds + 1, weights * (1 / z), scores)
        return Round(learner, error, alpha, z if self.has_z else nan, tied), after, stop

    @abstractmethod
    def step(self, outputs: Values, state: State) -> Step:
        """Rate the learner by its outputs on the training rows, and give the rows their new weights."""

    @property
    def criterion(self) -> Criterion:
        """What a tree's splits minimise. "error" and "gini" are measured on the classes, "squared" on `targets`."""
        return "squared"

    def targets(self, scores: Floats) -> Values:
        """What the next learner is fitted to."""
        return self.y

    @staticmethod
    def leaf_values(leaves: Leaves) -> Values:
        """What each of a tree's leaves outputs."""
        return leaves.predictions

    def first_learner(self, fit: Fit) -> Fit:
        """Round 1's learner as it enters the model."""
        return fit

    @classmethod
    def own_recipe(cls, recipe: Recipe) -> Recipe:
        """The recipe, with whatever this algorithm does regardless of it."""
        return recipe

    @classmethod
    def takes(cls, n_classes: int) -> bool:
        """Whether it can learn a label of so many classes. A numeric label has none."""
        if cls.task == "regression":
            return n_classes == 0
        return n_classes == 2 if cls.task == "two classes" else n_classes >= 2

    def opening_weights(self, state: State) -> Floats:
        """The weights that the next round starts with."""
        if self.resets_weights and (drawn := self.draw(state)) is not None:
            return shares_of(drawn, len(self.y))
        if self.recipe.depth == 1 or not self.has_weights:
            return state.weights
        # Deep trees push weights apart so quickly that most rows would vanish. scikit-learn has the same floor.
        return np.asarray(np.maximum(state.weights, self._least_weights))

    def draw(self, state: State, attempt: int = 0) -> Indices | None:
        """The rows that the next learner is fitted to, if they are resampled. The same state gives the same rows."""
        m = state.rounds + 1
        if not self.recipe.resample or m < self.first_drawn_round:
            return None
        if (given := self.given_draw(m)) is not None:
            return given
        random = Random(f"{self.recipe.seed} {m} resample {attempt}")
        return resampled(state.weights, int(self.counted.sum()), random)

    def given_draw(self, m: int) -> Indices | None:
        draws, at = self.problem.draws, m - self.first_drawn_round
        return draws[at] if 0 <= at < len(draws) and len(draws[at]) else None

    def none_of(self, rows: Mask) -> bool:
        """Whether no row that counts is among these."""
        return not (rows & self.counted).any()


def weights_where(rows: Mask, weights: Floats) -> Floats:
    """The weights of these rows, and 0 for the others. Multiplying is quicker than picking out a scattered few."""
    return rows.view(np.uint8) * weights
