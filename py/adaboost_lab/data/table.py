"""A file as named columns of cells: the slow stage of reading, which knows nothing of labels or roles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from adaboost_lab.boosting import Indices
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.dataset import Column, Schema
from adaboost_lab.data.forms import open_grid
from adaboost_lab.data.forms.delimited import EXCEL_HINT
from adaboost_lab.data.grid import Form, Grid, Record, Report, is_blank
from adaboost_lab.data.layout.batches import find_plain
from adaboost_lab.data.layout.gather import RowGatherer
from adaboost_lab.data.layout.header import Layout, find_layout
from adaboost_lab.data.layout.parts import refuse_halves, refuse_wrapped
from adaboost_lab.data.layout.sideways import has_samples_in_columns, transpose
from adaboost_lab.data.layout.totals import total_rows
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.source import ReadOptions, Source
from adaboost_lab.data.vocabulary import COMMENT, is_date, is_number
from adaboost_lab.text.messages import LabError, Message, say

HEAD_RECORDS = 60


@dataclass(frozen=True, eq=False)
class Table:
    # Without a header, the columns' numbers.
    names: tuple[str, ...]
    named: bool
    columns: list[Cells]
    lines: Indices
    notes: list[Message]
    grid: Grid
    # Empty columns to the left of the table.
    margin: int
    # If samples were in columns, the line that each variable was on.
    variable_lines: Sequence[int]

    @classmethod
    def of(cls, columns: dict[str, Cells]) -> Self:
        """Columns that came from no file, to be read as those of a CSV file. They have no lines to point to."""
        grid = Grid(form="text", records=lambda: iter(()), separator=",")
        return cls(tuple(columns), True, list(columns.values()), np.empty(0, np.intp), [], grid, 0, ())

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def form(self) -> Form:
        return self.grid.form

    @property
    def separator(self) -> str | None:
        return self.grid.separator

    @property
    def transposed(self) -> bool:
        return bool(self.variable_lines)

    def rows(self) -> Iterator[list[str]]:
        """Every row's cells as written."""
        width, records = len(self.names), self.grid.records()
        for line in self.lines.tolist():
            cells = next(cells for number, cells in records if number == line)[self.margin : self.margin + width]
            yield cells + [""] * (width - len(cells))

    def place(self, row: int, column: int) -> Message:
        """Where a cell is in the user's file."""
        if self.transposed:
            return say("data.place", line=self.variable_lines[column + self.margin], column=int(self.lines[row]))
        return say("data.place", line=int(self.lines[row]), column=column + self.margin + self.grid.first_column)


