"""The `adaboost-lab` command."""

from collections.abc import Sequence

from adaboost_lab.cli import streams
from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.text.messages import LabError, say

FAILED = 2
# As a shell reports a program ended by SIGINT or SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141

OUT_OF_MEMORY = say("command.out-of-memory")


def main(words: Sequence[str] | None = None) -> int:
    streams.prepare()
    terminal = Terminal()
    try:
        _run(words, terminal)
        return 0
    except streams.PipeClosed:
        return PIPE_CLOSED
    except KeyboardInterrupt:
        terminal.remark(say("command.interrupted"))
        return INTERRUPTED
    except LabError as error:
        problem = error.message
    except MemoryError:
        problem = OUT_OF_MEMORY
    # Said only here, once the error has let go of the memory that the work held.
    terminal.remark(say("command.error", problem=problem))
    return FAILED


def _run(words: Sequence[str] | None, terminal: Terminal) -> None:
    # Imported here so that Ctrl-C while numpy loads is handled like any other.
    from adaboost_lab.cli import flags
    from adaboost_lab.cli.predict import predict
    from adaboost_lab.cli.train import train

    terminal.language = flags.language(words)
    arguments = flags.parse(words, terminal)
    command = train if arguments.command == "train" else predict
    command(arguments, terminal)
