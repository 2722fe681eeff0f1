"""What every form of file becomes first: numbered records of text cells."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from adaboost_lab.data.dataset import Kind
from adaboost_lab.data.vocabulary import RULE
from adaboost_lab.text.messages import Message

Report = Callable[[float], object]
Form = Literal["text", "typed", "workbook", "arff", "libsvm"]
# A line number from 1, and the cells that start on that line.
Record = tuple[int, list[str]]
Lines = Callable[[], Iterator[str]]


class Text(NamedTuple):
    """The lines behind a grid, and how some of them become records."""

    lines: Lines
    # Takes a batch, the lines after it and its first line's number. Also gives the next line's number.
    split: Callable[[list[str], Iterator[str], int], tuple[list[Record], int]]


@dataclass(frozen=True, kw_only=True)
class Grid:
    form: Form
    # Starts afresh at each call, so that a large file need not be kept as cells.
    records: Callable[[], Iterator[Record]]
    # Only if numpy could split the lines too.
    text: Text | None = None
    # Counted without parsing, for progress and to refuse a text past the limit at once.
    line_count: int = 0
    separator_count: int = 0
    # Of a sheet whose first columns are empty.
    first_column: int = 1
    # What the file itself declares, as ARFF does.
    names: Sequence[str] = ()
    kinds: dict[int, Kind] = field(default_factory=dict)
    # Whether each record is a variable, whatever it looks like.
    variables: bool = False
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: Sequence[str] = ()
    # What was guessed about the file as a whole, where the guess could be wrong.
    notes: Sequence[Message] = ()


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def is_blank(cells: list[str]) -> bool:
    text = " ".join(cells).rstrip("\x1a")  # DOS ends its files with Ctrl-Z
    return not text.strip() or bool(RULE.fullmatch(text)) or text.startswith("```")


def usual_width(rows: list[list[str]]) -> int:
    """The commonest length. Of two as common, the first row's counts, unless it is one short, as R's header is."""
    widths = Counter(len(row) for row in rows if len(row) > 1) or Counter([1])
    (width, count), *others = widths.most_common()
    return width + 1 if (width + 1, count) in others else width
