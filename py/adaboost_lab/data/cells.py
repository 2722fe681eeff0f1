"""One column of a table, stored compactly and converted on demand."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data.dataset import Kind
from adaboost_lab.data.pieces import COMMON_GAPS, JOINER, Piece, cells_of, date_reader, number_reader, plain_numbers
from adaboost_lab.data.values import (
    CURRENCIES,
    are_initials,
    category_key,
    is_gap,
    is_missing,
    read_date,
    read_numeral,
)
from adaboost_lab.data.vocabulary import is_date, is_number

SAMPLE_CELLS = 40
MANY_SPELLINGS = 2000
# Beside one of these, NA is North America.
REGIONS = frozenset({"EU", "EMEA", "APAC"})


@dataclass(frozen=True)
class Values:
    """A column as numbers or dates."""

    numbers: Floats
    # Rows that hold something else. They are NaN in `numbers`.
    strays: Indices

    @cached_property
    def count(self) -> int:
        return len(self.numbers) - int(np.count_nonzero(np.isnan(self.numbers)))

    @property
    def present(self) -> Floats:
        gaps = np.isnan(self.numbers)
        return self.numbers[~gaps] if gaps.any() else self.numbers

    @cached_property
    def distinct(self) -> Floats:
        ordered = np.sort(self.present)
        return ordered[np.concatenate(([True], ordered[1:] != ordered[:-1]))[: len(ordered)]]

    @property
    def are_whole(self) -> bool:
        return bool((self.distinct == np.floor(self.distinct)).all())


@dataclass(frozen=True)
class Words:
    """A column as categories: each row's place in `names`, or -1 for a gap."""

    names: list[str]
    codes: Indices


