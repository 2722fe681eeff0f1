"""Which records name the columns, and where the rows start."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from adaboost_lab.data.dataset import Schema
from adaboost_lab.data.grid import Record, filled, is_comment
from adaboost_lab.data.guess.head import Head, Likeness
from adaboost_lab.data.guess.vocabulary import TARGET_NAMES, name_key
from adaboost_lab.data.values import Column, is_number, is_value
from adaboost_lab.text.messages import LabError

UNIT = re.compile(
    r"[(\[{<].*[)\]}>]|[kmcµ]?[gmslw]|\w+/\w+|%|°.?|[$€£¥]|usd|eur|min|h|years?|days?|units?|-", re.IGNORECASE
)
YEARS = frozenset(range(1900, 2100))
# In fewer rows, a number that is far from the others may be chance.
FEW_ROWS = 10
NUMBER = Column("")


class Top(NamedTuple):
    header: list[Record]
    # Whatever lies above this line is no row.
    first_line: int


def guess_top(
    head: Head, records: list[Record], comment: Record | None, has_header: bool | None, schema: Schema | None
) -> Top:
    """`records` are the head's, and `comment` is the last comment above them."""
    rows = [cells for _, cells in records]
    # A header whose first name is # looks like a comment.
    has_names_in_comment = comment and are_names(comment[1], names_of(schema))
    at = None if has_names_in_comment else _header_place(head, rows, names_of(schema))
    start = _first_row(head, rows) if at is None else at
    if has_header is False:
        return Top([], records[start][0])
    if at is None and comment and _is_commented_header(head, comment):
        return Top([comment], records[start][0])
    if at is None and not has_header:
        return Top([], records[start][0])

    last = start + _descriptions(head, rows[start + 1 : start + 3], is_later=bool(schema))
    header = records[start : start + 1]
    if not _are_complete(rows[start]):
        # A header that leaves columns unnamed may go on in the line below, or have begun in the line above.
        pairs = pairwise(records[max(start - 1, 0) : min(start + 1, last) + 1])
        header = next((list(pair) for pair in pairs if _are_two_tiers(*pair)), header)
    return Top(header, records[last][0] + 1)


def names_from(header: list[Record], width: int, first_cells: Sequence[str]) -> list[str]:
    """One name for each column. `first_cells` are those of the first rows."""
    line, names = header[-1][0], _joined([_uncommented(cells, width) for _, cells in header])
    if len(names) == width - 1 and len(set(first_cells)) == len(first_cells):
        return ["", *names]  # R leaves the column of row names out of the header
    if len(names) < width or filled(names[width:]):
        raise LabError("data.ragged-header", line=line, count=len(names), expected=width)
    return names[:width]


def names_of(schema: Schema | None) -> set[str]:
    return {name_key(name) for name in schema.all_columns} if schema and schema.named else set()


def are_names(cells: Sequence[str], names: set[str]) -> bool:
    """Whether most of the cells are the training file's names, or most of those are among the cells."""
    return bool(names) and 2 * len(names.intersection(map(name_key, cells))) > min(len(names), filled(cells))


def _header_place(head: Head, rows: list[list[str]], known_names: set[str]) -> int | None:
    """Of the full records down to the first sure row of data, the one with the most names."""
    end = next((at for at, row in enumerate(rows) if head.is_surely_row(row)), len(rows))
    full = (at for at, row in enumerate(rows[: end + 1]) if head.is_full(row))
    candidates = [at for at in full if are_names(rows[at], known_names) or _may_be_names(head, rows[at])]
    # Of two as good, the upper one is a title. But where there are no numbers, the lower one is a row.
    direction = 1 if any(head.numeric) else -1

    def merit(at: int) -> tuple[int, int]:
        row = rows[at]
        names = 0 if _are_units(row) else len({cell.strip() for cell in row} - {""})
        return names - _likeness_as_header(head, row).like - (len(row) != head.width), direction * at

    return max(candidates, key=merit, default=None)


def _likeness_as_header(head: Head, row: list[str]) -> Likeness:
    """The header may be repeated on each page, but not so often as a row in a table of few words."""
    copies = head.rows.count([cell.strip() for cell in row])
    return head.likeness(row, copies if 4 * copies <= len(head.rows) else 1)


def _may_be_names(head: Head, row: list[str]) -> bool:
    likeness = _likeness_as_header(head, row)
    if likeness.like < max(likeness.unlike, 1):
        return True
    if likeness.values:
        return not likeness.recurring_words and _has_numbers_for_names(head, row)
    # Names may recur as values, as y does among y and n. One word above numbers may be a non-numeric cell, though.
    return likeness.words_for_values + (name_key(row[-1]) in TARGET_NAMES) > 1


