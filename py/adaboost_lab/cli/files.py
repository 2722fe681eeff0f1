"""Reading and writing the files named on the command line."""

from collections.abc import Callable, Sequence
from pathlib import Path

from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.data import Source
from adaboost_lab.data.limits import MAX_BYTES
from adaboost_lab.model.saving import save_text
from adaboost_lab.text.messages import LabError, say
from adaboost_lab.text.numbers import percent

STANDARD_INPUT = "-"


def read(name: str) -> Source:
    """One byte past the limit is enough for the reader to refuse a file, however large it is."""
    try:
        with open(0 if name == STANDARD_INPUT else name, "rb") as file:  # noqa: PTH123
            return Source(Path(name).name, file.read(MAX_BYTES + 1))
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
