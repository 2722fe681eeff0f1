"""A textbook's table, with one line for each variable and one column for each sample."""

from dataclasses import replace

from adaboost_lab.data.dataset import Schema
from adaboost_lab.data.grid import Grid, Record, filled, is_blank, usual_width
from adaboost_lab.data.layout.header import are_names, names_of
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.values import is_gap
from adaboost_lab.data.vocabulary import COMMENT, TARGET_NAMES, is_number, is_value, name_key
from adaboost_lab.text.messages import LabError


def has_samples_in_columns(rows: list[list[str]], schema: Schema | None) -> bool:
    """Whether a short table clearly lies this way round."""
    width = usual_width(rows)
    rows = [row for row in rows if len(row) == width and filled(row) > 1]
    if not rows:
        return False
    columns = [column for column in zip(*rows, strict=True) if filled(column)]
    heads, rests = columns[0], list(zip(*columns[1:], strict=True))
    if names := names_of(schema):
        if are_names(rows[0], names) and len(names.intersection(map(name_key, rows[0]))) > 1:
            return False
        if are_names(heads, names):
            return True
    if len(rows) < 2 or len(columns) < 3 or (schema and len(rows) > len(schema.all_columns)):
        return False
    named = len(set(heads)) == len(heads) and not any(map(is_value, heads))
    # An ordinary table's last row may belong to the shop Target, or to the letter Y.
    is_upright = len(rows) > len(columns) and not any(map(is_value, rows[0])) and any(map(is_value, rows[-1]))
    if named and name_key(heads[-1]) in TARGET_NAMES and not is_upright:
        return True
    fits_schema = schema and {len(schema.all_columns), len(schema.features) + 1} & {width, width + 1}
    if fits_schema or len(columns) <= len(rows) * (1 if named else 2):
        return False
    rests = rests if named else list(zip(*columns, strict=True))
    values = [sum(map(is_value, rest)) for rest in rests]
    words = [sum(not is_gap(cell) for cell in rest) - count for rest, count in zip(rests, values, strict=True)]
    distinct = [len(set(rest)) for rest in rests]
    # A variable is all numbers or all words, give or take one slip in the table.
    if sum(map(min, values, words)) > 1:
        return False
    if named:
        return values[0] > words[0] or distinct[0] < len(rests[0])
    labels_last = len(rows) == 2 or not values[-1] or distinct[-1] == 2 < max(distinct)
    return values[0] > words[0] and labels_last


def transpose(grid: Grid) -> tuple[Grid, list[int]]:
    """The grid with a record for each sample, and the line that each variable was on."""
    records: list[Record] = []
    for line, cells in grid.records():
        if filled(cells) > 1 and not is_blank(cells) and not COMMENT.match(cells[0]):
            records.append((line, cells))
            check_shape(len(cells), len(records))
    if not records:
        raise LabError("data.no-rows")
    width = usual_width([cells for _, cells in records])
    while len(records[0][1]) != width and not any(map(is_number, records[0][1][1:])):
        del records[0]  # a title
    if len(records) > 2 and records[0][1] == list(map(str, range(1, width))):
        records[0] = records[0][0], ["", *records[0][1]]  # the samples' numbers, with nothing in the corner
    for line, cells in records:
        if len(cells) < width or any(cells[width:]):
            raise LabError("data.ragged", line=line, count=len(cells), expected=width)
    turned = list(enumerate(map(list, zip(*(cells for _, cells in records), strict=False)), grid.first_column))
    lines = [line for line, _ in records]
    return replace(grid, records=turned.__iter__, line_count=width, text=None, names=(), kinds={}), lines
