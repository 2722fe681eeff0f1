"""Usable probabilities from a vote among many classes.

A vote's scores grow with every round, so their softmax claims far too much. One factor, the sharpness, puts that right
(temperature scaling; Guo et al., 2017). It is fitted to out-of-bag votes, where only the trees that never saw a row
vote on it.
"""

from collections.abc import Sequence

import numpy as np

from .arrays import spread
from .problem import Floats, Indices, Problem, Values

_MOST_ROWS = 2000
_SHARPNESS_RANGE = 1e-4, 1e4
_HALVINGS = 16


class OutOfBag:
    """Keeps each round's votes on some of the training rows."""

    def __init__(self, problem: Problem) -> None:
        weights = problem.starting_weights()
        self._counted = (weights > 0).nonzero()[0]
        self._places = spread(len(self._counted), _MOST_ROWS)
        self._rows = self._counted[self._places]
        self._y, self._weights = problem.y[self._rows], weights[self._rows]
        self._n_classes = problem.n_classes
        self._votes: list[Values] = []  # A row that the tree saw abstains, which is the class after the last.
        self._latest = 0, 1.0

    def record(self, outputs: Values, drawn: Indices | None) -> None:
        """`drawn` holds the places, among the rows that count, of those that the tree was fitted to."""
        was_drawn = np.zeros(len(self._counted), np.bool_)
        was_drawn[slice(None) if drawn is None else drawn] = True
        votes = outputs[self._rows].astype(np.uint8)
        votes[was_drawn[self._places]] = self._n_classes
        self._votes.append(votes)

    def sharpness(self, alphas: Sequence[float]) -> float:
        """For the vote of the first rounds, which have these alphas."""
        if self._latest[0] != len(alphas):
            self._latest = len(alphas), _best_sharpness(self._scores(alphas), self._y, self._weights)
        return self._latest[1]

    def _scores(self, alphas: Sequence[float]) -> Floats:
        """Each row's scores from the trees that never saw it, scaled up as if all had voted."""
        width = self._n_classes + 1
        scores = np.zeros(len(self._rows) * width)
        row_starts = np.arange(0, len(scores), width)
        for alpha, votes in zip(alphas, self._votes, strict=False):
            scores[row_starts + votes] += alpha
        heard = scores.reshape(-1, width)[:, :-1]
        totals = heard.sum(axis=1, keepdims=True)
        return np.asarray(heard * sum(alphas) / np.where(totals > 0, totals, 1))


def _best_sharpness(scores: Floats, y: Indices, weights: Floats) -> float:
    """The factor with the least log loss. There, the true class's score is on average the one that is expected."""
    scores = scores - scores.max(axis=1, keepdims=True)
    weights = weights / weights.sum()
    # As in Platt scaling, one row is doubted. Otherwise a vote with no mistakes would claim to be certain.
    doubt = 1 / (len(y) + 2)
    true_score = weights @ ((1 - doubt) * scores[np.arange(len(y)), y] + doubt * scores.mean(axis=1))

    low, high = np.log(_SHARPNESS_RANGE)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        odds = np.exp(2 * np.exp(middle) * scores)
        expected_score = weights @ ((odds * scores).sum(axis=1) / odds.sum(axis=1))
        low, high = (low, middle) if expected_score > true_score else (middle, high)
    return float(np.exp((low + high) / 2))
