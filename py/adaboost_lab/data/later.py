"""A later file, for testing or predicting, read by the training file's schema."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data.dataset import UNSEEN, Column, Dataset, Schema
from adaboost_lab.data.grid import Report
from adaboost_lab.data.kinds import Fields
from adaboost_lab.data.labels import label_words, nearest, read_quantities, recode
from adaboost_lab.data.reading import Reading, labelled_rows
from adaboost_lab.data.source import ReadOptions, Source
from adaboost_lab.data.table import Table, read_table, some
from adaboost_lab.data.values import category_finder
from adaboost_lab.data.vocabulary import is_number, name_key
from adaboost_lab.text.messages import Detail, LabError, Message, say


@dataclass(frozen=True, eq=False)
class Rows:
    table: Table
    X: Floats
    # None if the file has no labels. A row without one holds -1, or NaN in regression.
    y: Indices | Floats | None
    labelled: NDArray[np.bool_]
    notes: list[Message]


def read_rows(source: Source, schema: Schema, options: ReadOptions, report: Report | None = None) -> Rows:
    """Every row of a file, with or without labels."""
    return _read(read_table(source, options, report, schema), schema, options, [], None)


def read_test(
    source: Source,
    reading: Reading,
    options: ReadOptions,
    report: Report | None = None,
    notes: list[Message] | None = None,
) -> Dataset:
    """The labelled rows of a test file. What there is to say about them is added to `notes`."""
    schema = reading.dataset.schema
    table = read_table(source, replace(options, sheet=options.test_sheet), report, schema)
    rows = _read(table, schema, options, [] if notes is None else notes, reading.plan.label.column)
    if rows.y is None:
        raise LabError("data.test-unlabelled", column=schema.label)
    kept = labelled_rows(table, rows.labelled, schema.label, rows.notes)
    dataset = Dataset(schema, rows.X, rows.y, None, table.lines)
    return dataset if isinstance(kept, slice) else dataset.take(np.flatnonzero(kept))


def _read(table: Table, schema: Schema, options: ReadOptions, notes: list[Message], label: Column | None) -> Rows:
    """`label` is the training file's, if the rows are to be scored."""
    scoring = label is not None
    notes += table.notes
    places = _match_columns(table, schema, scoring, notes)
    fields = Fields(table, options)
    X = np.empty((len(table), len(schema.features)), order="F")
    for at, column in enumerate(schema.features):
        if column.kind != "category":
            field = fields.read_as(places[column.name], column, trained=True)
            X[:, at] = field.checked_values(options, notes).numbers
            continue
        spellings = table.columns[places[column.name]].spellings
        codes = list(map(category_finder(column.categories), spellings.names))
        X[:, at] = np.array(codes)[spellings.codes]
        if new := [name.strip() for name, code in zip(spellings.names, codes, strict=True) if code == UNSEEN]:
            notes.append(say("data.new-values", column=column.name, count=len(new), values=some(new)))

    y, labelled = None, np.zeros(len(table), bool)
    if schema.label in places:
        try:
            y = _read_labels(fields, places[schema.label], schema, label, notes)
        except LabError as error:
            # Predicting needs no labels, so faulty ones only cost the score.
            if scoring:
                raise
            notes.append(say("data.labels-unused", cause=error.message))
        else:
            labelled = y >= 0 if schema.classes else ~np.isnan(y)
    return Rows(table, X, y if labelled.any() else None, labelled, notes)


def _read_labels(
    fields: Fields, index: int, schema: Schema, label: Column | None, notes: list[Message]
) -> Indices | Floats:
    field = fields.guess(index).renamed(schema.label)
    if not schema.classes:
        column = label or Column(schema.label, "date" if field.kind == "date" else "number")
        return read_quantities(fields.read_as(index, column, trained=label is not None), fields.options, notes)
    as_words = field.kind == "category" or len(field.values.strays) or not all(map(is_number, schema.classes))
    if as_words and field.kind != "date":
        field = fields.read_as(index, Column(schema.label, "category"))
    words = label_words(field, fields.options, {**fields.options.merge_label, **fields.options.match_label}, notes)
    find = category_finder(schema.classes)
    if unseen := [name for name in words.names if find(name) == UNSEEN]:
        values = unseen[:20]
        matches = [nearest(name, schema.classes) for name in values]
        details: dict[str, Detail] = {
            "shown": _quoted(unseen),
            "classes": _quoted(schema.classes),
            "values": values,
            "matches": matches,
        }
        raise LabError("data.unseen-labels", count=len(unseen), choices=schema.classes, **details)
    return recode(words, words.names, schema.classes)


def _quoted(labels: Sequence[str]) -> Detail:
    return some([say("data.quoted", value=label) for label in labels[:6]])


def _match_columns(table: Table, schema: Schema, scoring: bool, notes: list[Message]) -> dict[str, int]:
    """Where the schema's columns are in the table: by name, else by position."""
    features, columns = [column.name for column in schema.features], schema.all_columns
    by_name = _match_names(table.names, columns) if table.named else {}
    missing = [name for name in features if name not in by_name]
    if not missing:
        # A test file must have labels, so a column with another name in the label's place is taken for them.
        place = columns.index(schema.label)
        if scoring and len(table.names) == len(columns) and place not in by_name.values():
            by_name.setdefault(schema.label, place)
        return by_name

    used = [name for name in columns if name in features or name == schema.label]
    with_label = [list(columns), used]
    without = [[name for name in order if name != schema.label] for order in with_label]
    orders = [
        {name: at for at, name in enumerate(order)}
        for order in (with_label + without if scoring else without + with_label)
        if len(order) == len(table.names)
    ]
    # Names that do match must be where the order puts them.
    orders = [order for order in orders if not schema.named or by_name.items() <= order.items()]
    if table.named and schema.named and (by_name.keys() - {schema.label} or not orders):
        raise LabError("data.missing-columns", count=len(missing), columns=some(missing))
    if not orders:
        raise LabError("data.other-width", count=len(table.names), expected=len(columns))
    if table.named and schema.named:
        notes.append(say("data.by-position"))
    return next((order for order in orders if _holds_labels(table, order, schema)), orders[0])


def _match_names(names: tuple[str, ...], wanted: tuple[str, ...]) -> dict[str, int]:
    exact = {name: at for at, name in enumerate(names)}
    found = {name: exact.pop(name) for name in wanted if name in exact}
    alike = {name_key(name): at for name, at in exact.items()}
    return found | {name: alike.pop(name_key(name)) for name in wanted if name not in found and name_key(name) in alike}


def _holds_labels(table: Table, order: dict[str, int], schema: Schema) -> bool:
    if schema.label not in order or table.columns[order[schema.label]].is_blank():
        return False
    return UNSEEN not in map(category_finder(schema.classes), table.columns[order[schema.label]].spellings.names)
