"""Rows that boosting cannot get right, which are often mislabelled or unlike the rest."""

from dataclasses import dataclass, replace

import numpy as np

from adaboost_lab.analysis.jobs import Steps
from adaboost_lab.boosting import Floats, Indices, Values
from adaboost_lab.boosting.algorithms import AdaBoost, AdaBoostR2
from adaboost_lab.data import Dataset
from adaboost_lab.runs import Run
from adaboost_lab.settings import Settings

ROUNDS = 50
# At the full rate, weights change so much from round to round that they hide which rows stay heavy.
LEARNING_RATE = 0.25


@dataclass(frozen=True)
class Suspects:
    # Places in the data set of the rows that gained weight, the heaviest first.
    rows: Indices
    # For each of those, its mean weight over the rounds as a multiple of its first, and the fit's own answer.
    heaviness: Floats
    predicted: Values
    importances: Floats


def find_suspects(dataset: Dataset, depth: int) -> Steps[Suspects]:
    """Rank the rows by their mean weight in a fit of its own, which sees every row and so must never be scored.

    The fit is plain AdaBoost, or AdaBoost.R2, whatever the user trains: LogitBoost's weights fall on the rows
    near the boundary, not the wrong ones, and boosting on residuals has none.
    """
    # Trees with many more leaves than there are classes would learn the wrong labels by heart.
    depth = min(depth, 1 + max(len(dataset.schema.classes), 2).bit_length())
    algorithm = AdaBoost if dataset.schema.classes else AdaBoostR2
    method = Settings(algorithm=algorithm.name, rounds=ROUNDS, depth=depth, learning_rate=LEARNING_RATE)
    fit = Run(dataset, replace(method, holdout=0, stop_at_error="never"))
    first, total = fit.training.weights_after(0), np.zeros(len(dataset))
    for m, _ in enumerate(fit.training, 1):
        total += fit.training.weights_after(m)
        yield m / ROUNDS
    heaviness = total / max(len(fit.rounds), 1) / np.where(first > 0, first, 1)
    gained = np.flatnonzero(heaviness > 1 + 1e-9)
    rows = gained[np.argsort(-heaviness[gained], kind="stable")]
    ensemble = fit.training.ensemble()
    predicted = ensemble.decide(fit.training.scores_after(len(fit.rounds), rows))
    return Suspects(rows, heaviness[rows], predicted, ensemble.importances(len(dataset.schema.features)))
