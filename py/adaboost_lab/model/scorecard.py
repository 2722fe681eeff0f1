"""How good a model is, in the few figures that are saved with it."""

from dataclasses import dataclass
from typing import Literal

# Which rows were scored. "earlier-holdout" is of the same settings, before the held-out rows joined the training.
Method = Literal["file", "holdout", "earlier-holdout", "cross-validation", "training"]


@dataclass(frozen=True)
class ModelScore:
    """The figures are accuracies or, for a numeric label, root mean squared errors."""

    method: Method
    rows: int
    value: float
    # The 95% interval of the value.
    low: float
    high: float
    # What always predicting the most common class, or the mean, scores on the same rows.
    baseline: float
    is_clearly_better: bool
    # The decision threshold at which it was measured.
    threshold: float = 0.5


@dataclass(frozen=True)
class Scorecard:
    # The one to go by comes first.
    scores: tuple[ModelScore, ...]
    # The columns that give the label away.
    leaks: tuple[str, ...]
    # How many of the test file's rows are copies of training rows.
    copies: int
