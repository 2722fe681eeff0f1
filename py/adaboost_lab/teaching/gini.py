"""The Gini impurity of a split that someone made up. The engine's search scores only its own."""

import numpy as np

from adaboost_lab.boosting import Floats, Mask, Values


def gini(weights: Floats, goes_left: Mask, y: Values) -> Floats:
    """Σ W (1 − Σ p²) over both sides, where W is a side's weight and p a class's share of it.

    The last axis of `weights` runs over the rows, and is summed away.
    """
    is_of_class = y[:, None] == np.arange(y.max() + 1)
    impurity = np.zeros(weights.shape[:-1])
    for side in (goes_left, ~goes_left):
        by_class = weights @ (is_of_class & side[:, None])
        total = by_class.sum(axis=-1)
        impurity += total - np.square(by_class).sum(axis=-1) / np.where(total > 0, total, 1)
    return impurity
