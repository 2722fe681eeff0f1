"""How a column writes its numbers or dates: what 1,234 and 01/02/35 mean in it.

The evidence is always which cells occur, never how many or in what order.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from adaboost_lab.data.cells import Cells
from adaboost_lab.data.grid import Grid
from adaboost_lab.data.guess.questions import Settled, ask
from adaboost_lab.data.guess.units import settle_unit
from adaboost_lab.data.guess.years import may_start_with_year, settle_century
from adaboost_lab.data.source import ReadOptions
from adaboost_lab.data.values import Column, is_date, is_number, read_numeral
from adaboost_lab.data.values.dates import USUAL_FIRST_YEAR, read_date
from adaboost_lab.data.values.numbers import CURRENCIES

# Without their times, a column's dates are few.
TIME_OF_DAY = re.compile(r"[ T]\d\d?:\d\d.*")

# The options' words as answers.
IS_COMMA: dict[str | None, bool] = {"comma": True, "point": False}
IS_DAY_FIRST: dict[str | None, bool] = {"day-first": True, "month-first": False}

# Text that came from no file is read as a CSV file's.
NO_FILE = Grid(form="text", records=().__iter__, separator=",")
NO_CHOICES = ReadOptions()


class Evidence(NamedTuple):
    """What some cells show about a choice of two readings."""

    # The answers that single cells leave no doubt about.
    shown: frozenset[bool]
    # Whether some cell has two different readings.
    matters: bool

    @property
    def verdict(self) -> bool | None:
        return next(iter(self.shown)) if len(self.shown) == 1 else None

    def decide(self, for_column: bool | None, for_file: bool | None, elsewhere: bool | None) -> bool | None:
        """By the user's choice for the column, else its cells, else the choice for the file, else other evidence."""
        return _first(for_column, self.verdict, for_file, None if self.shown else elsewhere)


