"""What every form of file becomes first: numbered records of text cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from adaboost_lab.data.plan import Form, Role
from adaboost_lab.data.values import Column
from adaboost_lab.text.messages import Message

Report = Callable[[float], object]
# A line number from 1, and the cells that start on that line.
Record = tuple[int, list[str]]
Lines = Callable[[], Iterator[str]]
# Takes a batch of lines, the lines after it and its first line's number. Also gives the next line's number.
Split = Callable[[list[str], Iterator[str], int], tuple[list[Record], int]]

LONGEST_LINE_SHOWN = 60
# Four or more # are what a spreadsheet shows for a number that does not fit its cell.
COMMENT = re.compile(r"\s*(?:#{1,3}(?:\s(?!of )|$)|%+(?:\s|$)|//)")
# A line of dashes under a header, Markdown's fence, or Excel's hint at the separator.
DECORATION = re.compile(r"(?=.*(?:---|===|:-|-:|─))[-=:+|\s─-╿]*|```.*|sep=.?")


@dataclass(frozen=True, kw_only=True)
class Grid:
    form: Form
    # Starts afresh at each call, so that a large file need not be kept as cells.
    records: Callable[[], Iterator[Record]]
    # The text behind the records. It has `split` only if numpy could split its lines too.
    source_lines: Lines = field(default=().__iter__)
    split: Split | None = None
    # Counted without parsing, for progress and to refuse a text past the limit at once.
    line_count: int = 0
    separator_count: int = 0
    # Of a sheet whose first columns are empty.
    first_column: int = 1
    separator: str | None = None
    quote: str = '"'
    encoding: str | None = None
    sheet: str | None = None
    sheets: Sequence[str] = ()
    # What was guessed about the file as a whole, where the guess could be wrong.
    notes: Sequence[Message] = ()

    # What the form itself declares, so that it is not guessed.
    only_rows: bool = False
    variables: bool = False
    is_pool: bool = False
    decimal_point: bool = False
    names: Sequence[str] = ()
    columns: Mapping[int, Column] = field(default_factory=dict)
    roles: Mapping[int, Role] = field(default_factory=dict)


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def is_blank(cells: Sequence[str]) -> bool:
    """Whether a record is empty, or only decorates the table."""
    if cells and cells[0][:1].isalnum() and not cells[0].startswith("sep="):
        return False
    text = " ".join(cells).strip().rstrip("\x1a")  # DOS ends its files with Ctrl-Z
    return not text or bool(DECORATION.fullmatch(text))


def is_comment(cells: Sequence[str]) -> bool:
    return bool(cells and COMMENT.match(cells[0]))


def line_text(cells: Sequence[str], grid: Grid) -> str:
    """The start of a record, by which the user knows it."""
    separator = grid.separator or ","
    return separator.join(map(str.strip, cells)).strip(separator)[:LONGEST_LINE_SHOWN]


def usual_width(rows: list[list[str]]) -> int:
    """The commonest length. Of two as common, the first row's counts, unless it is one short, as R's header is."""
    widths = Counter(len(row) for row in rows if len(row) > 1) or Counter([1])
    (width, count), *others = widths.most_common()
    return width + 1 if (width + 1, count) in others else width
