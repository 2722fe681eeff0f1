"""The `adaboost-lab` command."""

import io
import os
import sys
from collections.abc import Sequence

from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.text.messages import LabError, say

BAD_INPUT = 2
# As a shell reports a program ended by SIGINT or SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(words: Sequence[str] | None = None) -> int:
    sys.stdout = sys.stdout or io.StringIO()  # None if the shell closed it
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would otherwise use a code page that has no α or ≤, and double the CSV's line ends.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    terminal = Terminal()
    try:
        _run(words, terminal)
        sys.stdout.flush()
    except LabError as error:
        terminal.remark(say("command.error", problem=error.message))
        return BAD_INPUT
    except KeyboardInterrupt:
        terminal.remark(say("command.interrupted"))
        return INTERRUPTED
    except OSError as error:
        # Named files report their own faults, so this is standard output. Python flushes it once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        terminal.remark(
            say("command.error", problem=say("command.cannot-write", file="stdout", reason=str(error.strerror)))
        )
        return BAD_INPUT
    return 0


def _run(words: Sequence[str] | None, terminal: Terminal) -> None:
    # Imported here so that Ctrl-C while numpy loads is handled like any other.
    from adaboost_lab.cli import flags, predict, train

    terminal.language = flags.language(words)
    arguments = flags.parser(terminal.language).parse_args(words)
    {"train": train.train, "predict": predict.predict}[arguments.command](arguments, terminal)
