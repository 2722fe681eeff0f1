"""AdaBoost: fit a weak learner to weighted rows, rate it, and shift the weight to the rows that it got wrong."""

from collections.abc import Iterator
from math import exp, log, nan

import numpy as np

from .ensemble import Ensemble
from .problem import EPSILON, TIE, Floats, Mask, Problem, Recipe, Stop, Values
from .records import Fit, LearnerSearch, Round, State, Step

# Past these limits the weights would leave the range of floats.
LARGEST_EXPONENT = 350.0
SMALLEST_ERROR = 1e-300


class AdaBoost:
    """Discrete AdaBoost (Freund and Schapire, 1997), which for more than two classes is SAMME (Zhu et al., 2009).

    `boost` and `step` are the whole algorithm. Those in `variants.py` run the same loop with a step of their own.
    """

    def boost(
        self, find_learner: LearnerSearch, weights: Floats, scores: Floats
    ) -> Iterator[tuple[Round, State, Stop | None]]:
        """One round after another. The rows' weights sum to 1, and their scores are the vote so far."""
        while True:
            weights = self.floor(weights)  # Stumps skip this.
            learner, votes, tied = find_learner(self.targets(scores), weights)
            error, alpha, weights, stop = self.step(votes, weights, scores)
            z = float(weights.sum())
            weights = weights / z
            scores = self.vote.add(scores, alpha, votes)  # f(x) + alpha G(x)
            yield Round(learner, error, alpha, z if self.has_z else nan, tied), State(weights, scores), stop

    def step(self, votes: Values, weights: Floats, scores: Floats) -> Step:
        """Rate the learner by its votes, and reweight the rows. For two classes the second logarithm is 0."""
        wrong = weights_where(votes != self.labels, weights)
        right = weights - wrong
        error = float(wrong.sum())
        if not SMALLEST_ERROR < error < 1 - TIE:
            return self._without_alpha(error, votes != self.labels, weights)
        alpha = self.rate * 0.5 * (log((1 - error) / error) + log(self.n_classes - 1))
        if stop := self._dead_end(error, alpha):
            return Step(error, 0.0, weights, stop)
        wrong *= exp(alpha)
        right *= exp(-alpha)
        return Step(error, alpha, wrong + right)

    # The rest is setting up, and the cases that textbooks leave out.

    has_z = True

    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        self.y, self.labels, self.n_classes = problem.y, problem.labels, problem.n_classes
        self.recipe, self.rate = recipe, recipe.learning_rate
        self.start = problem.starting_weights()
        self.counted = self.start > 0  # A row of weight 0 is as good as absent.
        self.vote = Ensemble(recipe.algorithm, problem.n_classes, (), ())
        self.beginning = State(self.start, self.vote.no_scores(len(self.y)))
        self._least_weights = EPSILON * self.counted if recipe.depth > 1 else None

    def targets(self, scores: Floats) -> Values:
        """What the next learner is fitted to."""
        return self.y

    def first(self, fit: Fit) -> Fit:
        """Round 1's learner as it enters the model."""
        return fit

    def floor(self, weights: Floats) -> Floats:
        """Deep trees push weights apart so quickly that most rows would vanish. scikit-learn has the same floor."""
        return weights if self._least_weights is None else np.maximum(weights, self._least_weights)

    def none(self, rows: Mask) -> bool:
        return not (rows & self.counted).any()

    def _dead_end(self, error: float, alpha: float) -> Stop | None:
        if abs(error - (1 - 1 / self.n_classes)) <= TIE:
            return "chance"
        return "underflow" if abs(alpha) > LARGEST_EXPONENT else None

    def _without_alpha(self, error: float, is_wrong: Mask, weights: Floats) -> Step:
        """An error of 0 or 1 makes alpha infinite. A learner that is truly never wrong, or never right, gets ±½."""
        if self.none(is_wrong):
            return Step(0.0, 0.5, weights * exp(-0.5), "perfect")
        if self.n_classes == 2 and self.none(~is_wrong):
            return Step(1.0, -0.5, weights * exp(-0.5), "perfect")
        return Step(error, 0.0, weights, "underflow" if error < 0.5 else "chance")


def weights_where(rows: Mask, weights: Floats) -> Floats:
    """The weights of these rows, and 0 for the others. Multiplying is quicker than picking out a scattered few."""
    return rows.view(np.uint8) * weights
