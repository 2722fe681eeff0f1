"""What a column does to the prediction, for a model of any depth: partial dependence (Friedman, 2001).

Some training rows are all given the same value in the column, and their predictions are averaged.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from adaboost_lab.analysis.importance import predictions_for, sample_of
from adaboost_lab.analysis.verdict import label_figure
from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data import Column, Dataset
from adaboost_lab.model import Model, rules
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import brief, percent

SAMPLED_ROWS = 200
MOST_VALUES = 12
# The extremes are left out, since the model knows little about them.
PERCENTILES = np.linspace(0.03, 0.97, MOST_VALUES)
# A rarer category says little, and may be one person's name.
FEWEST_ROWS = 5


@dataclass(frozen=True)
class Effect:
    column: Column
    # Numbers in rising order, or the most common categories; and how many training rows have each category.
    values: Floats
    rows: Indices
    # The mean prediction at each value: (values, 1) for a numeric label, else (values, classes) of probabilities.
    means: Floats

    @property
    def most_moved(self) -> list[int]:
        """Columns of `means`, by how far they move. Of two classes, only the positive one."""
        if self.means.shape[1] == 2:
            return [1]
        return [int(index) for index in np.argsort(-np.ptp(self.means, axis=0), kind="stable")]

    def value_text(self, at: int) -> str:
        value = float(self.values[at])
        # A whole number may be a year or a code.
        return brief(value) if self.column.kind == "number" and not value.is_integer() else self.column.show(value)


def effects_of(model: Model, train: Dataset, columns: Sequence[int]) -> list[Effect | None]:
    """None for a column that has fewer than two values to compare."""
    grids = [_values_to_try(train.schema.features[column], train.X[:, column]) for column in columns]
    n_values = sum(len(values) for values, _ in grids)
    if not n_values:
        return [None] * len(columns)
    X = np.tile(sample_of(train, SAMPLED_ROWS, copies=n_values), (n_values, 1, 1))
    ends = np.cumsum([len(values) for values, _ in grids])
    for column, (values, _), end in zip(columns, grids, ends, strict=True):
        X[end - len(values) : end, :, column] = values[:, None]
    means = np.split(predictions_for(model, X).mean(axis=1), ends[:-1])
    return [
        Effect(train.schema.features[column], values, rows, own) if len(values) > 1 else None
        for column, (values, rows), own in zip(columns, grids, means, strict=True)
    ]


def effect_in_words(effect: Effect, model: Model) -> Message:
    """Where the prediction is lowest and where highest. Numbers are named in rising order."""
    schema, index = model.schema, effect.most_moved[0]
    means = effect.means[:, index]
    is_category = effect.column.kind == "category"

    def point(at: int) -> Message:
        figure = percent(means[at]) if schema.classes else label_figure(float(means[at]), schema)
        return say("effect.for" if is_category else "effect.at", figure=figure, value=effect.value_text(at))

    extremes = [int(means.argmin()), int(means.argmax())]
    first, last = map(point, extremes if is_category else sorted(extremes))
    if schema.classes:
        return say("effect.probability", name=rules.class_name(schema, index), first=first, last=last)
    return say("effect.prediction", first=first, last=last)


def _values_to_try(column: Column, values: Floats) -> tuple[Floats, Indices]:
    present = values[~np.isnan(values)]
    distinct, counts = np.unique(present, return_counts=True)
    if column.kind == "category":
        commonest = np.argsort(-counts, kind="stable")[: min(MOST_VALUES, np.count_nonzero(counts >= FEWEST_ROWS))]
        return distinct[commonest], counts[commonest]
    if len(distinct) <= MOST_VALUES:
        return distinct, counts
    # Where one value fills most of the column, as 0 often does, the percentiles are those of the other rows.
    commonest_value = distinct[[counts.argmax()]]
    is_dominated = counts.max() > len(present) / 2
    others = present[present != commonest_value] if is_dominated else present
    chosen = np.quantile(others, PERCENTILES, method="nearest")
    kept = np.isin(distinct, np.append(chosen, commonest_value) if is_dominated else chosen)
    return distinct[kept], counts[kept]
