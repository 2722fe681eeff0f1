"""Margins (Schapire, Freund, Bartlett and Lee, 1998): how decisively the vote favours each row's own class."""

import numpy as np

from adaboost_lab.analysis.explanation import trees_of
from adaboost_lab.boosting import Ensemble, Floats, Values


def margins(scores: Floats, y: Values, ensemble: Ensemble) -> Floats:
    """Each row's lead for its own class over the best other, as a share of the largest lead possible: -1 to 1."""
    labels = y.astype(np.intp)
    if scores.ndim == 1:
        lead = np.where(labels == 1, scores, -scores)
    else:
        own = labels[:, None] == np.arange(scores.shape[1])
        lead = scores[own] - np.where(own, -np.inf, scores).max(axis=1)
    largest = _largest_lead(ensemble)
    # Summing in another order can leave a unanimous vote a hair past 1.
    return np.clip(lead / largest, -1, 1) if largest else np.zeros(len(labels))


def _largest_lead(ensemble: Ensemble) -> float:
    says = np.abs(np.asarray(ensemble.alphas, dtype=np.float64))
    if not ensemble.names_classes:
        says *= [np.abs(tree.leaf_values()).max() for tree in trees_of(ensemble)]
    return float(says.sum())
