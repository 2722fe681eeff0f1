"""CSV that opens rightly in a spreadsheet, and in which no text becomes a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable

Cell = str | float | None

# Without this mark Excel reads UTF-8 in the system's legacy encoding.
BYTE_ORDER_MARK = "\ufeff"

_SIGNED_NUMBER = r"[+-][$€£¥]?[.,]?\d(?:[\d.,]|[\s']\d{3})*+(?:[eE][+-]?\d+)?\s?[%€]?"
# Chinese and Japanese Excel take the full-width signs too. A sign on its own is plain text.
_FORMULA = re.compile(rf"\s*+(?!{_SIGNED_NUMBER}\s*\Z)[=+\-@＝＋－＠]\s*\S")
# LibreOffice splits at any of these unless the cell is in quotes.
_FORMULA_AFTER_SEPARATOR = re.compile(r"[,;\t]\s*+[=+\-@]")


def to_csv(rows: Iterable[Iterable[Cell]], separator: str = ",", decimal: str = ".") -> str:
    """The rows as text to be saved in UTF-8. None and NaN become empty cells."""

    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            return f"'{cell}" if _FORMULA.match(cell) else cell
        return "" if cell is None or math.isnan(cell) else str(cell).replace(".", decimal)

    text = io.StringIO()
    plain, quoted = (csv.writer(text, delimiter=separator, quoting=rule) for rule in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
    for row in rows:
        cells = list(map(written, row))
        (quoted if _FORMULA_AFTER_SEPARATOR.search("\0".join(cells)) else plain).writerow(cells)
    return BYTE_ORDER_MARK + text.getvalue()
