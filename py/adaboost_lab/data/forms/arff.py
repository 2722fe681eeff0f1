"""Weka's ARFF, which declares its columns before its rows."""

import re
from collections.abc import Iterator
from itertools import islice

from adaboost_lab.data.dataset import Kind
from adaboost_lab.data.grid import Grid, Lines, Record
from adaboost_lab.data.limits import check_shape
from adaboost_lab.text.messages import LabError

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
CELL = re.compile(rf"(?:^|[,\t])\s*((?:\d+ +)?(?:{QUOTED})|[^,\t]*) *")


def is_arff(first_line: str) -> bool:
    return first_line.lstrip().lower().startswith(("@relation", "@attribute"))


def open_arff(lines: Lines) -> Grid:
    names: list[str] = []
    kinds: dict[int, Kind] = {}
    zeros = []
    for data_line, line in enumerate(lines(), 1):  # noqa: B007
        if line.strip().lower().startswith("@data"):
            break
        if found := ATTRIBUTE.match(line.strip()):
            values = _cells(found[2].strip("{} ")) if found[2].startswith("{") else []
            if values:
                kinds[len(names)] = "category"
            # A sparse row leaves out zeros, and a list's first value counts as its zero.
            zeros.append(_unquote(values[0]) if values else "0")
            names.append(_unquote(found[1]))
            check_shape(0, len(names))
    if not names:
        raise LabError("data.no-rows")

    def records() -> Iterator[Record]:
        for number, line in islice(enumerate(map(str.strip, lines()), 1), data_line, None):
            if line.startswith("{"):
                yield number, _fill_sparse(line, zeros, number)
            elif line and not line.startswith("%"):
                yield number, [_unquote(cell) for cell in _cells(line)]

    return Grid(form="arff", records=records, names=names, kinds=kinds)


def _cells(text: str) -> list[str]:
    return [cell.strip() for cell in CELL.findall(text)]


def _unquote(cell: str) -> str:
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\"" else cell


def _fill_sparse(line: str, zeros: list[str], number: int) -> list[str]:
    cells = zeros.copy()
    for pair in filter(None, _cells(line[1:].removesuffix("}"))):
        index, _, value = pair.partition(" ")
        if not (line.endswith("}") and index.isdecimal() and len(index) < 9 and int(index) < len(cells)):
            raise LabError("data.bad-line", line=number, form="ARFF")
        cells[int(index)] = _unquote(value.strip())
    return cells
