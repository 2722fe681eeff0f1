"""Add, move, relabel or delete a point, so that the text is still read as it was before."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from adaboost_lab.data import Column, Reading, ReadOptions, Source, read_training
from adaboost_lab.data.conventions import SCALE
from adaboost_lab.data.source import SEPARATORS
from adaboost_lab.data.values import CURRENCIES
from adaboost_lab.teaching.rewriting import RowChange, rewrite
from adaboost_lab.text.messages import LabError

USED_ROLES = ("feature", "label", "weight")


def change_for(reading: Reading, row: int | None, values: Mapping[int, float], label: float | None) -> RowChange:
    """The cells that give the data set's `row` these feature values and this label. None is a new row."""
    dataset, table = reading.dataset, reading.table
    places = table_rows(reading)
    written = cache(lambda: list(table.rows()))

    def cell(index: int, column: Column, present: np.ndarray, value: float, is_code: bool) -> str:
        """A value that the column has already is spelt as it is there."""
        if is_code:
            value = np.clip(np.round(value), 0, np.nanmax(present, initial=0))
        elif column.kind == "date" and not (present % 1 > 0).any():
            value = np.round(value)
        alike = np.flatnonzero(present == value)
        if len(alike):
            return written()[int(places[row if row in alike else alike[0]])][index]
        text = column.show(value)
        if column.kind != "number":
            return text
        # Beside 12% or 3K a bare number would be of unclear size.
        unit = column.unit if SCALE.search(column.unit) else ""
        scale = unit.lstrip(CURRENCIES)
        return unit.removesuffix(scale) + (text.replace(".", ",") if _writes_commas(reading) else text) + scale

    cells = {}
    for feature, value in values.items():
        column, index = dataset.schema.features[feature], reading.feature_indices[feature]
        cells[index] = cell(index, column, dataset.X[:, feature], value, column.kind == "category")
    if label is not None:
        field = reading.plan.label
        cells[field.index] = cell(field.index, field.column, dataset.y, label, not reading.plan.regression)
    if row is None and dataset.weights is not None:
        field = reading.plan.having("weight")[0]
        cells[field.index] = written()[places[np.argsort(dataset.weights)[len(dataset) // 2]]][field.index]
    return RowChange(None if row is None else int(places[row]), cells)


def table_rows(reading: Reading) -> np.ndarray:
    """Each row's place in the table, which also holds the rows that have no label."""
    if len(reading.dataset) == len(reading.table):
        return np.arange(len(reading.table))
    return np.searchsorted(reading.table.lines, reading.dataset.lines)


def edited(
    source: Source, options: ReadOptions, reading: Reading, change: RowChange
) -> tuple[str, dict[str, Any], Reading]:
    """The new text, the options that must now be set lest the reader guess otherwise, and how it then reads.

    For instance, erasing the last label that has a fraction must not turn a regression into classes.
    """
    text = rewrite(source, reading.table, change)
    rows = len(reading.dataset) + (change.row is None) - (change.cells is None)

    def read_alike(pins: Mapping[str, Any]) -> Reading | None:
        again = read_training(Source("", text), replace(options, **pins))
        is_alike = len(again.dataset) == rows and _understanding(again) == _understanding(reading)
        return again if is_alike and _keeps_values(reading, again, change) else None

    def attempt(pins: Mapping[str, Any]) -> Reading | None:
        try:
            return read_alike(pins)
        except LabError:
            return None

    if again := attempt({}):
        return text, {}, again
    pins = _pins(reading)
    if not (again := read_alike(pins)):
        raise LabError("draw.would-misread")
    for name in list(pins):
        fewer = {other: value for other, value in pins.items() if other != name}
        if plainer := attempt(fewer):
            pins, again = fewer, plainer
    return text, pins, again


def _understanding(reading: Reading) -> object:
    plan, table = reading.plan, reading.table
    used = [(field.name, field.kind, role) for field, role in zip(plan.fields, plan.roles, strict=True)]
    return [each for each in used if each[2] in USED_ROLES], plan.regression, table.named


def _writes_commas(reading: Reading) -> bool:
    return any(field.column.decimal_comma for field in reading.plan.fields)


def _keeps_values(before: Reading, after: Reading, change: RowChange) -> bool:
    """One cell can decide whether 1,234 or 01/02/2024 is read one way or the other, in every row."""
    row = len(before.table) if change.row is None else change.row
    for old, new, role in zip(before.plan.fields, after.plan.fields, before.plan.roles, strict=True):
        if role not in USED_ROLES or old.kind == "category":
            continue
        numbers = old.values.numbers
        changed = [] if change.cells is None else list(numbers[row : row + 1])
        if change.cells and old.index in change.cells:
            changed = [replace(old.column, decimal_comma=_writes_commas(before)).parse(change.cells[old.index])]
        if not np.array_equal([*numbers[:row], *changed, *numbers[row + 1 :]], new.values.numbers, equal_nan=True):
            return False
    return True


def _pins(reading: Reading) -> dict[str, Any]:
    plan, table = reading.plan, reading.table
    is_text = table.form == "text"
    roles = {table.names[field.index]: role for field, role in zip(plan.fields, plan.roles, strict=True)}
    pins = {
        "separator": next((word for word, mark in SEPARATORS.items() if is_text and mark == table.separator), "comma"),
        "header": table.named,
        "transpose": is_text and table.transposed,
        "decimal": "comma" if _writes_commas(reading) else "point",
        "kinds": {table.names[field.index]: field.kind for field in plan.fields},
        "roles": {
            name: "feature" if role == "feature" else "ignore"
            for name, role in roles.items()
            if role not in ("label", "weight")
        },
        "task": "regression" if plan.regression else "classification",
    }
    if any(field.column.day_first is not None for field in plan.fields):
        pins["dates"] = "day-first" if any(field.column.day_first for field in plan.fields) else "month-first"
    return pins | {role: name for name, role in roles.items() if role in ("label", "weight")}
