"""What each algorithm adds to the loop: what its learner is fitted to, how it is rated, and the new weights."""

from math import exp, log, nan
from typing import NamedTuple

import numpy as np

from .ensemble import Ensemble
from .problem import EPSILON, TIE, Floats, Mask, Problem, Recipe, Stop, Values

# Past these limits weights or losses would leave the range of floats.
LARGEST_EXPONENT = 350.0
SMALLEST_ERROR = 1e-300
LARGEST_RESIDUAL = 1e150

LARGEST_RESPONSE = 4.0  # LogitBoost's z_max, which its paper puts between 2 and 4


class Step(NamedTuple):
    error: float
    alpha: float
    weights: Floats  # not yet divided by their sum, Z
    stop: Stop | None = None


def weights_where(rows: Mask, weights: Floats) -> Floats:
    """The weights of these rows, and 0 for the others. Multiplying is quicker than picking out a scattered few."""
    return rows.view(np.uint8) * weights


class Algorithm:
    has_z = True

    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        self.y, self.n_classes = problem.y, problem.n_classes
        self.labels = problem.labels
        self.recipe, self.rate = recipe, recipe.learning_rate
        self.start = problem.starting_weights()
        self.counted = self.start > 0  # A row of weight 0 is as good as absent.
        self.vote = Ensemble(recipe.algorithm, problem.n_classes, (), ())
        self._least_weights = EPSILON * self.counted if recipe.depth > 1 else None

    def targets(self, scores: Floats) -> Values:
        return self.y

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        raise NotImplementedError

    def floor(self, weights: Floats) -> Floats:
        """Deep trees push weights apart so quickly that most rows would vanish. scikit-learn has the same floor."""
        return weights if self._least_weights is None else np.maximum(weights, self._least_weights)

    def none(self, rows: Mask) -> bool:
        return not (rows & self.counted).any()


class Discrete(Algorithm):
    """AdaBoost (Freund and Schapire, 1997), which for more than two classes is SAMME (Zhu et al., 2009)."""

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        wrong = outputs != self.labels
        of_wrong = weights_where(wrong, weights)
        error = float(of_wrong.sum())
        if not SMALLEST_ERROR < error < 1 - TIE:
            return self._without_alpha(error, wrong, weights)
        if abs(error - (1 - 1 / self.n_classes)) <= TIE:
            return Step(error, 0.0, weights, "chance")
        alpha = self.rate * 0.5 * (log((1 - error) / error) + log(self.n_classes - 1))
        if abs(alpha) > LARGEST_EXPONENT:
            return Step(error, 0.0, weights, "underflow")
        of_right = weights - of_wrong
        of_right *= exp(-alpha)
        of_wrong *= exp(alpha)
        return Step(error, alpha, np.add(of_right, of_wrong, out=of_right))

    def _without_alpha(self, error: float, wrong: Mask, weights: Floats) -> Step:
        """An error of 0 or 1 makes alpha infinite. A learner that is truly never wrong, or never right, gets ±½."""
        if self.none(wrong):
            return Step(0.0, 0.5, weights * exp(-0.5), "perfect")
        if self.n_classes == 2 and self.none(~wrong):
            return Step(1.0, -0.5, weights * exp(-0.5), "perfect")
        return Step(error, 0.0, weights, "underflow" if error < 0.5 else "chance")


class Confident(Algorithm):
    """Real and Gentle AdaBoost (Friedman, Hastie and Tibshirani, 2000). They differ only in their leaves' values."""

    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        super().__init__(problem, recipe)
        self.signs = 2.0 * self.y - 1

    def targets(self, scores: Floats) -> Values:
        return self.signs

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        wrong = self.vote.wrong(outputs, self.labels)
        error, size = float(weights_where(wrong, weights).sum()), np.abs(outputs).max()
        if size <= TIE or self.rate * size > LARGEST_EXPONENT:
            return Step(error, 0.0, weights, "chance" if size <= TIE else "underflow")
        return Step(error, *self.update(outputs, weights, scores), "perfect" if self.none(wrong) else None)

    def update(self, outputs: Values, weights: Floats, scores: Floats) -> tuple[float, Floats]:
        return self.rate, weights * np.exp(-self.rate * self.signs * outputs)


class Logit(Confident):
    """LogitBoost (the same paper): Newton steps on the logistic loss, with p = 1 / (1 + exp(−2f))."""

    has_z = False

    def targets(self, scores: Floats) -> Values:
        # The working response (y* − p) / (p (1 − p)) equals y (1 + exp(−2yf)), which cannot divide by zero.
        size: Floats = 1 + np.exp(np.minimum(-2 * self.signs * scores, log(LARGEST_RESPONSE - 1)))
        return self.signs * size

    def update(self, outputs: Values, weights: Floats, scores: Floats) -> tuple[float, Floats]:
        alpha = self.rate / 2
        odds = np.exp(-2 * np.abs(scores + alpha * outputs))
        variance = odds / np.square(1 + odds)  # p (1 − p)
        return alpha, self.start * np.maximum(variance, 2 * EPSILON)


class Regression(Algorithm):
    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        super().__init__(problem, recipe)
        self.noise = 16 * EPSILON * np.abs(self.y[self.counted]).max()  # A miss this small is rounding error.


class R2(Regression):
    """AdaBoost.R2 (Drucker, 1997), with weighted fits in place of resampling."""

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        miss = np.abs(outputs - self.y) * self.counted
        if miss.max() <= self.noise:
            return Step(0.0, 1.0, weights, "perfect")
        miss /= miss.max()
        loss = miss if self.recipe.loss == "linear" else miss**2 if self.recipe.loss == "square" else -np.expm1(-miss)
        error = float((weights * loss).sum())
        if error >= 0.5 - TIE:
            return Step(error, 1.0, weights, "chance")
        alpha = self.rate * log((1 - error) / max(error, SMALLEST_ERROR))  # ln(1 / beta)
        if alpha > LARGEST_EXPONENT:
            return Step(error, 1.0, weights, "underflow")
        return Step(error, alpha, weights * np.exp(-alpha * (1 - loss)))


class Residual(Regression):
    """The boosting tree (Friedman, 2001): each tree is fitted to what the trees before it left over."""

    has_z = False

    def targets(self, scores: Floats) -> Values:
        return self.y - scores

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        left_over = np.abs(self.y - scores - self.rate * outputs)
        stop: Stop | None = None
        if self.none(left_over > self.noise):
            stop = "perfect"
        elif np.abs(outputs).max() <= self.noise:
            stop = "chance"
        elif left_over.max() > LARGEST_RESIDUAL:
            stop = "underflow"
        return Step(nan, self.rate, self.start, stop)


ALGORITHMS: dict[str, type[Algorithm]] = {
    "discrete": Discrete,
    "real": Confident,
    "gentle": Confident,
    "logit": Logit,
    "r2": R2,
    "residual": Residual,
}
