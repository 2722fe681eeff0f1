"""Rows that add up other rows. As data they would be outliers, and would hold the answers of the rows they sum."""

from collections.abc import Iterator, Sequence

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Mask
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.vocabulary import SUBTOTAL

# A row that is not called a total must add up this many values, or it may be chance.
FEWEST_UNNAMED = 5
FEWEST_FOR_ONE_SUM = 20
ROUNDING = 1e-4


def total_rows(columns: Sequence[Cells], numeric: Sequence[bool], count: int) -> Indices:
    """A word alone does not tell, since "Total" may be a category: the sums must be right too."""
    titles = [cells for cells, is_numeric in zip(columns[:3], numeric, strict=False) if not is_numeric]
    is_named = np.zeros(count, bool)
    for cells in titles:
        if any(map(cells.holds, ("otal", "OTAL", "计"))):
            is_named |= np.array([bool(SUBTOTAL.search(name)) for name in cells.spellings.names])[cells.spellings.codes]
    named, numbers = np.flatnonzero(is_named), list(_numbers(columns, numeric))
    # One right sum among many columns is chance. Some columns are averaged, though.
    if 0 < 2 * len(named) <= count:
        amounts = (column for column in map(np.nan_to_num, numbers) if not _is_flag(column))
        sums = sum(int(_add_up(column, is_named).sum()) for column in amounts)
        if sums and 3 * sums >= sum(np.count_nonzero(~np.isnan(column[named])) for column in numbers):
            return named
    if sums := sum(map(_ends_in_its_sum, numbers)):
        given = sum(not np.isnan(column[-1]) for column in numbers)
        if 2 * sums >= given and (sums > 1 or given < len(numbers) or count > FEWEST_FOR_ONE_SUM):
            return np.array([count - 1])
    return named[:0]


def _numbers(columns: Sequence[Cells], numeric: Sequence[bool]) -> Iterator[Floats]:
    for cells, is_numeric in zip(columns, numeric, strict=True):
        if is_numeric and cells.likely_kind == "number":
            yield (cells.plain or cells.values("number", bool(cells.decimal_comma[0]), cells.unit, None)).numbers


def _is_flag(numbers: Floats) -> bool:
    """Labels of −1 and 1 add up to one another by chance."""
    return bool(((numbers == 0) | (np.abs(numbers) == 1)).all())


@np.errstate(all="ignore")
def _add_up(numbers: Floats, is_total: Mask) -> Mask:
    """Which totals are the sum of the rows above them, of those below them, or of all."""
    groups, parts = np.cumsum(is_total), np.where(is_total, 0, numbers)
    sums = np.where(np.bincount(groups, parts != 0) > 1, np.bincount(groups, parts), np.nan)
    overall = np.full(len(sums) - 1, parts.sum() if np.count_nonzero(parts) > 1 else np.nan)
    return np.asarray(np.isclose([sums[:-1], sums[1:], overall], numbers[is_total], ROUNDING, 0).any(axis=0))


@np.errstate(all="ignore")
def _ends_in_its_sum(numbers: Floats) -> bool:
    last, others = numbers[-1], numbers[:-1]
    if len(others) < FEWEST_UNNAMED or last <= 2 * others[-1] or not last > 2 * np.fmax.reduce(others):
        return False
    return bool(np.count_nonzero(others > 0) >= FEWEST_UNNAMED and abs(np.nansum(others) - last) <= ROUNDING * last)
