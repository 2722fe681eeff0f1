"""The three ways in which learners and their alphas make one prediction."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import ClassVar, Literal, Self

import numpy as np

from .problem import TIE, Floats, Mask, Values
from .records import Round
from .tree import Learner, Tree

_ROWS_AT_ONCE = 1 << 15  # So many rows stay in the cache while every learner reads them.
OUTPUTS_AT_ONCE = 1 << 22


@dataclass(frozen=True)
class Ensemble(ABC):
    """Scores are f(x), shaped (rows,), for two classes and regression, and (rows, classes) for more classes."""

    n_classes: int
    learners: Sequence[Learner] = ()
    alphas: Sequence[float] = ()
    sharpness: float = 1.0  # With more than two classes, scores are multiplied by this on their way to probabilities.

    kind: ClassVar[Literal["majority", "sum", "median"]]
    names_classes: ClassVar[bool] = False  # A learner outputs a class index, not a real number.
    alpha_is_say: ClassVar[bool] = True  # Alpha says how much a learner counts, and is not just a step size.
    is_head_count: ClassVar[bool] = False  # A class's probability is its share of the votes.
    is_additive: ClassVar[bool] = True  # A round's scores follow from the last round's.

    @abstractmethod
    def add(self, scores: Floats, alpha: float, outputs: Values) -> Floats:
        """The scores once a learner with these outputs has voted."""

    def add_learner(self, scores: Floats, alpha: float, learner: Learner, X: Floats) -> Floats:
        """The same for rows that the learner has yet to see."""
        return self.add(scores, alpha, learner.predict(X))

    def of(self, rounds: Sequence[Round]) -> Self:
        """The same kind of vote, among these rounds."""
        learners = tuple(each.learner for each in rounds)
        alphas = tuple(each.alpha for each in rounds)
        return replace(self, learners=learners, alphas=alphas)

    def no_scores(self, rows: int) -> Floats:
        return np.zeros((rows, self.n_classes) if self.n_classes > 2 else rows)

    def scores(self, X: Floats) -> Floats:
        scores = self.no_scores(len(X))
        if self.learners:
            step = self._rows_at_once()
            for start in range(0, len(X), step):
                rows = slice(start, start + step)
                scores[rows] = self._final_scores(np.asfortranarray(X[rows]))
        return scores

    def staged_scores(self, X: Floats) -> Iterator[Floats]:
        """The scores after round 1, 2, ..., each in an array of its own."""
        X = np.asfortranarray(X)
        scores = self.no_scores(len(X))
        for learner, alpha in zip(self.learners, self.alphas, strict=True):
            scores = self.add_learner(scores, alpha, learner, X)
            yield scores

    def decide(self, scores: Floats) -> Values:
        """Class indices, or values for regression. A tied vote goes to the first class, which is the negative one."""
        if self.n_classes > 2:
            return np.asarray((scores - TIE * np.arange(self.n_classes)).argmax(axis=1))
        if self.n_classes == 2:
            return (scores > TIE).astype(np.intp)
        return scores

    def wrong(self, scores: Floats, y: Values) -> Mask:
        decided = (scores > TIE).view(np.uint8) if self.n_classes == 2 else self.decide(scores)
        return np.asarray(decided != y)

    def predict(self, X: Floats) -> Values:
        return self.decide(self.scores(X))

    def probabilities(self, scores: Floats) -> Floats:
        """(rows, classes): 1 / (1 + exp(−2f)) for two classes, and the softmax of twice the scores for more."""
        logits = 2 * self.sharpness * scores if self.n_classes > 2 else np.column_stack([-scores, scores])
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def importances(self, n_columns: int) -> Floats:
        """Each column's share of the splits' gains. Where alpha is a learner's say, its splits share that alpha."""
        totals = np.zeros(n_columns)
        for learner, alpha in zip(self.learners, self.alphas, strict=True):
            branches = list(learner.branches()) if isinstance(learner, Tree) else []
            gains = np.array([branch.gain for branch in branches])
            if self.alpha_is_say:
                gains = abs(alpha) * gains / (gains.sum() or 1.0)
            np.add.at(totals, [branch.split.column for branch in branches], gains)
        return totals / (totals.sum() or 1.0)

    def _rows_at_once(self) -> int:
        return _ROWS_AT_ONCE

    def _final_scores(self, X: Floats) -> Floats:
        for scores in self.staged_scores(X):  # noqa: B007
            pass
        return scores


