"""Whether a column holds numbers, dates or categories, and which of its words are missing values."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from adaboost_lab.boosting import Indices
from adaboost_lab.data.cells import Cells, Values, Words
from adaboost_lab.data.guess.conventions import Conventions
from adaboost_lab.data.guess.vocabulary import NEGATIVE, POSITIVE, is_date_name, is_postcode_name, name_key
from adaboost_lab.data.pieces import AS_NAN
from adaboost_lab.data.values import Column, Kind, is_date, is_missing
from adaboost_lab.data.values.dates import read_serial
from adaboost_lab.text.messages import Message

UNREADABLE_SHARE = 0.05
MANY_SPELLINGS = 2000
# EU, APAC or TX.
CAPITAL_CODE = re.compile(r"[A-Z]{2,5}")


@dataclass(frozen=True, eq=False)
class Field:
    """A column of a table with its kind decided: what the guesses about roles go by."""

    index: int
    cells: Cells
    column: Column
    question: Message | None = None
    # Mostly numbers, but with too many words to be read as numbers.
    mixed: bool = False

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def kind(self) -> Kind:
        return self.column.kind

    @property
    def values(self) -> Values:
        return self.cells.read(self.column)

    @property
    def words(self) -> Words:
        return self.cells.categories(self.column)

    @cached_property
    def present(self) -> int:
        if self.kind == "category":
            return int(self._counts.sum())
        return self.values.count + len(self.values.unreadable)

    @property
    def distinct(self) -> int:
        return len(self._counts if self.kind == "category" else self.values.distinct)

    @property
    def has_two_values(self) -> bool:
        """Most columns of numbers show at their start that they have more, which spares sorting them."""
        may_have = self.kind == "category" or len(set(self.values.present[:20].tolist())) <= 2
        return may_have and self.distinct == 2

    @cached_property
    def _counts(self) -> Indices:
        """The rows of each category. Free text is mostly left out, so joining its spellings would be wasted."""
        spellings = self.cells.spellings
        if len(spellings.names) < MANY_SPELLINGS:
            return self.words.counts
        return spellings.counts[[name not in AS_NAN for name in spellings.names]]


def guess_field(index: int, start: Column, conventions: Conventions, chosen_format: str | None = None) -> Field:
    """`start` gives the name and any words for missing values."""
    cells = conventions.columns[index]
    mixed = False
    for kind in _likely_kinds(start.name, cells):
        field = field_as(index, replace(start, kind=kind), conventions, chosen_format)
        unreadable = field.values.unreadable
        is_mostly = 2 * len(unreadable) < max(field.present, 1)
        are_few = len(unreadable) <= UNREADABLE_SHARE * field.present
        if is_mostly and (are_few or _are_one_row(unreadable, conventions.columns)):
            return field
        # Most of its different cells must be numbers too: 1Fam among Duplex and Twnhs is just another word.
        if is_mostly and kind == "number":
            mixed = 2 * len(field.values.distinct) > len(cells.spellings.names)
    return replace(field_as(index, replace(start, kind="category"), conventions), mixed=mixed)


def field_as(index: int, column: Column, conventions: Conventions, chosen_format: str | None = None) -> Field:
    cells = conventions.columns[index]
    return Field(index, cells, *conventions.settle(column, cells, chosen_format))


def _likely_kinds(name: str, cells: Cells) -> Iterator[Kind]:
    """The kinds that are worth reading the whole column for."""
    if is_postcode_name(name):
        return

    def has(test: Callable[[str], object]) -> bool:
        return any(map(test, cells.sample))

    # Such as 20240131, or a spreadsheet's day numbers.
    if is_date_name(name) and has(lambda cell: is_date(cell) or read_serial(cell)):
        yield "date"
    if Conventions.has_numbers(cells):
        yield "number"
    if has(is_date):
        yield "date"


def _are_one_row(rows: Indices, columns: list[Cells]) -> bool:
    """Whether the rows are all copies of one. In a small table, one slip is more than any share."""
    records = zip(*(cells.at(rows.tolist()) for cells in columns), strict=True)
    first = next(records)
    return all(record == first for record in records)


def with_codes_kept(column: Column, cells: Cells) -> Column:
    """Among codes such as EU and APAC, NA is one more code."""
    names = cells.spellings.names
    if "NA" not in names:
        return column
    others = [name for name in names if not is_missing(name)]
    are_codes = all(CAPITAL_CODE.fullmatch(name) and name.lower() not in POSITIVE | NEGATIVE for name in others)
    return replace(column, not_missing=("NA",)) if others and are_codes else column
