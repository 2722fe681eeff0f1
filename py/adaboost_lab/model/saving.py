"""Writing a file whole or not at all, so that a full disk or Ctrl-C leaves no partial file and costs no older one."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

Name = str | os.PathLike[str]

# Permissions, before the umask.
PRIVATE = 0o600
USUAL = 0o666


@contextmanager
def saving(name: Name) -> Iterator[TextIO]:
    """A file to write UTF-8 text to. It takes the name only if the block ends without an error."""
    path = Path(name)
    if _is_stream(path):
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return

    path = path.resolve()  # A link stays a link.
    with _draft_of(path) as draft:
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def check_writable(name: Name) -> None:
    """Raise the OSError that `saving` would meet at its start, and change nothing."""
    path = Path(name)
    if not _is_stream(path):
        with _draft_of(path.resolve()):
            pass
    elif not os.access(path, os.W_OK):  # Opening a pipe to try it would end its reader's input.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device, which cannot be replaced."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """An empty file in the same folder, with the permissions of the file that it will replace."""
    draft = path.with_name(f".adaboost-lab-{os.urandom(8).hex()}")
    is_replacing = path.exists()
    if is_replacing:
        path.open("ab").close()  # A read-only file is refused, though its folder would let it be replaced.
    try:
        draft.touch(PRIVATE if is_replacing else USUAL)
    except OSError as error:
        error.filename = str(path)  # The user has never heard of the draft.
        raise
    try:
        if is_replacing:
            shutil.copymode(path, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
