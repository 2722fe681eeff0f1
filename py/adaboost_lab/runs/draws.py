"""The rows that a book drew when it resampled, as its reader types them: "1 4 4 7; 2 2 3 8"."""

import re
from collections.abc import Iterator

import numpy as np

from adaboost_lab.boosting import Indices
from adaboost_lab.data import Column, Dataset
from adaboost_lab.data.values import tidy
from adaboost_lab.text.messages import LabError

# A longer draw is only summed up.
MOST_LISTED = 40
BETWEEN_DRAWS = re.compile(r"[;；\n]")
# "x = 0.1 0.4" names its column, and so does a table's row "x 0.1 0.4".
BETWEEN_ROWS = re.compile(r"[\s,、=:|()\[\]]+")


def read_draws(text: str | None, rows: Dataset) -> list[Indices]:
    """Each draw gives its rows by name, by number from 1, or by their values in one column."""
    return [_read_draw(draw, rows) for draw in BETWEEN_DRAWS.split(text)] if text else []


def as_typed(drawn: Indices, rows: Dataset) -> str:
    return " ".join(map(rows.row_name, drawn.tolist()))


def _read_draw(text: str, rows: Dataset) -> Indices:
    words = [word for word in BETWEEN_ROWS.split(tidy(text)) if word]
    closest: list[int | None] = []
    for found in _readings(words, rows):
        if None not in found:
            return _checked(np.array(found, np.intp), rows)
        if not closest or found.count(None) < closest.count(None):
            closest = found
    unknown = words[len(words) - len(closest) + closest.index(None)]
    raise LabError("resample.no-row", value=unknown[:40], rows=len(rows))


def _readings(words: list[str], rows: Dataset) -> Iterator[list[int | None]]:
    """The row that each word stands for, in every way of naming rows, the likeliest way first."""
    features = list(enumerate(rows.schema.features))
    for index, column in features:
        name = column.name.split()
        if words[: len(name)] == name:
            yield _by_value(words[len(name) :], column, rows.X[:, index].tolist())
            return
    by_name = {rows.row_name(row): row for row in range(len(rows))}
    yield [by_name.get(word) for word in words]
    yield [_by_number(word, len(rows)) for word in words]
    for index, column in features:
        yield _by_value(words, column, rows.X[:, index].tolist())


def _by_number(word: str, n_rows: int) -> int | None:
    is_row = word.isdecimal() and 0 < float(word) <= n_rows
    return int(float(word)) - 1 if is_row else None


def _by_value(words: list[str], column: Column, values: list[float]) -> list[int | None]:
    """A value that several rows have names none of them."""
    owners: dict[float | None, int | None] = {}
    for row, value in enumerate(values):
        owners[value] = None if value in owners else row
    return [owners.get(column.read(word)) for word in words]


def _checked(drawn: Indices, rows: Dataset) -> Indices:
    absent = drawn[rows.weights[drawn] == 0] if rows.weights is not None else []
    if len(absent):
        raise LabError("resample.weightless-row", value=rows.row_name(int(absent[0])))
    return drawn
