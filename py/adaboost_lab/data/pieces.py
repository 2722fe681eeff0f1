"""A batch of one column's cells, and quick ways to convert it. Unusual cells go to `read_value`, which has the say."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.data.values import EPOCH, read_value, show_number

# A Python string for each cell would take sixty bytes, so a piece is its cells joined, or else their floats.
Piece = str | Floats
# Gives NaN for a gap and infinity for a stray word.
Reader = Callable[[Piece], Floats]

JOINER = "\0"
COMMON_GAPS = dict.fromkeys(("", " ", "?", "NA", "N/A", "n/a", "null", "NULL", "#N/A"), "nan")
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ](?!24)\d\d:\d\d(?::\d\d)?)?")


def cells_of(piece: Piece) -> list[str]:
    return piece.split(JOINER) if isinstance(piece, str) else list(map(show_number, piece.tolist()))


def plain_numbers(piece: Piece) -> Floats | None:
    """The numbers, if every cell is a gap or a number as a program would write it."""
    if not isinstance(piece, str):
        return piece
    # Python alone reads 2024_01 as a number.
    if "_" not in piece:
        cells = piece.split(JOINER)
        with suppress(ValueError):
            return np.fromiter(map(float, map(COMMON_GAPS.get, cells, cells)), np.float64, len(cells))
    return None


def number_reader(decimal_comma: bool, unit: str) -> Reader:
    point, group = ",." if decimal_comma else ".,"
    digits = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+)(?:[{point}]\d+)?"
    is_usual = re.compile(rf"-?(?:{re.escape(unit)}{digits}|{digits}(?: ?{re.escape(unit)})?)").fullmatch

    def read_cell(cell: str) -> float | None:
        if is_usual(cell):
            return float(cell.replace(unit, "").replace(group, "").replace(point, "."))
        return read_value(cell, "number", decimal_comma, unit, None)

    def read(piece: Piece) -> Floats:
        quick = None
        if not isinstance(piece, str) or group not in piece:
            quick = plain_numbers(piece.replace(point, ".") if isinstance(piece, str) else piece)
        return _by_cell(piece, read_cell) if quick is None else quick

    return read


def date_reader(day_first: bool | None) -> Reader:
    @lru_cache(maxsize=20_000)
    def read_cell(cell: str) -> float | None:
        if ISO_DATE.fullmatch(cell):
            try:
                return (datetime.fromisoformat(cell) - EPOCH).total_seconds() / 86400
            except ValueError:
                pass
        return read_value(cell, "date", False, "", day_first)

    return lambda piece: _by_cell(piece, read_cell)


def _by_cell(piece: Piece, read_cell: Callable[[str], float | None]) -> Floats:
    cells = cells_of(piece)
    values = {cell: math.inf if (value := read_cell(cell)) is None else value for cell in dict.fromkeys(cells)}
    return np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))
