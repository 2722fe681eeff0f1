"""Data typed as a textbook states it: `x = 1..5; y = a b c d e`, or points such as `(1, 5, +) (2, 2, −)`."""

import re

from adaboost_lab.data.grid import Grid, Lines, Record
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.values import tidy

# What R and numpy put around a list.
WRAPPER = re.compile(r"(?<==) ?(?:c|(?:np\.)?(?:array|mat|matrix))\((.*)\)")
# A colon without a space is a time or a ratio within a cell.
ASSIGNMENT = re.compile(r"([^\W\d][\w ]{0,40}?) ?(?:=|: |(?<![\d,]):(?=[-+\d\[]|[^,]*$)) ?[\[({]?([^=:]+?)[\])}]?[,.]?")
NEXT_ASSIGNMENT = re.compile(r"; ?|, ?(?=[^\W\d]\w* ?=)")
RANGE = re.compile(r"(-?\d{1,9})\.\.\.?(-?\d{1,9})")
POINT = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
# ((1, 5), +)
LABELLED_POINT = re.compile(r"\(\(([^()]+)\)(,[^()]+)\)")
SET_NAME = re.compile(r"^\w+ ?= ?|^(?:np\.)?array\(")
PUNCTUATION = " ,;.[]{})"


def open_typed(lines: Lines) -> Grid | None:
    """The grid of a text that is wholly in one of these styles."""
    if not re.search(r"[=:(\[]", tidy(next(filter(str.strip, lines())))):
        return None
    numbered = [(number, _plain(line)) for number, line in enumerate(lines(), 1) if line.strip()]
    points = _points(numbered)
    records = points or _variables(numbered)
    return Grid(form="typed", records=records.__iter__, variables=not points) if records else None


def _plain(line: str) -> str:
    line = tidy(line.replace("：", ": ")).replace("、", ",").replace("<-", "=")
    return LABELLED_POINT.sub(r"(\1\2)", WRAPPER.sub(r"\1", line, 1))


def _points(lines: list[tuple[int, str]]) -> list[Record]:
    (first_number, first), *others = lines
    lines = [(first_number, SET_NAME.sub("", first)), *others]
    if any(POINT.sub("", line).strip(PUNCTUATION) for _, line in lines):
        return []
    return [(number, _cells(point)) for number, line in lines for point in POINT.findall(line)]


def _variables(lines: list[tuple[int, str]]) -> list[Record]:
    records: list[Record] = []
    spelled = 0
    for number, line in lines:
        for part in filter(None, NEXT_ASSIGNMENT.split(line)):
            if not (found := ASSIGNMENT.fullmatch(part)):
                return []
            name, values = found.groups()
            # X = [[1, 5], [2, 2]] is a variable for each coordinate.
            points = [_cells(point) for point in POINT.findall(values)]
            if len(set(map(len, points))) == 1 and not POINT.sub("", values).strip(PUNCTUATION):
                columns = enumerate(zip(*points, strict=True), 1)
                records += [(number, [f"{name}{at}", *column]) for at, column in columns]
                continue
            spelled += sum(max(int(last) - int(first), 0) for first, last in RANGE.findall(values))
            check_shape(0, spelled)
            records.append((number, [name, *(value for cell in _cells(values) for value in _spell_out(cell))]))
    return records


def _cells(text: str) -> list[str]:
    return [cell.strip(" '\"") for cell in (text.split(",") if "," in text else text.split())]


def _spell_out(cell: str) -> list[str]:
    found = RANGE.fullmatch(cell)
    return list(map(str, range(int(found[1]), int(found[2]) + 1))) if found else [cell]
