"""Whether a model does better than always predicting the most common class, or the mean."""

from dataclasses import dataclass
from math import copysign, inf, sqrt

import numpy as np

from adaboost_lab.analysis.metrics import baseline, row_losses
from adaboost_lab.boosting import Floats, Values
from adaboost_lab.data import Dataset

# A model that is no better than the baseline beats it by more standard errors than this one time in twenty.
CLEAR_GAIN = 1.645


@dataclass(frozen=True)
class Comparison:
    """A loss is the number of wrong rows, or the summed squared error."""

    rows: int
    loss: float
    # Of the mean loss.
    standard_error: float
    baseline_loss: float
    is_clearly_better: bool


def compare_with_baseline(train: Dataset, y: Values, losses: Floats) -> Comparison:
    """`losses` are the model's, on rows whose labels are `y`."""
    n_classes = len(train.schema.classes)
    baseline_losses = row_losses(y, baseline(train.y, n_classes), n_classes)
    is_better = standard_errors_saved(baseline_losses, losses) > CLEAR_GAIN
    return Comparison(len(y), float(losses.sum()), _standard_error(losses), float(baseline_losses.sum()), is_better)


def standard_errors_saved(before: Floats, after: Floats) -> float:
    """By how much the same rows' losses fell on average, in standard errors of that average."""
    saved = before - after
    if error := _standard_error(saved):
        return float(saved.mean()) / error
    return copysign(inf, saved[0]) if saved[0] else 0.0


def _standard_error(values: Floats) -> float:
    """Of their mean."""
    largest = float(np.abs(values).max()) or 1.0  # Dividing by it keeps the squares in the range of floats.
    return largest * float((values / largest).std()) / sqrt(len(values))
