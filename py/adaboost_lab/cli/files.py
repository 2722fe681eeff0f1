"""Reading and writing the files named on the command line."""

import os
import stat
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

from adaboost_lab.cli.streams import write_pieces
from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.data import Source
from adaboost_lab.data.limits import MAX_BYTES
from adaboost_lab.model import Model
from adaboost_lab.model.file import starts_as_model
from adaboost_lab.model.saving import check_writable, saving
from adaboost_lab.text.messages import LabError, say
from adaboost_lab.text.numbers import percent

STANDARD_INPUT = "-"
INPUT_DESCRIPTOR = 0
OUTPUT_DESCRIPTORS = (1, 2)
PIECE_BYTES = 2**20


def read(name: str) -> Source:
    """Reading stops just past the limit on size, which is enough for the reader to refuse the file."""
    pieces = islice(_pieces(name), MAX_BYTES // PIECE_BYTES + 1)
    return Source(Path(name).name, b"".join(pieces))


def read_model(name: str) -> Model:
    """Format version 1 had no limit on size, so a file that starts as a model is read to its end."""
    pieces = _pieces(name)
    within_limit = list(islice(pieces, MAX_BYTES // PIECE_BYTES + 1))
    is_model = within_limit and starts_as_model(within_limit[0])
    return Model.from_json(b"".join(chain(within_limit, pieces if is_model else [])))


def _pieces(name: str) -> Iterator[bytes]:
    try:
        with open(_file_for(name), "rb", closefd=name != STANDARD_INPUT) as file:
            while piece := file.read(PIECE_BYTES):
                yield piece
    except OSError as error:
        raise LabError("command.cannot-read", file=name, reason=str(error.strerror)) from None


def reading_progress(source: Source, terminal: Terminal) -> Callable[[float], None]:
    def report(share: float) -> None:
        terminal.progress(say("command.progress.reading", file=source.name, share=percent(share)))

    return report


def check_outputs(outputs: Sequence[str | None], inputs: Sequence[str | None]) -> None:
    """Refuse, before any work is done, an output that cannot be written or would replace another of the files.

    Those include the files that the shell has joined to standard input, output and error.
    """
    taken = {_identity(_file_for(name)) for name in inputs if name is not None}
    taken |= {_identity(descriptor) for descriptor in OUTPUT_DESCRIPTORS}
    for name in outputs:
        if name is None:
            continue
        path = Path(name)
        with _writing(name):
            if name == STANDARD_INPUT or path.is_dir() or not path.parent.is_dir():
                raise LabError("command.no-place", file=name)
            identity = _identity(name)
            if identity is not None and identity in taken:
                raise LabError("command.would-overwrite", file=name)
            taken.add(identity)
            check_writable(path)


def write(name: str, pieces: Iterable[str]) -> None:
    with _writing(name), saving(name) as file:
        write_pieces(file, pieces)


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LabError("command.cannot-write", file=name, reason=str(error.strerror)) from None


def _file_for(name: str) -> str | int:
    return INPUT_DESCRIPTOR if name == STANDARD_INPUT else name


def _identity(file: str | int) -> Hashable:
    """What all the names of one file share. A pipe or a device has None, since writing to it replaces nothing."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        # A stream that is closed, or a file that is not there yet.
        return None if isinstance(file, int) else os.path.normcase(os.path.realpath(file))
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
