"""Small seeded data sets for the analysis tests."""

import numpy as np

from adaboost_lab.data import Column, Dataset, Schema
from adaboost_lab.runs import Run
from adaboost_lab.settings import Settings


def dataset(X, y, n_classes, categories=None, weights=None):
    """`categories` maps a column to its number of values. The first row is on line 2, under a header."""
    categories = categories or {}
    features = tuple(
        Column(f"x{j}", "category", tuple("abcdefgh"[: categories[j]])) if j in categories else Column(f"x{j}")
        for j in range(X.shape[1])
    )
    schema = Schema(features, "y", tuple(f"c{k}" for k in range(n_classes)))
    y = np.asarray(y, np.intp if n_classes else np.float64)
    return Dataset(schema, np.asfortranarray(X, dtype=float), y, weights, np.arange(len(y)) + 2)


def messy(n_classes, rows=150, seed=0):
    """Two numbers and a category with gaps in them, a column whose gaps alone tell something, and noise."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 4)).round(1)
    X[:, 2] = random.integers(4, size=rows)
    signal = X[:, 0] + np.abs(X[:, 1]) + (X[:, 2] % 2) + random.normal(0, 0.5, rows)
    X[random.random(X.shape) < 0.08] = np.nan
    X[:, 3] = np.where(signal + random.normal(0, 1, rows) > 2, np.nan, 1)
    y = signal.argsort().argsort() * n_classes // rows if n_classes else signal
    return dataset(X, y, n_classes, {2: 4})


def trained(data, **settings):
    run = Run(data, Settings(**{"rounds": 20, **settings}))
    run.finish()
    return run
