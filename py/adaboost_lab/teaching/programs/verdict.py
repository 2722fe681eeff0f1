"""What the judge of a program has found."""

from dataclasses import dataclass, field

import numpy as np

from adaboost_lab.boosting import Indices
from adaboost_lab.teaching.programs.recorded import Entry
from adaboost_lab.teaching.programs.working import Working
from adaboost_lab.text.messages import Detail, Message, render, say
from adaboost_lab.text.numbers import grouped, significant

MOST_ROWS_SHOWN = 8


@dataclass(frozen=True)
class RowsConcerned:
    caption: Message
    # The headings, then a line for each row.
    lines: list[list[Detail]]


@dataclass(frozen=True)
class ProgramVerdict:
    """True if no mistake was found. `print` gives it in English, and `text("zh")` in Chinese."""

    summary: Message
    # How many rounds, from the first, were found right in everything that they recorded.
    confirmed: int
    # The first mistake.
    round: int | None = None
    entry: Entry | None = None
    # The recorded figure beside the right one.
    finding: Message | None = None
    causes: list[Message] = field(default_factory=list)
    rows: RowsConcerned | None = None
    # What is worth knowing, and is no mistake.
    remarks: list[Message] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return self.round is None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.text()

    def text(self, language: str = "en") -> str:
        sentences = [self.summary, *([self.finding] if self.finding else []), *self.causes]
        lines = [render(sentence, language) for sentence in sentences]
        if self.rows:
            lines.append(render(self.rows.caption, language))
            lines += ["".join(f"{render(cell, language):>14}" for cell in line) for line in self.rows.lines]
        return "\n".join([*lines, *(render(remark, language) for remark in self.remarks)])


def finding(entry: Entry, working: Working) -> Message:
    recorded = working.recorded
    if entry == "error" and recorded.error:
        own, expected = side_by_side(recorded.error.value, working.error)
        return say("code.finding.error", own=own, expected=expected)
    if entry == "alpha" and recorded.alpha:
        return alpha_finding(recorded.alpha.value, working.alpha, working.error, working.start.habit.rate)
    return say("code.finding.weights", odd=grouped(int(working.odd_weights.sum())), rows=grouped(len(working.y)))


def alpha_finding(alpha: float, right: float, error: float, rate: float) -> Message:
    own, expected = side_by_side(rate * alpha, rate * right)
    return say("code.finding.alpha", own=own, expected=expected, error=significant(error))


def side_by_side(own: float, expected: float) -> tuple[str, str]:
    """With enough digits to tell the two apart."""
    digits = next((each for each in range(6, 17) if significant(own, each) != significant(expected, each)), 6)
    return significant(own, digits), significant(expected, digits)


def rows_concerned(entry: Entry, working: Working, on_threshold: Indices | None) -> RowsConcerned | None:
    old = working.start.weights
    if on_threshold is not None:
        return _table("threshold", on_threshold, working, {"weight": old})
    if entry == "error" and working.wrong.any():
        return _table("wrong", np.flatnonzero(working.wrong), working, {"weight": old})
    own = working.recorded.weights
    if entry != "weights" or own is None:
        return None
    odd = np.flatnonzero(working.odd_weights)
    shares = own / own.sum() if 0 < own.sum() < np.inf else own
    return _table("weights", odd, working, {"before": old, "own": shares, "right": working.normalised})


def _table(kind: str, rows: Indices, working: Working, columns: dict[str, np.ndarray]) -> RowsConcerned:
    # Wrong rows and right rows are updated differently, so some of each are shown.
    is_wrong = working.wrong[rows]
    place_in_group = np.where(is_wrong, is_wrong.cumsum(), (~is_wrong).cumsum())
    shown = np.sort(rows[np.argsort(place_in_group, kind="stable")[:MOST_ROWS_SHOWN]])
    columns = {"label": working.y, "vote": working.votes, **columns}
    lines: list[list[Detail]] = [[say(f"code.column.{name}") for name in ("index", *columns)]]
    lines += [[row, *(significant(values[row]) for values in columns.values())] for row in shown.tolist()]
    caption = say(f"code.rows.{kind}")
    if len(shown) < len(rows):
        caption = say("code.rows.some", caption=caption, shown=len(shown), rows=grouped(len(rows)))
    return RowsConcerned(caption, lines)
