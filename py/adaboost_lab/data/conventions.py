"""How a file writes its numbers and dates: what 1,234 and 01/02/2024 mean in it."""

import re
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from adaboost_lab.data.cells import Cells
from adaboost_lab.data.dataset import Column
from adaboost_lab.data.source import ReadOptions
from adaboost_lab.data.table import Table
from adaboost_lab.data.values import CURRENCIES, parse_number, read_numeral

# Units that change a number's size.
SCALE = re.compile(r"[%‰千万亿]|(?<![A-Za-z])[kKMB]$")
SHORT_DATE = re.compile(r"(\d\d)[-/]\d\d[-/](\d\d)\b")


class Doubt(NamedTuple):
    """A cell that could be read in two ways, when nothing tells which is meant, and the error that says so."""

    code: str
    cell: str


class Conventions:
    """A column's own cells decide first, then the user, then the other columns, then the training file."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table = table
        self.chosen_comma = None if options.decimal is None else options.decimal == "comma"
        self.chosen_day_first = None if options.dates is None else options.dates == "day-first"

    def styled(self, column: Column, cells: Cells, trained: bool) -> tuple[Column, Doubt | None]:
        if column.kind == "number":
            return self._numbers(column, cells, trained)
        return self._dates(column, cells) if column.kind == "date" else (column, None)

    def _numbers(self, column: Column, cells: Cells, trained: bool) -> tuple[Column, Doubt | None]:
        unit = column.unit or ("" if cells.plain else cells.unit)
        doubt = _doubt_scale(cells, unit, is_new=trained and not column.unit) if SCALE.search(unit) else None
        doubt = _doubt_clock(cells) if unit == "h" else doubt
        if not (self.chosen_comma or self._may_have_commas) or (self.table.form == "workbook" and cells.plain):
            return replace(column, decimal_comma=False, unit=unit), doubt
        own, doubtful = cells.decimal_comma
        comma = _first_known(own, self.chosen_comma, self._table_comma, column.decimal_comma or None)
        if comma is None and doubtful:
            comma = _settle(cells, doubtful, self.table.separator)
            # Padding alone is too weak a sign to overturn the training file's decimal point.
            if comma if trained else comma is None:
                doubt = Doubt("data.two-numbers", doubtful)
        return replace(column, decimal_comma=bool(comma), unit=unit), doubt

    def _dates(self, column: Column, cells: Cells) -> tuple[Column, Doubt | None]:
        own, doubtful = cells.day_first
        day_first = _first_known(own, self.chosen_day_first, self._table_day_first, column.day_first)
        if day_first is None and doubtful:
            # Either order tells the dates from the strays.
            return replace(column, day_first=True), Doubt("data.two-dates", doubtful)
        doubt = _doubt_year(cells) if self.chosen_day_first is None and column.day_first is None else None
        return replace(column, day_first=day_first), doubt

    @cached_property
    def _may_have_commas(self) -> bool:
        return self.table.separator in (";", "\t") or any(
            cells.holds(",") and cells.likely_kind == "number" for cells in self.table.columns
        )

    @cached_property
    def _table_comma(self) -> bool | None:
        return _agreed([cells.decimal_comma[0] for cells in self.table.columns if cells.likely_kind == "number"])

    @cached_property
    def _table_day_first(self) -> bool | None:
        return _agreed([cells.day_first[0] for cells in self.table.columns if cells.likely_kind == "date"])


def _settle(cells: Cells, doubtful: str, separator: str | None) -> bool | None:
    """Whether commas are decimal marks in a column whose every mark is followed by three digits."""
    if separator == ",":
        return False
    has_comma = "," in doubtful
    digits = [re.sub(r"[^\d.,]", "", cell) for cell in cells.sample]
    marked = [each for each in digits if each and not each.isdigit()]
    bare = [each for each in digits if each.isdigit() and each.strip("0")]
    if any(len(each) > 3 for each in bare):
        return has_comma  # thousands are not parted here
    if not has_comma and separator != ";":
        # A point is a decimal point, unless a spreadsheet's paste looks very much otherwise.
        return None if separator == "\t" and min(len(marked), len(bare)) >= 3 else False
    # Three decimals would seldom stand beside none, or be padded with zeros in only some cells.
    is_padded = any(each.endswith("0") for each in marked) if bare else all(each.endswith("00") for each in marked)
    if len(bare) >= 3 or is_padded or set(cells.unit) & set(CURRENCIES):
        return not has_comma
    # With a mark in every cell, both readings put the rows in the same order.
    return has_comma if separator == ";" and not bare else None


def _doubt_scale(cells: Cells, unit: str, is_new: bool) -> Doubt | None:
    """Beside 12%, 0.5 may be a half, and beside 3K, 800 may be thousands. `is_new` if training had no such unit."""
    if is_new:
        return Doubt("data.new-scale", next((cell for cell in cells.sample if unit[-1] in cell), unit).strip())
    numerals = ((cell, read_numeral(cell)) for cell in cells.distinct() if unit not in cell)
    bare = ((cell, abs(each.with_point or each.with_comma or 0)) for cell, each in numerals if each and not each.unit)
    cell, largest = max(bare, key=lambda pair: pair[1], default=("", 0))
    return Doubt("data.two-scales", cell.strip()) if largest and (unit != "%" or largest <= 1) else None


def _doubt_clock(cells: Cells) -> Doubt | None:
    """Beside 1:02:10, 59:30 may be minutes and seconds."""
    longest = {1: (0.0, ""), 2: (0.0, "")}
    for cell in cells.distinct():
        if (colons := cell.count(":")) in longest:
            longest[colons] = max(longest[colons], (parse_number(cell, unit="h") or 0, cell.strip()))
    (short, cell), (full, _) = longest.values()
    return Doubt("data.two-clocks", cell) if 0 < 2 * full < short < 60 else None


def _doubt_year(cells: Cells) -> Doubt | None:
    """In 23-01-31, the year may come first: the ends tell, since days vary more than years."""
    found = [ends for cell in cells.sample if (ends := SHORT_DATE.match(cell.strip()))]
    firsts, lasts = ({int(each[end]) for each in found} for end in (1, 2))
    if len(lasts) > max(2 * len(firsts), 5) and min(firsts) > 12 and max(lasts) <= 31:
        return Doubt("data.year-first", found[0].string)
    return None


def _first_known(*verdicts: bool | None) -> bool | None:
    return next((verdict for verdict in verdicts if verdict is not None), None)


def _agreed(verdicts: list[bool | None]) -> bool | None:
    given = set(verdicts) - {None}
    return given.pop() if len(given) == 1 else None
