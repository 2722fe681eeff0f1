"""From a grid's records to columns of cells."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.grid import Block, Grid, Record, Report
from adaboost_lab.data.layout import Layout, filled
from adaboost_lab.data.limits import MAX_CELLS, check_shape
from adaboost_lab.data.values import is_gap, tidy
from adaboost_lab.data.vocabulary import COMMENT, ROW_COUNT, RULE, TOTAL, is_value, starts_with_value
from adaboost_lab.messages import LabError

FOOT_RECORDS = 20
# A record that starts with anything else is neither blank, nor a comment, nor a ruled line.
FILLER_STARTS = ("#", "%", "//", "``", "--", "==", ":-", "-:", "+-", "\x1a", " ", "\t")


def is_blank(cells: list[str]) -> bool:
    text = " ".join(cells).rstrip("\x1a")  # DOS ends its files with Ctrl-Z
    return not text.strip() or bool(RULE.fullmatch(text)) or text.startswith("```")


class Plain(NamedTuple):
    """The columns that may be parsed straight to floats, and how they write them."""

    columns: list[bool]
    decimal_comma: bool = False


class RowGatherer:
    """Gathers the rows of data by column, leaving out blank lines, comments, repeated headers and footers."""

    def __init__(self, grid: Grid, layout: Layout, pad: bool, plain: Plain, totals: Collection[int] = ()) -> None:
        """`totals` are lines to leave out, for which no column may be `plain`."""
        self.grid, self.layout, self.pad, self.plain, self.totals = grid, layout, pad, plain, totals
        capacity = min(grid.line_count, MAX_CELLS // layout.width)
        self.columns = [Cells(capacity if is_plain else 0, plain.decimal_comma) for is_plain in plain.columns]
        self.lines: list[Indices] = []
        self.skipped = [*layout.skipped, *totals]
        self.count = 0

    def read(self, report: Report | None) -> None:
        # The last few records wait, since only the end of the file shows whether they are a footer.
        waiting: list[Record] = []
        for batch in self.grid.batches(*self.plain):
            if isinstance(batch, Block):
                self._add_records(waiting)
                waiting = []
                self._add(batch.columns, np.arange(len(batch.columns[0])) + batch.first_line)
            else:
                ready = len(waiting) - FOOT_RECORDS
                if ready > 0:
                    self._add_records(waiting[:ready])
                    del waiting[:ready]
                waiting += self._without_filler(batch)
            if report and self.lines:
                report(min(int(self.lines[-1][-1]) / self.grid.line_count, 1))
        self._finish(waiting)

    def _finish(self, waiting: list[Record]) -> None:
        while waiting and self.count + len(waiting) > 1 and self._is_footer(waiting):
            self.skipped.append(waiting.pop()[0])
        # In a few typed lines, a short last row is a slip like any other.
        is_long = self.count + len(waiting) > FOOT_RECORDS
        if is_long and waiting and len(waiting[-1][1]) < self.layout.width and not self.pad:
            self._add_records(waiting[:-1])
            raise LabError("data.cut-off", line=waiting[-1][0])
        self._add_records(waiting)
        if not self.lines:
            raise LabError("data.no-rows")

    def _without_filler(self, batch: list[Record]) -> list[Record]:
        header = self.layout.header if any(self.layout.numeric) else None
        if self.totals or (batch and batch[0][0] < self.layout.first_line):
            batch = [
                (line, cells) for line, cells in batch if line >= self.layout.first_line and line not in self.totals
            ]
        return [
            (line, cells)
            for line, cells in batch
            if (cells and cells[0] and not cells[0].startswith(FILLER_STARTS) and cells != header)
            or self._is_row(line, cells, cells == header)
        ]

    def _is_row(self, line: int, cells: list[str], is_header: bool) -> bool:
        if is_blank(cells):
            return False
        # A text cell may start with # too, so a full row is a comment only where a number was due.
        may_be_text = len(cells) == self.layout.width and not self.layout.numeric[0] and self.grid.separator != " "
        if is_header or (COMMENT.match(cells[0]) and not may_be_text):
            self.skipped.append(line)
            return False
        return True

    def _is_footer(self, records: list[Record]) -> bool:
        """Whether the last record is a total or a remark."""
        (line, cells), above = records[-1], records[-FOOT_RECORDS:-1]
        at, first = next((at, tidy(cell)) for at, cell in enumerate(cells) if cell.strip())
        width = self.layout.width
        if ROW_COUNT.fullmatch(" ".join(cells)):
            return True
        if (
            at >= width
            or width == 1
            or starts_with_value(first)
            or any(row[at : at + 1] == [cells[at]] for _, row in above)
        ):
            return False
        # "average" may be a category, so it takes some other sign that this is no ordinary row.
        stands_out = self.layout.numeric[at] or ":" in first or bool(above and line > above[-1][0] + 1)
        if TOTAL.fullmatch(first.rstrip(":")):
            has_words = any(not (is_value(cell) or is_gap(cell)) for cell in cells[at + 1 :])
            return stands_out or (not has_words and (filled(cells) < width or len(above) >= 10))
        if len(cells) == width:
            return filled(cells) == 1 and stands_out and (" " in first or not first.isascii())
        if filled(cells) == 1:
            return stands_out or " " in first
        return first.endswith(":") or (stands_out and not any(map(is_value, cells)))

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
        self.lines.append(lines)
        for column, cells in zip(self.columns, columns, strict=True):
            column.add(cells)
