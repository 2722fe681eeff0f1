"""Lines whose cells are set apart by spaces, which may also occur inside a cell."""

import re
from collections import Counter
from collections.abc import Iterator

from adaboost_lab.data.vocabulary import is_number

QUOTED_OR_BARE = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
WIDE_GAP = re.compile(r"\s{2,}|\t")
WITH_UNIT = re.compile(r"\S+(?: [(\[][^\W\d][^)\]]{0,30}[)\]])?")


def split_on_spaces(line: str, width: int = 0) -> list[str]:
    """The line's words, or its phrases if it has too many words for a table of this `width` and those fit."""
    if '"' in line:
        return [bare or quoted.replace('""', '"') for quoted, bare in QUOTED_OR_BARE.findall(line)]
    words = line.split()
    if not width or len(words) <= width:
        return words
    # R and pandas print a blank above their index.
    widths = (width, width - 1) if line[0] == " " else (width,)
    return next((cells for cells in _phrases(line) if len(cells) in widths), words)


def spaced_width(sample: list[str]) -> int:
    """The number of cells that most lines can be split into; of two as good, the larger."""
    fits: Counter[int] = Counter()
    for at, line in enumerate(sample):
        widths = {len(cells) for cells in (split_on_spaces(line), *_phrases(line))} - {1}
        fits.update(widths | {width + 1 for width in widths if at == 0 and line[0] == " "})
    return max(fits, key=lambda width: (fits[width], width), default=0)


def _phrases(line: str) -> Iterator[list[str]]:
    """Cells that are lined up with wider gaps, then names that are followed by a unit in brackets."""
    cells = WIDE_GAP.split(line.strip())
    if len(cells) > 1 and not any(" " in cell and all(map(is_number, cell.split())) for cell in cells):
        yield cells
    if "(" in line or "[" in line:
        yield WITH_UNIT.findall(line)
