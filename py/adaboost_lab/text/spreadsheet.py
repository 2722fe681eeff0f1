"""CSV that opens rightly in a spreadsheet, and in which no text becomes a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator

Cell = str | float | None

# Without this mark Excel reads UTF-8 in the system's legacy encoding.
BYTE_ORDER_MARK = "\ufeff"
PIECE_CHARACTERS = 2**18

_SIGNED_NUMBER = r"[+-][$€£¥]?[.,]?\d(?:[\d.,]|[\s']\d{3})*+(?:[eE][+-]?\d+)?\s?[%€]?"
# Chinese and Japanese Excel take the full-width signs too. A sign on its own is plain text.
_FORMULA = re.compile(rf"\s*+(?!{_SIGNED_NUMBER}\s*\Z)[=+\-@＝＋－＠]\s*\S")
# LibreOffice splits at any of these unless the cell is in quotes.
_FORMULA_AFTER_SEPARATOR = re.compile(r"[,;\t] *+[=+\-@]")
# One look at a whole row, its cells set between NULs, clears nearly all rows of both.
_SUSPECT = re.compile(r"[\0,;\t](?!(?<=\0)-\d[\d.]*+\0)[^\S\t]*+[=+\-@＝＋－＠]")


def csv_pieces(rows: Iterable[Iterable[Cell]], separator: str = ",", decimal: str = ".") -> Iterator[str]:
    """The rows as text to be saved in UTF-8, in pieces: first the byte-order mark, then whole rows.

    None and NaN become empty cells.
    """

    def number(cell: float | None) -> str:
        if cell is None or math.isnan(cell):
            return ""
        return str(cell).replace(".", decimal)

    piece = io.StringIO()
    plain_writer = csv.writer(piece, delimiter=separator)
    quoting_writer = csv.writer(piece, delimiter=separator, quoting=csv.QUOTE_ALL)

    yield BYTE_ORDER_MARK
    for row in rows:
        cells = [cell if isinstance(cell, str) else number(cell) for cell in row]
        needs_quotes = False
        if _SUSPECT.search("\0".join(["", *cells, ""])):
            cells = [f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells]
            needs_quotes = any(map(_FORMULA_AFTER_SEPARATOR.search, cells))
        (quoting_writer if needs_quotes else plain_writer).writerow(cells)

        if piece.tell() >= PIECE_CHARACTERS:
            yield piece.getvalue()
            piece.seek(0)
            piece.truncate()
    yield piece.getvalue()
