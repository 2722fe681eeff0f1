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
_FORMULA_AFTER_SEPARATOR = re.compile(r"[,;\t] *+[=+\-@]")
# One look at a whole row, its cells set between NULs, clears nearly all rows of both.
_SUSPECT = re.compile(r"[\0,;\t](?!(?<=\0)-\d[\d.]*+\0)[^\S\t]*+[=+\-@＝＋－＠]")


def to_csv(rows: Iterable[Iterable[Cell]], separator: str = ",", decimal: str = ".") -> str:
    """The rows as text to be saved in UTF-8. None and NaN become empty cells."""

    def number(cell: float | None) -> str:
        return "" if cell is None or math.isnan(cell) else str(cell).replace(".", decimal)

    text = io.StringIO()
    plain, quoted = (csv.writer(text, delimiter=separator, quoting=rule) for rule in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
    for row in rows:
        cells, writer = [cell if isinstance(cell, str) else number(cell) for cell in row], plain
        if _SUSPECT.search("\0".join(["", *cells, ""])):
            cells = [f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells]
            writer = quoted if any(map(_FORMULA_AFTER_SEPARATOR.search, cells)) else plain
        writer.writerow(cells)
    return BYTE_ORDER_MARK + text.getvalue()
