"""What each algorithm adds to the loop: what its learner is fitted to, how it is rated, and the new weights."""

from math import exp, log, nan
from typing import NamedTuple

import numpy as np

from .ensemble import Ensemble
from .problem import EPSILON, TIE, Floats, Mask, Problem, Recipe, Stop, Values

LARGEST_EXPONENT = 700.0  # exp() of much more is not a float
SMALLEST_ERROR = 1e-300
LARGEST_RESPONSE = 4.0  # LogitBoost's z_max; the paper advises 2 to 4
LARGEST_VALUE = 1e150  # its square is still a float


class Halt(Exception):
    """The round's learner cannot be used, so training ends without it."""

    def __init__(self, reason: Stop) -> None:
        self.reason = reason


class Step(NamedTuple):
    error: float
    alpha: float
    weights: Floats  # not yet divided by their sum, Z
    perfect: bool = False


class Algorithm:
    has_z = True

    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        self.y, self.n_classes = problem.y, problem.n_classes
        self.recipe, self.rate = recipe, recipe.learning_rate
        self.start = problem.starting_weights()
        self.counted = self.start > 0  # A row of weight 0 is as good as absent.
        self.vote = Ensemble(recipe.algorithm, problem.n_classes, (), ())
        self.forced = False

    def targets(self, scores: Floats) -> Values:
        return self.y

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        raise NotImplementedError

    def floored(self, weights: Floats) -> Floats:
        return np.maximum(weights, EPSILON * self.counted) if self.recipe.depth > 1 else weights

    def none(self, rows: Mask) -> bool:
        return not (rows & self.counted).any()


class Discrete(Algorithm):
    """AdaBoost (Freund and Schapire, 1997), which for more than two classes is SAMME (Zhu et al., 2009)."""

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        wrong = outputs != self.y
        error = float(weights @ wrong)
        chance = 1 - 1 / self.n_classes
        if self.none(wrong):
            return Step(0.0, 0.5, weights * exp(-0.5), perfect=True)
        if self.forced and self.n_classes == 2 and self.none(~wrong):
            return Step(1.0, -0.5, weights * exp(-0.5), perfect=True)
        if abs(error - chance) <= TIE or (error > chance and not (self.forced and error < 1)):
            raise Halt("chance")
        if error < SMALLEST_ERROR:
            raise Halt("underflow")
        alpha = self.rate * 0.5 * (log((1 - error) / error) + log(self.n_classes - 1))
        if abs(alpha) > LARGEST_EXPONENT:
            raise Halt("underflow")
        return Step(error, alpha, weights * np.where(wrong, exp(alpha), exp(-alpha)))


class Confident(Algorithm):
    """Real and Gentle AdaBoost (Friedman, Hastie and Tibshirani, 2000). They differ only in their leaves' values."""

    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        super().__init__(problem, recipe)
        self.signs = 2.0 * self.y - 1

    def targets(self, scores: Floats) -> Values:
        return self.signs

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        error, perfect = self.rate_signs(outputs, weights)
        return Step(error, self.rate, weights * np.exp(-self.rate * self.signs * outputs), perfect)

    def rate_signs(self, outputs: Values, weights: Floats) -> tuple[float, bool]:
        """The weighted error of the outputs' signs, and whether no row is wrong."""
        size = self.rate * np.abs(outputs).max()
        if size <= TIE * self.rate:
            raise Halt("chance")
        if size > LARGEST_EXPONENT / 2:
            raise Halt("underflow")
        wrong = self.vote.decide(outputs) != self.y
        return float(weights @ wrong), self.none(wrong)


class Logit(Confident):
    """LogitBoost (the same paper): Newton steps on the logistic loss, with p = 1 / (1 + exp(−2f))."""

    has_z = False

    def targets(self, scores: Floats) -> Values:
        # The working response (y* − p) / (p (1 − p)) equals y (1 + exp(−2yf)), which cannot divide by zero.
        size: Floats = 1 + np.exp(np.minimum(-2 * self.signs * scores, log(LARGEST_RESPONSE - 1)))
        return self.signs * size

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        error, perfect = self.rate_signs(outputs, weights)
        alpha = self.rate / 2
        odds = np.exp(-2 * np.abs(scores + alpha * outputs))
        variance = odds / (1 + odds) ** 2  # p (1 − p)
        return Step(error, alpha, self.start * np.maximum(variance, 2 * EPSILON), perfect)


class R2(Algorithm):
    """AdaBoost.R2 (Drucker, 1997), with weighted fits in place of resampling."""

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        miss = np.abs(outputs - self.y) * self.counted
        if miss.max() <= 16 * EPSILON * np.abs(self.y).max():
            return Step(0.0, 1.0, weights, perfect=True)
        miss /= miss.max()
        loss = miss if self.recipe.loss == "linear" else miss**2 if self.recipe.loss == "square" else -np.expm1(-miss)
        error = float(weights @ loss)
        if error >= 0.5 - TIE:
            if scores.any():
                raise Halt("chance")
            return Step(error, 1.0, weights)  # A poor first tree is still a better model than none.
        alpha = self.rate * log((1 - error) / max(error, SMALLEST_ERROR))  # ln(1 / beta)
        if alpha > LARGEST_EXPONENT / 2:
            raise Halt("underflow")
        return Step(error, alpha, weights * np.exp(-alpha * (1 - loss)))


class Residual(Algorithm):
    """The boosting tree (Friedman, 2001): each tree is fitted to what the trees before it left over."""

    has_z = False

    def targets(self, scores: Floats) -> Values:
        return self.y - scores

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        noise = 16 * EPSILON * np.abs(self.y).max()
        left_over = np.abs(self.y - scores - self.rate * outputs)
        perfect = self.none(left_over > noise)
        if not perfect and np.abs(outputs).max() <= noise:
            raise Halt("chance")
        if left_over.max() > LARGEST_VALUE:
            raise Halt("underflow")
        return Step(nan, self.rate, self.start, perfect)


ALGORITHMS: dict[str, type[Algorithm]] = {
    "discrete": Discrete,
    "real": Confident,
    "gentle": Confident,
    "logit": Logit,
    "r2": R2,
    "residual": Residual,
}
