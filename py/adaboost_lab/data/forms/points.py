"""Points with their labels, and perhaps their names: (1, 5, +), ((1, 5), +), A = (1, 5, +) or A (1, 5): +."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from adaboost_lab.data.grid import Grid, Record
from adaboost_lab.data.guess.vocabulary import TARGET_NAMES, name_key

NAME = r"[^\W\d][\w.]{0,40}"
POINT = re.compile(
    rf"[\s,;{{\[]*(?:(?P<name>{NAME}) ?[=:]? ?)?(?:\((?=\())?[(\[](?P<cells>[^()\[\]]+)[)\]]"
    r"(?:[ ,:]*(?:->|→)? ?(?:y\w* ?= ?)?(?P<label>[-+]?\w+|[-+])\)?(?![\w.]| ?[=:(\[]))?[\s,;.)}\]]*"
)


def open_points(statements: Sequence[tuple[int, str]]) -> Grid | None:
    """The grid, if the statements are nothing but points."""
    records: list[Record] = []
    names: list[str] = []
    for line, on_line in groupby(statements, itemgetter(0)):
        text = ", ".join(text for _, text in on_line)
        name_of_set, brace, points = text.partition("{")
        text = points if brace and name_of_set.rstrip().endswith("=") else text
        at = 0
        while found := POINT.match(text, at):
            cells = cells_of(found["cells"]) + ([found["label"]] if found["label"] else [])
            records.append((line + text.count("\n", 0, found.start("cells")), cells))
            names += [found["name"]] if found["name"] else []
            at = found.end()
        if at < len(text):
            return None
    if not names:
        return grid_of_rows(records)
    if not _name_points(names, records):
        return None

    coordinates = len(records[0][1]) - 1
    columns = ["x"] if coordinates == 1 else [f"x{number}" for number in range(1, coordinates + 1)]
    named = [(line, [name, *cells]) for name, (line, cells) in zip(names, records, strict=True)]
    return replace(grid_of_rows(named), names=["point", *columns, "y"], roles={0: "name", coordinates + 1: "label"})


def grid_of_rows(records: list[Record]) -> Grid:
    return Grid(form="typed", records=records.__iter__, only_rows=True, decimal_point=True)


def cells_of(text: str) -> list[str]:
    return [cell.strip(" \n'\"") for cell in (text.split(",") if "," in text else text.split())]


def _name_points(names: list[str], records: list[Record]) -> bool:
    """Points are a series, as A, B, C or X1, X2, X3, and share a few labels. Variables end with the label's name."""
    stems = {"" if len(name) == 1 else name.rstrip("0123456789") for name in names}
    is_series = len(names) == len(records) > 2 and len(stems) == 1 and name_key(names[-1]) not in TARGET_NAMES
    labels = {"".join(cells[-1:]) for _, cells in records}
    return is_series and len(labels) < len(records) and 1 < len(records[0][1]) <= 2 * len(records)
