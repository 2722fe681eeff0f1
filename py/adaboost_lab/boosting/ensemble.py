"""The vote: how learners and their alphas add up to a prediction."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from .problem import TIE, Floats, Mask, Values
from .records import Round
from .tree import Learner, Tree

_ROWS_AT_ONCE = 1 << 15
OUTPUTS_AT_ONCE = 1 << 22


@dataclass(frozen=True)
class Ensemble:
    """Scores are f(x), shaped (rows,), for two classes and regression, and (rows, classes) for more classes."""

    algorithm: str
    n_classes: int
    learners: Sequence[Learner]
    alphas: Sequence[float]

    def of(self, rounds: Sequence[Round]) -> "Ensemble":
        """The same kind of vote, among these rounds."""
        learners, alphas = tuple(each.learner for each in rounds), tuple(each.alpha for each in rounds)
        return Ensemble(self.algorithm, self.n_classes, learners, alphas)

    def no_scores(self, rows: int) -> Floats:
        return np.zeros((rows, self.n_classes) if self.n_classes > 2 else rows)

    def add(self, scores: Floats, alpha: float, outputs: Values) -> Floats:
        """The scores once a learner with these outputs has voted, in a new array."""
        if self.algorithm != "discrete":
            return scores + alpha * outputs
        if self.n_classes == 2:
            votes = np.multiply(outputs, 2 * alpha, dtype=np.float64)
            votes -= alpha
            votes += scores
            return np.asarray(votes)
        scores = scores.copy()
        np.add.at(scores.ravel(), np.arange(0, scores.size, self.n_classes) + outputs.astype(np.intp), alpha)
        return scores

    def add_vote(self, scores: Floats, alpha: float, learner: Learner, X: Floats) -> Floats:
        """The same for rows that the learner has yet to see. A tree saves work by weighing its leaves, not its rows."""
        if self.n_classes > 2 or not isinstance(learner, Tree):
            return self.add(scores, alpha, learner.predict(X))
        votes = (
            learner.predict(X, 2.0 * alpha, -alpha)
            if self.algorithm == "discrete"
            else learner.predict(X, float(alpha))
        )
        return np.asarray(np.add(votes, scores, out=votes))

    def vote(self, m: int, X: Floats) -> Floats:
        """Round m's own addition to the scores. AdaBoost.R2 adds nothing up, so there it is the learner's output."""
        alpha = 1.0 if self.algorithm == "r2" else self.alphas[m - 1]
        return self.add_vote(self.no_scores(len(X)), alpha, self.learners[m - 1], X)

    def scores(self, X: Floats) -> Floats:
        scores = self.no_scores(len(X))
        # A slice of the rows stays in the cache for all learners, and bounds the memory that a median takes.
        step = 1 + min(_ROWS_AT_ONCE, OUTPUTS_AT_ONCE // (1 + len(self.learners) * (self.algorithm == "r2")))
        for start in range(0, len(X) if self.learners else 0, step):
            rows = np.asfortranarray(X[start : start + step])
            if self.algorithm == "r2":
                scores[start : start + step] = self.median(self._outputs(rows))
            else:
                scores[start : start + step] = deque(self.staged_scores(rows), maxlen=1)[0]
        return scores

    def staged_scores(self, X: Floats) -> Iterator[Floats]:
        """The scores after round 1, 2, ..., each in an array of its own."""
        X = np.asfortranarray(X)
        if self.algorithm == "r2":
            outputs = self._outputs(X)
            yield from (self.median(outputs[: m + 1]) for m in range(len(outputs)))
            return
        scores = self.no_scores(len(X))
        for learner, alpha in zip(self.learners, self.alphas, strict=True):
            yield (scores := self.add_vote(scores, alpha, learner, X))

    def _outputs(self, X: Floats) -> Floats:
        return np.array([learner.predict(X) for learner in self.learners], np.float64)

    def median(self, outputs: Floats) -> Floats:
        """For each row of the data, the least of its outputs (learners, rows) with half of the alphas at or below it.

        Trees have few leaves, so halving the list of all their values is far quicker than sorting each row's outputs.
        """
        alphas, learners = np.array(self.alphas[: len(outputs)]), self.learners[: len(outputs)]
        leaves = (
            each.leaf_values() if isinstance(each, Tree) else own for each, own in zip(learners, outputs, strict=True)
        )
        values = np.array(sorted(chain.from_iterable(leaves)), np.float64)
        place = np.zeros(outputs.shape[1], np.intp)
        for bit in reversed(range((len(values) - 1).bit_length())):
            below = outputs < values[np.minimum(place + (1 << bit), len(values) - 1)]
            short = np.einsum("m,mr", alphas, below.view(np.uint8)) < (0.5 - TIE) * alphas.sum()
            place += short.astype(np.intp) << bit
        return values[np.minimum(place, len(values) - 1)]

    def decide(self, scores: Floats) -> Values:
        """Class indices, or values for regression. A tied vote goes to the first class, which is the negative one."""
        if self.n_classes > 2:
            return np.asarray((scores - TIE * np.arange(self.n_classes)).argmax(axis=1))
        return (scores > TIE).astype(np.intp) if self.n_classes else scores

    def wrong(self, scores: Floats, y: Values) -> Mask:
        return np.asarray(((scores > TIE).view(np.uint8) if self.n_classes == 2 else self.decide(scores)) != y)

    def predict(self, X: Floats) -> Values:
        return self.decide(self.scores(X))

    def probabilities(self, scores: Floats) -> Floats:
        """(rows, classes): 1 / (1 + exp(−2f)) for two classes, and the softmax of twice the scores for more."""
        logits = 2 * scores if self.n_classes > 2 else np.column_stack([-scores, scores])
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def importances(self, n_columns: int) -> Floats:
        """Each column's share of the splits' gains. Where alpha rates a learner, its splits share that alpha."""
        totals = np.zeros(n_columns)
        for learner, alpha in zip(self.learners, self.alphas, strict=True):
            branches = list(learner.branches()) if isinstance(learner, Tree) else []
            gains = np.array([branch.gain for branch in branches])
            if self.algorithm in ("discrete", "r2"):
                gains = abs(alpha) * gains / (gains.sum() or 1.0)
            np.add.at(totals, [branch.split.column for branch in branches], gains)
        return totals / (totals.sum() or 1.0)
