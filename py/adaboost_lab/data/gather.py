"""From a grid's records to columns of cells, a batch at a time.

Regular lines go to numpy's parser, which is four times as fast as the csv module and gives the same cells.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from adaboost_lab.boosting import Indices, Mask
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.grid import Grid, Record, Report, is_blank
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.pieces import ParsedPiece, Piece, joined

# Only one batch at a time is held as Python strings.
BATCH_CELLS = 40_000
# Titles and headers lie within so many lines of the start.
OPENING_LINES = 60


@dataclass(frozen=True, eq=False)
class Gathered:
    """Records by column. A short record is filled with empty cells, and a long one has the rest in its last cell."""

    columns: list[Cells]
    lines: Indices
    # How many cells each record had.
    widths: Indices

    def __len__(self) -> int:
        return len(self.lines)

    def records(self, rows: Sequence[int]) -> Iterator[list[str]]:
        """The cells of some rows, which must be in order."""
        by_row = zip(*(cells.at(rows) for cells in self.columns), strict=True)
        return (list(cells[: self.widths[row]]) for row, cells in zip(rows, by_row, strict=True))

    def only(self, rows: Mask) -> Self:
        if rows.all():
            return self
        return type(self)([cells.only(rows) for cells in self.columns], self.lines[rows], self.widths[rows])


class Batch(NamedTuple):
    pieces: list[Piece]
    lines: Indices
    widths: Indices


def gather(grid: Grid, width: int, keep_empty: bool, report: Report | None) -> Gathered:
    """Every record that is not blank. With `keep_empty`, a full row of empty cells is a record too."""
    batches = []
    rows = 0
    for batch in _batches(grid, width, keep_empty):
        batches.append(batch)
        rows += len(batch.lines)
        check_shape(rows - OPENING_LINES, width)
        if report and grid.line_count:
            report(min(int(batch.lines[-1]) / grid.line_count, 1))
    pieces, lines, widths = zip(*batches, strict=True)
    columns = [Cells(list(column)) for column in zip(*pieces, strict=True)]
    return Gathered(columns, np.concatenate(lines), np.concatenate(widths))


def _batches(grid: Grid, width: int, keep_empty: bool) -> Iterator[Batch]:
    size = max(BATCH_CELLS // width, OPENING_LINES)
    if grid.split is None or grid.line_count < size:
        records = grid.records()
        while found := list(islice(records, size)):
            yield from _by_column(found, width, keep_empty, grid.separator or ",")
        return

    lines, number, parser = grid.source_lines(), 1, None
    while batch := list(islice(lines, size if number > 1 else OPENING_LINES)):
        if parser and (pieces := parser.parse(batch)):
            yield Batch(pieces, np.arange(number, number + len(batch)), np.full(len(batch), width, np.intp))
            number += len(batch)
            continue
        found, number = grid.split(batch, lines, number)
        yield from _by_column(found, width, keep_empty, grid.separator or ",")
        # The next lines are likely to be as these were. The first of them may be titles and a header.
        rows = [cells for _, cells in found[len(found) // 2 :] if len(cells) == width]
        parser = Parser.fitted_to(rows, grid)


def _by_column(records: list[Record], width: int, keep_empty: bool, separator: str) -> Iterator[Batch]:
    """One batch, or none if every record is blank."""

    def is_empty_row(cells: list[str]) -> bool:
        return max(len(cells), 1) == width and not "".join(cells).strip()

    def fitted(cells: list[str], count: int) -> list[str]:
        if count > width:
            return [*cells[: width - 1], separator.join(cells[width - 1 :])]
        return cells[:width] + [""] * (width - len(cells))

    records = [each for each in records if not is_blank(each[1]) or (keep_empty and is_empty_row(each[1]))]
    if not records:
        return
    lines, rows = zip(*records, strict=True)
    widths = np.fromiter(map(len, rows), np.intp, len(rows))
    if (widths != width).any():
        widths[:] = [_width_of(cells, width) for cells in rows]
        rows = tuple(fitted(cells, count) for cells, count in zip(rows, widths.tolist(), strict=True))
    yield Batch([Piece(joined(cells)) for cells in zip(*rows, strict=True)], np.array(lines, np.intp), widths)


def _width_of(cells: list[str], table_width: int) -> int:
    """Empty cells beyond the table's edge do not make a record long."""
    if "".join(cells[table_width:]).strip():
        return len(cells)
    return min(len(cells) or 1, table_width)


