"""A grid, a batch at a time. Flawless lines go to numpy's parser, which is four times as fast as the csv module."""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import Floats
from adaboost_lab.data.grid import Grid, Record
from adaboost_lab.data.layout.header import TYPICAL_ROWS, Layout
from adaboost_lab.data.pieces import JOINER, plain_numbers
from adaboost_lab.data.values import read_numeral

# Only one batch at a time is held as Python strings.
BATCH_CELLS = 40_000
# Titles and totals lie within so many lines of the ends.
END_LINES = 60
# numpy reads each of these as NaN. They differ so that a column of words can have its own spelling back.
AS_NAN = {"": "nAn", "NA": "nAN", "?": "NAn"}
FROM_NAN = {nan: gap for gap, nan in AS_NAN.items()}


class Plain(NamedTuple):
    """The columns that may be parsed straight to floats, and how they write them."""

    columns: list[bool]
    decimal_comma: bool


class Block(NamedTuple):
    """Consecutive regular lines, already by column."""

    first_line: int
    columns: list[Floats | list[str]]


def find_plain(grid: Grid, head: list[Record], layout: Layout, decimal: str | None) -> Plain | None:
    """None for a small file, and if the first rows leave a doubt about the decimal mark."""
    rows = [cells for _, cells in head[-TYPICAL_ROWS:] if len(cells) == layout.width]
    if not rows or not grid.text or grid.line_count < _batch_rows(layout.width):
        return None
    numerals = [(cell, each) for row in rows for cell in row if (each := read_numeral(cell))]
    if any(each.with_comma is None for _, each in numerals):
        decimal_comma, is_safe = False, decimal != "comma"
    elif any(each.with_point is None for _, each in numerals):
        decimal_comma, is_safe = True, decimal != "point" and grid.separator != ","
    else:
        # A float cannot tell later whether it was written 1.000 or 1.
        marks = ",." if grid.separator == "\t" else ","
        is_marked = any(mark in cell for cell, _ in numerals for mark in marks)
        decimal_comma, is_safe = False, not is_marked and decimal != "comma" and grid.separator != ";"
    texts = (JOINER.join(column) for column in zip(*rows, strict=True))
    readable = (plain_numbers(_swap_marks(text) if decimal_comma else text) is not None for text in texts)
    columns = [all(both) for both in zip(layout.numeric, readable, strict=True)]
    return Plain(columns, decimal_comma) if is_safe and any(columns) else None


def batches(grid: Grid, layout: Layout, plain: Plain | None) -> Iterator[list[Record] | Block]:
    size = _batch_rows(layout.width)
    if not (plain and grid.text):
        records = grid.records()
        yield from iter(lambda: list(islice(records, size)), [])
        return
    lines = grid.text.lines()
    top, line = grid.text.split(list(islice(lines, layout.first_line + END_LINES)), lines, 1)
    yield top
    while True:
        above_foot = min(size, grid.line_count - END_LINES - line)
        if not (batch := list(islice(lines, above_foot if above_foot > 0 else size))):
            return
        if len(batch) == above_foot and (columns := _parse(batch, grid.separator or "", plain)):
            yield Block(line, columns)
            line += len(batch)
        else:
            found, line = grid.text.split(batch, lines, line)
            yield found


def _batch_rows(width: int) -> int:
    return max(BATCH_CELLS // width, 64)


def _parse(batch: list[str], separator: str, plain: Plain) -> list[Floats | list[str]] | None:
    """The columns, if each line is a regular row."""
    text = "".join(batch)
    loose_quotes = '"' in text and (f'{separator} "' in text or batch[-1].count('"') % 2)
    if loose_quotes or "#" in text or text.isspace():
        return None
    if plain.decimal_comma:
        text = _swap_marks(text)
    rows = _load(io.StringIO(text) if plain.decimal_comma else batch, separator, plain)
    if has_gaps := rows is None and separator != " " and '"' not in text:
        rows = _load(_with_nan(text, separator, len(plain.columns)), separator, plain)
    if rows is None or len(rows) != len(batch):
        return None

    def as_written(cells: list[str]) -> list[str]:
        cells = list(map(FROM_NAN.get, cells, cells)) if has_gaps else cells
        return list(map(_swap_marks, cells)) if plain.decimal_comma else cells

    columns = (rows[name] for name in rows.dtype.names or ())
    return [as_written(column.tolist()) if column.dtype == object else column for column in columns]


def _load(lines: Iterable[str], separator: str, plain: Plain) -> NDArray[np.void] | None:
    fields = np.dtype([("", "f8" if is_plain else "O") for is_plain in plain.columns])
    with suppress(ValueError):
        return np.loadtxt(lines, fields, None, separator if separator != " " else None, quotechar='"', ndmin=1)
    return None


def _swap_marks(text: str) -> str:
    """Points for commas and commas for points. `str.translate` is slow beyond ASCII."""
    return ",".join([part.replace(",", ".") for part in text.split(".")])


def _with_nan(text: str, mark: str, width: int) -> list[str]:
    """The lines, with the commonest gaps spelled as numpy reads them."""
    # A line of bare separators is no row; without them it fails to load, as it should.
    text = f"\n{text}".replace(f"\n{mark * (width - 1)}\n", "\n\n").replace("\n", f"{mark}\n{mark}")
    for gap, nan in AS_NAN.items():
        # Twice, because neighbouring gaps share a separator.
        for _ in range(2 * (gap in text)):
            text = text.replace(f"{mark}{gap}{mark}", f"{mark}{nan}{mark}")
    return text.split(f"{mark}\n{mark}")[1:-1]
