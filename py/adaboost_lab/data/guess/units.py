"""The unit, currency or percent sign of a column of numbers, and what its bare numbers mean beside that."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.guess.questions import Settled, ask
from adaboost_lab.data.values import Column, read_numeral
from adaboost_lab.data.values.numbers import CURRENCIES, singular
from adaboost_lab.text.messages import Message

# Units that change a number's size.
SCALE = re.compile(r"[‰千万亿]|(?<![A-Za-z])[kKMB]$")


def settle_unit(column: Column, cells: Cells, bare_percent: bool | None, is_later: bool) -> Settled:
    """`bare_percent` is the user's choice. If `is_later`, `column` is the training file's."""
    units: Counter[str] = Counter()
    for shape, count in cells.unusual_shapes.items():
        if (numeral := read_numeral(shape)) and numeral.unit:
            units[numeral.unit] += count
    unit = column.unit or max(sorted(units), key=units.__getitem__, default="")
    if not unit:
        return column, None

    is_new = is_later and not column.unit
    if is_new and (SCALE.search(unit) or (unit == "%" and not column.takes_percent)):
        return column, ask("data.new-scale", column, min(_cells_with(cells, unit[-1]), default=unit))
    with_unit = replace(column, unit=unit)
    cells_with_unit = sum(count for spelling, count in units.items() if singular(spelling) == singular(unit))
    bare = _bare_sizes(with_unit, cells, cells_with_unit)
    if unit == "%" and len(bare):
        return _settle_percent(with_unit, float(bare.max()), bare_percent)
    if SCALE.search(unit) and len(bare):
        return with_unit, ask("data.two-scales", column, column.show(float(bare.max())))

    # A unit on a few cells is a slip, but ledgers put their currency on the first row alone.
    is_slip = not (column.unit or is_later) and len(bare) >= cells_with_unit and set(unit).isdisjoint(CURRENCIES)
    if is_slip:
        return column, None
    return with_unit, _ask_about_clock(with_unit, cells) if unit == "h" else None


def _bare_sizes(column: Column, cells: Cells, with_unit: int) -> Floats:
    """The sizes of the numbers that have no unit, but for 0, which needs none."""
    if cells.read(column).count <= with_unit:
        return np.empty(0)
    # Under a unit that no cell has, only the bare numbers are read.
    sizes = np.abs(cells.read(replace(column, unit="?", bare_percent=False)).present)
    return sizes[sizes > 0]


def _settle_percent(column: Column, largest_bare: float, chosen: bool | None) -> Settled:
    """Beside 12%, a bare 50 has only lost its sign, but 0.5 may be a half. The range of training tells which."""
    if chosen is None and column.size is not None and not column.bare_percent:
        chosen = column.is_too_large(largest_bare)
    if chosen is None and largest_bare <= 1:
        return column, ask("data.two-percents", column, column.show(largest_bare))
    return replace(column, bare_percent=chosen is not False), None


def _ask_about_clock(column: Column, cells: Cells) -> Message | None:
    """Beside 1:02:10, 59:30 may be minutes and seconds."""
    times = [(column.read(cell) or 0, cell) for cell in _cells_with(cells, ":")]
    short, example = max((time for time in times if time[1].count(":") == 1), default=(0, ""))
    full = max((hours for hours, cell in times if cell.count(":") == 2), default=0)
    return ask("data.two-clocks", column, example) if 0 < 2 * full < short < 60 else None


def _cells_with(cells: Cells, mark: str) -> list[str]:
    return [cell for cell in cells.spellings.names if mark in cell]
