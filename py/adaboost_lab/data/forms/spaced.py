"""Lines whose cells are set apart by spaces, which may also occur inside a cell."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.values import is_date, is_number, is_value

WIDE_GAP = re.compile(r"\s{2,}|\t")
# A word with what belongs to it: a unit in brackets, a percent sign, or a date's time.
TERM = re.compile(r"\S+(?: [(\[][^\W\d][^)\]]{0,30}[)\]]|(?<=\d) %|(?<=[-/.]\d\d) \d\d?:\d\d\S*)?")
CAPTION = re.compile(r"\s*(?:Table \d+[-.:]|表 ?\d)")
CAPITALISED = re.compile(r"[A-Z]\S*(?: [a-z(\[]\S*)*|\S+")


def split_on_spaces(line: str, width: int = 0, quote: str = '"') -> list[str]:
    """The line's words, or its phrases if it has too many words for a table of this `width` and those fit."""
    if quote in line:
        cells = re.findall(rf"{quote}((?:[^{quote}]|{quote * 2})*){quote}(?!\S)|(\S+)", line)
        return [bare or quoted.replace(quote * 2, quote) for quoted, bare in cells]
    if CAPTION.match(line):
        return [line.strip()]
    words = line.split()
    # No cells have so many words on average, and the search for phrases is slow.
    check_shape(0, len(words) // 10)
    # The # before a header in a comment is no cell.
    if not width or len(words) <= width + line.startswith("# "):
        return words
    # R and pandas print a blank above their index.
    widths = (width, width - 1) if line[0] == " " else (width,)
    return next((cells for way in (_marked, _guessed) for cells in way(line) if len(cells) in widths), words)


def spaced_width(sample: list[str], quote: str) -> int:
    """The number of cells that most lines can be split into; of two as good, the larger."""
    if len(lengths := {len(split_on_spaces(line, 0, quote)) for line in sample}) == 1:
        return lengths.pop()
    widths = [{len(cells) for cells in (split_on_spaces(line, 0, quote), *_marked(line))} - {1} for line in sample]
    # The names, and a tibble's types below them, have a blank above the index.
    for line, own in zip(sample[:2], widths, strict=False):
        if line[0] == " " and (line is sample[0] or line.lstrip().startswith("<")):
            own |= {width + 1 for width in own}
    fits = Counter(width for own in widths for width in own)
    # A guess may only agree with many other lines, lest neighbouring columns of words become one.
    shown = {width for width, count in fits.items() if count >= max(2, len(sample) / 4)}
    for line, own in zip(sample, widths, strict=True):
        fits.update((shown - own).intersection(map(len, _guessed(line))) if shown - own else ())
    return max(fits, key=lambda width: (fits[width], width), default=0)


def _marked(line: str) -> Iterator[list[str]]:
    """Cells that are lined up with wider gaps, then terms."""
    cells = WIDE_GAP.split(line.strip())
    if len(cells) > 1 and not any(map(_is_several_cells, cells)):
        yield cells
    yield TERM.findall(line)


def _is_several_cells(text: str) -> bool:
    """pandas leaves only one space before a date or a minus."""
    terms = TERM.findall(text) if " " in text else []
    return len(terms) > 1 and (all(map(is_number, terms)) or any(map(is_date, terms)))


def _guessed(line: str) -> Iterator[list[str]]:
    """Cells that each start with a capital, then cells that end only at a number, a date or a wider gap."""
    yield CAPITALISED.findall(line)
    runs = (run for phrase in WIDE_GAP.split(line) for run in groupby(TERM.findall(phrase), is_value))
    cells = [cell for are_values, words in runs for cell in (words if are_values else [" ".join(words)])]
    # A spare word at the end is more likely a slip than part of the label.
    if cells and (" " not in cells[-1] or "  " in line):
        yield cells