@dataclass(frozen=True)
class Parser:
    """numpy's parser, for lines in which certain columns hold plain numbers."""

    separator: str
    quote: str
    point: str
    is_plain: tuple[bool, ...]

    @classmethod
    def fitted_to(cls, rows: list[list[str]], grid: Grid) -> Self | None:
        pieces = [Piece(joined(cells)) for cells in zip(*rows, strict=True)]
        plain = {point: tuple(piece.plain(point) is not None for piece in pieces) for point in ".,"}
        point = "," if sum(plain[","]) > sum(plain["."]) and grid.separator != "," else "."
        return cls(grid.separator or "", grid.quote, point, plain[point]) if any(plain[point]) else None

    def parse(self, lines: list[str]) -> list[Piece] | None:
        """The columns, if each line is one regular row."""
        text = "".join(lines)
        if text.isspace() or (self.quote in text and self._has_loose_quotes(text, lines[-1])):
            return None
        # A point must not pass for a decimal point where commas are.
        for_numpy = _lines(text.replace(".", "_").replace(",", ".")) if self.point == "," else lines
        rows = self._load(for_numpy)
        if rows is None and self.separator != " ":
            for_numpy = self._with_nan("\n".join(line.removesuffix("\n") for line in for_numpy))
            rows = self._load(for_numpy)
        if rows is None or len(rows) != len(lines):
            return None

        block, has_point = Block(text, self), self.point in text
        columns = [rows[name] for name in rows.dtype.names or ()]
        with_words = [index for index, is_plain in enumerate(self.is_plain) if not is_plain]
        # Rewriting the lines for numpy has spoilt their words.
        words = {at: joined(columns[at].tolist()) for at in with_words} if for_numpy is lines else block.cut(with_words)
        return [
            Piece(words[at])
            if at in words
            else ParsedPiece(column.copy(), self.point, partial(block.column, at), has_point)
            for at, column in enumerate(columns)
        ]

    def columns_of(self, text: str, indices: list[int]) -> Iterator[str]:
        """Some columns of lines that have been parsed before, as the text of pieces."""
        cells = np.loadtxt(_lines(text), object, None, self._delimiter, usecols=indices, quotechar=self.quote, ndmin=2)
        return map(joined, cells.T.tolist())

    @property
    def _delimiter(self) -> str | None:
        return None if self.separator == " " else self.separator

    def _has_loose_quotes(self, text: str, last_line: str) -> bool:
        """Quotation marks that numpy and the csv module read differently, or that run on into the next batch."""
        is_open = last_line.count(self.quote) % 2 == 1
        follows_space = f"{self.separator} {self.quote}" in text or f"\n {self.quote}" in f"\n{text}"
        return is_open or follows_space or f"\\{self.quote}" in text

    def _load(self, lines: list[str]) -> np.ndarray | None:
        fields = np.dtype([("", "f8" if is_plain else "O") for is_plain in self.is_plain])
        try:
            return np.loadtxt(lines, fields, None, self._delimiter, quotechar=self.quote, ndmin=1)
        except ValueError:
            return None

    def _with_nan(self, text: str) -> list[str]:
        """The lines, with the commonest missing values spelled as numpy reads them."""
        mark = self.separator
        # A line of bare separators is blank. Without them it fails to load, and so takes the careful way.
        text = f"\n{text}\n".replace(f"\n{mark * (len(self.is_plain) - 1)}\n", "\n\n").replace("\n", f"{mark}\n{mark}")
        for missing in ("", "NA", "?"):
            # Twice, because neighbouring cells share a separator.
            for _ in range(2 if missing in text else 0):
                text = text.replace(f"{mark}{missing}{mark}", f"{mark}nan{mark}")
        return text.split(f"{mark}\n{mark}")[1:-1]


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


class Block:
    """Lines that numpy has parsed. They are kept so that any column can still be had as it was written."""

    def __init__(self, text: str, parser: Parser) -> None:
        self._text, self._parser = text, parser
        self._columns: dict[int, str] = {}

    def cut(self, indices: list[int]) -> dict[int, str]:
        return dict(zip(indices, self._parser.columns_of(self._text, indices), strict=True)) if indices else {}

    def column(self, index: int) -> str:
        if index not in self._columns:
            # Mostly only the label is asked for. If more are, one pass for all is quicker than one for each.
            plain = [at for at, is_plain in enumerate(self._parser.is_plain) if is_plain]
            self._columns |= self.cut(plain if self._columns else [index])
        return self._columns[index]
