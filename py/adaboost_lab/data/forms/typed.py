"""Data typed as a textbook states it: `x = 1..5; y = a b c d e`, or points such as `(1, 5, +) (2, 2, −)`."""

import re

from adaboost_lab.data.grid import Grid, Lines, Record
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.values import tidy

ASSIGNMENT = re.compile(r"([^\W\d][\w ]{0,40}?) ?(?:=|: |(?<![\d,]):(?=[^,]*$)) ?[\[({]?([^=:]+?)[\])}]?[,.]?")
NEXT_ASSIGNMENT = re.compile(r"; ?|, ?(?=[^\W\d]\w* ?=)")
RANGE = re.compile(r"(-?\d{1,9})\.\.\.?(-?\d{1,9})")
POINT = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
PUNCTUATION = " ,;.[]{}"


def open_typed(lines: Lines) -> Grid | None:
    """The grid of a text that is wholly in one of these styles."""
    if not re.search(r"[=:(\[]", tidy(next(filter(str.strip, lines())))):
        return None
    numbered = [(number, tidy(line)) for number, line in enumerate(lines(), 1) if line.strip()]
    variables = _variables(numbered)
    records = variables or _points(numbered)
    if not records:
        return None
    return Grid(form="typed", records=records.__iter__, variables=bool(variables))


def _variables(lines: list[tuple[int, str]]) -> list[Record]:
    records = []
    for number, line in lines:
        for part in filter(None, NEXT_ASSIGNMENT.split(line)):
            # A colon without a space is a time or a ratio within a cell.
            if not (found := ASSIGNMENT.fullmatch(part)):
                return []
            values = [value for cell in _cells(found[2]) for value in _spell_out(cell)]
            records.append((number, [found[1], *values]))
    return records


def _points(lines: list[tuple[int, str]]) -> list[Record]:
    if any(POINT.sub("", line).strip(PUNCTUATION) for _, line in lines):
        return []
    return [(number, _cells(point)) for number, line in lines for point in POINT.findall(line)]


def _cells(text: str) -> list[str]:
    return [cell.strip(" '\"") for cell in (text.split(",") if "," in text else text.split())]


def _spell_out(cell: str) -> list[str]:
    if not (found := RANGE.fullmatch(cell)):
        return [cell]
    values = range(int(found[1]), int(found[2]) + 1)
    check_shape(0, len(values))
    return list(map(str, values))
