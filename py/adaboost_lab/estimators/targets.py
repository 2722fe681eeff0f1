"""The user's y and sample_weight, checked."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data.limits import MAX_CLASSES, MAX_NUMERIC_LABEL
from adaboost_lab.estimators.features import Array, as_array, text_of
from adaboost_lab.estimators.protocol import DataConversionWarning, as_scikit_learn
from adaboost_lab.runs.run import balanced_weights
from adaboost_lab.text.messages import LabError, render, say


def labels_of(y: Any, rows: int) -> Array:
    if y is None:
        raise LabError("library.no-y")
    labels = as_array(y)
    if labels.shape == (rows, 1):
        warnings.warn(render(say("library.column-y")), as_scikit_learn(DataConversionWarning), stacklevel=4)
        labels = labels.ravel()
    if labels.shape != (rows,):
        raise LabError("library.length", name="y", shape=str(labels.shape), rows=rows)
    if labels.dtype.kind == "O":
        distinct = set(labels.tolist())
        if any(text_of(label) == "" for label in distinct):
            raise LabError("library.missing-y")
        texts = sum(isinstance(label, str) for label in distinct)
        if 0 < texts < len(distinct):
            raise LabError("library.mixed-y")
        labels = np.array(labels.tolist())
    if labels.dtype.kind == "f" and not np.isfinite(labels).all():
        raise LabError("library.missing-y")
    return labels


def classes_of(labels: Array) -> tuple[Array, Indices]:
    """The sorted classes, and each row's index among them."""
    classes, indices = np.unique(labels, return_inverse=True)
    if classes.dtype.kind == "f" and (classes % 1).any():
        raise LabError("library.continuous-y")
    if len(classes) > MAX_CLASSES:
        raise LabError("library.many-classes", found=len(classes), limit=MAX_CLASSES)
    return classes, indices


def with_class_weights(weights: Floats | None, class_weight: Any, classes: Array, indices: Indices) -> Floats | None:
    if class_weight is None:
        return weights
    if isinstance(class_weight, Mapping):
        # A fold may lack a rare class, but a dict that is mistyped also leaves some class out.
        known = classes.tolist()
        if set(class_weight) - set(known) and set(known) - set(class_weight):
            raise LabError("library.class-weight", value=str(class_weight))
        factors = numbers_of(np.array([class_weight.get(label, 1) for label in known]), "class_weight")
        return weights_of(factors[indices] * (1 if weights is None else weights), len(indices))
    if class_weight != "balanced":
        raise LabError("library.class-weight", value=str(class_weight))
    return balanced_weights(indices, weights)


def numbers_of(values: Array, name: str, limit: float = MAX_NUMERIC_LABEL) -> Floats:
    try:
        numbers = values.astype(np.float64)
    except (TypeError, ValueError):
        numbers = np.array(np.nan)
    if not (np.abs(numbers) <= limit).all():
        raise LabError("library.not-numbers", name=name, limit=f"{limit:.0e}")
    return numbers


def weights_of(sample_weight: Any, rows: int) -> Floats | None:
    if sample_weight is None:
        return None
    weights = numbers_of(as_array(sample_weight), "sample_weight", limit=1e308)
    if weights.shape not in ((), (rows,)):
        raise LabError("library.length", name="sample_weight", shape=str(weights.shape), rows=rows)
    if (weights < 0).any() or not weights.any():
        raise LabError("library.bad-weights")
    return np.asarray(np.broadcast_to(weights, rows) / weights.max())
