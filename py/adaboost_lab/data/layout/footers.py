"""What stands under a table: totals, a count of its rows, remarks."""

from collections.abc import Callable

from adaboost_lab.data.grid import Record, filled
from adaboost_lab.data.layout.header import Layout
from adaboost_lab.data.values import is_gap, tidy
from adaboost_lab.data.vocabulary import ROW_COUNT, TOTAL, is_value, starts_with_value


def is_footer(
    record: Record, above: list[Record], is_last: bool, layout: Layout, occurs: Callable[[int, str], bool]
) -> bool:
    """Whether a record at the foot is no row of data.

    `above` holds the few records before it, and `occurs` tells whether a column has a cell anywhere higher up.
    """
    (line, cells), width = record, layout.width
    if ROW_COUNT.fullmatch(" ".join(cells)):
        return True
    at, first = next((at, tidy(cell)) for at, cell in enumerate(cells) if cell.strip())
    recurs = any(row[at : at + 1] == [cells[at]] for _, row in above)
    if at >= width or width == 1 or recurs or first in layout.known or starts_with_value(first):
        return False
    is_apart = bool(above and line > above[-1][0] + 1)
    # "average" may be a category, so it takes some other sign that this is no ordinary row.
    stands_out = layout.numeric[at] or ":" in first or is_apart
    # Max and Min are names too, and as statistics they seldom stand alone.
    is_alone = is_last and not stands_out and not any(TOTAL.fullmatch(row[0].strip()) for _, row in above[-1:])
    if TOTAL.fullmatch(first.rstrip(":")) and not (is_alone and first.lower() in ("max", "min")):
        has_words = any(not (is_value(cell) or is_gap(cell)) for cell in cells[at + 1 :])
        is_likely = not has_words and (filled(cells) < width or len(above) >= 10)
        return stands_out or (is_likely and not occurs(at, cells[at]))
    if layout.numeric[at] and is_apart and not is_gap(first) and filled(cells) < width:
        return True  # a statement's closing balance
    if len(cells) == width:
        return filled(cells) == 1 and stands_out and (" " in first or not first.isascii())
    if filled(cells) == 1:
        return stands_out or " " in first
    return first.endswith(":") or (stands_out and not any(map(is_value, cells)))
