"""Rows that sum up other rows. As data they would be outliers, and would hold the answers of the rows they sum."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.data.gather import Gathered
from adaboost_lab.data.grid import filled
from adaboost_lab.data.guess.head import Head
from adaboost_lab.data.guess.vocabulary import STATISTIC_NAMES, name_key
from adaboost_lab.data.values import is_missing_number, is_value

ROUNDING = 1e-4
# A few refunds do not stop a column from being one of amounts.
ONE_SIGNED = 0.7
# Evidence is the number of values summed, times the number of columns that agree. So much is hardly chance.
SURE, WORTH_A_NOTE = 12, 5
# It counts so many times over if the rows also look unlike the others, or are called totals.
STANDING_OUT = 3
FOOT_ROWS = 12


class Found(NamedTuple):
    """Rows to skip, and rows only to point out."""

    sure: list[int]
    doubtful: list[int]


@np.errstate(all="ignore")
def total_rows(body: Gathered, head: Head, numbers: list[Floats]) -> Found:
    """Rows whose numbers are the sums of other rows', in at least a third of the columns. A word alone is no total."""
    amounts = [column for column in numbers if _is_amount(column)]
    # For each set of rows, how many values it sums in each column where it does.
    summed: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for column in (np.where(np.isnan(each), 0, each) for each in amounts):
        for rows in set(_totals_of(column)):
            summed[rows].append(int(np.count_nonzero(column)) - len(rows))

    def evidence(rows: tuple[int, ...]) -> int:
        counts = [count for count in summed[rows] if count > 1]
        # Some columns are averaged, and some are left empty.
        given = sum(not np.isnan(column[list(rows)]).all() for column in amounts)
        if 3 * len(counts) < given:
            return 0
        stand_out = all(head.stands_out(cells) or _statistic_of(cells) == "sum" for cells in body.records(rows))
        return sum(counts) * len(counts) * (STANDING_OUT if stand_out else 1)

    most, best = max(((evidence(rows), list(rows)) for rows in summed), default=(0, []))
    if most >= SURE:
        return Found(best, [])
    return Found([], best if most >= WORTH_A_NOTE else [])


def _is_amount(numbers: Floats) -> bool:
    """Flags of 0 and 1, and numbers of both signs, add up to one another by chance."""
    present = numbers[~np.isnan(numbers)]
    sizes = np.abs(present)
    is_flag = sizes.max(initial=0) <= 1 and not (sizes % 1).any()
    return not is_flag and bool(abs(present.sum()) >= ONE_SIGNED * sizes.sum())


def _totals_of(column: Floats) -> Iterator[tuple[int, ...]]:
    """Sets of rows that sum up the others: one total; a subtotal for each group; or those and a grand total."""
    whole, largest = column.sum(), int(np.abs(column).argmax())
    if math.isclose(2 * column[largest], whole, rel_tol=ROUNDING):
        yield (largest,)
    has_grand_total = math.isclose(3 * column[largest], whole, rel_tol=ROUNDING)
    rows = np.delete(np.arange(len(column)), largest) if has_grand_total else np.arange(len(column))
    # A subtotal stands under its group or over it.
    for order in (rows, rows[::-1]):
        if len(found := _subtotals(column[order])) > 1:
            yield tuple(sorted([*order[found].tolist(), *([largest] if has_grand_total else [])]))


def _subtotals(column: Floats) -> list[int]:
    """The rows that each end a group with its sum, if every row is in such a group."""
    if column[-1] <= 0 or column.min() < 0:
        return []
    before = np.concatenate(([0], np.cumsum(column)))
    found, end = [], len(column) - 1
    while end > 0:
        target, slack = before[end] - column[end], ROUNDING * column[end]
        start = int(np.searchsorted(before, target - slack))
        if start >= end or before[start] > target + slack:
            return []
        found.append(end)
        end = start - 1
    # A cycle such as 1, 2, 3, 1, 2, 3 is no report, and neither are rows that were each entered twice.
    sums_differ = 2 * len(np.unique(column[found])) > len(found)
    return found if end < 0 and sums_differ and 5 * len(found) <= 2 * np.count_nonzero(column) else []


@np.errstate(all="ignore")
def statistic_rows(body: Gathered, head: Head, numbers: list[Floats], is_later: bool) -> Found:
    """Rows at the foot that start with a word such as "Mean", and show a second sign of being no data."""
    rows = range(max(len(body) - FOOT_ROWS, 0), len(body))
    records = dict(zip(rows, body.records(rows), strict=True))
    foot = list(takewhile(lambda row: _has_heading(body, head, records[row], is_later), rows[:0:-1]))
    last_row = len(body) - len(foot) - 1

    found = Found([], [])
    for row in foot:
        statistic = _statistic_of(records[row])
        above = [(column[row], column[: last_row + 1]) for column in numbers]
        signs = (
            statistic and (head.stands_out(records[row]) or _are_statistics(statistic, above)),
            filled(records[row]) < head.usually_filled,
            body.lines[last_row + 1] > body.lines[last_row] + 1 + "".join(records[last_row]).count("\n"),
        )
        if any(signs):
            found.sure.append(row)
        elif statistic:
            found.doubtful.append(row)
    return found


def _heading(cells: list[str]) -> tuple[int, str]:
    return next(((index, cell) for index, cell in enumerate(cells) if cell), (0, ""))


def _has_heading(body: Gathered, head: Head, cells: list[str], is_later: bool) -> bool:
    """A word where a number is due, or the name of a statistic that is no value of its column."""
    index, word = _heading(cells)
    if _statistic_of(cells):
        return word not in head.known and bool(body.columns[index].where(word.__eq__).sum() == 1)
    is_word = not (word[:1].isdigit() or is_value(word) or is_missing_number(word))
    return is_word and head.numeric[index] and not is_later


def _statistic_of(cells: list[str]) -> str | None:
    """What a record's first word says that it is."""
    word = name_key(_heading(cells)[1])
    return next((statistic for statistic, names in STATISTIC_NAMES.items() if word in names), None)


def _are_statistics(statistic: str, columns: list[tuple[float, Floats]]) -> bool:
    """Whether each of a row's numbers is this statistic of the rows above, give or take some rounding."""
    given = [(value, above[~np.isnan(above)]) for value, above in columns if not np.isnan(value)]
    function = partial(np.std, ddof=1) if statistic == "std" else getattr(np, statistic)
    return bool(given) and all(
        len(above) > 1 and np.isclose(value, function(above), 0.02, 0.005) for value, above in given
    )
