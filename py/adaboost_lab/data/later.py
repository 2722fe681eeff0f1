"""A later file, for testing or predicting, read by the training file's plan."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Mask
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.dataset import Dataset, Schema
from adaboost_lab.data.grid import Report
from adaboost_lab.data.guess.conventions import Conventions
from adaboost_lab.data.guess.kinds import guess_field
from adaboost_lab.data.guess.layout import read_table
from adaboost_lab.data.labels import class_words, merged, nearest
from adaboost_lab.data.matching import Places, is_by_position, match_columns
from adaboost_lab.data.notes import notes_on_layout
from adaboost_lab.data.reading import Reading, labelled_rows, read_numbers, read_numeric_label
from adaboost_lab.data.source import ReadOptions, Source
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.values import UNSEEN, Column, is_number
from adaboost_lab.text.messages import Detail, LabError, Message, say

MOST_LABELS_TO_MATCH = 20


@dataclass(frozen=True, eq=False)
class Rows:
    table: Table
    places: Places
    X: Floats
    # None if the file has no labels. A row without one holds -1, or NaN in regression.
    y: Indices | Floats | None
    labelled: Mask
    notes: list[Message]


def read_rows(
    source: Source,
    schema: Schema,
    options: ReadOptions,
    report: Report | None = None,
    needed: Collection[str] | None = None,
) -> Rows:
    """Every row of a file, with or without labels. `needed` names the features that the model reads, if not all."""
    return rows_of(read_table(source, options, report, schema), schema, options, needed)


def read_test(
    source: Source,
    reading: Reading,
    options: ReadOptions,
    report: Report | None = None,
    notes: list[Message] | None = None,
) -> Dataset:
    """The labelled rows of a test file. What there is to say about them is added to `notes`."""
    schema = reading.dataset.schema
    table = read_table(source, options.for_test_file(), report, schema)
    return labelled_dataset(table, schema, options, [] if notes is None else notes)


def labelled_dataset(table: Table, schema: Schema, options: ReadOptions, notes: list[Message]) -> Dataset:
    rows = rows_of(table, schema, options, scoring=True, notes=notes)
    if rows.y is None:
        raise LabError("data.test-unlabelled", column=schema.label)
    kept = labelled_rows(table, rows.labelled, schema.label, notes)
    dataset = Dataset(schema, rows.X, rows.y, None, table.lines)
    return dataset if isinstance(kept, slice) else dataset.take(np.flatnonzero(kept))


def rows_of(
    table: Table,
    schema: Schema,
    options: ReadOptions,
    needed: Collection[str] | None = None,
    scoring: bool = False,
    notes: list[Message] | None = None,
) -> Rows:
    notes = [] if notes is None else notes
    notes += notes_on_layout(table)
    needed = {column.name for column in schema.features} if needed is None else needed
    places, obstacle = match_columns(table, schema, options.match_column, needed, scoring)
    if obstacle:
        raise LabError(obstacle.code, **obstacle.details)
    if schema.named and not options.match_column and is_by_position(table, places):
        pairs = [say("data.pair", column=name, found=table.title(at)) for name, at in places.items()]
        notes.append(say("data.by-position", pairs=some(pairs, 12)))

    reader = _Reader(table, options, notes)
    X = np.full((len(table), len(schema.features)), np.nan, order="F")
    for at, column in enumerate(schema.features):
        if column.name in places:
            X[:, at] = reader.feature(places[column.name], column, is_needed=column.name in needed)

    y, labelled = None, np.zeros(len(table), bool)
    if schema.label in places:
        try:
            y = reader.labels(places[schema.label], schema)
        except LabError as error:
            # Predicting needs no labels, so faulty ones only cost the score.
            if scoring:
                raise
            notes.append(say("data.labels-unused", cause=error.message))
        else:
            labelled = y >= 0 if schema.classes else ~np.isnan(y)
    return Rows(table, places, X, y if labelled.any() else None, labelled, notes)


def read_cells(column: Column, texts: Sequence[str]) -> Floats:
    """Cells that came from no file, such as a typed value or a data frame's text."""
    cells = Cells.of(texts)
    if column.kind == "category":
        return _category_places(cells, column)
    values = cells.read(_as_written(column, cells, Conventions([cells])))
    if len(values.unreadable) and not column.strays_missing:
        code = "data.not-a-date" if column.kind == "date" else "data.not-a-number"
        raise LabError(code, value=texts[values.unreadable[0]], column=column.name)
    return values.numbers


