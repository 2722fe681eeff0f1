"""One column of one batch of rows. Its text is the truth: floats are only a quicker way to the same values."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import compress

import numpy as np

from adaboost_lab.boosting import Floats, Mask
from adaboost_lab.data.values import Column
from adaboost_lab.data.values.dates import EPOCH, SECONDS_IN_A_DAY

# A Python string for each cell would take sixty bytes, so a piece holds its cells joined.
JOINER = "\0"
# The missing values that are common enough to deserve the quick way.
AS_NAN = dict.fromkeys(("", "?", "NA", "N/A", "n/a", "null", "NULL", "#N/A"), "nan")
# A cell that is no number or date, until `Cells.read` has listed it.
UNREADABLE = math.inf
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ](?!24)\d\d:\d\d(?::\d\d)?)?")
ONES = str.maketrans("23456789", "11111111")
INNER_ZERO = re.compile(r"(?<=[\d.,])0")


def joined(cells: Iterable[str]) -> str:
    stripped = list(map(str.strip, cells))
    text = JOINER.join(stripped)
    if text.count(JOINER) < len(stripped):
        return text
    return JOINER.join(cell.replace(JOINER, "") for cell in stripped)


class Piece:
    def __init__(self, text: str) -> None:
        self._text = text
        self._plain: dict[str, Floats | None] = {}

    def __len__(self) -> int:
        return self.text.count(JOINER) + 1

    @property
    def text(self) -> str:
        return self._text

    @property
    def cells(self) -> list[str]:
        return self.text.split(JOINER)

    def may_hold(self, mark: str) -> bool:
        return mark in self.text

    def plain(self, point: str) -> Floats | None:
        """The numbers, if every cell is missing or is a number as a program writes it, with this decimal mark."""
        if point not in self._plain:
            self._plain[point] = None
            other_mark = "," if point == "." else "."
            # Python alone reads 2024_01 as a number.
            if other_mark not in self.text and "_" not in self.text:
                cells = self.text.replace(point, ".").split(JOINER)
                with suppress(ValueError):
                    self._plain[point] = np.fromiter(map(float, map(AS_NAN.get, cells, cells)), np.float64, len(cells))
        return self._plain[point]

    @property
    def floats(self) -> Floats | None:
        """The numbers, if they are plain with either decimal mark."""
        return self.plain("," if self.may_hold(",") else ".")

    @cached_property
    def shapes(self) -> Counter[str]:
        """The cells with their digits made alike, as $1,111.11. A few shapes show the marks and units of them all."""
        text = self.text.replace("m2", "m²").replace("m3", "m³")  # these digits belong to the unit
        return Counter(INNER_ZERO.sub("1", text.translate(ONES)).split(JOINER))

    def mapped(self, function: Callable[[str], float], dtype: type) -> np.ndarray:
        """A function of each cell, worked out once for each distinct one."""
        cells = self.cells
        results = {cell: function(cell) for cell in set(cells)}
        return np.fromiter(map(results.__getitem__, cells), dtype, len(cells))

    def only(self, rows: Mask) -> "Piece":
        return Piece(JOINER.join(compress(self.cells, rows.tolist())))


class ParsedPiece(Piece):
    """Plain numbers that numpy has parsed. Their text is cut from the batch's lines only if somebody asks for it."""

    def __init__(self, floats: Floats, point: str, fetch: Callable[[], str], has_point: bool) -> None:
        self._plain = {point: floats}
        self._floats, self._point, self._fetch, self._has_point = floats, point, fetch, has_point

    def __len__(self) -> int:
        return len(self._floats)

    @property
    def text(self) -> str:
        return self._fetch()

    @property
    def floats(self) -> Floats:
        return self._floats

    def may_hold(self, mark: str) -> bool:
        return mark == self._point and self._has_point


def reader_for(column: Column) -> Callable[[Piece], Floats]:
    """From a piece to its values, some of them UNREADABLE. Usual cells take a short cut to what `read` gives."""

    def read_cell(cell: str) -> float:
        value = column.read(cell)
        return UNREADABLE if value is None else value

    if column.missing or column.bare_percent:
        return lambda piece: piece.mapped(read_cell, np.float64)
    return _date_reader(read_cell) if column.kind == "date" else _number_reader(column, read_cell)


def _number_reader(column: Column, read_cell: Callable[[str], float]) -> Callable[[Piece], Floats]:
    point, group = ",." if column.decimal_comma else ".,"
    unit = re.escape(column.unit)
    digits = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+)(?:[{point}]\d+)?"
    is_usual = re.compile(rf"-?(?:(?=\W){unit})?{digits}|-?{digits} ?{unit}").fullmatch

    def read_usual(cell: str) -> float:
        if not is_usual(cell):
            return read_cell(cell)
        bare = cell.replace(column.unit, "").replace(group, "").replace(point, ".").strip()
        return float(f"{bare}e-2" if cell.endswith("%") else bare)

    def read(piece: Piece) -> Floats:
        floats = piece.plain(point) if piece.may_hold(group) else piece.floats
        return piece.mapped(read_usual, np.float64) if floats is None else floats

    return read


def _date_reader(read_cell: Callable[[str], float]) -> Callable[[Piece], Floats]:
    @lru_cache(maxsize=20_000)
    def read_usual(cell: str) -> float:
        if ISO_DATE.fullmatch(cell):
            with suppress(ValueError):
                return (datetime.fromisoformat(cell) - EPOCH).total_seconds() / SECONDS_IN_A_DAY
        return read_cell(cell)

    return lambda piece: piece.mapped(read_usual, np.float64)
