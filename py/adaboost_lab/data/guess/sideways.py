"""A textbook's table, with one line for each variable and one column for each sample."""

from collections.abc import Sequence
from dataclasses import replace

from adaboost_lab.data.dataset import Schema
from adaboost_lab.data.grid import Grid, Record, filled, is_blank, is_comment, usual_width
from adaboost_lab.data.guess.header import names_of
from adaboost_lab.data.guess.vocabulary import TARGET_NAMES, name_key
from adaboost_lab.data.limits import check_shape
from adaboost_lab.data.pools import CLASSIFIER_NAME
from adaboost_lab.data.values import is_missing_number, is_number, is_value
from adaboost_lab.data.values.words import are_initials
from adaboost_lab.text.messages import LabError


def has_samples_in_columns(rows: list[list[str]], schema: Schema | None) -> bool:
    """Whether a short table clearly lies this way round."""
    width = usual_width(rows)
    rows = [row for row in rows if len(row) == width and filled(row) > 1]
    columns = [column for column in zip(*rows, strict=True) if filled(column)]
    if len(columns) < 2:
        return False
    if schema and (verdict := _as_training_tells(columns, schema)) is not None:
        return verdict
    if len(rows) < 2 or len(columns) < 3:
        return False

    heads = columns[0]
    if len(set(heads)) < len(heads) or any(map(is_value, heads)):
        return len(columns) > 2 * len(rows) and _end_with_labels(list(zip(*columns, strict=True)))
    variables = list(zip(*columns[1:], strict=True))
    if name_key(heads[-1]) in TARGET_NAMES or sum(map(_names_classifier, heads)) > 1:
        # An ordinary table's last row may be the shop Target's. Whichever way has fewer misfits wins.
        return _misfits(variables) <= max(_misfits([column[1:] for column in columns]), 1)
    # The first line of an ordinary table is words that all differ.
    may_be_header = not _are_mostly_values(variables[0]) and len(set(variables[0])) == len(variables[0])
    return len(columns) > len(rows) and not may_be_header and _misfits(variables) <= 1


def _as_training_tells(columns: Sequence[Sequence[str]], schema: Schema) -> bool | None:
    """By where the training file's names stand, else by its number of columns."""
    names, (heads, *others) = names_of(schema), columns
    if names.intersection(name_key(column[0]) for column in others):
        return False
    if 2 * len(names.intersection(map(name_key, heads))) > max(len(heads), len(schema.features)):
        return True
    fits = len(schema.features) <= len(columns) <= len(schema.all_columns)
    return False if fits or len(heads) > len(schema.all_columns) else None


def _end_with_labels(variables: Sequence[Sequence[str]]) -> bool:
    """Whether lines without names are numbers above their labels."""
    first, last = variables[0], variables[-1]
    has_two_classes = len(set(last)) == 2 < max(len(set(variable)) for variable in variables)
    are_labels = len(variables) == 2 or has_two_classes or not _are_mostly_values(last)
    return _are_mostly_values(first) and are_labels and _misfits(variables) <= 1


def _names_classifier(head: str) -> bool:
    return bool(CLASSIFIER_NAME.fullmatch(head.strip()))


def _are_mostly_values(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_value, cells)) > len(cells)


def _misfits(variables: Sequence[Sequence[str]]) -> int:
    """A variable is all numbers or all words. This counts the cells that are not."""
    count = 0
    for cells in variables:
        values = sum(map(is_value, cells))
        count += min(values, sum(not is_missing_number(cell) for cell in cells) - values)
    return count


def transpose(grid: Grid, skipped: set[int]) -> tuple[Grid, list[int]]:
    """The grid with a record for each sample, and the line that each variable was on."""
    records: list[Record] = []
    for line, cells in grid.records():
        if filled(cells) > 1 and not (is_blank(cells) or is_comment(cells) or line in skipped):
            records.append((line, cells))
            check_shape(len(cells), len(records))
    if not records:
        raise LabError("data.no-rows")
    width = usual_width([cells for _, cells in records])
    while not grid.variables and len(records[0][1]) != width and not any(map(is_number, records[0][1][1:])):
        del records[0]  # a title
    if len(records) > 2 and records[0][1] == list(map(str, range(1, width))):
        records[0] = records[0][0], ["", *records[0][1]]  # the samples' numbers, with nothing in the corner

    for line, cells in records:
        if len(cells) < width or any(cells[width:]):
            if grid.variables:
                raise LabError(
                    "data.uneven-variables", name=cells[0], line=line, count=len(cells) - 1, expected=width - 1
                )
            raise LabError("data.ragged", line=line, count=len(cells), expected=width)
    turned = list(enumerate(map(list, zip(*(cells for _, cells in records), strict=False)), grid.first_column))
    turned_grid = replace(grid, records=turned.__iter__, line_count=width, split=None, names=(), columns={}, roles={})
    return turned_grid, [line for line, _ in records]


def refuse_halves(header: Sequence[str]) -> None:
    """A table that was cut in two to fit a page. Read as it stands, one half would be features of the other."""
    if names := _repeated(header):
        raise LabError("data.halves", names=names[:5])


def refuse_wrapped(rows: list[list[str]]) -> None:
    """Samples in columns that go on below, under the same names."""
    names = _repeated([row[0] for row in rows if len(row) > 2])
    if names and name_key(names[-1]) in TARGET_NAMES and not are_initials(names):
        raise LabError("data.wrapped", names=names[:5])


def _repeated(cells: Sequence[str]) -> list[str]:
    """The names, if the cells are one run of them over and over."""
    given = [cell.strip() for cell in cells if cell.strip()]
    names = list(dict.fromkeys(given))
    is_repeated = 1 < len(names) < len(given) and given == names * (len(given) // len(names))
    return names if is_repeated and not any(map(is_value, names)) else []
