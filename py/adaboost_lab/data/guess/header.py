"""Which records name the columns, and where the rows start."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from adaboost_lab.data.dataset import Schema
from adaboost_lab.data.grid import COMMENT, Record, filled
from adaboost_lab.data.guess.head import Head
from adaboost_lab.data.guess.vocabulary import TARGET_NAMES, name_key
from adaboost_lab.data.values import Column, is_number, is_value
from adaboost_lab.text.messages import LabError

UNIT = re.compile(r"[(\[{<].*[)\]}>]|[kmcµ]?[gmslw]|%|°.?|[$€£¥]|usd|eur|min|h|years?|days?|units?|-", re.IGNORECASE)
YEARS = range(1900, 2100)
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
    at = _header_place(head, rows, names_of(schema))
    if at is None or has_header is False:
        start = _first_row(head, rows) if at is None else at
        if has_header is not False and comment and _is_commented_header(head, comment):
            return Top([comment], records[start][0])
        if not has_header:
            return Top([], records[start][0])
        at = start

    last = at
    furthest = min(at + 2, len(rows) - 1)
    while last < furthest and _describes_columns(head, rows[last + 1], last > at, bool(schema)):
        last += 1
    header = records[at : at + 1]
    if not _are_complete(rows[at]):
        # A header that leaves columns unnamed may go on in the line below, or have begun in the line above.
        pairs = (records[upper : upper + 2] for upper in (at - 1, at) if 0 <= upper < last)
        header = next((pair for pair in pairs if _are_two_tiers(pair)), header)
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
    """Of the full records above the first row of data, the one with the most names."""
    candidates: list[int] = []
    for at, row in enumerate(rows):
        if not head.is_full(row):
            continue
        likeness = head.likeness(row)
        if are_names(row, known_names) or (not candidates and likeness.like and _is_header_anyway(head, row)):
            return at
        if candidates and (likeness.like >= likeness.unlike or not any(head.numeric)):
            break
        if likeness.like < max(likeness.unlike, 1):
            candidates.append(at)
        elif not likeness.unlike or filled(row) >= head.usually_filled:
            break  # else it is a detail of an export, such as "Rows, 150"

    def merit(at: int) -> tuple[int, int]:
        row = rows[at]
        names = 0 if _are_units(row) else len({cell.strip() for cell in row} - {""})
        # Titles and the names of groups stand above the header, so of two as good the lower one wins.
        return names - head.likeness(row).like - (len(row) != head.width), at

    return max(candidates, key=merit, default=None)


def _is_header_anyway(head: Head, row: list[str]) -> bool:
    """Whether a first record is a header although some of its cells are like their columns."""
    likeness = head.likeness(row)
    if likeness.values:
        return _has_numbers_for_names(head, row)
    # Names may recur as values, as y does among y and n. One word above numbers may be a non-numeric cell, though.
    if len(row) == head.width and likeness.words_for_values + (name_key(row[-1]) in TARGET_NAMES) > 1:
        return True
    # The header may be repeated on each page: then its words recur only all together, while other words mix.
    copies = head.rows.count([cell.strip() for cell in row])
    others_mix = len(set(map(tuple, head.rows))) > max(map(len, head.words.values()))
    return others_mix and 4 * copies <= len(head.rows) and head.likeness(row, copies).new_words == head.width > 2


def _has_numbers_for_names(head: Head, row: list[str]) -> bool:
    """Years, wavelengths, or pandas' 0, 1, 2: numbers that rise from left to right, and are unlike those below."""
    likeness = head.likeness(row)
    words = [cell for cell in row if not is_value(cell)]
    if likeness.recurring_words:
        return False
    if any(len(word) > 1 and name_key(word) in TARGET_NAMES for word in words):
        return True
    numbers = _numbers(row[: head.width])
    steps = {second - first for first, second in pairwise(numbers.values())}
    if not steps or min(steps) <= 0:
        return False

    lower_rows = head.rows[min(len(head.rows), 8) // 2 :]
    below = {at: list(_numbers([cells[at] for cells in lower_rows]).values()) for at in numbers}
    all_below = [number for column in below.values() for number in column]
    counts_on = steps == {1} and len(numbers) > 2
    if steps == {1} and min(numbers.values()) == 0 and not row[0]:
        return True
    if counts_on and row[0] == "0" and any(number % 1 for number in all_below):
        return True
    has_years_below = 2 * sum(number in YEARS for number in all_below) >= len(all_below)
    if words and all(number in YEARS for number in numbers.values()) and not has_years_below:
        return True
    is_far = bool(words) and all(_is_far(numbers[at], below[at]) for at in numbers)
    return len(head.rows) > FEW_ROWS and (is_far or (counts_on and likeness.unlike > 0))


def _numbers(cells: Sequence[str]) -> dict[int, float]:
    values = {at: NUMBER.read(cell) for at, cell in enumerate(cells) if is_number(cell)}
    return {at: value for at, value in values.items() if value is not None}


def _is_far(number: float, others: list[float]) -> bool:
    low, high = min(others, default=number), max(others, default=number)
    return not 2 * low - high <= number <= 2 * high - low


def _describes_columns(head: Head, row: list[str], follows_another: bool, is_later: bool) -> bool:
    """Whether a record under the header holds units, types, roles or a survey's answers to choose from."""
    likeness = head.likeness(row)
    if likeness.like:
        return not likeness.values and likeness.words_for_values > likeness.like + 1
    if follows_another and 2 * filled(row) <= head.width:
        return not is_later or likeness.unlike > 0
    if likeness.unlike and (follows_another or likeness.words_for_values > 1 or _are_units(row)):
        return True
    # A row of data may have new words too, but hardly the same one twice.
    words = [cell for cell in row if cell.strip()]
    has_repeats = len(set(words)) < len(words)
    return likeness.unlike > 1 and (has_repeats or (likeness.unlike > 2 and not is_later))


def _first_row(head: Head, rows: list[list[str]]) -> int:
    """A short record that is like the others is a mistake to report, not a title to skip."""

    def is_row(row: list[str]) -> bool:
        likeness = head.likeness(row + [""] * (head.width - len(row)))
        return head.is_full(row) or likeness.like >= max(likeness.unlike, 1) or is_unsplit_row(row, head.width)

    return next((at for at, row in enumerate(rows) if is_row(row)), 0)


def is_unsplit_row(cells: Sequence[str], width: int) -> bool:
    """Whether one cell holds a whole row that was typed with another separator."""
    parts = re.split(r"[,;|\s]+", cells[0].strip()) if len(cells) == 1 else []
    return len(parts) == width and any(map(is_value, parts))


def _are_units(row: list[str]) -> bool:
    return 2 * sum(bool(UNIT.fullmatch(cell.strip())) for cell in row) > filled(row)


def _are_complete(names: list[str]) -> bool:
    """Whether each column has a name of its own, but for an index on the left."""
    return len(set(names[1:]) - {""}) == len(names) - 1


def _are_two_tiers(pair: list[Record]) -> bool:
    (_, groups), (_, parts) = pair
    return len(groups) == len(parts) and filled(groups) > 1 and _are_complete(_joined([groups, parts]))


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
    """numpy's savetxt and many people write the header as a comment. "% paid" is a name."""
    cells = _uncommented(comment[1], head.width)
    return comment[1][0].lstrip().startswith(("#", "% ")) and len(cells) == head.width and not head.likeness(cells).like


def _uncommented(cells: list[str], width: int) -> list[str]:
    """Without the # that opens a comment. If the cells are then one too few, it was the name of the row numbers."""
    if not cells or "#" not in cells[0] or not COMMENT.match(cells[0]):
        return cells
    bare = [name for name in [COMMENT.sub("", cells[0], 1)] if name] + cells[1:]
    return bare if len(bare) == width else cells
