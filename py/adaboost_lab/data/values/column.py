"""How one column is read: the part of the plan that a saved model keeps."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from adaboost_lab.data.values.dates import USUAL_FIRST_YEAR, read_date, read_serial, show_date
from adaboost_lab.data.values.numbers import CURRENCIES, read_numeral, show_number, singular
from adaboost_lab.data.values.words import are_initials, category_key, is_missing, is_missing_number, tidy

Kind = Literal["number", "date", "category"]
# The value of a category that training never saw.
UNSEEN = -1
# How programs and a spreadsheet's languages write false and true, which is also their order when sorted.
TRUTHS = (("false", "true"), ("0", "1"), ("falsch", "wahr"), ("faux", "vrai"), ("falso", "verdadero"))
WHOLE_NUMBER = re.compile(r"\+?(-?)0*(\d+)(?:\.0*)?")
# Bare numbers up to this size may be shares of a whole, which another file writes as percentages.
LARGEST_SHARE = 2


@dataclass(frozen=True)
class Column:
    """A date is held as days since 1970, a category as its place in `categories`, and a missing value as NaN."""

    name: str
    kind: Kind = "number"
    categories: tuple[str, ...] = ()
    # These settle 1,234 and 01/02/2024.
    decimal_comma: bool = False
    day_first: bool | None = None
    # The unit, currency or % that its numbers may carry.
    unit: str = ""
    # Whether the file used both decimal marks, or both orders of day and month.
    both_ways: bool = False
    # Whether 5 stands for 5%.
    bare_percent: bool = False
    # Two-digit years lie in the hundred years from this one.
    first_year: int = USUAL_FIRST_YEAR
    # Words to add to the usual ones for a missing value, and to take from them.
    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    # Whether a cell that is no number or date is missing, rather than an error.
    strays_missing: bool = False
    # The range of the training values, where it is known.
    low: float | None = None
    high: float | None = None

    def read(self, text: str) -> float | None:
        """A cell's value, or None if it is not of the column's kind."""
        if self.kind == "category":
            return self._category(text)
        if self.missing and tidy(text) in self.missing:
            return math.nan
        planned, other = self._readings(text)
        value = other if planned is None else planned
        if value is None:
            return math.nan if is_missing_number(text) else None
        return math.nan if value in self.missing_numbers else value

    def is_written_otherwise(self, text: str) -> bool:
        """Whether a cell shows that its file has other conventions, so that the plan would misread its neighbours."""
        planned, other = self._readings(text)
        if planned is None:
            return other is not None and not self.both_ways
        return self.unit == "%" and "%" not in tidy(text) and not self.bare_percent and self.is_too_large(planned)

    def is_missing(self, text: str) -> bool:
        """Whether a cell among categories is missing."""
        word = tidy(text)
        return word in self.missing or (is_missing(word) and word not in self.not_missing)

    def show(self, value: float) -> str:
        if math.isnan(value):
            return ""
        if self.kind == "category":
            return "?" if value == UNSEEN else self.categories[int(value)]
        return show_date(value) if self.kind == "date" else show_number(value)

    def show_prediction(self, value: float) -> float | str:
        """A predicted date is text, and has a time of day only if the training dates had."""
        if self.kind != "date":
            return value
        are_whole_days = all(bound is None or bound % 1 == 0 for bound in (self.low, self.high))
        return show_date(round(value) if are_whole_days else value)

    def is_too_large(self, bare: float) -> bool:
        """Whether a bare number is far beyond the percentages of training, as 12 is beyond 5% to 30%."""
        return self.size is not None and abs(bare) > min(10 * self.size, max(2 * self.size, 1))

    @property
    def size(self) -> float | None:
        return None if self.low is None or self.high is None else max(-self.low, self.high)

    @property
    def takes_percent(self) -> bool:
        holds_shares = self.size is not None and self.size <= LARGEST_SHARE
        return self.unit == "%" or (not self.unit and holds_shares)

    @cached_property
    def missing_numbers(self) -> list[float]:
        """Codes such as -999, which are missing however they are written."""
        return [value for word in self.missing if (value := self._readings(word)[0]) is not None]

    def _readings(self, text: str) -> tuple[float | None, float | None]:
        """The cell's value by the planned convention, and by the other one."""
        return self._dates(text) if self.kind == "date" else self._numbers(text)

    def _numbers(self, text: str) -> tuple[float | None, float | None]:
        numeral = read_numeral(text)
        if numeral and not numeral.unit and self.bare_percent:
            numeral = read_numeral(f"{text}%")
        if numeral is None or not self._takes(numeral.unit):
            return None, None
        if self.decimal_comma:
            return numeral.with_comma, numeral.with_point
        return numeral.with_point, numeral.with_comma

    def _takes(self, unit: str) -> bool:
        if unit == "%":
            return self.takes_percent
        return singular(unit) in ("", singular(self.unit)) or (not self.unit and unit in CURRENCIES)

    def _dates(self, text: str) -> tuple[float | None, float | None]:
        if (serial := read_serial(text)) is not None:
            return serial, serial
        by_day, by_month = read_date(text, self.first_year)
        if self.day_first is not None:
            return (by_day, by_month) if self.day_first else (by_month, by_day)
        readings = {by_day, by_month} - {None}
        only = readings.pop() if len(readings) == 1 else None
        return only, only

    def _category(self, text: str) -> float:
        if (place := self._places.get(text.strip())) is not None:
            return place
        if self.is_missing(text):
            return math.nan
        key = category_key(text, self._are_initials)
        return self._keys.get(key, self._whole_numbers.get(whole_number(key), UNSEEN))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {category: place for place, category in enumerate(self.categories)}

    @cached_property
    def _are_initials(self) -> bool:
        return are_initials(self.categories)

    @cached_property
    def _keys(self) -> dict[str, int]:
        places = {category_key(category, self._are_initials): place for category, place in self._places.items()}
        keys = tuple(sorted(places))
        if keys in TRUTHS:
            return {word: places[key] for pair in TRUTHS for word, key in zip(pair, keys, strict=True)}
        return places

    @cached_property
    def _whole_numbers(self) -> dict[str | None, int]:
        """A spreadsheet saves 007 as 7, and pandas saves 7 as 7.0. They match if only one category can be meant."""
        places: dict[str | None, int] = {}
        for key, place in self._keys.items():
            if number := whole_number(key):
                places[number] = UNSEEN if number in places else place
        return places


def whole_number(text: str) -> str | None:
    """7 for +7, 007 and 7.0, with every digit kept."""
    found = WHOLE_NUMBER.fullmatch(text)
    return found[1] + found[2] if found else None
