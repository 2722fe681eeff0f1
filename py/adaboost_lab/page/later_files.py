"""How a test file or a file to predict was read: its sheet, and which of its columns went where."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from adaboost_lab.data import ReadOptions, Schema, Source, Table
from adaboost_lab.data.forms import open_grid
from adaboost_lab.data.matching import is_by_position, match_columns
from adaboost_lab.text.messages import LabError, Message

LONGEST_EXAMPLE = 20


@dataclass
class FoundColumn:
    key: str
    title: str | Message
    # Its cell in the first row.
    example: str


@dataclass
class ColumnMatch:
    """A column of the training data, and the key of the later file's column that stands for it."""

    name: str
    found: str | None
    is_label: bool
    is_needed: bool


@dataclass
class LaterFile:
    """The lists of columns are empty if the file could not be cut into a table."""

    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    columns: list[FoundColumn] = field(default_factory=list)
    matches: list[ColumnMatch] = field(default_factory=list)
    by_position: bool = False


def matched(table: Table, schema: Schema, options: ReadOptions, needed: Collection[str], scoring: bool) -> LaterFile:
    """It shows a doubtful match too, since that is the one to put right."""
    places: dict[str, int] = {}
    with suppress(LabError):
        places, _ = match_columns(table, schema, options.match_column, needed, scoring)
    columns = [
        FoundColumn(key, table.title(index), next(cells.at([0]))[:LONGEST_EXAMPLE])
        for index, (key, cells) in enumerate(zip(table.names, table.columns, strict=True))
    ]
    keys = {name: table.names[index] for name, index in places.items()}
    matches = [ColumnMatch(each.name, keys.get(each.name), False, each.name in needed) for each in schema.features]
    matches.append(ColumnMatch(schema.label, keys.get(schema.label), True, scoring))
    return LaterFile(table.grid.sheet, list(table.grid.sheets), columns, matches, is_by_position(table, places))


def unread(source: Source, schema: Schema, options: ReadOptions) -> LaterFile:
    """Another sheet may be the way out."""
    with suppress(LabError):
        grid = open_grid(source, options, schema.all_columns)
        return LaterFile(grid.sheet, list(grid.sheets))
    return LaterFile()
