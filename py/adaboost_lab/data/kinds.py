"""Whether a column holds numbers, dates or categories, and how its file writes them."""

from dataclasses import dataclass, replace
from functools import cached_property

from adaboost_lab.data.cells import Cells, Values
from adaboost_lab.data.dataset import Column, Kind
from adaboost_lab.data.source import ReadOptions
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.values import CURRENCIES
from adaboost_lab.data.vocabulary import name_key
from adaboost_lab.messages import Detail, LabError, Message, say

STRAY_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Field:
    """A column of a table with its kind decided."""

    table: Table
    index: int
    column: Column
    # A cell that could be read in two ways, when nothing in the file tells which is meant.
    doubtful: str = ""
    # Mostly numbers, but with too many words to be read as numbers.
    mixed: bool = False

    @property
    def cells(self) -> Cells:
        return self.table.columns[self.index]

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def title(self) -> str | Message:
        """The column as its owner knows it."""
        return self.name if self.table.named else say("data.column", number=self.index + 1)

    @property
    def kind(self) -> Kind:
        return self.column.kind

    @cached_property
    def values(self) -> Values:
        return self.cells.values(self.kind, self.column.decimal_comma, self.column.unit, self.column.day_first)

    @property
    def present(self) -> int:
        if self.kind == "category":
            return self.cells.census[1]
        return self.values.count + len(self.values.strays)

    @property
    def distinct(self) -> int:
        return self.cells.census[0] if self.kind == "category" else len(self.values.distinct)

    def cell(self, row: int) -> Message:
        """A cell's text and its place in the file."""
        return say("data.cell", value=self.cells.text(row)[:40], place=self.table.place(row, self.index))

    def renamed(self, name: str) -> "Field":
        return replace(self, column=replace(self.column, name=name))

    def checked_values(self, options: ReadOptions, notes: list[Message]) -> Values:
        """The numbers or dates, or an error that names what is in the way."""
        if self.doubtful:
            code = "data.two-dates" if self.kind == "date" else "data.two-numbers"
            raise LabError(code, column=self.name, value=self.doubtful)
        if strays := self.values.strays.tolist():
            cells = [self.cell(row) for row in strays[:6]]
            details: dict[str, Detail] = {
                "column": self.name,
                "number": self.index + 1,
                "count": len(strays),
                "cells": some(cells),
            }
            if not options.strays_missing:
                raise LabError("data.stray-dates" if self.kind == "date" else "data.strays", **details)
            notes.append(say("data.strays-dropped", **details))
        return self.values


class Fields:
    """Decides each column of one table, with the help of the other columns."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table, self.options = table, options

    def guess(self, index: int, kind: Kind | None = None) -> Field:
        name, cells = self.table.names[index], self.table.columns[index]
        if kind := kind or self.table.grid.kinds.get(index):
            return self.read_as(index, Column(name, kind))
        likely = cells.likely_kind
        if likely != "category":
            field = self.read_as(index, Column(name, likely))
            strays = len(field.values.strays)
            if strays <= max(1, STRAY_SHARE * field.present) and 2 * strays < max(field.present, 1):
                return field
        return Field(self.table, index, Column(name, "category"), mixed=likely == "number")

    def read_as(self, index: int, column: Column, trained: bool = False) -> Field:
        """A column as a given kind. If `trained`, `column` has the training file's style to fall back on."""
        cells, doubtful = self.table.columns[index], ""
        if column.kind == "number":
            decimal_comma, doubtful = self._decimal_comma(cells, column.decimal_comma)
            if decimal_comma is None and trained:
                decimal_comma = column.decimal_comma
            doubtful = doubtful if decimal_comma is None else ""
            unit = column.unit or ("" if cells.plain else cells.unit)
            column = replace(column, decimal_comma=bool(decimal_comma), unit=unit)
        elif column.kind == "date":
            day_first, doubtful = cells.day_first
            chosen = None if self.options.dates is None else self.options.dates == "day-first"
            column = replace(column, day_first=_first_known(day_first, chosen, self._day_first, column.day_first))
            if column.day_first is None and doubtful:
                # Either order tells the dates from the strays.
                return Field(self.table, index, replace(column, day_first=True), doubtful)
            doubtful = ""
        return Field(self.table, index, column, doubtful)

    def _decimal_comma(self, cells: Cells, was_comma: bool) -> tuple[bool | None, str]:
        """Whether commas are decimal marks in a column. Also a cell for which it matters."""
        chosen = None if self.options.decimal is None else self.options.decimal == "comma"
        if not (chosen or self._may_have_commas) or (self.table.form == "workbook" and cells.plain):
            return False, ""
        own, doubtful = cells.decimal_comma
        verdict = _first_known(own, chosen, self._table_decimal_comma, was_comma or None)
        if verdict is None:
            verdict = _settle(cells, doubtful, self.table.separator) if doubtful else False
        return verdict, doubtful

    @cached_property
    def _may_have_commas(self) -> bool:
        return self.table.separator in (";", "\t") or any(
            cells.holds(",") and cells.likely_kind == "number" for cells in self.table.columns
        )

    @cached_property
    def _table_decimal_comma(self) -> bool | None:
        return _agreed([cells.decimal_comma[0] for cells in self.table.columns if cells.likely_kind == "number"])

    @cached_property
    def _day_first(self) -> bool | None:
        return _agreed([cells.day_first[0] for cells in self.table.columns if cells.likely_kind == "date"])


def _settle(cells: Cells, doubtful: str, separator: str | None) -> bool | None:
    """Whether commas are decimal marks in a column whose every mark is followed by three digits."""
    has_comma = "," in doubtful
    marked, bare = cells.marked_and_bare()
    if separator == ",":
        return False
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


def _first_known(*verdicts: bool | None) -> bool | None:
    return next((verdict for verdict in verdicts if verdict is not None), None)


def _agreed(verdicts: list[bool | None]) -> bool | None:
    given = set(verdicts) - {None}
    return given.pop() if len(given) == 1 else None
