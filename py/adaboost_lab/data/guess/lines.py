"""Lines among the rows that are unlike their columns: comments, repeated headers, section titles and notes."""

import re
from functools import cache

import numpy as np

from adaboost_lab.boosting import Mask
from adaboost_lab.data.gather import Gathered
from adaboost_lab.data.grid import COMMENT, filled, is_comment
from adaboost_lab.data.guess.head import Head
from adaboost_lab.data.plan import LineReason
from adaboost_lab.data.values import is_missing_number, is_number

DIGIT = re.compile(r"\d")
# What databases and pandas print under a table.
ROW_COUNT = re.compile(r"[(\[]\d+ rows?\b.*")


def odd_lines(body: Gathered, head: Head, header: list[list[str]], is_later: bool) -> dict[int, LineReason]:
    """Why each such row is no row of data."""
    headers = [[cell.strip() for cell in cells[: head.width]] for cells in header]
    may_be_odd = _may_be_odd(body, head, headers)

    @cache
    def words_of(index: int) -> set[str]:
        spellings = body.columns[index].spellings
        codes = np.flatnonzero(np.bincount(spellings.codes[~may_be_odd]))
        return {spellings.names[code] for code in codes.tolist()} | head.known

    def is_like(index: int, cell: str) -> bool:
        return head.fits(index, cell) if head.numeric[index] else cell in words_of(index)

    def reason(cells: list[str]) -> LineReason | None:
        is_full = len(cells) == head.width
        # A text cell may start with # too, so a full row is a comment only where a number was due.
        if is_comment(cells) and (not is_full or head.numeric[0] or cells[0] == "#"):
            return "comment"
        if ROW_COUNT.fullmatch(" ".join(cells).strip()):
            return "note"
        likes = [is_like(index, cell) for index, cell in enumerate(cells) if not is_missing_number(cell)]
        if cells in headers:
            return None if all(likes) else "header"
        if not likes or any(likes) or head.is_unsplit_row(cells):
            return None
        return "note" if _is_note(cells, head, is_later and is_full) else None

    rows = np.flatnonzero(may_be_odd).tolist()
    reasons = {row: found for row, cells in zip(rows, body.records(rows), strict=True) if (found := reason(cells))}
    # It takes two columns and two rows to show that a line is unlike the others.
    can_tell = head.width > 1 and (is_later or len(body) - len(reasons) > 1)
    return {row: found for row, found in reasons.items() if can_tell or found != "note"}


def _is_note(cells: list[str], head: Head, may_be_predicted: bool) -> bool:
    """Whether a record with no cell like its column is a title or a remark, rather than a row with slips in it."""
    places = [index for index, cell in enumerate(cells) if not is_missing_number(cell)]
    first, text = places[0], cells[places[0]]
    if text.endswith(":"):
        return True
    if may_be_predicted:
        return filled(cells) == 1 and head.numeric[first] and " " in text
    if filled(cells) == 1:
        return head.numeric[first] or not any(head.typical[:first])
    return sum(head.numeric[index] for index in places) > 1 and not text[0].isdigit()


def _may_be_odd(body: Gathered, head: Head, headers: list[list[str]]) -> Mask:
    """A quick look at whole columns, which leaves few rows to be judged one by one."""
    used = [index for index, cells in enumerate(head.typical) if cells] or [0]
    # A title stands in the first column, and may have a number in it.
    numeric = [index for index in used[1:] if head.numeric[index]]
    found = np.ones(len(body), bool) if numeric else body.columns[used[-1]].where(lambda cell: not cell)
    for index in numeric:
        if found.any():
            found &= body.columns[index].where(lambda cell: not DIGIT.search(cell))
    found[-1] |= next(body.columns[0].at([len(body) - 1])).endswith(":")  # as in "Source:"

    found |= body.widths != head.width
    if any(piece.may_hold(mark) for piece in body.columns[0].pieces for mark in "#%/"):
        found |= body.columns[0].where(COMMENT.match)
    for cells in headers:
        # A header of plain numbers could be a row, so it is never looked for.
        names = [(index, name) for index, name in enumerate(cells) if name and not is_number(name)]
        is_copy = np.full(len(body), bool(names))
        for index, name in names:
            if is_copy.any():
                is_copy &= body.columns[index].where(name.__eq__)
        found |= is_copy
    return np.asarray(found)
