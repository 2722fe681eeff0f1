"""Weka's ARFF, which declares its columns before its rows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice

from adaboost_lab.data.grid import Grid, Lines, Record
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.values import Column, is_missing
from adaboost_lab.text.messages import LabError

# As Weka cuts a line: quoted text, a comment, a brace or a word. Commas and spaces only set them apart.
TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}]|[^\s,{}%]+""")
# From Java's date patterns to Python's.
DATE_CODES = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"}
TIME_CODES = {"HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "ss": "%S", "SSS": "%f", "a": "%p", "Z": "%z"}
WEIGHT = "instance weight"


def is_arff(first_line: str) -> bool:
    return first_line.lstrip().lower().startswith(("@relation", "@attribute"))


class Attribute:
    def __init__(self, name: str, kind: str, *details: str) -> None:
        self.name, self.kind = _unquoted(name), kind.lower()
        self.values = [_unquoted(value) for value in details[:-1]] if kind == "{" else []
        self.date_format = _date_format(_unquoted(details[0])) if self.kind == "date" and details else None

    @property
    def declared(self) -> Column | None:
        if self.values:
            return Column(self.name, "category", not_missing=tuple(filter(is_missing, self.values)))
        return Column(self.name, "date") if self.kind == "date" else None

    def cell(self, token: str | None) -> str:
        """A sparse row leaves out zeros, and a list's first value counts as its zero."""
        if token is None:
            return self.values[0] if self.values else "0"
        text = "" if token == "?" and "?" in self.values else _unquoted(token)
        if self.date_format:
            with suppress(ValueError, re.error):
                return datetime.strptime(text, self.date_format).isoformat(" ")
        return text


def open_arff(lines: Lines) -> Grid:
    attributes, data_line = _header(lines)

    def rows() -> Iterator[tuple[int, list[str], str | None]]:
        for number, line in islice(enumerate(lines(), 1), data_line, None):
            if tokens := _tokens(line):
                has_weight = len(tokens) > 3 and tokens[-3::2] == ["{", "}"]
                values = tokens[:-3] if has_weight else tokens
                yield number, _cells(values, line, attributes, number), tokens[-2] if has_weight else None

    is_weighted = any(_tokens(line)[-3::2] == ["{", "}"] for line in islice(lines(), data_line, None) if "}" in line)

    def records() -> Iterator[Record]:
        return ((number, [*cells, weight or "1"] if is_weighted else cells) for number, cells, weight in rows())

    return Grid(
        form="arff",
        records=records,
        only_rows=True,
        decimal_point=True,
        names=[each.name for each in attributes] + ([WEIGHT] if is_weighted else []),
        columns={index: column for index, each in enumerate(attributes) if (column := each.declared)},
        roles={len(attributes): "weight"} if is_weighted else {},
    )


def _header(lines: Lines) -> tuple[list[Attribute], int]:
    """The attributes, and the line of @data."""
    attributes: list[Attribute] = []
    for number, line in enumerate(lines(), 1):
        keyword, *words = _tokens(line) or [""]
        if keyword.lower() == "@data" and attributes:
            return attributes, number
        if keyword.lower() == "@attribute" and len(words) > 1:
            attributes.append(Attribute(*words))
            check_shape(0, len(attributes))
    raise LabError("data.no-rows")


def _tokens(line: str) -> list[str]:
    return [token for token in TOKEN.findall(line) if not token.startswith("%")]


def _cells(tokens: list[str], line: str, attributes: list[Attribute], number: int) -> list[str]:
    if tokens[0] == "{":
        given = dict(zip(tokens[1:-1:2], tokens[2:-1:2], strict=False))
        cells = [each.cell(given.pop(str(index), None)) for index, each in enumerate(attributes)]
        if given or tokens[-1] != "}" or len(tokens) % 2:
            raise LabError("data.bad-line", line=number, form="ARFF")
        return cells
    if len(tokens) != len(attributes):
        # Weka would refuse the line, but other programs write empty cells and spaces without quotes.
        tokens = [cell.strip() for cell in line.split(",")]
    return [each.cell(token) for each, token in zip(attributes, tokens, strict=False)] + tokens[len(attributes) :]


def _unquoted(token: str) -> str:
    is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if is_quoted else token


def _date_format(pattern: str) -> str:
    codes = DATE_CODES | TIME_CODES
    return re.sub(r"'([^']*)'|([a-zA-Z])\2*", lambda found: found[1] or codes.get(found[0], found[0]), pattern)
