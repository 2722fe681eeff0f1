"""How the training file was understood. These calls also answer when reading failed, with whatever is known."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np

from adaboost_lab.data import Plan, Reading
from adaboost_lab.data.forms import open_grid
from adaboost_lab.data.grid import Grid
from adaboost_lab.data.guess.kinds import Field
from adaboost_lab.data.plan import Form
from adaboost_lab.data.source import SEPARATORS
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.values import Kind
from adaboost_lab.model import rules
from adaboost_lab.page.session import Session
from adaboost_lab.text.messages import LabError, Message, say
from adaboost_lab.text.numbers import significant

__all__ = ["review", "summary"]

PREVIEW_ROWS = 8
LONGEST_CELL = 60
MOST_UNREAD_CELLS = 20


@dataclass
class ClassCount:
    name: str
    shown: str
    rows: int


@dataclass
class Understood:
    rows: int
    features: int
    # Empty for regression. Two classes are negative, then positive.
    classes: list[ClassCount]
    unused: list[str | int | Message]


@dataclass
class ReadingSummary:
    # The columns' keys: their names, or without a header their numbers.
    columns: list[str]
    named: bool
    label: int | None
    notes: list[Message]
    test_notes: list[Message]
    # None when reading failed.
    understood: Understood | None


@dataclass
class FileForm:
    form: Form
    separator: str | None
    encoding: str | None
    sheet: str | None
    sheets: list[str]


@dataclass
class ColumnUse:
    kind: Kind
    # One that can be chosen, or the reason why the column was left out.
    role: str
    contents: list[Message]


@dataclass
class ReviewedColumn:
    key: str
    name: str
    use: ColumnUse | None


@dataclass
class ReviewedRow:
    line: int
    cells: list[str]


@dataclass
class Review:
    """What the reader found. A field is None or empty where reading did not get that far."""

    file: FileForm | None
    rows: list[ReviewedRow]
    columns: list[ReviewedColumn]
    first: int = 0
    width: int = 0
    header: bool | None = None
    transpose: bool | None = None


def summary(session: Session) -> ReadingSummary:
    found = ReadingSummary(columns=[], named=False, label=None, notes=[], test_notes=[], understood=None)
    with suppress(LabError):
        table = session.table
        found.columns, found.named, found.notes = list(table.names), table.named, table.notes
        found.label = session.plan.label
        found.notes = session.reading.notes
        found.understood = _understood(session.reading)
        found.test_notes = session.test_file.notes
    return found


def review(session: Session, first: int, count: int) -> Review:
    """The file's form, and the top of `count` columns from the one at `first`."""
    try:
        table = session.table
    except LabError:
        return _unread(session)
    plan = None
    with suppress(LabError):
        plan = session.plan
    width = len(table.names)
    first = first if first < width else 0
    last = min(first + count, width)
    rows = zip(table.lines[:PREVIEW_ROWS].tolist(), table.rows(), strict=False)
    return Review(
        file=_form(table.grid),
        rows=[_row(line, cells[first:last]) for line, cells in rows],
        columns=[_column(table, plan, index) for index in range(first, last)],
        first=first,
        width=width,
        header=table.named,
        transpose=table.layout.transposed,
    )


def _understood(reading: Reading) -> Understood:
    dataset, plan = reading.dataset, reading.plan
    schema = dataset.schema
    classes = []
    if schema.classes:
        counts = np.bincount(dataset.y.astype(np.intp), minlength=len(schema.classes))
        classes = [ClassCount(name, rules.class_name(schema, at), counts[at]) for at, name in enumerate(schema.classes)]
    unused = [reading.table.title(index) for index in plan.left_out]
    return Understood(len(dataset), len(schema.features), classes, some(unused))


def _unread(session: Session) -> Review:
    """The first lines as they were split, which is what shows a wrong separator, encoding or sheet."""
    found = Review(file=None, rows=[], columns=[])
    with suppress(LabError):
        if "train" in session.sources:
            grid = open_grid(session.sources["train"], session.chosen)
            found.file = _form(grid)
            records = islice(grid.records(), PREVIEW_ROWS)
            found.rows = [_row(line, cells[:MOST_UNREAD_CELLS]) for line, cells in records]
    return found


def _form(grid: Grid) -> FileForm:
    return FileForm(
        form=grid.form,
        separator=next((word for word, mark in SEPARATORS.items() if mark == grid.separator), None),
        encoding=grid.encoding,
        sheet=grid.sheet,
        sheets=list(grid.sheets),
    )


def _row(line: int, cells: list[str]) -> ReviewedRow:
    return ReviewedRow(line, [cell if len(cell) <= LONGEST_CELL else f"{cell[:LONGEST_CELL]}…" for cell in cells])


def _column(table: Table, plan: Plan | None, index: int) -> ReviewedColumn:
    key = table.names[index]
    if plan is None:
        return ReviewedColumn(key, name=key, use=None)
    planned = plan.columns[index]
    field = Field(index, table.columns[index], planned.column)
    role = (planned.reason or "ignore") if planned.role in ("ignore", "name") else planned.role
    return ReviewedColumn(key, field.name, ColumnUse(field.kind, role, _contents(field, len(table))))


def _contents(field: Field, rows: int) -> list[Message]:
    said = []
    if field.kind == "category":
        said.append(say("table.values", count=field.distinct))
    elif len(numbers := field.values.present):
        show = field.column.show if field.kind == "date" else partial(significant, digits=8)
        unit = field.column.unit
        said.append(say("table.range", low=show(numbers.min()), high=f"{show(numbers.max())} {unit}".strip()))
    if field.kind != "category" and len(field.values.strays):
        said.append(say("table.strays", count=len(field.values.strays)))
    if missing := rows - field.present:
        said.append(say("table.missing", count=missing))
    return said
