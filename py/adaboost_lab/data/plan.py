"""The plan: every decision about how a file is read, in plain values.

`guess/` makes it once, from the file and the user's choices. `reading.py` follows it and guesses nothing.
"""

from dataclasses import dataclass
from typing import Literal

from adaboost_lab.data.dataset import Merge
from adaboost_lab.data.values import Column
from adaboost_lab.text.messages import Message

Form = Literal["text", "typed", "workbook", "arff", "libsvm"]
Role = Literal["feature", "label", "weight", "name", "ignore"]
# Why a column is, or may be, of no use as a feature.
ColumnReason = Literal["row-number", "id", "group", "text", "mixed", "empty"]
# Why a line is, or may be, no row of data.
LineReason = Literal["chosen", "title", "comment", "header", "note", "total", "statistic"]


@dataclass(frozen=True)
class Line:
    number: int
    # Its start, by which the user knows it, and by which it is found again after an edit.
    text: str
    reason: LineReason


@dataclass(frozen=True)
class Layout:
    """Where the table is in the file."""

    form: Form
    # As the options spell them. A workbook has no separator, and pasted text no encoding.
    encoding: str | None
    separator: str | None
    sheet: str | None
    transposed: bool
    header_lines: tuple[int, ...]
    skipped: tuple[Line, ...]
    # Lines that are rows because the user said so, or although they look a little like totals.
    kept: tuple[Line, ...]
    # The header's names, or without one the columns' numbers. The options refer to columns by these.
    keys: tuple[str, ...]
    rows: int


@dataclass(frozen=True)
class ColumnPlan:
    column: Column
    role: Role
    reason: ColumnReason | None = None
    # Whether the user or the file itself gave the role.
    is_given: bool = False
    # Whether its conventions hold only until the user has answered a question.
    is_in_question: bool = False

    @property
    def format(self) -> str | None:
        """The decimal mark or date order, as the option `formats` spells it."""
        if self.column.kind == "number":
            return "comma" if self.column.decimal_comma else "point"
        if self.column.day_first is None:
            return None
        return "day-first" if self.column.day_first else "month-first"


@dataclass(frozen=True)
class Plan:
    layout: Layout
    columns: tuple[ColumnPlan, ...]
    regression: bool
    # Of two classes, the one that counts as +1.
    positive: str | None = None
    merges: tuple[Merge, ...] = ()
    # Other columns that might be the label, if it was a guess.
    other_labels: tuple[int, ...] = ()
    # What the file cannot tell. While there is a question, the plan cannot be followed.
    questions: tuple[Message, ...] = ()
    # Each feature is a given classifier.
    is_pool: bool = False

    @property
    def label(self) -> int:
        return self.having("label")[0]

    @property
    def left_out(self) -> list[int]:
        """The columns that a guess keeps out of training."""
        return [index for index, each in enumerate(self.columns) if each.reason and each.role == "ignore"]

    @property
    def group(self) -> int | None:
        """The id whose rows stay on one side of a split."""
        return next((index for index in self.left_out if self.columns[index].reason == "group"), None)

    @property
    def identifying(self) -> list[int]:
        """The columns by which the user knows a row: its name, or else an id."""
        ids = [index for index in self.left_out if self.columns[index].reason in ("id", "group")]
        return self.having("name") or ids

    def having(self, role: Role) -> list[int]:
        """The places of the columns with this role."""
        return [index for index, each in enumerate(self.columns) if each.role == role]
