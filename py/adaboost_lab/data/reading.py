"""Follow a plan: from a table's cells to a data set. Nothing here guesses."""

from dataclasses import dataclass, replace

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Mask
from adaboost_lab.data.cells import Words
from adaboost_lab.data.dataset import Dataset, Schema
from adaboost_lab.data.grid import Report
from adaboost_lab.data.guess.columns import guess_plan
from adaboost_lab.data.guess.layout import read_table
from adaboost_lab.data.labels import class_words, lookalikes, merged
from adaboost_lab.data.limits import MAX_CLASSES, MAX_NUMERIC_LABEL
from adaboost_lab.data.notes import notes_on
from adaboost_lab.data.plan import Plan
from adaboost_lab.data.pools import as_pool, with_voted_class
from adaboost_lab.data.source import ReadOptions, Source
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.values import Column
from adaboost_lab.text.messages import Detail, LabError, Message, say

# From here on, floats cannot tell each whole number from the next.
LARGEST_EXACT = 2**53


@dataclass(frozen=True, eq=False)
class Reading:
    dataset: Dataset
    table: Table
    plan: Plan
    notes: list[Message]


def read_training(source: Source, options: ReadOptions, report: Report | None = None) -> Reading:
    return interpret(read_table(source, options, report), options)


def interpret(table: Table, options: ReadOptions, earlier: Plan | None = None) -> Reading:
    """The quick stage of reading, repeated when the user changes a role or a kind."""
    return follow(guess_plan(table, options, earlier), table)


def follow(plan: Plan, table: Table) -> Reading:
    label, features = plan.columns[plan.label].column, plan.having("feature")
    if not features:
        raise _no_features(plan, table)
    for question in plan.questions:
        raise LabError(question.code, **question.details)
    notes = notes_on(plan, table)

    classes: list[str] = []
    y: Floats | Indices
    if plan.regression:
        y = read_numeric_label(table, plan.label, label, notes)
        labelled, label = ~np.isnan(y), with_range(label, y)
    else:
        words = _classes(plan, table, notes)
        classes, y, labelled = words.names, words.codes, words.codes >= 0
    rows = labelled_rows(table, labelled, label.name, notes)

    lines = table.lines[rows]
    X = np.empty((len(lines), len(features)), order="F")
    columns = []
    for at, index in enumerate(features):
        column = plan.columns[index].column
        if column.kind == "category":
            cells = table.columns[index]
            X[:, at] = cells.numbers(column)[rows]
            columns.append(replace(column, categories=tuple(cells.categories(column).names)))
        else:
            X[:, at] = read_numbers(table, index, column, notes)[rows]
            columns.append(with_range(column, X[:, at]))
            notes += _lost_digits(table, index, columns[-1])

    names = tuple(each.column.name for each in plan.columns)
    schema = Schema(tuple(columns), label.name, tuple(classes), names, table.named, label, plan.merges)
    weights = next((_weights(table, index, plan.columns[index].column, rows) for index in plan.having("weight")), None)
    row_names = next((_row_names(table, index)[rows] for index in plan.having("name")), None)
    groups = None if plan.group is None else table.columns[plan.group].numbers(plan.columns[plan.group].column)[rows]
    dataset = Dataset(schema, X, y[rows], weights, lines, row_names, groups)
    return Reading(as_pool(dataset) if plan.is_pool else dataset, table, plan, notes)


def read_numbers(table: Table, index: int, column: Column, notes: list[Message]) -> Floats:
    """A column of numbers or dates, or an error that names the cells in the way."""
    values = table.columns[index].read(column)
    if unreadable := values.unreadable.tolist():
        details: dict[str, Detail] = {
            "column": column.name,
            "number": index + 1,
            "count": len(unreadable),
            "cells": _different_cells(table, index, unreadable),
        }
        if not column.strays_missing:
            raise LabError("data.stray-dates" if column.kind == "date" else "data.strays", **details)
        notes.append(say("data.strays-dropped", **details))
    return values.numbers


def _different_cells(table: Table, index: int, rows: list[int]) -> Detail:
    """The first few, each where it first occurs. Repeats of one would hide the others."""
    first_rows: dict[str, int] = {}
    for row, text in zip(rows, table.columns[index].at(rows), strict=True):
        first_rows.setdefault(text, row)
    return some([table.cell(row, index) for row in list(first_rows.values())[:6]])


