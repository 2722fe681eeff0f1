"""What stands under a table: totals, a count of its rows, remarks."""

from adaboost_lab.data.grid import Record, filled
from adaboost_lab.data.layout.header import Layout
from adaboost_lab.data.values import is_gap, tidy
from adaboost_lab.data.vocabulary import ROW_COUNT, TOTAL, is_value, starts_with_value


def is_footer(record: Record, above: list[Record], layout: Layout) -> bool:
    """Whether the last record is no row of data. `above` holds the few before it."""
    (line, cells), width = record, layout.width
    if ROW_COUNT.fullmatch(" ".join(cells)):
        return True
    at, first = next((at, tidy(cell)) for at, cell in enumerate(cells) if cell.strip())
    recurs = any(row[at : at + 1] == [cells[at]] for _, row in above)
    if at >= width or width == 1 or recurs or starts_with_value(first):
        return False
    is_apart = bool(above and line > above[-1][0] + 1)
    # "average" may be a category, so it takes some other sign that this is no ordinary row.
    stands_out = layout.numeric[at] or ":" in first or is_apart
    # Max is a name too.
    is_maximum = first.lower() == "max" and any(TOTAL.fullmatch(row[0].strip()) for _, row in above[-1:])
    if is_maximum or TOTAL.fullmatch(first.rstrip(":")):
        has_words = any(not (is_value(cell) or is_gap(cell)) for cell in cells[at + 1 :])
        return stands_out or (not has_words and (filled(cells) < width or len(above) >= 10))
    if layout.numeric[at] and is_apart and not is_gap(first) and filled(cells) < width:
        return True  # a statement's closing balance
    if len(cells) == width:
        return filled(cells) == 1 and stands_out and (" " in first or not first.isascii())
    if filled(cells) == 1:
        return stands_out or " " in first
    return first.endswith(":") or (stands_out and not any(map(is_value, cells)))
