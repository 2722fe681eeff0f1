"""Which way each of a column's categories goes at a split, as a short text.

The text runs through the categories in order. L sends one left, R sends one right, and a number skips that many:
"LR3L" sends categories 0 and 5 left, and category 1 right. Skipped categories, and those after the last letter,
had no training rows at this split.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, compress

from adaboost_lab.model.checked import Damaged, require

Codes = tuple[int, ...]

_SIDES = re.compile(r"(?:(?:[1-9][0-9]{0,8})?[LR])++")
_DIGITS = b"0123456789"
_ONE_IF_LEFT = bytes.maketrans(b"LR", b"\1\0")
_ONE_IF_RIGHT = bytes.maketrans(b"LR", b"\0\1")


def write_sides(left: Sequence[int], right: Sequence[int]) -> str:
    letters = dict.fromkeys(left, "L") | dict.fromkeys(right, "R")
    parts = []
    expected = 0
    for code in sorted(letters):
        if code > expected:
            parts.append(str(code - expected))
        parts.append(letters[code])
        expected = code + 1
    return "".join(parts)


def read_sides(text: object, all_codes: Sequence[int], place: str) -> tuple[Codes, Codes]:
    """The codes that go left and right.

    They are taken from `all_codes`, the column's 0, 1, 2, ..., so that a model's splits share their int objects.
    A large model lists tens of millions of codes, and would otherwise take five times the memory.
    """
    if not isinstance(text, str) or not _SIDES.fullmatch(text):
        raise Damaged(place)
    skips = text.replace("R", "L").split("L")[:-1]
    steps = [int(skip) + 1 if skip else 1 for skip in skips]
    require(sum(steps) <= len(all_codes), place)
    codes = [all_codes[count - 1] for count in accumulate(steps)]

    goes_left = text.encode().translate(_ONE_IF_LEFT, delete=_DIGITS)
    goes_right = text.encode().translate(_ONE_IF_RIGHT, delete=_DIGITS)
    return tuple(compress(codes, goes_left)), tuple(compress(codes, goes_right))
