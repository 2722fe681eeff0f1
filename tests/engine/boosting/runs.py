"""Small conveniences for the engine's tests."""

from copy import deepcopy
from functools import partial

import numpy as np

from adaboost_lab.boosting import Leaf, Problem, Recipe, Training


def trained(problem, test=None, chosen={}, estimator=None, **recipe):  # noqa: B006
    new_learner = estimator and partial(deepcopy, estimator)
    training = Training(problem, Recipe(**recipe), test=test, chosen=chosen, new_learner=new_learner)
    list(training)
    return training


def one_column(x, y, n_classes=2, weights=None):
    weights = None if weights is None else np.array(weights, float)
    return Problem(np.array(x, float)[:, None], np.array(y), n_classes, weights=weights)


def figures(training, name):
    return [getattr(each, name) for each in training.rounds]


def rules(training):
    """Where each two-class stump says +1, such as "x1 <= 2.5"."""

    def rule(root):
        if isinstance(root, Leaf):
            return "always" if root.value else "never"
        return f"x{root.split.column + 1} {'<=' if root.left.value else '>'} {root.split.threshold:.10g}"

    return [rule(each.learner.root) for each in training.rounds]


def noisy(rows, columns, n_classes, seed=0):
    """Normal columns, and a label that depends on them in part. With no classes it is a number."""
    draw = np.random.default_rng(seed)
    X = draw.standard_normal((rows, columns)).astype(np.float32).astype(float)
    signal = np.sin(X) @ draw.standard_normal((columns, n_classes or 1)) + draw.standard_normal((rows, n_classes or 1))
    return Problem(X, signal.argmax(axis=1) if n_classes else signal[:, 0], n_classes)
