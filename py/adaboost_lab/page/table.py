"""How the training file was understood. These calls also answer when reading failed, with whatever is known."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from adaboost_lab.data import Column, Plan, Reading
from adaboost_lab.data.forms import open_grid
from adaboost_lab.data.grid import Grid
from adaboost_lab.data.guess.kinds import Field
from adaboost_lab.data.labels import class_words, new_names
from adaboost_lab.data.limits import MAX_CLASSES
from adaboost_lab.data.plan import ColumnReason, Form, Role
from adaboost_lab.data.reading import with_range
from adaboost_lab.data.source import SEPARATORS
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.values import Kind, tidy
from adaboost_lab.model import rules
from adaboost_lab.page.later_files import LaterFile
from adaboost_lab.page.lines import LinePage, PreviewLine, line_page, shortened
from adaboost_lab.page.plans import plan_to_text
from adaboost_lab.page.session import Session
from adaboost_lab.settings.options import OptionValues
from adaboost_lab.text.messages import LabError, Message, say
from adaboost_lab.text.numbers import significant

__all__ = ["choices", "review", "summary"]

PAGE_LINES = 10
MOST_UNREAD_CELLS = 20
# Enough to show how a column of numbers writes a missing value, without a pass over its text.
MISSING_CELLS_SEEN = 50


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
class CarriedChoices:
    """What to keep beside a text, so that it is read the same way after an edit."""

    options: OptionValues
    plan: str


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
    role: Role
    # Why the guess left it out.
    reason: ColumnReason | None
    format: str | None
    missing_words: list[str]
    contents: list[Message]


@dataclass
class ReviewedColumn:
    key: str
    name: str
    use: ColumnUse | None


@dataclass
class LabelValue:
    name: str
    rows: int
    # The class that it counts as. Empty if its rows are left out.
    read_as: str


@dataclass
class Review:
    """What the reader found. A field is None or empty where reading did not get that far."""

    file: FileForm | None = None
    lines: LinePage = field(default_factory=LinePage)
    columns: list[ReviewedColumn] = field(default_factory=list)
    first: int = 0
    width: int = 0
    header: bool | None = None
    header_lines: list[int] = field(default_factory=list)
    transpose: bool | None = None
    labels: list[LabelValue] = field(default_factory=list)
    test: LaterFile | None = None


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


def choices(session: Session) -> CarriedChoices | None:
    """None while the text has no plan."""
    with suppress(LabError):
        return CarriedChoices(session.choices.chosen(), plan_to_text(session.plan))
    return None


def review(session: Session, first: int, count: int, first_line: int = 0, only_skipped: bool = False) -> Review:
    """The file's form, and one page of lines of the `count` columns from the one at `first`."""
    try:
        table = session.table
    except LabError:
        return _unread(session)
    plan = test = None
    with suppress(LabError):
        plan = session.plan
        test = session.test_file.later_file
    width = len(table.names)
    first = first if first < width else 0
    shown = range(first, min(first + count, width))
    return Review(
        file=_form(table.grid),
        lines=line_page(table, session.choices, shown, first_line, PAGE_LINES, only_skipped),
        columns=[_column(table, plan, index) for index in shown],
        first=first,
        width=width,
        header=table.named,
        header_lines=[] if table.layout.transposed else list(table.layout.header_lines),
        transpose=table.layout.transposed,
        labels=_labels(table, plan) if plan and not plan.regression else [],
        test=test,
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
    found = Review()
    with suppress(LabError):
        if "train" in session.sources:
            grid = open_grid(session.sources["train"], session.chosen)
            found.file = _form(grid)
            records = islice(grid.records(), PAGE_LINES)
            found.lines.lines = [PreviewLine(line, shortened(cells[:MOST_UNREAD_CELLS])) for line, cells in records]
    return found


def _form(grid: Grid) -> FileForm:
    return FileForm(
        form=grid.form,
        separator=next((word for word, mark in SEPARATORS.items() if mark == grid.separator), None),
        encoding=grid.encoding,
        sheet=grid.sheet,
        sheets=list(grid.sheets),
    )


def _column(table: Table, plan: Plan | None, index: int) -> ReviewedColumn:
    key = table.names[index]
    if plan is None:
        return ReviewedColumn(key, name=key, use=None)
    planned = plan.columns[index]
    column = Field(index, table.columns[index], planned.column)
    use = ColumnUse(
        kind=column.kind,
        role=planned.role,
        reason=planned.reason if planned.role == "ignore" else None,
        format=None if planned.is_in_question else planned.format,
        missing_words=_missing_words(column),
        contents=_contents(column, len(table)),
    )
    return ReviewedColumn(key, column.name, use)


def _missing_words(column: Field) -> list[str]:
    """Those that the user listed, and the usual ones that occur."""
    if column.kind == "category":
        found = [word for word in column.cells.spellings.names if column.column.is_missing(word)]
    else:
        is_missing = np.isnan(column.values.numbers)
        is_missing[column.values.unreadable] = False
        found = list(column.cells.at(np.flatnonzero(is_missing)[:MISSING_CELLS_SEEN].tolist()))
    return sorted({*map(tidy, found), *column.column.missing} - {""})


def _contents(column: Field, rows: int) -> list[Message]:
    said = []
    if column.kind == "category":
        said.append(say("table.values", count=column.distinct))
    elif len(numbers := column.values.present):
        said.append(range_in_words(with_range(column.column, numbers)))
    if column.kind != "category" and len(column.values.unreadable):
        said.append(say("table.strays", count=len(column.values.unreadable)))
    if missing := rows - column.present:
        said.append(say("table.missing", count=missing))
    return said


def _labels(table: Table, plan: Plan) -> list[LabelValue]:
    """The label's values as the file has them. Far too many are no classes to be joined by hand."""
    label = Field(plan.label, table.columns[plan.label], plan.columns[plan.label].column)
    if label.distinct > 2 * MAX_CLASSES:
        return []
    words = class_words(label.cells, label.column)
    read_as = new_names(words.names, {each.old: each.new for each in plan.merges})
    return list(map(LabelValue, words.names, words.counts.tolist(), read_as))


def range_in_words(column: Column) -> Message:
    """The range of a column that has one, written as its cells are."""
    assert column.low is not None and column.high is not None
    if column.kind == "date":
        return say("table.range", low=column.show(column.low), high=column.show(column.high))
    if column.unit == "%":
        return say(
            "table.range", low=f"{significant(100 * column.low, 8)}%", high=f"{significant(100 * column.high, 8)}%"
        )
    return say(
        "table.range", low=significant(column.low, 8), high=f"{significant(column.high, 8)} {column.unit}".strip()
    )
