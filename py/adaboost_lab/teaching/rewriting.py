"""Write a change to one row back into the data's text, leaving the rest as the user wrote it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from adaboost_lab.data import Table
from adaboost_lab.data.plan import Layout


@dataclass(frozen=True)
class RowChange:
    # A row of the table, or None to add one at the end.
    row: int | None
    # Column of the table -> its new text; None removes the row.
    cells: Mapping[int, str] | None

    def applied(self, rows: list[list[str]], last: int, margin: int = 0) -> list[list[str]]:
        """`rows` after the change, where `last` is the row that a new one goes after."""
        at = last + 1 if self.row is None else self.row
        if self.cells is None:
            return rows[:at] + rows[at + 1 :]
        cells = [""] * len(rows[last]) if self.row is None else list(rows[at])
        cells += [""] * (max(self.cells) + margin + 1 - len(cells))
        for column, text in self.cells.items():
            cells[margin + column] = text
        return [*rows[:at], cells, *rows[at + (self.row is not None) :]]


def rewrite(table: Table, change: RowChange) -> str:
    """Delimited text keeps its layout, comments and spelling. Any other form becomes CSV."""
    if table.grid.form != "text":
        rows = change.applied(list(table.rows()), len(table) - 1)
        return "".join(_joined(cells, ",") + "\n" for cells in ([list(table.names)] if table.named else []) + rows)

    separator, quote = table.grid.separator or ",", table.grid.quote
    lines = "".join(table.grid.source_lines()).split("\n")
    numbers, records = zip(*table.grid.records(), strict=True)
    last = numbers.index(table.lines[-1])
    at = last if change.row is None else numbers.index(table.lines[change.row])

    if table.variable_lines:
        columns = RowChange(None if change.row is None else at, change.cells).applied(list(records), last, table.margin)
        for number, cells in zip(table.variable_lines, zip(*columns, strict=False), strict=True):
            lines[number - 1] = _joined(list(cells), separator, quote, lines[number - 1])
    else:
        rows = RowChange(None if change.row is None else 0, change.cells).applied([records[at]], 0, table.margin)
        # A quoted cell may run over several lines.
        start = numbers[at] - 1
        end = start + 1 + sum(cell.count("\n") for cell in records[at])
        written = [_joined(cells, separator, quote, lines[start]) for cells in rows]
        lines[start:end] = [*lines[start:end], written[-1]] if change.row is None else written
    return "\n".join(lines)


def layout_after(table: Table, change: RowChange) -> Layout:
    """Where the table lies in the text that `rewrite` gives."""
    layout = replace(table.layout, rows=len(table) + (change.row is None) - (change.cells is None))
    if layout.form == "text":
        return layout
    header_lines = (1,) if table.named else ()
    return Layout("text", None, "comma", None, False, header_lines, (), (), layout.keys, layout.rows)


def _joined(cells: list[str], separator: str, quote: str = '"', like: str = "") -> str:
    """One line, spaced as the line `like` is."""

    def quoted(cell: str) -> str:
        needs_quotes = re.search(rf"[{quote}\s]|^$" if separator == " " else rf"[{quote}\n\r{separator}]|^ ", cell)
        return quote + cell.replace(quote, quote * 2) + quote if needs_quotes else cell

    if separator == " ":
        return ("\t" if "\t" in like else " ").join(map(quoted, cells))
    is_spaced = 0 < like.count(separator) == like.count(f"{separator} ")
    return (separator + " " * is_spaced).join(map(quoted, cells))