class WeightedMajority(Ensemble):
    """Each learner names a class, and gives it its alpha. With two classes, f(x) = Σ α G(x) where G(x) is ±1."""

    kind = "majority"
    names_classes = True

    def add(self, scores: Floats, alpha: float, outputs: Values) -> Floats:
        if self.n_classes == 2:
            votes: Floats = np.multiply(outputs, 2 * alpha, dtype=np.float64)
            votes -= alpha
            votes += scores
            return votes
        scores = scores.copy()
        row_starts = np.arange(0, scores.size, self.n_classes)
        np.add.at(scores.ravel(), row_starts + outputs.astype(np.intp), alpha)
        return scores

    def add_learner(self, scores: Floats, alpha: float, learner: Learner, X: Floats) -> Floats:
        if self.n_classes > 2 or not isinstance(learner, Tree):
            return super().add_learner(scores, alpha, learner, X)
        votes: Floats = learner.predict(X, scale=2.0 * alpha, shift=-alpha)
        votes += scores
        return votes


class WeightedSum(Ensemble):
    """Each learner outputs a real number, and f(x) = Σ α G(x)."""

    kind = "sum"
    alpha_is_say = False

    def add(self, scores: Floats, alpha: float, outputs: Values) -> Floats:
        return scores + alpha * outputs

    def add_learner(self, scores: Floats, alpha: float, learner: Learner, X: Floats) -> Floats:
        if not isinstance(learner, Tree):
            return super().add_learner(scores, alpha, learner, X)
        votes: Floats = learner.predict(X, scale=float(alpha))
        votes += scores
        return votes


class WeightedMedian(Ensemble):
    """f(x) is the least of the learners' outputs that has half of the alphas at or below it."""

    kind = "median"
    is_additive = False

    def add(self, scores: Floats, alpha: float, outputs: Values) -> Floats:
        """A median needs every learner's output, so there is no running score to keep."""
        return scores

    def staged_scores(self, X: Floats) -> Iterator[Floats]:
        outputs = self._outputs(np.asfortranarray(X))
        for m in range(1, len(outputs) + 1):
            yield self.median(outputs[:m])

    def median(self, outputs: Floats) -> Floats:
        """The median for each row of the data, from the first learners' outputs, (learners, rows).

        Trees have few leaves, so a binary search among all their values is far quicker than sorting each row's outputs.
        """
        alphas = np.array(self.alphas[: len(outputs)])
        half = (0.5 - TIE) * alphas.sum()
        possible = (
            learner.leaf_values() if isinstance(learner, Tree) else own
            for learner, own in zip(self.learners, outputs, strict=False)
        )
        values = np.array(sorted(chain.from_iterable(possible)), np.float64)
        last = len(values) - 1

        place = np.zeros(outputs.shape[1], np.intp)
        for bit in reversed(range(last.bit_length())):
            trial = values[np.minimum(place + (1 << bit), last)]
            say_below = np.einsum("m,mr", alphas, (outputs < trial).view(np.uint8))
            place += (say_below < half).astype(np.intp) << bit
        return values[np.minimum(place, last)]

    def _outputs(self, X: Floats) -> Floats:
        return np.array([learner.predict(X) for learner in self.learners], np.float64)

    def _rows_at_once(self) -> int:
        return min(_ROWS_AT_ONCE, 1 + OUTPUTS_AT_ONCE // len(self.learners))

    def _final_scores(self, X: Floats) -> Floats:
        return self.median(self._outputs(X))
