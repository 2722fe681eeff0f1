"""A file or pasted text, and the user's corrections to how it is read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from adaboost_lab.settings.options import Options, option

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}
ENCODINGS = ("utf-8", "utf-16", "gb18030", "cp1252", "big5", "shift_jis", "euc_kr", "cp1250", "cp1251")


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes | str


@dataclass(frozen=True)
class ReadOptions(Options):
    """Whatever is left out is worked out from the file. A column is given by its name, or its number from 1."""

    label: str | None = option("text")
    task: str | None = option("choice", words=("classification", "regression"))
    positive: str | None = option("text")
    weight: str | None = option("text")
    kinds: Mapping[str, str] = option("pairs", words=("number", "date", "category"))
    roles: Mapping[str, str] = option("pairs", words=("feature", "ignore"))
    match_label: Mapping[str, str] = option("pairs")
    merge_label: Mapping[str, str] = option("pairs")
    strays_missing: bool = option("switch", False)
    decimal: str | None = option("choice", words=("point", "comma"))
    dates: str | None = option("choice", words=("day-first", "month-first"))
    separator: str | None = option("choice", words=tuple(SEPARATORS))
    encoding: str | None = option("choice", words=ENCODINGS)
    header: bool | None = option("switch")
    transpose: bool | None = option("switch")
    pad_rows: bool = option("switch", False)
    sheet: str | None = option("text")
    test_sheet: str | None = option("text")

    def layout(self) -> Self:
        """The options that `read_table` depends on. While they stay the same, so does the table."""
        names = ("separator", "encoding", "header", "transpose", "pad_rows", "sheet", "decimal")
        return type(self)(**{name: getattr(self, name) for name in names})
