"""Lines, tables and progress on a terminal, in one language."""

import re
import sys
import time
import unicodedata
from collections.abc import Iterable, Sequence

from adaboost_lab.cli import streams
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

    def write_pieces(self, pieces: Iterable[str]) -> None:
        self._erase_progress()
        streams.write_output(pieces)

    def write(self, text: str) -> None:
        self.write_pieces([text])

    def line(self, detail: Detail = "") -> None:
        self.write(self.words(detail) + "\n")

    def remark(self, message: Message) -> None:
        """A line that is not part of the output."""
        self._erase_progress()
        streams.write_error(self.words(message) + "\n")

    def table(self, columns: Sequence[Sequence[Detail]], text_column: int) -> None:
        """Columns, each with its heading first. All but `text_column` are aligned to the right."""
        aligned = []
        for index, cells in enumerate(columns):
            texts = [self.words(cell) for cell in cells]
            aligned.append(_aligned(texts, left=index == text_column))
        rows = zip(*aligned, strict=True)
        self.write_pieces("  ".join(row).rstrip() + "\n" for row in rows)

    def progress(self, message: Message) -> None:
        now = time.monotonic()
        if now < self._next_progress:
            return
        if sys.stderr.isatty():
            text = self.words(message)
            self._erase_progress()
            streams.write_error(text)
            self._progress_width = width(text)
            self._next_progress = now + TERMINAL_INTERVAL
        else:
            self.remark(message)
            self._next_progress = now + LOG_INTERVAL

    def _erase_progress(self) -> None:
        if self._progress_width:
            streams.write_error("\r" + " " * self._progress_width + "\r")
            self._progress_width = 0


def with_hint(message: Message) -> Message:
    """The message, followed by the flag that answers it if the catalogue names one. So too each message inside it."""
    details = dict(message.details)
    for name, detail in details.items():
        if isinstance(detail, Message):
            details[name] = with_hint(detail)
    said = Message(message.code, details)
    hint = Message(f"{message.code}.flag", message.details)
    if hint.code not in catalogue("en"):
        return said
    return say("command.hinted", message=said, hint=hint)


def width(text: str) -> int:
    """The cells that text takes on a terminal."""
    if text.isascii():
        return len(text)
    return sum(map(_character_width, text))


def _character_width(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    is_wide = unicodedata.east_asian_width(character) in ("W", "F")
    return 2 if is_wide else 1


def _aligned(cells: list[str], left: bool) -> list[str]:
    widths = [width(cell) for cell in cells]
    widest = max(each for each in widths if each <= WIDEST_COLUMN)
    aligned = []
    for cell, own_width in zip(cells, widths, strict=True):
        padding = " " * (widest - own_width)
        aligned.append(cell + padding if left else padding + cell)
    return aligned
