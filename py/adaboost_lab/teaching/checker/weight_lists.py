"""A round's weights as students list them: one for each row, only the different values, or each with its count."""

import re
from dataclasses import replace

from adaboost_lab.teaching.checker.expressions import MAX_CHARACTERS, Figure, plain, read_figure
from adaboost_lab.text.messages import LabError

COUNT = r"(?P<count>[1-9][0-9]?)"
ROWS = r"(?:rows?|points?|times|个|次|行)"
# "1/14 ×7", "1/14 (7 rows)", "1/14 for 7", "7 × 1/14" and "7 个 1/14". By now each × and x is a *.
COUNTED = (
    re.compile(rf"(?P<value>.+?)\s*(?:\*|for|有)\s*{COUNT}\s*{ROWS}?"),
    re.compile(rf"(?P<value>.+?)\s*\(\s*[*x]?\s*{COUNT}\s*(?:\*|{ROWS})?\s*\)"),
    re.compile(rf"{COUNT}\s*(?:\*|{ROWS}(?: of| at)?)\s*(?P<value>.+)"),
)
SEPARATOR = re.compile(r"[,;]|\band\b|和")
# A space between two figures, unless the second is a count in brackets.
SPACE = re.compile(rf"(?<=[\d)%])\s+(?=[\d.(])(?!\(\s*[*x]?\s*\d+\s*(?:\*|{ROWS})?\s*\))")


def read_weights(text: str, rows: int) -> list[Figure]:
    """Read a list such as "D2 = (1/14, 1/6)" or "1/14 ×7, 1/6 ×3". Either all the figures have a count, or none."""
    if len(text) > rows * MAX_CHARACTERS:
        raise LabError("check.too-long")
    items = _items(text)
    if len(items) > rows:
        raise LabError("check.too-many-weights", count=len(items), rows=rows)
    counted = [_counted(item) for item in items]
    total = sum(figure.count or 1 for figure in counted)
    if total == len(items):
        return [replace(figure, count=None) for figure in counted]
    if total == rows:
        return [replace(figure, count=figure.count or 1) for figure in counted]
    if all(figure.count for figure in counted) and len(items) > 1:
        raise LabError("check.weight-counts", count=total, rows=rows)
    return list(map(_count_or_factor, counted))


def _items(text: str) -> list[str]:
    text = re.sub(r"^\s*[dw][^=]{0,12}=", "", plain(text))
    text = re.sub(r"\.{3,}", " ", text).strip().rstrip(" .")
    if text.startswith("(") and text.endswith(")") and _is_one_bracket(text):
        text = text[1:-1]
    # No weight is 0, so "0,07" has a decimal comma.
    text = re.sub(r"(?<![\d.])0,(?=\d)", "0.", text)
    separator = SEPARATOR if SEPARATOR.search(text) else SPACE
    return [item.strip() for item in separator.split(text) if item.strip()] or [""]


def _counted(item: str) -> Figure:
    if len(item) <= MAX_CHARACTERS:
        for pattern in COUNTED:
            if found := pattern.fullmatch(item):
                return replace(read_figure(found["value"]), count=int(found["count"]))
    return read_figure(item)


def _count_or_factor(figure: Figure) -> Figure:
    """Where the counts do not cover the rows, "1/10 × 5" may as well be a product."""
    if not figure.count:
        return figure
    products = [reading * figure.count for reading in figure.readings]
    return replace(figure, readings=(*figure.readings, *products), count=None)


def _is_one_bracket(text: str) -> bool:
    depth = 0
    for character in text[:-1]:
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return False
    return True
