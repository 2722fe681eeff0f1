"""How good predictions are. Each row counts once, and a figure that would divide by zero is None."""

from dataclasses import dataclass

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Mask, Values

Z_95 = 1.959963984540054
ROC_STEPS = 400
RELIABILITY_BINS = 10
LEAST_PROBABILITY = 1e-15


@dataclass(frozen=True)
class ClassMetrics:
    rows: int
    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True)
class Classification:
    confusion: Indices  # [actual, predicted]
    correct: int
    accuracy: float
    balanced_accuracy: float  # the mean recall of the classes that have rows
    macro_f1: float
    classes: list[ClassMetrics]


@dataclass(frozen=True)
class Regression:
    rmse: float
    mae: float
    r2: float | None


@dataclass(frozen=True)
class Roc:
    false_positive_rate: Floats
    true_positive_rate: Floats
    auc: float

    def thinned(self) -> "Roc":
        """Without the points that are too close together to see. The area is still that of the whole curve."""
        steps_along = np.floor((self.false_positive_rate + self.true_positive_rate) * ROC_STEPS)
        moves = np.diff(steps_along) > 0
        drawn = np.append(True, moves) | np.append(moves, True)
        return Roc(self.false_positive_rate[drawn], self.true_positive_rate[drawn], self.auc)


@dataclass(frozen=True)
class Reliability:
    """Rows in bins of like probability: what the model claimed for each bin, and how often that came true."""

    claimed: Floats
    observed: Floats
    # The 95% interval of `observed`.
    low: Floats
    high: Floats
    rows: Indices
    # How far the two are apart for the average row (the expected calibration error).
    gap: float


def classification(y: Values, predicted: Values, n_classes: int) -> Classification:
    pairs = y.astype(np.intp) * n_classes + predicted.astype(np.intp)
    confusion = np.bincount(pairs, minlength=n_classes**2).reshape(n_classes, n_classes)
    counts = zip(confusion.diagonal().tolist(), confusion.sum(1).tolist(), confusion.sum(0).tolist(), strict=True)
    classes = [
        ClassMetrics(rows, _ratio(hits, calls), _ratio(hits, rows), _ratio(2 * hits, rows + calls))
        for hits, rows, calls in counts
    ]
    recalls = [each.recall for each in classes if each.recall is not None]
    f1s = [each.f1 for each in classes if each.f1 is not None]
    correct = int(confusion.trace())
    means = sum(recalls) / len(recalls), sum(f1s) / len(f1s)
    return Classification(confusion, correct, correct / len(y), *means, classes)


def likely_range(correct: int, rows: int) -> tuple[float, float]:
    """Wilson's 95% interval for an accuracy measured on this many rows."""
    reach = Z_95 * (correct * (rows - correct) / rows + Z_95**2 / 4) ** 0.5
    low, high = ((correct + Z_95**2 / 2 + side) / (rows + Z_95**2) for side in (-reach, reach))
    return low if correct else 0.0, high if correct < rows else 1.0


def regression(y: Floats, predicted: Floats) -> Regression:
    errors = predicted - y
    squared = float(np.mean(errors**2))
    # The variance of equal numbers can round to a hair above zero.
    unexplained = _ratio(squared, float(y.var())) if np.ptp(y) else None
    return Regression(squared**0.5, float(np.abs(errors).mean()), None if unexplained is None else 1 - unexplained)


def roc(positive: Mask, scores: Floats) -> Roc | None:
    """The ROC curve, or None if the rows are all of one kind.

    Rows with equal scores cross the threshold together, in one slanted step, so a tied pair counts as half.
    """
    if positive.all() or not positive.any():
        return None
    levels, level = np.unique(-scores, return_inverse=True)
    passed = (np.bincount(level[kind] + 1, minlength=len(levels) + 1).cumsum() for kind in (~positive, positive))
    false_rate, true_rate = (rows / rows[-1] for rows in passed)
    return Roc(false_rate, true_rate, float(np.trapezoid(true_rate, false_rate)))


def reliability(y: Values, probabilities: Floats) -> Reliability:
    """With two classes, of the positive class's probability. With more, of the most probable class's."""
    named = np.ones(len(y), np.intp) if probabilities.shape[1] == 2 else probabilities.argmax(axis=1)
    claims = probabilities[np.arange(len(y)), named]
    _, bins = np.unique(np.minimum(np.floor(claims * RELIABILITY_BINS), RELIABILITY_BINS - 1), return_inverse=True)
    rows = np.bincount(bins)
    hits = np.bincount(bins[y == named], minlength=len(rows))
    claimed, observed = np.bincount(bins, claims) / rows, hits / rows
    low, high = np.transpose(list(map(likely_range, hits.tolist(), rows.tolist())))
    return Reliability(claimed, observed, low, high, rows, float(rows @ np.abs(claimed - observed)) / len(y))


def log_loss(y: Values, probabilities: Floats) -> float:
    """`probabilities` has a row for each row, or one for all."""
    of_truth = np.broadcast_to(probabilities, (len(y), probabilities.shape[-1]))[np.arange(len(y)), y.astype(np.intp)]
    return float(np.log(1 / np.maximum(of_truth, LEAST_PROBABILITY)).mean())


def class_shares(y: Values, n_classes: int) -> Floats:
    """The baseline's probabilities."""
    return np.bincount(y.astype(np.intp), minlength=n_classes) / len(y)


def against_the_rest(scores: Floats, index: int) -> Floats:
    """A score that ranks rows as one class's probability does, but never rounds to a tie at 0 or 1."""
    if scores.ndim == 1:
        return scores if index else -scores
    rest = np.delete(scores, index, axis=1)
    best = rest.max(axis=1)
    odds: Floats = 2 * (scores[:, index] - best) - np.log(np.exp(2 * (rest - best[:, None])).sum(axis=1))
    return odds


def baseline(y: Values, n_classes: int) -> float:
    """The best guess without looking at any column: the commonest class, or the mean."""
    return int(np.bincount(y.astype(np.intp)).argmax()) if n_classes else float(y.mean())


def row_losses(y: Values, predicted: Values | float, n_classes: int) -> Floats:
    """1 for each wrong row, or for a numeric label each row's squared error."""
    misses = predicted - y
    return np.asarray(misses != 0 if n_classes else np.square(misses), np.float64)


def loss(y: Values, predicted: Values | float, n_classes: int) -> float:
    return float(row_losses(y, predicted, n_classes).sum())


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
