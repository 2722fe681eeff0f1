"""Reading and writing the files named on the command line."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.data import Source
from adaboost_lab.data.limits import MAX_BYTES
from adaboost_lab.model import Model
from adaboost_lab.model.file import starts_as_model
from adaboost_lab.model.saving import save_text
from adaboost_lab.text.messages import LabError, say
from adaboost_lab.text.numbers import percent

STANDARD_INPUT = "-"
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
    is_named = name != STANDARD_INPUT
    try:
        with open(name if is_named else 0, "rb", closefd=is_named) as file:
            while piece := file.read(PIECE_BYTES):
                yield piece
    except OSError as error:
        raise LabError("command.cannot-read", file=name, reason=str(error.strerror)) from None


def reading_progress(source: Source, terminal: Terminal) -> Callable[[float], None]:
    return lambda share: terminal.progress(say("command.progress.reading", file=source.name, share=percent(share)))


def check_outputs(outputs: Sequence[str | None], inputs: Sequence[str | None]) -> None:
    """Refuse, before any work is done, an output that has nowhere to go or would replace another of the files."""
    taken = [Path(name) for name in inputs if name is not None]
    for path in (Path(name) for name in outputs if name is not None):
        try:
            if path == Path(STANDARD_INPUT) or path.is_dir() or not path.parent.is_dir():
                raise LabError("command.no-place", file=str(path))
            if any(_same_file(path, other) for other in taken):
                raise LabError("command.would-overwrite", file=str(path))
        except OSError as error:
            raise LabError("command.cannot-write", file=str(path), reason=str(error.strerror)) from None
        taken.append(path)


def write(name: str, text: str) -> None:
    try:
        save_text(name, text)
    except OSError as error:
        raise LabError("command.cannot-write", file=name, reason=str(error.strerror)) from None


def _same_file(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.absolute() == other.absolute()
