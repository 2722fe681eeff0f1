"""Add, move, relabel or delete a point. The text changes, and its plan stays."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from adaboost_lab.data import Column, Reading, ReadOptions, Source, interpret
from adaboost_lab.data.edits import read_edited
from adaboost_lab.data.values.numbers import CURRENCIES, show_number, show_unmistakably
from adaboost_lab.teaching.rewriting import RowChange, layout_after, rewrite
from adaboost_lab.text.messages import LabError


def change_for(reading: Reading, row: int | None, values: Mapping[int, float], label: float | None) -> RowChange:
    """The cells that give the data set's `row` these feature values and this label. None is a new row."""
    dataset, table, plan = reading.dataset, reading.table, reading.plan
    places = table_rows(reading)
    written = cache(lambda: list(table.rows()))
    has_commas = any(each.column.decimal_comma for each in plan.columns)

    def cell(index: int, present: np.ndarray, value: float, is_code: bool) -> str:
        """A value that the column has already is spelt as it is there."""
        column = plan.columns[index].column
        if is_code:
            value = np.clip(np.round(value), 0, np.nanmax(present, initial=0))
        elif column.kind == "date" and not (present % 1 > 0).any():
            value = np.round(value)
        alike = np.flatnonzero(present == value)
        if len(alike):
            return written()[int(places[row if row in alike else alike[0]])][index]
        return _number_text(value, column, has_commas) if column.kind == "number" else column.show(value)

    features, cells = plan.having("feature"), {}
    for feature, value in values.items():
        is_category = dataset.schema.features[feature].kind == "category"
        cells[features[feature]] = cell(features[feature], dataset.X[:, feature], value, is_category)
    if label is not None:
        cells[plan.label] = cell(plan.label, dataset.y, label, not plan.regression)
    if row is None and dataset.weights is not None:
        index, middle_row = plan.having("weight")[0], np.argsort(dataset.weights)[len(dataset) // 2]
        cells[index] = written()[places[middle_row]][index]
    return RowChange(None if row is None else int(places[row]), cells)


def _number_text(value: float, column: Column, has_commas: bool) -> str:
    if column.unit == "%":
        value = float(f"{100 * value:.12g}")
    text = show_unmistakably(value).replace(".", ",") if has_commas else show_number(value)
    # A currency goes in front. Hours are written as times of day, which a bare number stands for too.
    after = "" if column.unit == "h" else column.unit.lstrip(CURRENCIES)
    before = column.unit[:1] if after and column.unit[0] in CURRENCIES else ""
    candidate = before + text + after
    return text if column.read(candidate) is None else candidate


def table_rows(reading: Reading) -> np.ndarray:
    """Each row's place in the table, which also holds the rows that have no label."""
    if len(reading.dataset) == len(reading.table):
        return np.arange(len(reading.table))
    return np.searchsorted(reading.table.lines, reading.dataset.lines)


def edited(options: ReadOptions, reading: Reading, change: RowChange) -> tuple[str, ReadOptions, Reading]:
    """The new text, the options for it, and how it reads by the old plan."""
    text = rewrite(reading.table, change)
    plan = replace(reading.plan, layout=layout_after(reading.table, change))
    if reading.table.grid.form != "text":
        options = options.without_layout()
    result = read_edited(Source("", text), options, plan)
    if result.plan is None:
        raise LabError("draw.would-misread")
    options = result.carry(options)
    return text, options, interpret(result.table, options, result.plan)
