"""The Data tab's preview: the table's rows with the skipped lines in their places, a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from adaboost_lab.data import ReadOptions, Table
from adaboost_lab.data.plan import Line, LineReason
from adaboost_lab.data.source import line_numbers

LONGEST_CELL = 60


@dataclass
class PreviewLine:
    number: int
    # A skipped line has one cell, which holds its start.
    cells: list[str]
    skipped_as: LineReason | None = None
    # False where a row is not a line of its own, as when samples are in columns.
    can_switch: bool = False


@dataclass
class LinePage:
    lines: list[PreviewLine] = field(default_factory=list)
    first: int = 0
    size: int = 1
    total: int = 0
    skipped: int = 0


def line_page(
    table: Table, options: ReadOptions, columns: range, first: int, size: int, only_skipped: bool
) -> LinePage:
    skipped = _skipped(table, options)
    # A row is its place in the table, and a skipped line its place in `skipped`, counted from the end.
    order = np.arange(-len(skipped), 0 if only_skipped and skipped else len(table))
    if len(order) > len(skipped) > 0 and not table.layout.transposed:
        numbers = np.concatenate(([line.number for line in skipped], table.lines))
        order = order[np.argsort(numbers, kind="stable")]
    first = min(first, (len(order) - 1) // size * size)
    shown = order[first : first + size].tolist()

    rows = [place for place in shown if place >= 0]
    cells = zip(*(table.columns[index].at(rows) for index in columns), strict=True)
    rows_are_lines = not table.layout.transposed and table.layout.form != "typed"
    lines = []
    for place in shown:
        if place >= 0:
            lines.append(PreviewLine(int(table.lines[place]), shortened(next(cells)), None, rows_are_lines))
        else:
            line = skipped[place]
            lines.append(PreviewLine(line.number, [line.text], line.reason, rows_are_lines or line.reason == "chosen"))
    return LinePage(lines, first, size, len(order), len(skipped))


def shortened(cells: Iterable[str]) -> list[str]:
    return [cell if len(cell) <= LONGEST_CELL else f"{cell[:LONGEST_CELL]}…" for cell in cells]


def _skipped(table: Table, options: ReadOptions) -> list[Line]:
    """Code, ARFF and LIBSVM are parsed without the lines that the user skipped, so their layouts do not list those."""
    listed = {line.number: line for line in table.layout.skipped}
    if table.layout.form in ("typed", "arff", "libsvm"):
        chosen = (number for number in line_numbers(options.skip_lines) if number <= table.grid.line_count)
        listed = {number: Line(number, "", "chosen") for number in chosen} | listed
    return [listed[number] for number in sorted(listed)]
