"""LIBSVM's sparse lines: a label, then index:value pairs."""

import re
from collections.abc import Iterator

from adaboost_lab.data.grid import Grid, Lines, Record
from adaboost_lab.data.limits import check_shape
from adaboost_lab.text.messages import LabError

LINE = re.compile(r"\s*[^\s:,;]+(?:\s+qid:\d+)?(?:\s+\d{1,9}:[-+.\deE]+)*\s*")
PAIR = re.compile(r"\s(\d+):(\S+)")


def is_libsvm(sample: list[str]) -> bool:
    lines = [line.partition("#")[0] for line in sample]
    fitting = list(filter(LINE.fullmatch, lines))
    if not LINE.fullmatch(lines[0]) or 2 * len(fitting) < len(lines):
        return False
    # One or two times of day, as in "a 10:30", have the same shape.
    rows = list(map(PAIR.findall, fitting))
    are_times = all(len(value) == 2 and "00" <= value <= "59" for pairs in rows for _, value in pairs)
    return not are_times or any(len(pairs) > 2 for pairs in rows)


def open_libsvm(lines: Lines, expected: tuple[str, ...]) -> Grid:
    """`expected` holds the training file's columns, which a sparse test file need not all mention."""

    def sparse_rows() -> Iterator[tuple[int, str, list[tuple[str, str]]]]:
        for number, line in enumerate((line.partition("#")[0] for line in lines()), 1):
            if line.strip():
                if not LINE.fullmatch(line):
                    raise LabError("data.bad-line", line=number, form="LIBSVM")
                yield number, line.split(None, 1)[0], PAIR.findall(line)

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
    return Grid(form="libsvm", records=records, only_rows=True, decimal_point=True, names=names, roles={0: "label"})
