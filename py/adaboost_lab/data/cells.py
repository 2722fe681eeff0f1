"""One column of a table: its cells as text, and as values under a plan."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Mask
from adaboost_lab.data.pieces import JOINER, Piece, joined, reader_for
from adaboost_lab.data.values import Column, is_missing_number, show_number
from adaboost_lab.data.values.words import are_initials, category_key

SAMPLE_PIECES = 8
SAMPLE_CELLS = 40


@dataclass(frozen=True)
class Values:
    """A column as numbers or dates."""

    numbers: Floats
    # Rows that hold something else. They are NaN in `numbers`.
    unreadable: Indices

    @cached_property
    def count(self) -> int:
        return len(self.numbers) - int(np.count_nonzero(np.isnan(self.numbers)))

    @property
    def present(self) -> Floats:
        return self.numbers if self.count == len(self.numbers) else self.numbers[~np.isnan(self.numbers)]

    @cached_property
    def distinct(self) -> Floats:
        ordered = np.sort(self.present)
        is_new = np.ones(len(ordered), bool)
        is_new[1:] = ordered[1:] != ordered[:-1]
        return ordered[is_new]

    @cached_property
    def are_whole(self) -> bool:
        present = self.present
        return bool((present == np.floor(present)).all())


@dataclass(frozen=True)
class Words:
    """A column as text: each row's place in `names`, or -1 for a missing value."""

    names: list[str]
    codes: Indices

    @cached_property
    def counts(self) -> Indices:
        return np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:]

    def recoded(self, places: Iterable[float]) -> Indices:
        """Each row's new code, given each name's. NaN is missing."""
        return np.nan_to_num([*places, -1], nan=-1).astype(np.intp)[self.codes]


class Cells:
    """The cells, without the spaces around them, as one piece for each batch of rows."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self._values: dict[Column, Values] = {}
        self._categories: dict[tuple[object, ...], Words] = {}

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        return cls([Piece(joined(texts))])

    def read(self, column: Column) -> Values:
        """As numbers or dates."""
        key = replace(column, name="", strays_missing=False)
        if key not in self._values:
            numbers = np.concatenate(list(map(reader_for(column), self.pieces)))
            # Infinity counts too, since no threshold lies beside it.
            unreadable = np.flatnonzero(np.isinf(numbers))
            numbers[unreadable] = np.nan
            self._values[key] = Values(numbers, unreadable)
        return self._values[key]

    def categories(self, column: Column) -> Words:
        """As categories, in order, each under its commonest spelling."""
        key = column.missing, column.not_missing
        if key not in self._categories:
            self._categories[key] = _categories(self.spellings, column)
        return self._categories[key]

    def numbers(self, column: Column) -> Floats:
        """Of any kind of column. A category is its place among the column's, and a missing value is NaN."""
        if column.kind != "category":
            return self.read(column).numbers
        codes = self.categories(column).codes
        return np.where(codes < 0, np.nan, codes)

    @cached_property
    def spellings(self) -> Words:
        """The distinct cells as written, missing ones among them."""
        places: dict[str, int] = {}
        codes = [piece.mapped(lambda cell: places.setdefault(cell, len(places)), np.intp) for piece in self.pieces]
        return Words(list(places), np.concatenate(codes))

    @cached_property
    def sample(self) -> list[str]:
        """A few distinct cells that are not missing, from all along the column."""
        for pieces in (self.pieces[:: len(self.pieces) // SAMPLE_PIECES + 1], self.pieces):
            found = [cell for piece in pieces for cell in _sample(piece, SAMPLE_CELLS // len(pieces) + 1)]
            if found:
                return found
        return []

    @cached_property
    def is_plain(self) -> bool:
        return all(piece.floats is not None for piece in self.pieces)

    def shapes(self, marks: str) -> Iterator[str]:
        """The shapes of at least those cells that hold one of the marks."""
        for piece in self.pieces:
            if any(map(piece.may_hold, marks)):
                yield from piece.shapes

    @cached_property
    def unusual_shapes(self) -> Counter[str]:
        """The shapes of at least those cells that are not plain numbers."""
        shapes: Counter[str] = Counter()
        for piece in self.pieces:
            shapes.update(piece.shapes if piece.floats is None else ())
        return shapes

    def is_blank(self) -> bool:
        if any(piece.floats is not None and not np.isnan(piece.floats).all() for piece in self.pieces):
            return False
        return not any(piece.text.strip(JOINER) for piece in self.pieces)

    def where(self, test: Callable[[str], object]) -> Mask:
        """The rows that pass a test. It must fail every plain number, and treat all missing values alike."""
        passes_missing = bool(test(""))

        def passes(piece: Piece) -> Mask:
            if piece.floats is None:
                return piece.mapped(lambda cell: bool(test(cell)), bool)
            return np.isnan(piece.floats) & passes_missing

        return np.concatenate([passes(piece) for piece in self.pieces])

    def at(self, rows: Iterable[int]) -> Iterator[str]:
        """The cells of some rows, which must be in order."""
        pieces, cells = iter(self.pieces), list[str]()
        start = end = 0
        for row in rows:
            while row >= end:
                piece = next(pieces)
                start, end = end, end + len(piece)
                cells = piece.cells if row < end else []
            yield cells[row - start]

    def only(self, rows: Mask) -> Self:
        """Pieces that lose no row are shared, with all that is known about them."""
        pieces, end = [], 0
        for piece in self.pieces:
            start, end = end, end + len(piece)
            kept = rows[start:end]
            if kept.any():
                pieces.append(piece if kept.all() else piece.only(kept))
        return type(self)(pieces)


def _sample(piece: Piece, count: int) -> list[str]:
    if (floats := piece.floats) is not None:
        return list(map(show_number, floats[np.isfinite(floats)][:count].tolist()))
    distinct = list(dict.fromkeys(piece.cells))
    return [cell for cell in distinct[:: len(distinct) // SAMPLE_CELLS + 1] if not is_missing_number(cell)]


def _categories(spellings: Words, column: Column) -> Words:
    # Of two spellings that are as common, the plainer one wins, whatever the rows' order.
    counts = dict(zip(spellings.names, spellings.counts.tolist(), strict=True))
    present = [name for name in spellings.names if not column.is_missing(name)]
    present.sort(key=lambda name: (counts[name], name.isascii(), -len(name), name))
    initials = len(present) < 20 and are_initials(present)
    keys = {name: category_key(name, initials) for name in present}
    commonest = {key: name for name, key in keys.items()}
    places = {key: place for place, key in enumerate(sorted(commonest, key=_sort_key))}
    codes = spellings.recoded(places[keys[name]] if name in keys else math.nan for name in spellings.names)
    return Words([commonest[key] for key in places], codes)


def _sort_key(key: str) -> tuple[float, str]:
    """Numbers come first, by size."""
    with suppress(ValueError):
        if math.isfinite(number := float(key)):
            return number, key
    return math.inf, key
