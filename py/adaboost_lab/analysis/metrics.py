"""How good predictions are. Each row counts once, and a figure that would divide by zero is None."""

from dataclasses import dataclass

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Mask, Values

Z_95 = 1.959963984540054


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
