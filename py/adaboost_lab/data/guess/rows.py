"""Which records are rows. Every line that is taken out is listed, and the user's choices have the last word."""

from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.data.gather import Gathered
from adaboost_lab.data.grid import Grid, is_comment, line_text
from adaboost_lab.data.guess.conventions import Conventions
from adaboost_lab.data.guess.head import Head
from adaboost_lab.data.guess.header import Top
from adaboost_lab.data.guess.lines import odd_lines
from adaboost_lab.data.guess.totals import statistic_rows, total_rows
from adaboost_lab.data.plan import Line, LineReason
from adaboost_lab.data.values import Column

# By row.
Reasons = Mapping[int, LineReason]


class Sieve:
    def __init__(self, grid: Grid, records: Gathered, keep: set[int]) -> None:
        self.grid, self.body, self.keep = grid, records, keep
        self.last_line = records.lines[-1]
        self.skipped: list[Line] = []
        self.kept = self._listed(dict.fromkeys(self._rows_on(keep), "chosen"))

    def take_out_top(self, top: Top, known: Mapping[int, LineReason]) -> None:
        """The header, what stands above or just under it, and the lines that are `known` to be no rows."""
        self._drop(self._rows_on({line for line, _ in top.header}))
        above = np.flatnonzero(self.body.lines < top.first_line).tolist()
        reasons: dict[int, LineReason] = {}
        for row, cells in zip(above, self.body.records(above), strict=True):
            reasons[row] = "comment" if is_comment(cells) else "title"
        self._skip(reasons | {row: known[int(self.body.lines[row])] for row in self._rows_on(set(known))})

    def take_out_guessed(self, head: Head, top: Top, is_later: bool) -> None:
        self._drop_empty_end()
        if len(self.body):
            self._skip(odd_lines(self.body, head, [cells for _, cells in top.header], is_later))
        if len(self.body) > 1:
            self._take_out_summaries("statistic", *statistic_rows(self.body, head, self._numbers(head), is_later))
            self._take_out_summaries("total", *total_rows(self.body, head, self._numbers(head)))
        self._drop_empty_end()

    def _take_out_summaries(self, reason: LineReason, sure: list[int], doubtful: list[int]) -> None:
        pointed_out = [line for line in self._listed(dict.fromkeys(doubtful, reason)) if line.number not in self.keep]
        gone = set(self.body.lines[sure].tolist()) - self.keep | {line.number for line in pointed_out}
        self.kept = [line for line in self.kept if line.number not in gone] + pointed_out
        self._skip(dict.fromkeys(sure, reason))

    def _numbers(self, head: Head) -> list[Floats]:
        """A column of dates gives no numbers, and is left out."""
        conventions = Conventions(self.body.columns, self.grid)
        columns = (cells for cells, is_numeric in zip(self.body.columns, head.numeric, strict=True) if is_numeric)
        numeric = (cells for cells in columns if conventions.has_numbers(cells))
        return [cells.read(conventions.settle(Column(""), cells)[0]).numbers for cells in numeric]

    def _drop_empty_end(self) -> None:
        """A later file keeps its empty rows. But a spreadsheet leaves many under a table, or one above a note."""
        body = self.body
        if not len(body) or any(next(body.records([len(body) - 1]))):
            return
        is_empty = np.logical_and.reduce([cells.where(lambda cell: not cell) for cells in body.columns])
        rows = np.flatnonzero(is_empty).tolist()
        empty = {row for row, cells in zip(rows, body.records(rows), strict=True) if not any(cells)}
        end = list(takewhile(empty.__contains__, reversed(range(len(body)))))
        if len(end) > 1 or body.lines[-1] != self.last_line or len(body.columns) == 1:
            self._drop(end)

    def _skip(self, reasons: Reasons) -> None:
        reasons = {row: reason for row, reason in reasons.items() if self.body.lines[row] not in self.keep}
        self.skipped += [line for line in self._listed(reasons) if line.text]
        self._drop(list(reasons))

    def _drop(self, rows: list[int]) -> None:
        stays = np.ones(len(self.body), bool)
        stays[rows] = False
        self.body = self.body.only(stays)

    def _rows_on(self, lines: set[int]) -> list[int]:
        return np.flatnonzero(np.isin(self.body.lines, list(lines))).tolist()

    def _listed(self, reasons: Reasons) -> list[Line]:
        rows = sorted(reasons)
        texts = (line_text(cells, self.grid) for cells in self.body.records(rows))
        return [Line(int(self.body.lines[row]), text, reasons[row]) for row, text in zip(rows, texts, strict=True)]
