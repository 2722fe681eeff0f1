"""A table that was cut into parts to fit a page. Read as it stands, one part would be features of the other."""

from collections.abc import Sequence

from adaboost_lab.data.values import are_initials
from adaboost_lab.data.vocabulary import TARGET_NAMES, is_value, name_key
from adaboost_lab.text.messages import LabError


def refuse_halves(header: Sequence[str]) -> None:
    if names := _repeated(header):
        raise LabError("data.halves", names=names[:5])


def refuse_wrapped(rows: list[list[str]]) -> None:
    """For samples in columns that go on below, under the same names."""
    names = _repeated([row[0] for row in rows if len(row) > 2])
    if names and name_key(names[-1]) in TARGET_NAMES and not are_initials(names):
        raise LabError("data.wrapped", names=names[:5])


def _repeated(cells: Sequence[str]) -> list[str]:
    """The names, if the cells are one run of them over and over."""
    given = [cell.strip() for cell in cells if cell.strip()]
    names = list(dict.fromkeys(given))
    is_repeated = 1 < len(names) < len(given) and given == names * (len(given) // len(names))
    return names if is_repeated and not any(map(is_value, names)) else []
