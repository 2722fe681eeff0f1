"""Which record names the columns, and where the rows start."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import NamedTuple

from adaboost_lab.data.dataset import Schema
from adaboost_lab.data.grid import Record, filled, usual_width
from adaboost_lab.data.values import CURRENCIES, is_gap, is_missing, parse_number, read_numeral
from adaboost_lab.data.vocabulary import COMMENT, TARGET_NAMES, UNIT, is_value, name_key, starts_with_value
from adaboost_lab.text.messages import LabError

TYPICAL_ROWS = 8
YEARS = frozenset(range(1900, 2100))


@dataclass(frozen=True)
class Layout:
    width: int
    # The header as written, unless a row of data could look the same; and with one name for each column.
    header: list[str] | None
    names: list[str] | None
    first_line: int
    # Titles, units and the like, above the first line of data.
    skipped: list[int]
    # Which columns hold numbers or dates.
    numeric: list[bool]
    # The training file's categories and classes, when this file comes later.
    known: frozenset[str] = frozenset()


class Votes(NamedTuple):
    """How many of a record's cells look like data, and how many like names."""

    data: int
    names: int


class Body:
    """What the rows of a table look like, judging by its first few dozen records."""

    def __init__(self, rows: list[list[str]], width: int, known: frozenset[str]) -> None:
        self.width, self.known = width, known
        self.rows = [row + [""] * (width - len(row)) for row in rows]
        regular = [row for row in rows[1:] if len(row) >= width] or self.rows
        typical = regular[-TYPICAL_ROWS:]
        self.filled = sorted(map(filled, typical))[len(typical) // 2]
        self.columns = list(zip(*typical, strict=False))[:width]
        self.numeric = [_mostly_values(column) for column in self.columns]
        self.bare = [all(_is_bare(cell) or is_gap(cell) for cell in column) for column in self.columns]
        self.words = {
            index: Counter(row[index].strip() for row in self.rows)
            for index, numeric in enumerate(self.numeric)
            if not numeric
        }

    def is_full(self, row: list[str]) -> bool:
        # R leaves the column of row names out of the header.
        cells = filled(row) + (self.width == len(row) == 2 and not row[0])
        return len(row) >= self.width - 1 and not any(row[self.width + 1 :]) and 2 * cells > self.filled

    def votes(self, row: list[str]) -> Votes:
        data = names = 0
        for index, cell in enumerate(row[: self.width], max(self.width - len(row), 0) if len(row) > 1 else 0):
            if is_missing(cell):
                continue
            if self.numeric[index]:
                # Above bare numbers, 100m, 1月 and 2024-01 are names.
                fits = _is_bare(cell) if self.bare[index] else is_value(cell)
                data += fits
                names += not (fits or is_gap(cell))
            elif cell.strip() in self.known or self.words[index][cell.strip()] > 1:
                data += 1
            else:
                names += 2 * len(self.words[index]) <= len(self.rows)
        return Votes(data, names)

    def is_header_all_the_same(self, row: list[str]) -> bool:
        """Whether a first record with cells that look like data is a header."""
        if self.is_repeated_header(row):
            return True
        above_numbers = [cell for cell, numeric in zip(row, self.numeric, strict=False) if numeric]
        if any(map(is_value, above_numbers)):
            return self._has_numbers_for_names(row)
        # Names may recur as values, as y does among y and n. One word above numbers may be a stray, though.
        words = sum(not is_gap(cell) for cell in above_numbers)
        return len(row) == self.width and words + (name_key(row[-1]) in TARGET_NAMES) > 1

    def is_repeated_header(self, row: list[str]) -> bool:
        """Whether a record's words recur only all together, in a table whose other words mix."""
        copies = self.rows.count(row)
        if any(self.numeric) or len(set(row)) < 3 or not 1 < copies <= len(self.rows) / 4:
            return False
        counts = self.words.values()
        do_mix = min(map(len, counts)) > 2 and len(set(map(tuple, self.rows))) > max(map(len, counts))
        return do_mix and all(words[cell.strip()] == copies for words, cell in zip(counts, row, strict=False))

    def _has_numbers_for_names(self, row: list[str]) -> bool:
        """Years, wavelengths, or pandas' 0, 1, 2."""
        words = [(index, cell.strip()) for index, cell in enumerate(row[: self.width]) if not is_value(cell)]
        if any(index in self.words and self.words[index][word] > 1 for index, word in words):
            return False
        if any(len(word) > 1 and name_key(word) in TARGET_NAMES for _, word in words):
            return True
        numbers = [parse_number(cell) for cell in row if is_value(cell)]
        # A few rows are too little to tell what is far, unless only these numbers look like years.
        has_years_below = any(parse_number(cell) in YEARS for column in self.columns for cell in column[-1:])
        can_tell = len(self.rows) > 10 or (all(number in YEARS for number in numbers) and not has_years_below)
        if words and len(numbers) > 1 and can_tell and self._are_far_and_rising(row):
            return True
        if len(numbers) < 2 or numbers[0] is None or numbers != [numbers[0] + step for step in range(len(numbers))]:
            return False
        fractions = sum("." in cell for column in self.columns for cell in column)
        counted = numbers[0] == 0 and (not row[0] or (len(numbers) > 2 and fractions > len(self.columns[0])))
        return counted or (len(self.rows) > 10 and self.votes(row).names > 0 and len(numbers) > 2)

    def _are_far_and_rising(self, row: list[str]) -> bool:
        """Whether a record's numbers rise from left to right, each unlike any below it."""
        before, lower = -math.inf, self.rows[min(TYPICAL_ROWS, len(self.rows)) // 2 :]
        for index, cell in enumerate(row[: self.width]):
            if (number := parse_number(cell)) is None:
                continue
            below = [each for other in lower if (each := parse_number(other[index])) is not None]
            low, high = min(below, default=number), max(below, default=number)
            # Years are far below amounts of money too, though by less than those differ.
            is_far = not 2 * low - high <= number <= 2 * high - low or 1000 < number < low / 2
            if number <= before or not is_far:
                return False
            before = number
        return before > -math.inf


def _is_bare(cell: str) -> bool:
    """A number with no unit. Ledgers put a currency sign on the first row alone."""
    numeral = read_numeral(cell)
    return numeral is not None and numeral.unit in f"%{CURRENCIES}"


def _mostly_values(cells: Sequence[str]) -> bool:
    values = sum(map(is_value, cells))
    return values == len(cells) or (values > 0 and 2 * values >= sum(not is_gap(cell) for cell in cells))


def find_layout(head: list[Record], comment: Record | None, header: bool | None, schema: Schema | None) -> Layout:
    """`head` holds the first records that are not blank or comments, and `comment` the last comment above them."""
    rows = [cells for _, cells in head]
    known = [*schema.classes, *(word for column in schema.features for word in column.categories)] if schema else []
    width = usual_width(rows)
    if any(len(row) == width - 1 for row in rows) and not any(filled(row[width - 1 :]) for row in rows):
        width -= 1  # only some lines end with a separator
    body = Body(rows, width, frozenset(known))
    at, start = _find_header(body, rows, names_of(schema))
    if header is False and at is not None:
        start, at = at, None
    elif header and at is None and not _from_comment(comment, body):
        at, start = start, start + 1
    found = head[at] if at is not None else _from_comment(comment, body) if header is not False else None
    names = _fit_names(found, width, rows[start:]) if found else None
    used = [found[0]] if found else []
    if at is not None and names and (tiers := _two_tiers(body, head, at, names)):
        upper, names = tiers
        used, start = [head[upper][0], head[upper + 1][0]], max(start, upper + 2)
    skipped = [line for line, _ in head[:start] if line not in used]
    first_line = head[start - 1][0] + 1 if start else head[0][0]
    written = found[1] if found else None
    if written and not any(body.numeric) and body.votes(written).data and not body.is_repeated_header(written):
        written = None
    return Layout(width, written, names, first_line, skipped, body.numeric, body.known)


def _fit_names(header: Record, width: int, rows: list[list[str]]) -> list[str]:
    line, names = header
    firsts = [row[0] for row in rows]
    if len(names) == width - 1 and len(set(firsts)) == len(firsts):
        return ["", *names]
    if len(names) < width or filled(names[width:]):
        raise LabError("data.ragged-header", line=line, count=len(names), expected=width)
    return names[:width]


def _two_tiers(body: Body, head: list[Record], at: int, names: list[str]) -> tuple[int, list[str]] | None:
    """The upper row's place and the full names, if a header leaves columns unnamed that a row beside it names."""
    if _are_complete(names) or not any(body.numeric):
        return None
    for upper in range(max(at - 1, 0), min(at + 1, len(head) - 2)):
        (_, groups), (_, parts) = head[upper : upper + 2]
        if len(groups) != len(parts) or filled(groups) < 2 or body.votes(groups).data or body.votes(parts).data:
            continue
        # A group's name stands over its first column only.
        spread = accumulate(groups, lambda left, group: str(group or left))
        pairs = zip(spread, groups, parts, strict=True)
        joined = [f"{group} {part}".strip() if part else own for group, own, part in pairs][: body.width]
        if len(joined) == body.width and _are_complete(joined) and body.votes(parts).names:
            return upper, joined
    return None


def _are_complete(names: list[str]) -> bool:
    """Whether each column has a name of its own, but for an index on the left."""
    return len(set(names[1:]) - {""}) == len(names) - 1


def names_of(schema: Schema | None) -> set[str]:
    return {name_key(name) for name in schema.all_columns} if schema and schema.named else set()


def are_names(cells: Sequence[str], names: set[str]) -> bool:
    return bool(names) and 2 * len(names.intersection(map(name_key, cells))) > min(len(names), filled(cells))


def _find_header(body: Body, rows: list[list[str]], names: set[str]) -> tuple[int | None, int]:
    """The place of the header, if there is one, and of the first row of data."""
    # Of the records above the first one that looks like data, the header is the one with the most names.
    candidates: list[tuple[int, int, int]] = []
    for at, row in enumerate(rows):
        if not body.is_full(row):
            continue
        votes = body.votes(row)
        if are_names(row, names) or (not candidates and votes.data and body.is_header_all_the_same(row)):
            candidates = [(0, 0, at)]
            break
        if votes.data >= max(votes.names, 1) or (candidates and not votes.names):
            # Details of an export, such as "Rows, 150", look like data but do not fill the row.
            if not candidates and votes.names and filled(row) < body.filled:
                continue
            break
        distinct = len({cell.strip() for cell in row} - {""})
        score = distinct - votes.data - (len(row) != body.width) - _are_units(row) * distinct
        # A title or a row of group names lies above the names, but with no numbers a later record is just data.
        candidates.append((score, at if any(body.numeric) else -at, at))
    if not candidates:
        # A short row that starts like the others is a mistake to report, not a title to skip.
        return None, next((at for at, row in enumerate(rows) if body.is_full(row) or _starts_as_data(body, row)), 0)
    at = max(candidates)[2]
    # Units, types or a survey's questions may lie between the names and the data.
    below = list(takewhile(lambda row: any(body.numeric) and not body.votes(row).data, rows[at + 1 : at + 3]))
    return at, at + 1 + (len(below) if below and (_are_units(below[0]) or body.votes(below[0]).names > 2) else 0)


def _starts_as_data(body: Body, row: list[str]) -> bool:
    if len(row) == 1 and body.numeric[0]:
        return starts_with_value(row[0])
    if len(row) == body.width and body.votes([""] * (body.width - 1) + row[-1:]).data:
        return True  # mostly gaps, but it has its label
    first = row[:1] if row[0].strip() else row
    return body.votes(first).data > 0 and body.votes(row + [""] * (body.width - len(row))).names == 0


def _are_units(row: list[str]) -> bool:
    return 2 * sum(bool(UNIT.fullmatch(cell.strip())) for cell in row) > filled(row)


def _from_comment(comment: Record | None, body: Body) -> Record | None:
    """The header that numpy's savetxt and many people write as a comment."""
    if comment is None:
        return None
    line, (first, *others) = comment
    bare = [name for name in [COMMENT.sub("", first, 1)] if name] + others
    # "% paid" is a name.
    readings = [bare, comment[1]] if "#" in first else [comment[1]] if first.startswith("% ") else []
    for cells in readings:
        if len(cells) == body.width and body.votes(cells).data == 0:
            return line, cells
    return None
