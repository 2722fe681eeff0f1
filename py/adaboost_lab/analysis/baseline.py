"""Whether a model does better than always predicting the most common class, or the mean."""

from dataclasses import dataclass
from math import sqrt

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
    baseline_loss: float
    is_clearly_better: bool


def compare_with_baseline(train: Dataset, y: Values, losses: Floats) -> Comparison:
    """`losses` are the model's, on rows whose labels are `y`."""
    n_classes = len(train.schema.classes)
    baseline_losses = row_losses(y, baseline(train.y, n_classes), n_classes)
    is_better = standard_errors_saved(baseline_losses, losses) > CLEAR_GAIN
    return Comparison(len(y), float(losses.sum()), float(baseline_losses.sum()), is_better)


def standard_errors_saved(before: Floats, after: Floats) -> float:
    """By how much the same rows' losses fell on average, in standard errors of that average."""
    saved = before - after
    largest = np.abs(saved).max()
    if not largest:
        return 0.0
    saved = saved / largest  # so that the squares stay in the range of floats
    error = float(saved.std()) / sqrt(len(saved))
    return float(saved.mean()) / error if error else float(np.sign(saved[0]) * np.inf)
