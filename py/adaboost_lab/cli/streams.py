"""Standard output and standard error, whatever the shell has done with them."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from adaboost_lab.text.messages import LabError

IS_WINDOWS = os.name == "nt"

# Every control character but a tab and the end of a line.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


class PipeClosed(Exception):
    """The program that reads our output has all that it wants, as with `| head`."""


def prepare() -> None:
    sys.stdout = _prepared(sys.stdout)
    sys.stderr = _prepared(sys.stderr)


def write_pieces(stream: TextIO, pieces: Iterable[str]) -> None:
    """A terminal gets control characters spelt out, so that the user's cells cannot drive it.

    They are spelt as in JSON, which therefore keeps its meaning. A file or a pipe gets the text as it is.
    """
    is_terminal = stream.isatty()
    for piece in pieces:
        stream.write(_CONTROL.sub(_spelt_out, piece) if is_terminal else piece)
    stream.flush()


def write_output(pieces: Iterable[str]) -> None:
    try:
        write_pieces(sys.stdout, pieces)
    except OSError as error:
        _give_up(sys.stdout)
        # Windows reports a pipe that has lost its reader as an invalid argument.
        if error.errno == errno.EPIPE or (IS_WINDOWS and error.errno == errno.EINVAL):
            raise PipeClosed from None
        raise LabError("command.cannot-write", file="stdout", reason=str(error.strerror)) from None


def write_error(text: str) -> None:
    """Progress and remarks are worth less than the work, so the work goes on without them."""
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except OSError:
        _give_up(sys.stderr)


def _prepared(stream: TextIO | None) -> TextIO:
    if stream is None:  # The shell closed it.
        stream = Path(os.devnull).open("w")  # noqa: SIM115
    elif isinstance(getattr(stream, "buffer", None), io.RawIOBase):
        # With PYTHONUNBUFFERED, Python does not notice when a full disk takes only part of a write.
        stream = open(stream.fileno(), "w", closefd=False)  # noqa: SIM115
    if isinstance(stream, io.TextIOWrapper):
        # Windows would otherwise use a code page that has no α or ≤, and double the CSV's line ends.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    return stream


def _give_up(stream: TextIO) -> None:
    """Send the rest nowhere. Python flushes the stream once more as it exits, and that must not fail."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


def _spelt_out(control: re.Match[str]) -> str:
    return f"\\u{ord(control[0]):04x}"
