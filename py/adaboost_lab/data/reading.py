"""A table as a training set: the quick stage of reading, repeated when the user changes a role or a kind."""

from dataclasses import dataclass, replace

import numpy as np

from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data.dataset import Dataset, Schema
from adaboost_lab.data.grid import Report
from adaboost_lab.data.kinds import Field
from adaboost_lab.data.labels import read_classes, read_quantities
from adaboost_lab.data.roles import Plan, Role, plan_columns
from adaboost_lab.data.source import ReadOptions, Source
from adaboost_lab.data.table import Table, read_table, some
from adaboost_lab.data.values import parse_number
from adaboost_lab.text.messages import LabError, Message, say

LEFT_OUT: tuple[Role, ...] = ("row-number", "id", "text", "mixed", "empty")


@dataclass(frozen=True, eq=False)
class Reading:
    dataset: Dataset
    table: Table
    plan: Plan
    notes: list[Message]

    @property
    def feature_indices(self) -> tuple[int, ...]:
        return tuple(field.index for field in self.plan.having("feature"))


def read_training(source: Source, options: ReadOptions, report: Report | None = None) -> Reading:
    return interpret(read_table(source, options, report), options)


def interpret(table: Table, options: ReadOptions) -> Reading:
    plan = plan_columns(table, options)
    label, features = plan.label, plan.having("feature")
    notes = [*table.notes, *_guesses(plan, options)]
    if not features:
        raise LabError("data.no-features", column=label.name)

    classes: list[str] = []
    y: Floats | Indices
    if plan.regression:
        if label.kind == "category":
            raise LabError("data.label-not-numbers", column=label.name)
        y = read_quantities(label, options, notes)
        labelled = ~np.isnan(y)
    else:
        words = read_classes(label, options, notes)
        classes, y, labelled = words.names, words.codes, words.codes >= 0
    rows = labelled_rows(table, labelled, label.name, notes)

    lines = table.lines[rows]
    X = np.empty((len(lines), len(features)), order="F")
    columns = []
    for at, field in enumerate(features):
        column = field.column
        if field.kind == "category":
            words = field.cells.words
            X[:, at] = np.where(words.codes < 0, np.nan, words.codes)[rows]
            column = replace(column, categories=tuple(words.names))
            if field.mixed:
                notes.append(say("data.mixed", column=field.name, number=field.index + 1))
        else:
            X[:, at] = field.checked_values(options, notes).numbers[rows]
        columns.append(column)
    weights = next((_weights(field, rows, options) for field in plan.having("weight")), None)
    names = tuple(field.name for field in plan.fields)
    schema = Schema(tuple(columns), label.name, tuple(classes), names, table.named)
    return Reading(Dataset(schema, X, y[rows], weights, lines), table, plan, notes)


def labelled_rows(table: Table, labelled: np.ndarray, label: str, notes: list[Message]) -> np.ndarray | slice:
    """An index of the rows that have a label. The others are counted in a note."""
    if labelled.all():
        return slice(None)
    if not labelled.any():
        raise LabError("data.no-labels", column=label)
    lines = table.lines[~labelled]
    notes.append(say("data.unlabelled", count=len(lines), lines=some(lines[:6].tolist())))
    return labelled


def _guesses(plan: Plan, options: ReadOptions) -> list[Message]:
    notes = []
    if plan.other_labels:
        others = [plan.fields[index] for index in plan.other_labels]
        numbers = [field.index + 1 for field in others]
        notes.append(
            say("data.label-guess", column=plan.label.title, others=[each.title for each in others], numbers=numbers)
        )
    for role in LEFT_OUT:
        if fields := plan.having(role):
            titles = [field.title for field in fields]
            notes.append(say(f"data.left-out.{role}", count=len(fields), columns=some(titles)))
    if options.weight is None:
        notes += [say("data.weight-guess", column=each.name, number=each.index + 1) for each in plan.having("weight")]
    return notes


def _weights(field: Field, rows: np.ndarray | slice, options: ReadOptions) -> Floats:
    if field.kind == "category":
        weights = np.array([*map(_fraction, field.cells.words.names), np.nan])[field.cells.words.codes]
    else:
        weights = field.checked_values(replace(options, strays_missing=True), []).numbers
    bad = np.arange(len(weights))[rows][~(weights[rows] >= 0)]
    if len(bad):
        raise LabError("data.bad-weight", cell=field.cell(int(bad[0])))
    if not weights[rows].any():
        raise LabError("data.no-weight", column=field.name)
    return weights[rows]


def _fraction(text: str) -> float:
    """Homework gives weights as 1/14."""
    top, slash, bottom = text.partition("/")
    numerator, denominator = parse_number(top), parse_number(bottom) if slash else 1
    return numerator / denominator if numerator is not None and denominator else np.nan
