"""From a grid's records to columns of cells."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Self

import numpy as np

from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.grid import Grid, Record, Report, is_blank
from adaboost_lab.data.layout.batches import Block, Plain, batches
from adaboost_lab.data.layout.footers import is_footer
from adaboost_lab.data.layout.header import Layout
from adaboost_lab.data.limits import MAX_CELLS, check_shape
from adaboost_lab.data.vocabulary import COMMENT
from adaboost_lab.text.messages import LabError

FOOT_RECORDS = 20
# What a spreadsheet shows, and copies, for a number that does not fit its cell.
TOO_NARROW = "####"
# A record that starts with anything else is neither blank, nor a comment, nor a ruled line.
FILLER_STARTS = ("#", "%", "//", "``", "--", "==", ":-", "-:", "+-", "├", "└", "\x1a")


class RowGatherer:
    """Gathers the rows of data by column, leaving out blank lines, comments, repeated headers and footers."""

    def __init__(
        self, grid: Grid, layout: Layout, pad: bool, plain: Plain | None, totals: Collection[int] = ()
    ) -> None:
        """`totals` are lines to leave out, for which `plain` must be None."""
        self.grid, self.layout, self.pad, self.plain, self.totals = grid, layout, pad, plain, totals
        capacity = min(grid.line_count, MAX_CELLS // layout.width)
        self.columns = [
            Cells(capacity, plain.decimal_comma) if plain and plain.columns[at] else Cells()
            for at in range(layout.width)
        ]
        self.skipped = [*layout.skipped, *totals]
        self.count = 0
        self._lines: list[Indices] = []

    @property
    def lines(self) -> Indices:
        return np.concatenate(self._lines)

    def read(self, report: Report | None) -> Self:
        # The last few records wait, since only the end of the file shows whether they are a footer.
        waiting: list[Record] = []
        for batch in batches(self.grid, self.layout, self.plain):
            if isinstance(batch, Block):
                self._add_records(waiting)
                waiting = []
                self._add(batch.columns, np.arange(len(batch.columns[0])) + batch.first_line)
            else:
                self._add_records(waiting[:-FOOT_RECORDS])
                waiting = waiting[-FOOT_RECORDS:] + self._without_filler(batch)
            if report and self._lines:
                report(min(int(self._lines[-1][-1]) / self.grid.line_count, 1))
        self._finish(waiting)
        return self

    def _finish(self, waiting: list[Record]) -> None:
        def occurs(at: int, cell: str) -> bool:
            return any(row[at : at + 1] == [cell] for _, row in waiting[:-1]) or cell in self.columns[at].distinct()

        last = waiting[-1:]
        while waiting and self.count + len(waiting) > 1:
            if not is_footer(waiting[-1], waiting[-FOOT_RECORDS:-1], waiting[-1:] == last, self.layout, occurs):
                break
            self.skipped.append(waiting.pop()[0])
        # In a few typed lines, a short last row is a slip like any other.
        is_long = self.count + len(waiting) > FOOT_RECORDS
        if is_long and waiting and len(waiting[-1][1]) < self.layout.width and not self.pad:
            self._add_records(waiting[:-1])
            raise LabError("data.cut-off", line=waiting[-1][0])
        self._add_records(waiting)
        if not self.count:
            raise LabError("data.no-rows")

    def _without_filler(self, batch: list[Record]) -> list[Record]:
        header = self.layout.header
        if self.totals or (batch and batch[0][0] < self.layout.first_line):
            batch = [each for each in batch if each[0] >= self.layout.first_line and each[0] not in self.totals]
        return [
            (line, cells)
            for line, cells in batch
            if (cells and (first := cells[0].lstrip()) and not first.startswith(FILLER_STARTS) and cells != header)
            or self._is_row(line, cells, cells == header)
        ]

    def _is_row(self, line: int, cells: list[str], is_header: bool) -> bool:
        if is_blank(cells):
            return False
        # A text cell may start with # too, so a full row is a comment only where a number was due.
        is_text_due = not self.layout.numeric[0] or cells[0].startswith(TOO_NARROW)
        may_be_text = len(cells) == self.layout.width and is_text_due and self.grid.separator != " "
        if is_header or (COMMENT.match(cells[0]) and not may_be_text):
            self.skipped.append(line)
            return False
        return True

    def _add_records(self, records: list[Record]) -> None:
        if not records:
            return
        width = self.layout.width
        lines, rows = zip(*records, strict=True)
        if set(map(len, rows)) != {width}:
            for line, cells in records:
                if len(cells) < width and not self.pad:
                    raise LabError("data.short-row", line=line, count=len(cells), expected=width)
                if any(cell.strip() for cell in cells[width:]):
                    raise LabError("data.ragged", line=line, count=len(cells), expected=width)
            rows = tuple(cells + [""] * (width - len(cells)) for cells in rows)
        self._add(list(islice(zip(*rows, strict=False), width)), np.array(lines, np.intp))

    def _add(self, columns: Sequence[Sequence[str] | Floats], lines: Indices) -> None:
        self.count += len(lines)
        check_shape(self.count, self.layout.width)
        self._lines.append(lines)
        for column, cells in zip(self.columns, columns, strict=True):
            column.add(cells)
