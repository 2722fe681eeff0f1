"""Margins (Schapire, Freund, Bartlett and Lee, 1998): how decisively the vote favours each row's own class."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import Branch, Ensemble, Leaf


def margins(scores: NDArray[np.float64], y: NDArray[Any], ensemble: Ensemble) -> NDArray[np.float64]:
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
    if ensemble.algorithm != "discrete":
        says *= [_loudest(learner.root) for learner in ensemble.learners]
    return float(says.sum())


def _loudest(node: Leaf | Branch) -> float:
    return abs(node.value) if isinstance(node, Leaf) else max(_loudest(node.left), _loudest(node.right))
