"""Where the table is in a file: which way round it lies, its header, and which lines are its rows."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, takewhile
from operator import attrgetter

import numpy as np

from adaboost_lab.data.dataset import Schema
from adaboost_lab.data.forms import open_grid
from adaboost_lab.data.gather import Gathered, gather
from adaboost_lab.data.grid import Grid, Record, Report, is_blank, line_text
from adaboost_lab.data.guess.head import HEAD_RECORDS, Head, first_records, table_width
from adaboost_lab.data.guess.header import Top, guess_top, names_from
from adaboost_lab.data.guess.rows import Sieve
from adaboost_lab.data.guess.sideways import has_samples_in_columns, refuse_halves, refuse_wrapped, transpose
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.plan import Layout, Line, LineReason
from adaboost_lab.data.source import SEPARATORS, ReadOptions, Source, line_numbers
from adaboost_lab.data.table import Table
from adaboost_lab.data.values import UNSEEN, Column, tidy
from adaboost_lab.text.messages import LabError, say

# In a few typed lines, a short last row is a slip like any other.
FEWEST_ROWS_CUT_OFF = 20


def read_table(
    source: Source,
    options: ReadOptions,
    report: Report | None = None,
    schema: Schema | None = None,
    skipped_before: Mapping[int, LineReason] | None = None,
    guess_lines: bool = True,
) -> Table:
    """`schema` is the training file's, if this file comes later. The last two are for a text that was edited."""
    skip, keep = line_numbers(options.skip_lines), line_numbers(options.keep_lines)
    known: dict[int, LineReason] = {**(skipped_before or {}), **dict.fromkeys(skip, "chosen")}
    grid = _open(source, options, schema, skip)
    notes, titles = list(grid.notes), list[Line]()
    variable_lines: list[int] = []
    if _is_sideways(grid, options, schema, skip):
        notes += [say("data.transposed")] if options.transpose is None and not grid.variables else []
        turned, variable_lines = transpose(grid, skip)
        others = ((line, cells) for line, cells in grid.records() if line not in variable_lines and not is_blank(cells))
        titles = [Line(line, line_text(cells, grid), known.get(line, "title")) for line, cells in others]
        # From here on a record is a column of the file, so the lines' numbers mean nothing.
        grid, skip, keep, known, guess_lines = turned, set(), set(), {}, False

    records, comment = first_records(grid, skip)
    rows = [cells for _, cells in records]
    head = Head(rows, len(grid.names) or table_width(rows), _known_words(schema))
    top = _top(grid, head, records, comment, options, schema)
    names = list(grid.names)
    if top.header:
        names = names_from(top.header, head.width, [cells[0] for line, cells in records if line >= top.first_line])
    if options.header is None and options.header_lines is None:
        refuse_halves(names)

    check_shape(min(grid.line_count, grid.separator_count // max(head.width - 1, 1)) - HEAD_RECORDS, head.width)
    sieve = Sieve(grid, gather(grid, head.width, bool(schema and not variable_lines), report), keep - skip)
    sieve.take_out_top(top, known)
    if guess_lines and not grid.only_rows:
        sieve.take_out_guessed(head, top, is_later=bool(schema))
    body = sieve.body
    _check_rows(body, head.width, options.pad_rows)

    span = _span(body, names, schema)
    if not all(cells.is_blank() for cells in body.columns[span.stop :]):
        notes.append(say("data.side-notes", number=span.stop + grid.first_column))
    layout = Layout(
        form=grid.form,
        encoding=grid.encoding,
        separator=next((word for word, mark in SEPARATORS.items() if mark == grid.separator), None),
        sheet=grid.sheet,
        transposed=bool(variable_lines),
        header_lines=tuple(line for line, _ in top.header),
        skipped=tuple(sorted(titles + sieve.skipped, key=attrgetter("number"))),
        kept=tuple(sorted(sieve.kept, key=attrgetter("number"))),
        keys=_distinct(names[span]) if names else tuple(map(str, range(1, len(body.columns[span]) + 1))),
        rows=len(body),
    )
    return Table(layout, bool(names), body.columns[span], body.lines, grid, span.start, variable_lines, notes)


def _open(source: Source, options: ReadOptions, schema: Schema | None, skip: set[int]) -> Grid:
    """The grid, opened again if its first records show that they were cut too little or too much."""
    expected = schema.all_columns if schema else ()
    grid = open_grid(source, options, expected)
    if schema and len(schema.features) == 1:
        is_cut_too_much = options.separator is None and _is_one_column(grid, schema.features[0])
        return open_grid(source, replace(options, separator="tab"), expected) if is_cut_too_much else grid

    rows = _first_rows(grid, skip)
    if len(rows) > 1 and all(map(_is_unsplit, rows)):
        # Each line of a CSV file is in one cell, as Excel leaves it when it expects another separator.
        packed = {line: "".join(cells) for line, cells in grid.records()}
        text = "\n".join(packed.get(line, "") for line in range(1, max(packed) + 1))
        return replace(open_grid(Source("", text), options), sheet=grid.sheet, sheets=grid.sheets, notes=grid.notes)
    return grid


def _first_rows(grid: Grid, skip: set[int]) -> list[list[str]]:
    return [cells for _, cells in first_records(grid, skip)[0]]


def _is_unsplit(cells: list[str]) -> bool:
    return len(cells) == 1 and not set(",;").isdisjoint(cells[0])


def _is_one_column(grid: Grid, column: Column) -> bool:
    """Whether whole lines are a feature's name or values, with any spaces or commas inside them."""
    if grid.separator not in (" ", ","):
        return False
    lines = [line.strip() for line in islice(grid.source_lines(), HEAD_RECORDS) if grid.separator in line.strip()]
    if column.name.casefold() in map(str.casefold, lines):
        return True
    if column.kind == "number" and not column.decimal_comma:
        # "1,100" and "1 100" may as well be a number and its label.
        lines = [line for line in lines if tidy(line).strip("0123456789.,- ")]
    return any(column.read(line) not in (None, UNSEEN) for line in lines)


def _is_sideways(grid: Grid, options: ReadOptions, schema: Schema | None, skip: set[int]) -> bool:
    if options.transpose is not None:
        return options.transpose
    if grid.variables or grid.only_rows:
        return grid.variables
    rows = _first_rows(grid, skip)
    if len(rows) == HEAD_RECORDS:
        return False
    refuse_wrapped(rows)
    return has_samples_in_columns(rows, schema)


def _known_words(schema: Schema | None) -> frozenset[str]:
    if schema is None:
        return frozenset()
    return frozenset(schema.classes).union(*(column.categories for column in schema.features))


def _top(
    grid: Grid, head: Head, records: list[Record], comment: Record | None, options: ReadOptions, schema: Schema | None
) -> Top:
    if grid.only_rows and not options.transpose:
        return Top([], 0)
    if options.header is not False and options.header_lines:
        chosen = line_numbers(options.header_lines)
        above = takewhile(lambda record: record[0] <= max(chosen, default=0), grid.records())
        if header := [(line, cells) for line, cells in above if line in chosen and not is_blank(cells)]:
            return Top(header, max(chosen) + 1)
        raise LabError("data.bad-lines", value=options.header_lines)
    if options.header is not None:
        return guess_top(head, records, comment, options.header, schema)
    if grid.variables:
        return Top(records[:1], records[0][0] + 1)
    top = guess_top(head, records, comment, None, schema)
    is_kept_as_row = line_numbers(options.keep_lines).intersection(line for line, _ in top.header)
    return guess_top(head, records, comment, False, schema) if is_kept_as_row else top


def _check_rows(body: Gathered, width: int, pad: bool) -> None:
    """A short or long row is an error, because its cells may have shifted."""
    if not len(body):
        raise LabError("data.no-rows")
    check_shape(len(body), width)
    for row in np.flatnonzero(body.widths > width if pad else body.widths != width)[:1].tolist():
        line, count = int(body.lines[row]), int(body.widths[row])
        if count > width:
            raise LabError("data.ragged", line=line, count=count, expected=width)
        if row == len(body) - 1 >= FEWEST_ROWS_CUT_OFF:
            raise LabError("data.cut-off", line=line)
        raise LabError("data.short-row", line=line, count=count, expected=width)


def _span(body: Gathered, names: list[str], schema: Schema | None) -> slice:
    """The table's columns, without what lies on either side."""
    width = len(body.columns)
    # Columns that match the training file's by position count even if they are empty.
    if schema and not names and len(schema.features) <= width <= len(schema.all_columns):
        return slice(0, width)
    named = [index for index, name in enumerate(names) if name]
    used = sorted({*named, *(index for index, cells in enumerate(body.columns) if not cells.is_blank())}) or [0]
    # A few cells beyond the names and an empty column are notes at the side.
    first_unused = min(set(range(max(named, default=used[-1]), width + 1)).difference(used))
    are_notes = all(
        2 * np.count_nonzero(cells.where(lambda cell: not cell)) > len(body) for cells in body.columns[first_unused:]
    )
    return slice(used[0], first_unused if are_notes else used[-1] + 1)


def _distinct(header: list[str]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for number, cell in enumerate(header, 1):
        # A first column with no name is R's or pandas' index.
        name = base = cell.strip() or ("#" if number == 1 else f"x{number}")
        while name in names:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        names[name] = None
    return tuple(names)
