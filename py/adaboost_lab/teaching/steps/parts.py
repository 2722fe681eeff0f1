"""What a worked step is made of. The page, LaTeX and Markdown each lay out these same parts.

Users' labels and column names appear only in words and plain cells, never in TeX, so none can be taken for a command.
"""

from dataclasses import dataclass, field
from typing import TypeAlias

from adaboost_lab.text.messages import Message


@dataclass(frozen=True)
class Math:
    tex: str


Cell: TypeAlias = str | Message | Math


@dataclass(frozen=True)
class Line:
    """A sentence and the formula that it leads to; either may be absent."""

    words: Message | None
    # A chain such as ["e", "= 1/14 + 1/14", "= 1/7"], which may be broken between any two terms.
    terms: list[str] = field(default_factory=list)
    # Words that follow the formula and complete it, as a rule completes "G(x):".
    rule: Message | None = None
    # Arithmetic whose result the step gives elsewhere too. A slide leaves it out, to make room for the table.
    is_detail: bool = False


@dataclass(frozen=True)
class StepTable:
    head: list[Cell]
    rows: list[list[Cell]]
    # Which rows to draw the eye to: the wrong ones, or the chosen one.
    marked: list[bool]
    caption: Message | None = None
    # The training row that each row stands for, if it does.
    indices: list[int] | None = None


@dataclass(frozen=True)
class Step:
    lines: list[Line]
    table: StepTable | None = None
