"""Lines, tables and progress on a terminal, in one language."""

import re
import sys
import time
import unicodedata
from collections.abc import Sequence

from adaboost_lab.text.messages import Detail, Message, catalogue, render, say

# A short job shows no progress at all, and a log file gets a line only now and then.
QUIET_SECONDS = 1.0
TERMINAL_INTERVAL = 0.1
LOG_INTERVAL = 5.0
# A rule that names hundreds of categories overflows its own line, rather than widening them all.
WIDEST_COLUMN = 100

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Terminal:
    def __init__(self) -> None:
        self.language = "en"
        self._next_progress = time.monotonic() + QUIET_SECONDS
        self._progress_width = 0

    def words(self, detail: Detail) -> str:
        """One line of text. Control characters in the user's names are spelt out, so they cannot drive the terminal."""
        text = render(with_hint(detail) if isinstance(detail, Message) else detail, self.language)
        return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)

    def write(self, text: str) -> None:
        self._erase_progress()
        sys.stdout.write(text)

    def line(self, detail: Detail = "") -> None:
        self.write(self.words(detail) + "\n")

    def remark(self, message: Message) -> None:
        """A line that is not part of the output."""
        self._erase_progress()
        print(self.words(message), file=sys.stderr)

    def table(self, columns: Sequence[Sequence[Detail]], text_column: int) -> None:
        """Columns, each with its heading first. All but `text_column` are aligned to the right."""
        aligned = [_aligned(list(map(self.words, cells)), index == text_column) for index, cells in enumerate(columns)]
        self.write("".join("  ".join(row).rstrip() + "\n" for row in zip(*aligned, strict=True)))

    def progress(self, message: Message) -> None:
        now = time.monotonic()
        if now < self._next_progress:
            return
        if sys.stderr.isatty():
            self._erase_progress()
            self._progress_width = width(self.words(message))
            print(self.words(message), end="", file=sys.stderr, flush=True)
            self._next_progress = now + TERMINAL_INTERVAL
        else:
            self.remark(message)
            self._next_progress = now + LOG_INTERVAL

    def _erase_progress(self) -> None:
        if self._progress_width:
            print(f"\r{' ' * self._progress_width}\r", end="", file=sys.stderr, flush=True)
            self._progress_width = 0


def with_hint(message: Message) -> Message:
    """The message, followed by the flag that answers it if the catalogue names one."""
    inner = {name: with_hint(each) for name, each in message.details.items() if isinstance(each, Message)}
    said, hint = Message(message.code, {**message.details, **inner}), Message(f"{message.code}.flag", message.details)
    return say("command.hinted", message=said, hint=hint) if hint.code in catalogue("en") else said


def width(text: str) -> int:
    """The cells that text takes on a terminal: two for a Chinese character, none for a combining accent."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text if not unicodedata.combining(each))


def _aligned(cells: list[str], left: bool) -> list[str]:
    widths = [width(cell) for cell in cells]
    widest = max(each for each in widths if each <= WIDEST_COLUMN)
    gaps = (" " * (widest - each) for each in widths)
    return [cell + gap if left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]
