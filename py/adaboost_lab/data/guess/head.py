"""The first records of a table, and how like its columns a record is."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from adaboost_lab.data.grid import Grid, Record, filled, is_blank, is_comment, usual_width
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.values import is_missing, is_missing_number, is_value, read_numeral
from adaboost_lab.data.values.numbers import CURRENCIES
from adaboost_lab.text.messages import LabError

HEAD_RECORDS = 60
TYPICAL_CELLS = 8
ANY_SEPARATOR = re.compile(r"[,;|\s]+")


class Likeness(NamedTuple):
    """How many of a record's cells are like their columns, and how many are not."""

    values: int
    recurring_words: int
    words_for_values: int
    new_words: int

    @property
    def like(self) -> int:
        return self.values + self.recurring_words

    @property
    def unlike(self) -> int:
        return self.words_for_values + self.new_words


def first_records(grid: Grid, skipped: set[int]) -> tuple[list[Record], Record | None]:
    """The first records that may be part of the table, and the last comment above them."""
    records: list[Record] = []
    comment = None
    for line, cells in grid.records():
        if is_blank(cells) or line in skipped:
            continue
        if is_comment(cells) and not grid.only_rows:
            comment = comment if records else (line, cells)
            continue
        check_shape(0, len(cells))
        records.append((line, cells))
        if len(records) == HEAD_RECORDS:
            break
    if not records:
        raise LabError("data.no-rows")
    return records, comment


def table_width(rows: list[list[str]]) -> int:
    width = usual_width(rows)
    # Only some lines end with a separator.
    are_some_shorter = any(len(row) == width - 1 for row in rows)
    is_last_empty = not any(filled(row[width - 1 :]) for row in rows)
    return width - 1 if are_some_shorter and is_last_empty else width


class Head:
    """What the columns hold, judging by the first records. `known` holds the words that training saw."""

    def __init__(self, rows: list[list[str]], width: int, known: frozenset[str]) -> None:
        self.width, self.known = width, known
        self.rows = [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]
        # The first record may be a header, so the last ones are the most typical.
        regular = [padded for padded, row in zip(self.rows[1:], rows[1:], strict=True) if len(row) >= width]
        last_first = (regular or self.rows)[::-1]
        counts = sorted(map(filled, last_first[:TYPICAL_CELLS]))
        self.usually_filled = counts[len(counts) // 2]
        self.typical = [_present(column) for column in zip(*last_first, strict=False)][:width]
        self.numeric = [_are_mostly(is_value, cells) for cells in self.typical]
        self.bare = [_are_mostly(_is_bare, cells) for cells in self.typical]
        self.words = {
            index: Counter(row[index] for row in self.rows if row[index])
            for index in range(width)
            if not self.numeric[index]
        }

    def is_full(self, row: list[str]) -> bool:
        """Whether a record spans the table. R and pandas leave the first column without a name."""
        cells = 1 + filled(row[1:])
        return len(row) >= self.width - 1 and not any(row[self.width + 1 :]) and 2 * cells > self.usually_filled

    def is_surely_row(self, row: list[str]) -> bool:
        likeness = self.likeness(row)
        return likeness.like > likeness.unlike and filled(row) >= self.usually_filled

    def stands_out(self, row: list[str]) -> bool:
        """Whether a record has a word where a number is due, or fewer cells than is usual."""
        return self.likeness(row).words_for_values > 0 or filled(row) < self.usually_filled

    def is_unsplit_row(self, row: Sequence[str]) -> bool:
        """Whether one cell holds a whole row that was typed with another separator."""
        parts = ANY_SEPARATOR.split(row[0].strip())
        return len(row) == 1 < len(parts) == self.width and self.is_surely_row(parts)

    def likeness(self, row: Sequence[str], copies: int = 1) -> Likeness:
        """`copies` is how many of the head's records to take for this very one."""
        values = recurring = words_for_values = new = 0
        # It is the first name that a short header lacks.
        first = self.width - len(row) if 1 < len(row) < self.width else 0
        for index, cell in enumerate(map(str.strip, row[: self.width]), first):
            if is_missing(cell):
                continue
            if self.numeric[index]:
                fits = self.fits(index, cell)
                values += fits
                words_for_values += not (fits or is_missing_number(cell))
            elif cell in self.known or self.words[index][cell] > copies:
                recurring += not self._is_tick_box(index, cell)
            else:
                new += 2 * len(self.words[index]) <= len(self.rows)
        return Likeness(values, recurring, words_for_values, new)

    def fits(self, index: int, cell: str) -> bool:
        """Whether a cell is a value like its column's. Among bare numbers, 100m, 1月 and 2024-01 are not."""
        return _is_bare(cell) if self.bare[index] else is_value(cell)

    def _is_tick_box(self, index: int, word: str) -> bool:
        """A survey's column for one answer holds that word or nothing, and has it for its name too."""
        return {row[index] for row in self.rows[2:]} == {word, ""}


def _are_mostly(test: Callable[[str], bool], cells: list[str]) -> bool:
    return 2 * sum(map(test, cells)) >= max(len(cells), 1)


def _present(cells: Iterable[str]) -> list[str]:
    return list(islice((cell for cell in cells if not is_missing_number(cell)), TYPICAL_CELLS))


def _is_bare(cell: str) -> bool:
    """A number with no unit. Ledgers put a currency sign on the first row alone."""
    if cell.removeprefix("-").replace(".", "", 1).isdecimal():
        return True
    numeral = read_numeral(cell)
    return numeral is not None and numeral.unit in f"%{CURRENCIES}"