class Cells:
    """A column, as one piece for each batch of rows."""

    def __init__(self, capacity: int = 0, decimal_comma: bool = False) -> None:
        """Pieces of floats go straight into one array of `capacity` rows, so that a large column is held once."""
        self._floats = np.empty(capacity)
        self._floats_had_commas = decimal_comma
        self._pieces: list[Piece] = []
        self._ends = [0]
        self._converted: dict[tuple[object, ...], Values] = {}

    def add(self, batch: Sequence[str] | Floats) -> None:
        self._ends.append(self._ends[-1] + len(batch))
        if isinstance(batch, np.ndarray):
            self._pieces.append(piece := self._floats[self._ends[-2] : self._ends[-1]])
            piece[:] = batch
            return
        text = JOINER.join(batch)
        if text.count(JOINER) >= len(batch):
            text = JOINER.join(cell.replace(JOINER, "") for cell in batch)
        self._pieces.append(text)

    def text(self, row: int) -> str:
        at = bisect_right(self._ends, row) - 1
        return self._written(self._pieces[at])[row - self._ends[at]].strip()

    def is_blank(self) -> bool:
        return all(isinstance(piece, str) and not piece.strip(JOINER + " \t") for piece in self._pieces)

    def holds(self, mark: str) -> bool:
        return any(isinstance(piece, str) and mark in piece for piece in self._pieces)

    @cached_property
    def sample(self) -> list[str]:
        """Cells that are not gaps, from all along the column."""
        found: list[str] = []
        pieces = self._pieces[:: len(self._pieces) // 8 + 1]
        for piece in pieces:
            found += _spread(piece, SAMPLE_CELLS // len(pieces))
        return found or [cell for piece in self._pieces for cell in _spread(piece, SAMPLE_CELLS)][:SAMPLE_CELLS]

    @cached_property
    def plain(self) -> Values | None:
        """The column's numbers, if every cell is a gap or a number as a program would write it."""
        parts = []
        for piece in self._pieces:
            if (part := plain_numbers(piece)) is None:
                return None
            parts.append(part)
        count = self._ends[-1]
        return _with_strays(np.concatenate(parts, out=self._floats[:count] if count <= len(self._floats) else None))

    @cached_property
    def likely_kind(self) -> Kind:
        if self.plain or 2 * sum(map(is_number, self.sample)) > len(self.sample):
            return "number"
        return "date" if 2 * sum(map(is_date, self.sample)) > len(self.sample) else "category"

    @cached_property
    def unit(self) -> str:
        """A currency sign, or the unit that most of the numbers carry."""
        numerals = filter(None, map(read_numeral, self.sample))
        units = Counter(each.unit for each in numerals if each.unit or each.with_point != 0)
        if units and all(set(unit) & set(CURRENCIES) for unit in units if unit):
            del units[""]
        return max(units, key=units.__getitem__, default="")

    @cached_property
    def decimal_comma(self) -> tuple[bool | None, str]:
        """Whether the cells show that commas are decimal marks, and a cell that could be read both ways."""
        numerals = ((cell, read_numeral(cell)) for cell in self._cells_with(",."))
        return _weigh((cell, each.with_comma, each.with_point) for cell, each in numerals if each)

    @cached_property
    def day_first(self) -> tuple[bool | None, str]:
        """Whether the cells show that days come first, and a cell that could be read both ways."""
        if all(cell.strip()[:4].isdigit() for cell in self.sample):
            return None, ""
        return _weigh((cell, *read_date(cell)) for cell in self._cells_with("/-"))

    def values(self, kind: str, decimal_comma: bool, unit: str, day_first: bool | None) -> Values:
        if kind == "number" and not decimal_comma and self.plain:
            return self.plain
        key = (kind, decimal_comma, unit, day_first)
        if key not in self._converted:
            read = date_reader(day_first) if kind == "date" else number_reader(decimal_comma, unit)
            self._converted[key] = _with_strays(np.concatenate([read(piece) for piece in self._pieces]))
        return self._converted[key]

    @cached_property
    def spellings(self) -> Words:
        """The distinct cells as written, gaps among them."""
        places: dict[str, int] = {}
        parts = []
        for piece in self._pieces:
            cells = self._written(piece)
            for cell in dict.fromkeys(cells):
                places.setdefault(cell, len(places))
            parts.append(np.fromiter(map(places.__getitem__, cells), np.intp, len(cells)))
        return Words(list(places), np.concatenate(parts))

    @cached_property
    def words(self) -> Words:
        """The column's categories in order, each under its commonest spelling."""
        spelled, codes = self.spellings.names, self.spellings.codes
        region = None if REGIONS.isdisjoint(spelled) else "NA"
        by_count = np.argsort(-np.bincount(codes), kind="stable").tolist()
        present = [place for place in by_count if spelled[place] == region or not is_missing(spelled[place])]
        initials = len(present) < 20 and are_initials(spelled[place] for place in present)
        keys = {place: category_key(spelled[place], initials) for place in present}
        commonest = {key: spelled[place].strip() for place, key in reversed(keys.items())}
        order = {key: rank for rank, key in enumerate(sorted(commonest, key=_sort_key))}
        recode = np.full(len(spelled), -1, np.intp)
        recode[present] = [order[key] for key in keys.values()]
        return Words([commonest[key] for key in order], recode[codes])

    @cached_property
    def census(self) -> tuple[int, int]:
        """How many categories there are, and how many cells hold one."""
        spelled = self.spellings
        if len(spelled.names) < MANY_SPELLINGS:
            return len(self.words.names), int(np.count_nonzero(self.words.codes >= 0))
        # Free text is mostly left out, so folding its spellings would be wasted.
        gaps = [place for place, name in enumerate(spelled.names) if name in COMMON_GAPS]
        return len(spelled.names) - len(gaps), len(spelled.codes) - int(np.bincount(spelled.codes)[gaps].sum())

    def _written(self, piece: Piece) -> list[str]:
        if self._floats_had_commas and not isinstance(piece, str):
            return [cell.replace(".", ",") for cell in cells_of(piece)]
        return cells_of(piece)

    def distinct(self) -> Iterator[str]:
        """The cells, but each only once in a batch."""
        for piece in self._pieces:
            yield from dict.fromkeys(self._written(piece))

    def _cells_with(self, marks: str) -> Iterator[str]:
        for piece in self._pieces:
            if isinstance(piece, str) and any(mark in piece for mark in marks):
                yield from dict.fromkeys(piece.split(JOINER))


def _with_strays(numbers: Floats) -> Values:
    """Strays come as infinity, which is no number to split on either."""
    is_stray = np.isinf(numbers)
    return Values(np.where(is_stray, np.nan, numbers) if is_stray.any() else numbers, np.flatnonzero(is_stray))


def _spread(piece: Piece, count: int) -> list[str]:
    step = (piece.count(JOINER) if isinstance(piece, str) else len(piece)) // count + 1
    cells = cells_of(piece)[::step] if isinstance(piece, str) else cells_of(piece[::step])
    return [cell for cell in cells if not is_gap(cell)] or list(
        islice((cell for cell in dict.fromkeys(cells_of(piece)) if not is_gap(cell)), count)
    )


def _weigh(readings: Iterator[tuple[str, float | None, float | None]]) -> tuple[bool | None, str]:
    """Whether more cells have only their first reading or only their second, and a cell whose two readings differ."""
    lead, doubtful = 0, ""
    for cell, first, second in readings:
        lead += (second is None) - (first is None)
        if abs(lead) == 10:
            break
        if first != second and first is not None and second is not None:
            doubtful = doubtful or cell.strip()
    return (lead > 0 if lead else None), doubtful


def _sort_key(key: str) -> tuple[float, str]:
    with suppress(ValueError):
        if math.isfinite(number := float(key)):
            return number, key
    return math.inf, key
