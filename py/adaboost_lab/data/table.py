"""A file as named columns of cells, which know nothing of kinds, labels or roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from adaboost_lab.boosting import Indices
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.grid import Grid
from adaboost_lab.data.plan import Layout
from adaboost_lab.text.messages import Message, say

LONGEST_CELL_SHOWN = 40


@dataclass(frozen=True, eq=False)
class Table:
    layout: Layout
    named: bool
    columns: list[Cells]
    lines: Indices
    grid: Grid
    # Empty columns to the left of the table.
    margin: int = 0
    # If samples were in columns, the line that each variable was on.
    variable_lines: Sequence[int] = ()
    notes: list[Message] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        """Without a header, the columns' numbers."""
        return self.layout.keys

    def rows(self) -> Iterator[list[str]]:
        """Every row's cells as written."""
        width, records = len(self.names), self.grid.records()
        for line in self.lines.tolist():
            cells = next(cells for number, cells in records if number == line)[self.margin : self.margin + width]
            yield cells + [""] * (width - len(cells))

    def rows_on(self, lines: Sequence[int]) -> list[list[str]]:
        """The cells of the rows that start on these lines, in the order given."""
        wanted = set(lines)
        found = {line: cells for line, cells in zip(self.lines.tolist(), self.rows(), strict=True) if line in wanted}
        return [found[line] for line in lines]

    def title(self, index: int) -> str | Message:
        """A column as its owner knows it."""
        return self.names[index] if self.named else say("data.column", number=index + 1)

    def cell(self, row: int, index: int) -> Message:
        """A cell's text, and where it is in the user's file."""
        line, column = int(self.lines[row]), index + self.margin + self.grid.first_column
        if self.variable_lines:
            line, column = self.variable_lines[index + self.margin], line
        text = next(self.columns[index].at([row]))
        return say("data.cell", value=text[:LONGEST_CELL_SHOWN], place=say("data.place", line=line, column=column))


def some(items: Sequence[str | int | Message], limit: int = 5) -> list[str | int | Message]:
    """The first few of a list, for a message."""
    return [*items[:limit], *(["…"] if len(items) > limit else [])]