def read_table(
    source: Source, options: ReadOptions, report: Report | None = None, schema: Schema | None = None
) -> Table:
    """`schema` is the training file's, when this file comes later."""
    grid = open_grid(source, options, schema.all_columns if schema else ())
    head, comment = _head(grid)
    if _is_packed(head, grid, schema):
        grid = _unpack(grid, options)
        head, comment = _head(grid)
    elif schema and len(schema.features) == 1 and _is_one_column(head, grid, schema.features[0]):
        grid = open_grid(source, replace(options, separator=options.separator or "tab"), schema.all_columns)
        head, comment = _head(grid)
    notes = list(grid.notes)
    is_sideways = grid.variables if options.transpose is None else options.transpose
    may_be_sideways = options.transpose is None and len(head) < HEAD_RECORDS and not (grid.names or grid.variables)
    if may_be_sideways:
        refuse_wrapped([cells for _, cells in head])
    if may_be_sideways and has_samples_in_columns([cells for _, cells in head], schema):
        is_sideways = True
        notes.append(say("data.transposed"))
    variable_lines: list[int] = []
    if is_sideways:
        grid, variable_lines = transpose(grid)
        head, comment = _head(grid)

    if grid.names:
        layout = Layout(len(grid.names), None, list(grid.names), 0, [], [False] * len(grid.names))
    else:
        is_points = grid.form == "typed" and not is_sideways
        layout = find_layout(head, comment, False if is_points else options.header, schema)
    if layout.names and options.header is None:
        refuse_halves(layout.names)
    check_shape(min(grid.line_count, grid.separator_count // max(layout.width - 1, 1)) - HEAD_RECORDS, layout.width)
    rows = RowGatherer(grid, layout, options.pad_rows, find_plain(grid, head, layout, options.decimal)).read(report)
    if len(totals := total_rows(rows.columns, layout.numeric, rows.count)):
        rows = RowGatherer(grid, layout, options.pad_rows, None, set(rows.lines[totals].tolist())).read(report)
    if rows.skipped:
        notes.append(say("data.skipped-lines", count=len(rows.skipped), lines=some(sorted(rows.skipped))))

    span = _span(layout, rows, schema)
    columns = rows.columns[span]
    names = _distinct_names(layout.names[span]) if layout.names else map(str, range(1, len(columns) + 1))
    return Table(tuple(names), bool(layout.names), columns, rows.lines, notes, grid, span.start, variable_lines)


def some(items: Sequence[str | int | Message], limit: int = 5) -> list[str | int | Message]:
    """The first few of a list, for a message."""
    return [*items[:limit], *(["…"] if len(items) > limit else [])]


def _head(grid: Grid) -> tuple[list[Record], Record | None]:
    """The first records that may be part of the table, and the last comment above them."""
    head: list[Record] = []
    comments: list[Record] = []
    for line, cells in grid.records():
        if is_blank(cells) or (line == 1 and EXCEL_HINT.fullmatch((grid.separator or "").join(cells))):
            continue
        if COMMENT.match(cells[0]) and not grid.names:
            comments += [] if head else [(line, cells)]
            continue
        check_shape(0, len(cells))
        head.append((line, cells))
        if len(head) == HEAD_RECORDS:
            break
    if not head:
        raise LabError("data.no-rows")
    return head, comments[-1] if comments else None


def _is_packed(head: list[Record], grid: Grid, schema: Schema | None) -> bool:
    """Whether each line of a CSV file is in one cell, as Excel leaves it when it expects another separator."""
    if grid.names or len(head) < 2 or (schema and len(schema.features) == 1):
        return False
    return all(len(cells) == 1 and ("," in cells[0] or ";" in cells[0]) for _, cells in head)


def _is_one_column(head: list[Record], grid: Grid, column: Column) -> bool:
    """Whether a list of one feature's values was cut at the spaces or commas inside them."""
    cut = [(grid.separator or "").join(cells) for _, cells in head if len(cells) > 1]
    if not cut or grid.separator not in (" ", ","):
        return False
    # Cutting drops the space after a comma.
    whole = {text.replace(", ", ",").casefold() for text in (column.name, *column.categories)}
    if any(line.replace(", ", ",").casefold() in whole for line in cut):
        return True
    if column.kind != "number":
        return column.kind == "date" and is_date(cut[-1])
    if grid.separator == " ":
        return bool(column.unit) and cut[-1].endswith(column.unit) and is_number(cut[-1])
    return (column.decimal_comma or len(head[0][1]) == 1) and all(map(is_number, cut))


def _unpack(grid: Grid, options: ReadOptions) -> Grid:
    packed = {line: "".join(cells) for line, cells in grid.records()}
    text = "\n".join(packed.get(line, "") for line in range(1, max(packed) + 1))
    return replace(open_grid(Source("", text), options), sheet=grid.sheet, sheets=grid.sheets, notes=grid.notes)


def _span(layout: Layout, rows: RowGatherer, schema: Schema | None) -> slice:
    """The table's columns, without what lies on either side."""
    names = layout.names or [""] * layout.width
    used = [at for at, name in enumerate(names) if name.strip() or not rows.columns[at].is_blank()]
    # Columns that match the training file's by position count even if they are empty.
    widths = (len(schema.all_columns), len(schema.all_columns) - 1, len(schema.features)) if schema else ()
    if not used or (not layout.names and layout.width in widths):
        return slice(0, layout.width)
    # A few cells beyond the names and an empty column are jottings.
    last_named = max((at for at in used if names[at].strip()), default=used[-1])
    gap = min(set(range(last_named, layout.width + 1)).difference(used))
    are_jottings = all(2 * cells.census[1] < rows.count for cells in rows.columns[gap:])
    return slice(used[0], gap if are_jottings else used[-1] + 1)


def _distinct_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for number, cell in enumerate(header, 1):
        # A first column with no name is R's or pandas' index.
        name = base = cell.strip() or ("#" if number == 1 else f"x{number}")
        while name in names:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        names[name] = None
    return list(names)