class Conventions:
    """Settles each column of one table, with the help of the others."""

    def __init__(self, columns: list[Cells], grid: Grid = NO_FILE, options: ReadOptions = NO_CHOICES) -> None:
        self.columns, self.separator, self.options = columns, grid.separator, options
        # A workbook's numbers have points, whatever is chosen for text files.
        self.comma_in_file = False if grid.decimal_point else IS_COMMA.get(options.decimal)

    def settle(self, column: Column, cells: Cells, chosen: str | None = None, is_later: bool = False) -> Settled:
        """The column with its conventions, and a question if the file cannot tell one of them.

        `chosen` is the user's format for this one column. If `is_later`, `column` is the training file's.
        """
        if column.kind == "category":
            return column, None
        if column.kind == "number":
            column, question = self._decimal_mark(column, cells, chosen, is_later)
            column, other_question = settle_unit(column, cells, self.options.bare_percent, is_later)
            return column, question or other_question

        days = {TIME_OF_DAY.sub("", cell) for cell in _short_dates(cells)}
        column, question = self._date_order(column, days, chosen)
        if self.options.first_year:
            return replace(column, first_year=self.options.first_year), question
        if is_later or column.first_year != USUAL_FIRST_YEAR:
            return column, question
        column, other_question = settle_century(column, days)
        return column, question or other_question

    @staticmethod
    def has_numbers(cells: Cells) -> bool:
        return cells.is_plain or any(map(is_number, cells.sample))

    def _decimal_mark(self, column: Column, cells: Cells, chosen: str | None, is_later: bool) -> Settled:
        forced = IS_COMMA.get(chosen)
        elsewhere = _first(self.file_comma, column.decimal_comma or None)
        # Plain numbers with no other mark than the expected one can only agree, which spares a look at their text.
        expected = _first(forced, self.comma_in_file, elsewhere, None if self.separator in (";", "\t") else False)
        if expected is not None and cells.is_plain and not _holds(cells, "." if expected else ","):
            return replace(column, decimal_comma=expected, both_ways=False), None

        own = _evidence(_numerals(cells.shapes(",.")))
        comma = own.decide(forced, self.comma_in_file, elsewhere)
        question = None
        if comma is None and own.matters:
            example = min(cell for cell in cells.spellings.names if _evidence(_numerals([cell])).matters)
            comma = None if own.shown else self._comma_by_padding(cells, example)
            # Padding alone is too weak a sign to overturn the training file's decimal point.
            if comma is None or (comma and is_later):
                question = ask("data.two-numbers", column, example)
        return replace(column, decimal_comma=bool(comma), both_ways=(not comma) in own.shown), question

    def _comma_by_padding(self, cells: Cells, example: str) -> bool | None:
        """Whether commas are decimal marks, in a column whose every mark has three digits after it."""
        if self.separator == ",":
            return False
        mark_is_comma = "," in example
        digits = {re.sub(r"[^\d.,]", "", cell) for cell in cells.spellings.names if is_number(cell)}
        marked = [each for each in digits if not each.isdigit()]
        bare = [each for each in digits if each.isdigit() and each.strip("0")]
        if any(len(each) > 3 for each in bare):
            return mark_is_comma  # thousands are not set apart here
        if not mark_is_comma and self.separator != ";":
            # A point is a decimal point, unless a spreadsheet's paste looks very much otherwise.
            return None if self.separator == "\t" and min(len(marked), len(bare)) >= 3 else False
        # Three decimals would seldom stand beside none, or be padded with zeros in only some cells.
        is_padded = any(each.endswith("0") for each in marked) if bare else all(each.endswith("00") for each in marked)
        if len(bare) >= 3 or is_padded or set(example) & set(CURRENCIES):
            return not mark_is_comma
        # With a mark in every cell, both readings put the rows in the same order.
        return mark_is_comma if self.separator == ";" and not bare else None

    def _date_order(self, column: Column, days: set[str], chosen: str | None) -> Settled:
        own = _evidence(map(read_date, days))
        forced, in_file = IS_DAY_FIRST.get(chosen), IS_DAY_FIRST.get(self.options.dates)
        elsewhere = _first(self._file_day_first if own.matters else None, column.day_first)
        day_first = own.decide(forced, in_file, elsewhere)
        question = None
        if day_first is None and own.matters:
            example = min(day for day in days if _evidence([read_date(day)]).matters)
            # Either order tells the dates from the other cells.
            day_first, question = True, ask("data.mixed-dates" if own.shown else "data.two-dates", column, example)
        elif _first(forced, in_file, column.day_first) is None and may_start_with_year(days):
            question = ask("data.year-first", column, min(days))
        return replace(column, day_first=day_first, both_ways=(not day_first) in own.shown), question

    @cached_property
    def file_comma(self) -> bool | None:
        """Whether the columns of numbers show decimal commas. None if they show no mark, or disagree."""
        numeric = [cells for cells in self.columns if _has_mostly_numbers(cells)]
        # Batch by batch, so that the first cell to show a mark ends the search.
        pieces = list(chain.from_iterable(zip(*(cells.pieces for cells in numeric), strict=True)))

        def shows(comma: bool) -> bool:
            may_show = (each for each in pieces if each.floats is None or each.may_hold("," if comma else "."))
            return any(comma in _evidence(_numerals(piece.shapes)).shown for piece in may_show)

        shows_comma, shows_point = shows(comma=True), shows(comma=False)
        return None if shows_comma == shows_point else shows_comma

    @cached_property
    def _file_day_first(self) -> bool | None:
        dated = [cells for cells in self.columns if any(map(is_date, cells.sample))]
        return _evidence(read_date(cell) for cells in dated for cell in _short_dates(cells)).verdict


def _evidence(readings: Iterable[tuple[float | None, float | None]]) -> Evidence:
    """Each pair is a cell's value if the answer is yes, and if it is no."""
    shown, matters = set(), False
    for if_yes, if_no in readings:
        if (if_yes is None) != (if_no is None):
            shown.add(if_no is None)
        else:
            matters = matters or if_yes != if_no
    return Evidence(frozenset(shown), matters)


def _numerals(cells: Iterable[str]) -> Iterable[tuple[float | None, float | None]]:
    return ((numeral.with_comma, numeral.with_point) for numeral in map(read_numeral, cells) if numeral)


def _has_mostly_numbers(cells: Cells) -> bool:
    return cells.is_plain or 2 * sum(map(is_number, cells.sample)) > len(cells.sample)


def _holds(cells: Cells, mark: str) -> bool:
    return any(piece.may_hold(mark) for piece in cells.pieces)


def _short_dates(cells: Cells) -> set[str]:
    """The cells that do not start with a year of four digits, and so may be read in several ways."""
    return {cell for piece in cells.pieces for cell in piece.cells if not cell[:4].isdigit()}


def _first(*answers: bool | None) -> bool | None:
    return next((answer for answer in answers if answer is not None), None)
