"""The vote: how learners and their alphas add up to a prediction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .problem import TIE, Floats, Values
from .tree import Learner, Tree


@dataclass(frozen=True)
class Ensemble:
    """Scores are f(x), shaped (rows,), for two classes and regression, and (rows, classes) for more classes."""

    algorithm: str
    n_classes: int
    learners: Sequence[Learner]
    alphas: Sequence[float]

    def no_scores(self, rows: int) -> Floats:
        return np.zeros((rows, self.n_classes) if self.n_classes > 2 else rows)

    def weigh(self, alpha: float, outputs: Values) -> Floats:
        """What a learner with these outputs adds to the scores."""
        if self.algorithm != "discrete":
            return alpha * outputs
        ballots = np.array([-alpha, alpha]) if self.n_classes == 2 else alpha * np.eye(self.n_classes)
        return ballots.take(outputs.astype(np.intp, copy=False), axis=0)

    def vote(self, m: int, X: Floats) -> Floats:
        """Round m's own addition to the scores. AdaBoost.R2 adds nothing up, so there it is the learner's output."""
        return self.weigh(1.0 if self.algorithm == "r2" else self.alphas[m - 1], self.learners[m - 1].predict(X))

    def scores(self, X: Floats) -> Floats:
        votes = (self.vote(m + 1, X) for m in range(len(self.learners)))
        if self.algorithm == "r2" and self.learners:
            return weighted_median(np.column_stack(list(votes)), np.array(self.alphas))
        return sum(votes, self.no_scores(len(X)))

    def staged_scores(self, X: Floats) -> Iterator[Floats]:
        """The scores after round 1, 2, ..., each in an array of its own."""
        scores = self.no_scores(len(X))
        for m in range(1, len(self.learners) + 1):
            if self.algorithm == "r2":
                yield Ensemble("r2", 0, self.learners[:m], self.alphas[:m]).scores(X)
            else:
                yield (scores := scores + self.vote(m, X))

    def decide(self, scores: Floats) -> Values:
        """Class indices, or values for regression. A tied vote goes to the first class, which is the negative one."""
        if self.n_classes > 2:
            return np.asarray((scores >= scores.max(axis=1, keepdims=True) - TIE).argmax(axis=1))
        return (scores > TIE).astype(np.intp) if self.n_classes else scores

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
                gains = abs(alpha) * gains / gains.sum()
            np.add.at(totals, [branch.split.column for branch in branches], gains)
        return totals / (totals.sum() or 1.0)


def weighted_median(outputs: Floats, alphas: Floats) -> Floats:
    """For each row of `outputs` (rows, learners), the least output with half of the alphas at or below it."""
    order = outputs.argsort(axis=1)
    middle = (alphas[order].cumsum(axis=1) >= (0.5 - TIE) * alphas.sum()).argmax(axis=1)
    rows = np.arange(len(outputs))
    return np.asarray(outputs[rows, order[rows, middle]])
