"""What every form of file becomes first: numbered records of text cells."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from adaboost_lab.boosting import Floats
from adaboost_lab.data.dataset import Kind

Report = Callable[[float], object]
Form = Literal["text", "typed", "workbook", "arff", "libsvm"]
# A line number from 1, and the cells that start on that line.
Record = tuple[int, list[str]]

# Work goes in batches of about this many cells, so that only one batch at a time is held as Python strings.
BATCH_CELLS = 40_000


class Block(NamedTuple):
    """Consecutive regular lines, already by column."""

    first_line: int
    columns: list[Floats | list[str]]


@dataclass(frozen=True, kw_only=True)
class Grid:
    form: Form
    # Starts afresh at each call, so that a large file need not be kept as cells.
    records: Callable[[], Iterator[Record]]
    line_count: int
    # Counted without parsing, so that a text past the limit is refused at once.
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

    def batches(self, numeric: Sequence[bool], decimal_comma: bool) -> Iterator[list[Record] | Block]:
        """Every record, a batch at a time. `numeric` marks the columns that may come as floats instead of text."""
        records = self.records()
        while batch := list(islice(records, batch_rows(len(numeric)))):
            yield batch


def batch_rows(width: int) -> int:
    return max(BATCH_CELLS // width, 64)
