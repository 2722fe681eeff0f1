"""Whether a column holds numbers, dates or categories."""

from dataclasses import dataclass, replace
from functools import cached_property

from adaboost_lab.data.cells import Cells, Values
from adaboost_lab.data.conventions import Conventions, Doubt
from adaboost_lab.data.dataset import Column, Kind
from adaboost_lab.data.source import ReadOptions
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.values import parse_date
from adaboost_lab.data.vocabulary import DATE_NAME, POSTCODE_NAME, name_key
from adaboost_lab.text.messages import Detail, LabError, Message, say

STRAY_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Field:
    """A column of a table with its kind decided."""

    table: Table
    index: int
    column: Column
    doubt: Doubt | None = None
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
        if self.doubt:
            raise LabError(self.doubt.code, column=self.name, value=self.doubt.cell)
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
        self.conventions = Conventions(table, options)

    def guess(self, index: int, kind: Kind | None = None) -> Field:
        name, cells = self.table.names[index], self.table.columns[index]
        if kind := kind or self.table.grid.kinds.get(index):
            return self.read_as(index, Column(name, kind))
        likely = "category" if POSTCODE_NAME.search(name_key(name)) else cells.likely_kind
        # Such as 20240131, or a spreadsheet's day numbers.
        if likely == "number" and DATE_NAME.search(name) and cells.sample and all(map(parse_date, cells.sample)):
            likely = "date"
        if likely != "category":
            field = self.read_as(index, Column(name, likely))
            strays = len(field.values.strays)
            if strays <= max(1, STRAY_SHARE * field.present) and 2 * strays < max(field.present, 1):
                return field
        return Field(self.table, index, Column(name, "category"), mixed=likely == "number")

    def read_as(self, index: int, column: Column, trained: bool = False) -> Field:
        """A column as a given kind. If `trained`, `column` has the training file's style to fall back on."""
        return Field(self.table, index, *self.conventions.styled(column, self.table.columns[index], trained))
