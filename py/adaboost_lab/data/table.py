"""A file as named columns of cells: the slow stage of reading, which knows nothing of labels or roles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

import numpy as np

from adaboost_lab.boosting import Indices
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.dataset import Schema
from adaboost_lab.data.delimited import EXCEL_HINT, swap_marks
from adaboost_lab.data.forms import open_grid
from adaboost_lab.data.gather import Plain, RowGatherer, is_blank
from adaboost_lab.data.grid import Form, Grid, Record, Report, batch_rows
from adaboost_lab.data.layout import Layout, filled, find_layout, has_samples_in_columns, usual_width
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.pieces import JOINER, plain_numbers
from adaboost_lab.data.source import ReadOptions, Source
from adaboost_lab.data.totals import total_rows
from adaboost_lab.data.values import read_numeral
from adaboost_lab.data.vocabulary import COMMENT, is_number
from adaboost_lab.messages import LabError, Message, say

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
        cells = {line: "".join(cells) for line, cells in grid.records()}
        text = "\n".join(cells.get(line, "") for line in range(1, max(cells) + 1))
        grid = replace(open_grid(Source(source.name, text), options), sheet=grid.sheet, sheets=grid.sheets)
        head, comment = _head(grid)
    variable_lines: list[int] = []
    is_short = len(head) < HEAD_RECORDS and not grid.names
    if options.transpose or (options.transpose is None and is_short and _lies_sideways(grid, head, schema)):
        grid, variable_lines = _transpose(grid)
        head, comment = _head(grid)
    if grid.names:
        layout = Layout(len(grid.names), None, list(grid.names), 0, [], [False] * len(grid.names))
    else:
        is_points = grid.form == "typed" and not variable_lines
        layout = find_layout(head, comment, False if is_points else options.header, schema)
    check_shape(min(grid.line_count, grid.separator_count // max(layout.width - 1, 1)) - HEAD_RECORDS, layout.width)

    rows = RowGatherer(grid, layout, options.pad_rows, _plain_columns(head, layout, grid, options))
    rows.read(report)
    if len(totals := total_rows(rows.columns, layout.numeric, rows.count)):
        total_lines = set(np.concatenate(rows.lines)[totals].tolist())
        rows = RowGatherer(grid, layout, options.pad_rows, Plain([False] * layout.width), total_lines)
        rows.read(report)
    header, named = layout.names or [""] * layout.width, layout.names is not None
    used = [at for at, name in enumerate(header) if name.strip() or not rows.columns[at].is_blank()]
    keep_all = not used or (schema is not None and not named and layout.width == len(schema.all_columns))
    span = slice(0, layout.width) if keep_all else slice(used[0], used[-1] + 1)
    names = _distinct_names(header[span]) if named else [str(at) for at in range(1, len(header[span]) + 1)]
    notes = _source_notes(grid, names, rows.columns, options)
    if variable_lines and options.transpose is None and grid.form != "typed":
        notes.append(say("data.transposed"))
    if rows.skipped:
        notes.append(say("data.skipped-lines", count=len(rows.skipped), lines=some(sorted(rows.skipped))))
    lines = np.concatenate(rows.lines)
    return Table(tuple(names), named, rows.columns[span], lines, notes, grid, span.start, variable_lines)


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


def _lies_sideways(grid: Grid, head: list[Record], schema: Schema | None) -> bool:
    return grid.variables or has_samples_in_columns([cells for _, cells in head], schema)


def _transpose(grid: Grid) -> tuple[Grid, list[int]]:
    records: list[Record] = []
    for line, cells in grid.records():
        if filled(cells) > 1 and not is_blank(cells) and not COMMENT.match(cells[0]):
            records.append((line, cells))
            check_shape(len(cells), len(records))
    if not records:
        raise LabError("data.no-rows")
    width = usual_width([cells for _, cells in records])
    while len(records[0][1]) != width and not any(map(is_number, records[0][1][1:])):
        del records[0]  # a title
    for line, cells in records:
        if len(cells) < width or any(cells[width:]):
            raise LabError("data.ragged", line=line, count=len(cells), expected=width)
    columns = zip_longest(*(cells for _, cells in records), fillvalue="")
    turned = list(enumerate(map(list, columns), grid.first_column))
    plain = Grid(form=grid.form, records=turned.__iter__, line_count=width)
    kept = {name: getattr(grid, name) for name in ("separator", "encoding", "sheet", "sheets")}
    return replace(plain, **kept), [line for line, _ in records]


def _plain_columns(head: list[Record], layout: Layout, grid: Grid, options: ReadOptions) -> Plain:
    """A column may be parsed straight to floats only if the first rows leave no doubt about the decimal mark."""
    rows = [cells for _, cells in head[-4:] if len(cells) == layout.width]
    if not rows or grid.line_count < 2 * batch_rows(layout.width):
        return Plain([False] * layout.width)
    cells = [cell for row in rows for cell in row]
    decimal_comma = False
    if options.decimal == "comma" or grid.separator == ";" or any("," in cell and is_number(cell) for cell in cells):
        numerals = list(filter(None, map(read_numeral, cells)))
        has_points = any(each.with_comma is None for each in numerals)
        decimal_comma = not has_points and any(each.with_point is None for each in numerals)
        shown = "point" if has_points else "comma" if decimal_comma and grid.separator != "," else None
        if shown is None or options.decimal not in (None, shown):
            return Plain([False] * layout.width)
    texts = (JOINER.join(column) for column in zip(*rows, strict=True))
    readable = (plain_numbers(swap_marks(text) if decimal_comma else text) is not None for text in texts)
    return Plain([all(both) for both in zip(layout.numeric, readable, strict=True)], decimal_comma)


def _source_notes(grid: Grid, names: list[str], columns: list[Cells], options: ReadOptions) -> list[Message]:
    """What was guessed about the file as a whole, where the guess could be wrong."""
    if len(grid.sheets) > 1:
        return [say("data.sheet", sheet=grid.sheet or "", count=len(grid.sheets), sheets=grid.sheets)]
    if grid.encoding and not grid.encoding.startswith("utf") and options.encoding is None:
        texts = chain(names, (cell for column in columns for cell in column.foreign_cells()))
        if example := next((text for text in texts if not text.isascii()), ""):
            return [
                say("data.encoding", encoding=say(f"option.encoding.{grid.encoding}"), example=example.strip()[:40])
            ]
    return []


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
