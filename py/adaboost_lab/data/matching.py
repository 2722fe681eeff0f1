"""Which column of a later file is which column of the training file."""

import math
from collections.abc import Collection, Iterator, Mapping

from adaboost_lab.data.cells import Cells
from adaboost_lab.data.dataset import Schema
from adaboost_lab.data.guess.choices import find_column
from adaboost_lab.data.guess.conventions import Conventions
from adaboost_lab.data.guess.vocabulary import name_key
from adaboost_lab.data.labels import class_words, respellings
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.values import UNSEEN, Column, is_number
from adaboost_lab.text.messages import Message, say

# From a column of the training file to its place in the later one.
Places = dict[str, int]


def match_columns(
    table: Table, schema: Schema, chosen: Mapping[str, str], needed: Collection[str], scoring: bool
) -> tuple[Places, Message | None]:
    """By the user's choice, else by name, else by position. Also gives what stands in the way, if anything does.

    `needed` names the features that the model reads. If `scoring`, the file must have labels.
    """
    columns = schema.all_columns
    given = {columns[find_column(name, columns)]: reference for name, reference in chosen.items()}
    picked = {name: find_column(reference, table.names) for name, reference in given.items() if reference}
    by_name = _by_name(table.names, columns) if table.named else {}
    places = {name: at for name, at in by_name.items() if name not in given and at not in picked.values()} | picked

    features = [column.name for column in schema.features]
    missing = [name for name in features if name in needed and name not in places and name not in given]
    has_names = table.named and schema.named
    if given or (has_names and by_name.keys() - {schema.label}) or (by_name and not missing):
        # A test file must have labels, so a column with another name in the label's place is taken for them.
        place = columns.index(schema.label)
        if scoring and len(table.names) == len(columns) and place not in places.values() and schema.label not in given:
            places.setdefault(schema.label, place)
        return places, say("data.missing-columns", count=len(missing), columns=some(missing)) if missing else None

    # Names that do match must be where the order puts them.
    orders = [each for each in _orders(schema, len(table.names)) if not has_names or by_name.items() <= each.items()]
    if not orders:
        if has_names:
            return places, say("data.missing-columns", count=len(missing), columns=some(missing))
        return places, say("data.other-width", count=len(table.names), expected=len(columns))
    fits = [_Fit(table, schema, order, needed, scoring) for order in orders]
    best = min(fits, key=lambda fit: fit.rank)
    return best.order, best.doubt


def is_by_position(table: Table, places: Places) -> bool:
    """Whether no name has had a say."""
    return not (table.named and any(name_key(name) == name_key(table.names[at]) for name, at in places.items()))


def _by_name(names: tuple[str, ...], wanted: tuple[str, ...]) -> Places:
    exact = {name: at for at, name in enumerate(names)}
    found = {name: exact.pop(name) for name in wanted if name in exact}
    alike = {name_key(name): at for name, at in exact.items()}
    return found | {name: alike.pop(name_key(name)) for name in wanted if name not in found and name_key(name) in alike}


def _orders(schema: Schema, width: int) -> Iterator[Places]:
    """The file may have all the training columns or only the used ones, without the label or with it."""
    features = {column.name for column in schema.features}
    used = [name for name in schema.all_columns if name in features or name == schema.label]
    for has_label in (False, True):
        for columns in (schema.all_columns, used):
            order = [name for name in columns if has_label or name != schema.label]
            if len(order) == width:
                yield {name: at for at, name in enumerate(order)}


class _Fit:
    """How well the columns suit an order. Unknown labels of a test file get a question of their own."""

    def __init__(self, table: Table, schema: Schema, order: Places, needed: Collection[str], scoring: bool) -> None:
        self.order = order
        conventions = Conventions(table.columns, table.grid)
        pairs = [(column, table.columns[order[column.name]]) for column in schema.features if column.name in needed]
        finds_labels = schema.label in order
        checks_labels = finds_labels and not scoring
        if checks_labels:
            label, cells = _as_label(table.columns[order[schema.label]], schema)
            pairs.append((label, cells))
            are_known = UNSEEN not in map(label.read, cells.spellings.names)
            finds_labels = bool(schema.classes and cells.sample) and are_known

        unfamiliar = [column for column, cells in pairs if _is_unfamiliar(column, cells, conventions)]
        unlike = [column for column, cells in pairs if _is_other_kind(column, cells, conventions)]
        unlike += [column for column in unfamiliar if column.name == schema.label and schema.classes]
        # An id in front of the features takes the label's place, and puts most values outside their ranges.
        if checks_labels and 2 * len(unfamiliar) > len(pairs):
            unlike += unfamiliar
        self.doubt = _no_match(table, unlike[0].name, order) if unlike else None
        # Lowest for the likeliest order: one that has the labels which are needed, and values like those of training.
        self.rank = bool(unlike), scoring and not finds_labels, len(unfamiliar), not finds_labels


def _as_label(cells: Cells, schema: Schema) -> tuple[Column, Cells]:
    """The label as a column to compare with, and the cells as it spells them: numpy writes the class 1 as 1.0e+00."""
    column = schema.label_column or Column(schema.label)
    if not schema.classes:
        return column, cells
    if column.kind == "number" and not len(cells.read(column).unreadable):
        cells = Cells.of(["", *class_words(cells, column).names])
    known = (*schema.classes, *(each.old for each in schema.merges))
    # "Yes!" is close enough to find the label's column. To score it as "Yes", the user must still match it.
    return Column(schema.label, "category", (*known, *respellings(cells.sample, known))), cells


def _no_match(table: Table, name: str, order: Places) -> Message:
    example = next(iter(table.columns[order[name]].sample), "")[:40]
    return say("data.no-match", column=name, number=order[name] + 1, value=example)


def _is_other_kind(column: Column, cells: Cells, conventions: Conventions) -> bool:
    if column.kind == "category":
        has_only_numbers = bool(cells.sample) and all(map(is_number, cells.sample))
        is_known = any(column.read(cell) != UNSEEN for cell in cells.sample)
        return has_only_numbers and not is_known and not any(map(is_number, column.categories))
    values = cells.read(conventions.settle(column, cells)[0])
    return len(values.unreadable) > values.count


def _is_unfamiliar(column: Column, cells: Cells, conventions: Conventions) -> bool:
    """Whether the cells hold values, and none that training had or that lies in its range."""
    if column.kind == "category":
        places = [place for place in map(column.read, cells.spellings.names) if not math.isnan(place or 0)]
        return set(places) == {UNSEEN}
    values = cells.read(conventions.settle(column, cells)[0]).present
    if not len(values) or column.low is None or column.high is None:
        return False
    return not ((column.low <= values) & (values <= column.high)).any()
