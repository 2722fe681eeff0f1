"""A model's predictions for a file, and the user's own table with them added on the right.

A file may have millions of rows. So only arrays are held for all of them, and everything else a block at a time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from adaboost_lab.boosting import Floats, Values
from adaboost_lab.data import Table
from adaboost_lab.data.guess.conventions import Conventions
from adaboost_lab.model import Model
from adaboost_lab.text.messages import render, say
from adaboost_lab.text.spreadsheet import Cell, csv_pieces

ROWS_AT_ONCE = 2**15


@dataclass(frozen=True)
class Predictions:
    model: Model
    # Class indices, or values for regression.
    predicted: Values
    # (rows, 1): that of the positive class or, with more classes, of the predicted one. Regression has (rows, 0).
    probabilities: Floats

    def labels(self, rows: slice) -> list[Cell]:
        """The predictions as the user writes them."""
        return list(map(self.model.schema.show_prediction, self.predicted[rows].tolist()))


def blocks(rows: int) -> Iterator[slice]:
    for start in range(0, rows, ROWS_AT_ONCE):
        yield slice(start, start + ROWS_AT_ONCE)


def predict_rows(model: Model, X: Floats, every_class: bool = False) -> Predictions:
    """With `every_class`, the probabilities are (rows, classes)."""
    n_classes = len(model.schema.classes)
    predicted = np.empty(len(X), np.intp if n_classes else np.float64)
    probabilities = np.empty((len(X), n_classes if every_class else min(n_classes, 1)))
    for rows in blocks(len(X)):
        scores = model.ensemble.scores(X[rows])
        predicted[rows] = model.decide(scores)
        if n_classes:
            of_every_class = model.ensemble.probabilities(scores)
            probabilities[rows] = of_every_class if every_class else _shown(of_every_class)
    return Predictions(model, predicted, probabilities)


def _shown(probabilities: Floats) -> Floats:
    if probabilities.shape[1] == 2:
        return probabilities[:, 1:]
    return np.asarray(probabilities.max(axis=1, keepdims=True))


def table_with_predictions(table: Table, predictions: Predictions, language: str = "en") -> Iterator[str]:
    """Every row of the file, in order, as pieces of CSV."""
    # A file with semicolons came from a spreadsheet that expects them back, and its decimal commas too.
    separator = ";" if table.grid.separator == ";" else ","
    decimal = "," if separator == ";" and Conventions(table.columns).file_comma is not False else "."
    header = _header(table, predictions.model.schema.classes, language)
    return csv_pieces(chain([header], _body(table, predictions)), separator, decimal)


def _header(table: Table, classes: Sequence[str], language: str) -> list[str]:
    names = list(table.names)
    if not table.named:
        names = [render(say("data.column", number=number), language) for number in names]

    added = [say("predictions.prediction")]
    if len(classes) == 2:
        added.append(say("predictions.probability-of", name=classes[1]))
    elif classes:
        added.append(say("predictions.probability"))
    return names + [_unused(render(heading, language), names) for heading in added]


def _body(table: Table, predictions: Predictions) -> Iterator[list[Cell]]:
    own_cells = table.rows()
    for rows in blocks(len(table)):
        probabilities = predictions.probabilities[rows].tolist()
        for label, probability in zip(predictions.labels(rows), probabilities, strict=True):
            yield [*next(own_cells), label, *probability]


def _unused(name: str, taken: Sequence[str]) -> str:
    """The name, or else the first of "name (2)", "name (3)", ... that is free."""
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name} ({number})"
    return free