def read_typed(column: Column, text: str) -> float:
    """One typed value. A slip in it is an error, whatever the plan says of non-numeric cells in files."""
    return float(read_cells(replace(column, strays_missing=False), [text])[0])


class _Reader:
    def __init__(self, table: Table, options: ReadOptions, notes: list[Message]) -> None:
        self.table, self.options, self.notes = table, options, notes
        self.conventions = Conventions(table.columns, table.grid, options)

    def feature(self, index: int, trained: Column, is_needed: bool) -> Floats:
        """A column that the model never reads is only shown, so nothing in it stops the file."""
        cells = self.table.columns[index]
        if trained.kind == "category":
            places = _category_places(cells, trained)
            codes = np.unique(cells.spellings.codes[places == UNSEEN]).tolist()
            if is_needed and (new := sorted(cells.spellings.names[code] for code in codes)):
                self.notes.append(say("data.new-values", column=trained.name, count=len(new), values=some(new)))
            return places
        if not is_needed:
            return cells.read(self.conventions.settle(trained, cells)[0]).numbers
        return read_numbers(self.table, index, self._column(index, trained), self.notes)

    def labels(self, index: int, schema: Schema) -> Indices | Floats:
        column = self._column(index, schema.label_column or self._guessed_label(index, schema))
        if not schema.classes:
            return read_numeric_label(self.table, index, column, self.notes)
        cells = self.table.columns[index]
        if column.kind != "category" and len(cells.read(column).unreadable) and not column.strays_missing:
            column = Column(column.name, "category")  # its words may be matched to the classes
        merges = {each.old: each.new for each in schema.merges}
        words = merged(class_words(cells, column), {**merges, **self.options.merge_label, **self.options.match_label})

        classes = Column(column.name, "category", schema.classes)
        places = [classes.read(name) or 0 for name in words.names]
        if unseen := [name for name, place in zip(words.names, places, strict=True) if place == UNSEEN]:
            values = unseen[:MOST_LABELS_TO_MATCH]
            raise LabError(
                "data.unseen-labels",
                count=len(unseen),
                shown=_quoted(unseen),
                classes=_quoted(schema.classes),
                values=values,
                matches=[nearest(name, schema.classes) for name in values],
                choices=schema.classes,
            )
        return words.recoded(places)

    def _guessed_label(self, index: int, schema: Schema) -> Column:
        """For a model that did not get its labels from a file."""
        column = guess_field(index, Column(schema.label), self.conventions).column
        if not schema.classes:
            return Column(schema.label, "date" if column.kind == "date" else "number")
        is_like_classes = column.kind == "date" or all(map(is_number, schema.classes))
        return column if is_like_classes else Column(schema.label, "category", not_missing=schema.classes)

    def _column(self, index: int, trained: Column) -> Column:
        column = _as_written(trained, self.table.columns[index], self.conventions)
        if trained.day_first is not None and column.day_first != trained.day_first:
            order = say("option.dates.day-first" if column.day_first else "option.dates.month-first")
            self.notes.append(say("data.other-order", column=column.name, order=order))
        if column.bare_percent and not trained.bare_percent:
            self.notes.append(say("data.bare-percent", column=column.name))
        return replace(column, strays_missing=trained.strays_missing or self.options.strays_missing)


def _as_written(trained: Column, cells: Cells, conventions: Conventions) -> Column:
    """The training column's plan, with the conventions that these cells show."""
    column, question = conventions.settle(trained, cells, is_later=True)
    if question:
        raise LabError(question.code, **question.details)
    return column


def _category_places(cells: Cells, column: Column) -> Floats:
    return np.array(list(map(column.read, cells.spellings.names)), np.float64)[cells.spellings.codes]


def _quoted(labels: Sequence[str]) -> Detail:
    return some([say("data.quoted", value=label) for label in labels[:6]])
