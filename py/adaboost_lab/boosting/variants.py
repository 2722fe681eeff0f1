"""The other algorithms: what each fits its learner to, how it rates it, and the new weights."""

from math import log, nan
from typing import Any

import numpy as np

from .loop import LARGEST_EXPONENT, SMALLEST_ERROR, AdaBoost, weights_where
from .problem import EPSILON, TIE, Floats, Problem, Recipe, Stop, Values
from .records import Fit, Step
from .tree import Tree

LARGEST_RESIDUAL = 1e150  # Its square is still a float.
LARGEST_RESPONSE = 4.0  # LogitBoost's z_max, which its paper puts between 2 and 4


class Confident(AdaBoost):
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


class Regression(AdaBoost):
    def __init__(self, problem: Problem, recipe: Recipe) -> None:
        super().__init__(problem, recipe)
        self.noise = 16 * EPSILON * np.abs(self.y[self.counted]).max()  # A miss this small is rounding error.


class R2(Regression):
    """AdaBoost.R2 (Drucker, 1997), with weighted fits in place of resampling."""

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        miss = weights_where(self.counted, np.abs(outputs - self.y))
        if (largest := miss.max()) <= self.noise:
            return Step(0.0, 1.0, weights, "perfect")
        loss = r2_losses(miss / largest, self.recipe.loss)
        error = float((weights * loss).sum())
        if error >= 0.5 - TIE:
            return Step(error, 1.0, weights, "chance")
        alpha = self.rate * log((1 - error) / max(error, SMALLEST_ERROR))  # ln(1 / beta)
        if alpha > LARGEST_EXPONENT:
            return Step(error, 1.0, weights, "underflow")
        return Step(error, alpha, weights * np.exp(-alpha * (1 - loss)))


def r2_losses(shares: Floats, loss: str) -> Floats:
    """Each row's loss, from its miss as a share of the largest miss."""
    return shares if loss == "linear" else shares**2 if loss == "square" else -np.expm1(-shares)


class Residual(Regression):
    """The boosting tree (Friedman, 2001): each tree is fitted to what the trees before it left over.

    The learning rate shrinks the steps away from the mean of y, not from 0. The model has no term for that mean, so the
    first tree carries it in its leaves, which are shrunk already, and has an alpha of 1.
    """

    has_z = False

    def first(self, fit: Fit) -> Fit:
        if self.rate == 1 or not isinstance(fit.learner, Tree):
            return fit
        mean = float((self.start * self.y).sum())

        def shrunk(value: Any) -> Any:
            return mean + self.rate * (value - mean)

        return Fit(fit.learner.with_leaves(shrunk), shrunk(fit.outputs), fit.tied)

    def targets(self, scores: Floats) -> Values:
        return self.y - scores

    def step(self, outputs: Values, weights: Floats, scores: Floats) -> Step:
        is_first = scores is self.beginning.scores
        alpha = 1.0 if is_first else self.rate
        left_over = np.abs(self.y - scores - alpha * outputs)
        stop: Stop | None = None
        if self.none(left_over > self.noise):
            stop = "perfect"
        elif np.abs(outputs).max() <= self.noise:
            stop = "chance"
        elif left_over.max() > LARGEST_RESIDUAL:
            stop = "underflow"
        return Step(nan, alpha, self.start, stop)


ALGORITHMS: dict[str, type[AdaBoost]] = {
    "discrete": AdaBoost,
    "real": Confident,
    "gentle": Confident,
    "logit": Logit,
    "r2": R2,
    "residual": Residual,
}
