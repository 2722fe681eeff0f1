"""A file for the user to save, handed to the page a part at a time.

The whole text is never in Python, where it would take up to four bytes a character, and other calls are answered
between the parts.
"""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from adaboost_lab.page.run import SLICE_SECONDS
from adaboost_lab.page.session import Session
from adaboost_lab.text.messages import LabError

__all__ = ["next_part"]


@dataclass
class FilePart:
    text: str
    # What to give `next_part` for more, unless this part is the last.
    rest: int | None


def first_part(session: Session, pieces: Iterable[str]) -> FilePart:
    return _part(session, iter(pieces))


def next_part(session: Session, rest: int) -> FilePart:
    if rest not in session.downloads:  # It was begun by a worker that has since died.
        raise LabError("engine.stopped")
    return _part(session, session.downloads.pop(rest))


def _part(session: Session, pieces: Iterator[str]) -> FilePart:
    deadline = time.perf_counter() + SLICE_SECONDS
    taken = []
    for piece in pieces:
        taken.append(piece)
        if time.perf_counter() >= deadline:
            session.downloads[id(pieces)] = pieces
            return FilePart("".join(taken), rest=id(pieces))
    return FilePart("".join(taken), rest=None)
