"""A file or pasted text, and the user's choices about how it is read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from adaboost_lab.data.limits import MAX_CELLS
from adaboost_lab.settings.options import Options, option
from adaboost_lab.text.messages import LabError

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}
ENCODINGS = ("utf-8", "utf-16", "gb18030", "cp1252", "big5", "shift_jis", "euc_kr", "cp1250", "cp1251")
DECIMAL_MARKS = ("point", "comma")
DATE_ORDERS = ("day-first", "month-first")
LAYOUT_OPTIONS = (
    "separator",
    "encoding",
    "sheet",
    "header",
    "header_lines",
    "skip_lines",
    "keep_lines",
    "transpose",
    "pad_rows",
)
LINE_RANGE = re.compile(r" *(\d{1,8})(?: *- *(\d{1,8}))? *")


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes | str


@dataclass(frozen=True)
class ReadOptions(Options):
    """Whatever is left out is guessed from the file. A column is given by its name, or its number from 1."""

    label: str | None = option("text")
    task: str | None = option("choice", words=("classification", "regression"))
    positive: str | None = option("text")
    merge_label: Mapping[str, str] = option("pairs")
    pool: bool | None = option("switch")
    weight: str | None = option("text")
    roles: Mapping[str, str] = option("pairs", words=("feature", "ignore", "name"))

    kinds: Mapping[str, str] = option("pairs", words=("number", "date", "category"))
    formats: Mapping[str, str] = option("pairs", words=DECIMAL_MARKS + DATE_ORDERS)
    missing: Mapping[str, str] = option("pairs")
    strays_missing: bool = option("switch", False)
    decimal: str | None = option("choice", words=DECIMAL_MARKS)
    dates: str | None = option("choice", words=DATE_ORDERS)
    first_year: int | None = option("integer", low=1800, high=2100)
    bare_percent: bool | None = option("switch")

    separator: str | None = option("choice", words=tuple(SEPARATORS))
    encoding: str | None = option("choice", words=ENCODINGS)
    sheet: str | None = option("text")
    header: bool | None = option("switch")
    header_lines: str | None = option("text")
    skip_lines: str | None = option("text")
    keep_lines: str | None = option("text")
    transpose: bool | None = option("switch")
    pad_rows: bool = option("switch", False)

    match_label: Mapping[str, str] = option("pairs")
    match_column: Mapping[str, str] = option("pairs")
    test_sheet: str | None = option("text")
    test_skip_lines: str | None = option("text")
    test_keep_lines: str | None = option("text")

    def layout(self) -> Self:
        """The options that `read_table` depends on. While they stay the same, so does the table."""
        return type(self)(**{name: getattr(self, name) for name in LAYOUT_OPTIONS})

    def without_layout(self) -> Self:
        return type(self)(**{name: value for name, value in vars(self).items() if name not in LAYOUT_OPTIONS})

    def for_test_file(self) -> Self:
        """A test file shares the training file's form, but has its own sheet and lines."""
        skip, keep = self.test_skip_lines, self.test_keep_lines
        return replace(self, sheet=self.test_sheet, header_lines=None, skip_lines=skip, keep_lines=keep)


def line_numbers(text: str | None) -> set[int]:
    """The lines in a list such as "3, 7-9"."""
    numbers: set[int] = set()
    for part in filter(str.strip, (text or "").replace("，", ",").split(",")):
        found = LINE_RANGE.fullmatch(part)
        lines = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not lines or len(numbers) + len(lines) > MAX_CELLS // 10:
            raise LabError("data.bad-lines", value=part.strip())
        numbers.update(lines)
    return numbers


def line_list(numbers: set[int]) -> str | None:
    """The reverse of `line_numbers`."""
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    runs = (str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))
    return ",".join(runs) or None
