"""Weka's ARFF and LIBSVM's sparse lines, which say for themselves what their columns are."""

import re
from collections.abc import Iterator
from itertools import islice

from adaboost_lab.data.dataset import Kind
from adaboost_lab.data.delimited import Lines
from adaboost_lab.data.grid import Grid, Record
from adaboost_lab.data.limits import check_shape
from adaboost_lab.messages import LabError

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
ARFF_CELL = re.compile(rf"(?:^|[,\t])\s*((?:\d+ +)?(?:{QUOTED})|[^,\t]*) *")
LIBSVM_LINE = re.compile(r"\s*[^\s:,;]+(?:\s+qid:\d+)?(?:\s+\d{1,9}:[-+.\deE]+)*\s*")
LIBSVM_PAIR = re.compile(r"\s(\d+):(\S+)")


def is_arff(first_line: str) -> bool:
    return first_line.lstrip().lower().startswith(("@relation", "@attribute"))


def open_arff(lines: Lines, line_count: int, encoding: str | None) -> Grid:
    names: list[str] = []
    kinds: dict[int, Kind] = {}
    zeros = []
    for data_line, line in enumerate(lines(), 1):  # noqa: B007
        if line.strip().lower().startswith("@data"):
            break
        if found := ATTRIBUTE.match(line.strip()):
            values = _arff_cells(found[2].strip("{} ")) if found[2].startswith("{") else []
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
                yield number, [_unquote(cell) for cell in _arff_cells(line)]

    return Grid(form="arff", records=records, line_count=line_count, names=names, kinds=kinds, encoding=encoding)


def _arff_cells(text: str) -> list[str]:
    return [cell.strip() for cell in ARFF_CELL.findall(text)]


def _unquote(cell: str) -> str:
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\"" else cell


def _fill_sparse(line: str, zeros: list[str], number: int) -> list[str]:
    cells = zeros.copy()
    for pair in filter(None, _arff_cells(line[1:].removesuffix("}"))):
        index, _, value = pair.partition(" ")
        if not (line.endswith("}") and index.isdecimal() and len(index) < 9 and int(index) < len(cells)):
            raise LabError("data.bad-line", line=number, form="ARFF")
        cells[int(index)] = _unquote(value.strip())
    return cells


def is_libsvm(sample: list[str]) -> bool:
    lines = [line.partition("#")[0] for line in sample]
    if not any(":" in line for line in lines) or not LIBSVM_LINE.fullmatch(lines[0]):
        return False
    # Times of day, as in "a 10:30", have the same shape, but no line of theirs starts from the first columns.
    return any(int(index) <= 1 or len(pairs) > 2 for pairs in map(LIBSVM_PAIR.findall, lines) for index, _ in pairs[:1])


def open_libsvm(lines: Lines, line_count: int, encoding: str | None, expected: tuple[str, ...]) -> Grid:
    """`expected` holds the training file's columns, which a sparse test file need not all mention."""

    def sparse_rows() -> Iterator[tuple[int, str, list[tuple[str, str]]]]:
        for number, line in enumerate((line.partition("#")[0] for line in lines()), 1):
            if line.strip():
                if not LIBSVM_LINE.fullmatch(line):
                    raise LabError("data.bad-line", line=number, form="LIBSVM")
                yield number, line.split(None, 1)[0], LIBSVM_PAIR.findall(line)

    low, high = 1, 1
    known = [int(name[1:]) for name in expected if re.fullmatch(r"x\d{1,5}", name)]
    for count, (_, _, pairs) in enumerate(sparse_rows(), 1):
        indices = [low, high, *(int(index) for index, _ in pairs)]
        low, high = min(indices), max(indices)
        check_shape(count, high - low + 2)
    low, high = min([low, *known]), max([high, *known])

    def records() -> Iterator[Record]:
        for number, label, pairs in sparse_rows():
            cells = [label] + ["0"] * (high - low + 1)
            for index, value in pairs:
                cells[int(index) - low + 1] = value
            yield number, cells

    names = ["y", *(f"x{index}" for index in range(low, high + 1))]
    return Grid(form="libsvm", records=records, line_count=line_count, names=names, encoding=encoding)