def _has_numbers_for_names(head: Head, row: list[str]) -> bool:
    """Years, wavelengths, or pandas' 0, 1, 2: numbers that rise from left to right, and are unlike those below."""
    words = [cell for cell in row if not is_value(cell)]
    # A lone y may be a class.
    if (TARGET_NAMES - {"y"}).intersection(map(name_key, words)):
        return True
    numbers = _numbers(row[: head.width])
    steps = {second - first for first, second in pairwise(numbers.values())}
    if min(steps, default=0) <= 0:
        return False

    lower_rows = head.rows[min(len(head.rows), 8) // 2 :]
    below = {at: list(_numbers([cells[at] for cells in lower_rows]).values()) for at in numbers}
    all_below = [number for column in below.values() for number in column]
    years_below = sum(number in YEARS for number in all_below)
    are_years = YEARS.issuperset(numbers.values()) and 2 * years_below < len(all_below)
    is_long = len(head.rows) > FEW_ROWS
    if words and (are_years or (is_long and all(_is_far(numbers[at], below[at]) for at in numbers))):
        return True
    # Numbers that count on may be a row by chance, so it takes a second sign.
    likeness, starts_at_zero = head.likeness(row), min(numbers.values()) == 0
    is_unlike = likeness.unlike if is_long else likeness.words_for_values
    has_sign = is_unlike or (starts_at_zero and any(number % 1 for number in all_below))
    return steps == {1} and bool((len(numbers) > 2 and has_sign) or (starts_at_zero and not row[0]))


def _numbers(cells: Sequence[str]) -> dict[int, float]:
    values = {at: NUMBER.read(cell) for at, cell in enumerate(cells) if is_number(cell)}
    return {at: value for at, value in values.items() if value is not None}


def _is_far(number: float, others: list[float]) -> bool:
    low, high = min(others, default=number), max(others, default=number)
    return not 2 * low - high <= number <= 2 * high - low


def _descriptions(head: Head, rows: list[list[str]], is_later: bool) -> int:
    """How many of the two records under the header hold units, types, roles or a survey's answers to choose from."""

    def is_unlike(row: list[str]) -> bool:
        # A type such as "d" may also be a category.
        likeness = head.likeness(row)
        return not likeness.values and likeness.recurring_words < max(likeness.words_for_values - 1, 1)

    unlike = list(takewhile(is_unlike, rows))
    if not unlike:
        return 0
    first, likeness = unlike[0], head.likeness(unlike[0])
    # A row of data may have new words too, but hardly the same one twice. In a training file it has few.
    has_repeats = len(set(first)) < len(first)
    may_be_row = not (likeness.words_for_values or has_repeats) and (is_later or likeness.unlike < 3)
    return len(unlike) if _are_units(first) or (likeness.unlike > 1 and not may_be_row) else 0


def _first_row(head: Head, rows: list[list[str]]) -> int:
    """A short record that is like the others is a mistake to report, not a title to skip."""

    def is_row(row: list[str]) -> bool:
        likeness = head.likeness(row + [""] * (head.width - len(row)))
        return head.is_full(row) or likeness.like >= max(likeness.unlike, 1) or head.is_unsplit_row(row)

    return next((at for at, row in enumerate(rows) if is_row(row)), 0)


def _are_units(row: list[str]) -> bool:
    return 2 * sum(bool(UNIT.fullmatch(cell.strip())) for cell in row) > filled(row)


def _are_complete(names: list[str]) -> bool:
    """Whether each column has a name of its own, but for an index on the left."""
    return len(set(names[1:]) - {""}) == len(names) - 1


def _are_two_tiers(upper: Record, lower: Record) -> bool:
    groups, parts = upper[1], lower[1]
    return filled(groups) > 1 and _are_complete(_joined([groups, parts]))


def _joined(tiers: list[list[str]]) -> list[str]:
    """Each name after that of its group, which stands over its first column only."""
    names = [cell.strip() for cell in tiers[0]]
    for tier in tiers[1:]:
        names += [""] * (len(tier) - len(names))
        parts = [cell.strip() for cell in tier] + [""] * (len(names) - len(tier))
        group = ""
        for index, part in enumerate(parts):
            group = names[index] or group
            names[index] = f"{group} {part}".strip() if part else names[index]
    return names


def _is_commented_header(head: Head, comment: Record) -> bool:
    """numpy's savetxt and many people write the header as a comment. A first name such as "% paid" looks like one."""
    cells = _uncommented(comment[1], head.width)
    # Among spaces, the % or // of a remark would be a cell of its own.
    return len(cells) == head.width and cells[0] not in ("%", "//") and not head.likeness(cells).like


def _uncommented(cells: list[str], width: int) -> list[str]:
    """Without the # that opens a comment. If the cells are then one too few, it was the name of the row numbers."""
    if not is_comment(cells):
        return cells
    first = cells[0].lstrip("# ")
    bare = [first, *cells[1:]] if first else cells[1:]
    return bare if len(bare) == width else cells