def read_numeric_label(table: Table, index: int, column: Column, notes: list[Message]) -> Floats:
    """A regression's label."""
    if column.kind == "category":
        raise LabError("data.label-not-numbers", column=column.name)
    numbers = read_numbers(table, index, column, notes)
    if (is_huge := np.abs(numbers) > MAX_NUMERIC_LABEL).any():
        raise LabError("data.huge-label", cell=table.cell(int(is_huge.argmax()), index), limit=f"{MAX_NUMERIC_LABEL:g}")
    return numbers


def labelled_rows(table: Table, labelled: Mask, label: str, notes: list[Message]) -> Mask | slice:
    """An index of the rows that have a label. The others are counted in a note."""
    if labelled.all():
        return slice(None)
    if not labelled.any():
        raise LabError("data.no-labels", column=label)
    lines = table.lines[~labelled]
    notes.append(say("data.unlabelled", count=len(lines), lines=some(lines[:6].tolist())))
    return labelled


def _classes(plan: Plan, table: Table, notes: list[Message]) -> Words:
    column = plan.columns[plan.label].column
    if column.kind != "category":
        read_numbers(table, plan.label, column, notes)
    words = merged(class_words(table.columns[plan.label], column), {each.old: each.new for each in plan.merges})
    if plan.is_pool and len(words.names) == 1:
        words = with_voted_class(words, [table.columns[index] for index in plan.having("feature")])
    names = words.names
    if not names:
        raise LabError("data.no-labels", column=column.name)
    if len(names) == 1:
        raise LabError("data.one-class", column=column.name, value=names[0][:40])
    if len(names) > MAX_CLASSES:
        raise LabError("data.too-many-classes", column=column.name, count=len(names), limit=MAX_CLASSES)
    if len(names) > 2:
        notes += [say("data.similar-labels", value=name, match=match) for name, match in lookalikes(words)]
    elif plan.positive is not None:
        place = Column("", "category", tuple(names)).read(plan.positive)
        if place not in (0, 1):
            raise LabError("data.no-class", value=plan.positive, classes=some(names))
        return words if place == 1 else Words(names[::-1], words.recoded([1, 0]))
    return words


def _no_features(plan: Plan, table: Table) -> LabError:
    label = plan.columns[plan.label].column.name
    if texts := [table.title(index) for index, each in enumerate(plan.columns) if each.reason == "text"]:
        return LabError("data.only-text", column=label, count=len(texts), columns=some(texts))
    return LabError("data.no-features", column=label)


def with_range(column: Column, numbers: Floats) -> Column:
    if column.kind == "category":
        return column
    low, high = float(np.fmin.reduce(numbers)), float(np.fmax.reduce(numbers))
    return column if np.isnan(low) else replace(column, low=low, high=high)


def _lost_digits(table: Table, index: int, column: Column) -> list[Message]:
    """A note if whole numbers that differ are too long for floats to tell apart."""
    if column.kind != "number" or (column.size or 0) < LARGEST_EXACT:
        return []
    seen: dict[float, str] = {}
    for cell in sorted(name for name in table.columns[index].spellings.names if name.lstrip("-").isdecimal()):
        if (other := seen.setdefault(float(cell), cell)).lstrip("0") != cell.lstrip("0"):
            return [say("data.lost-digits", column=column.name, number=index + 1, value=other[:40], other=cell[:40])]
    return []


def _weights(table: Table, index: int, column: Column, rows: Mask | slice) -> Floats:
    cells = table.columns[index]
    if column.kind == "category":
        weights = np.array(list(map(_fraction, cells.spellings.names)))[cells.spellings.codes]
    else:
        weights = cells.read(column).numbers
    bad = np.arange(len(weights))[rows][~(weights[rows] >= 0)]
    if len(bad):
        raise LabError("data.bad-weight", cell=table.cell(int(bad[0]), index))
    if not weights[rows].any():
        raise LabError("data.no-weight", column=column.name)
    return weights[rows]


def _fraction(text: str) -> float:
    """Homework gives weights as 1/14."""
    top, slash, bottom = text.partition("/")
    numerator, denominator = Column("").read(top), Column("").read(bottom) if slash else 1
    return numerator / denominator if numerator is not None and denominator else np.nan


def _row_names(table: Table, index: int) -> np.ndarray:
    spellings = table.columns[index].spellings
    return np.array(spellings.names, dtype=object)[spellings.codes]
