"""A student's entries, read from the text of the page's boxes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from adaboost_lab.boosting import Branch, Leaf, Split, Tree
from adaboost_lab.boosting.pool import given_classifier
from adaboost_lab.data import Column, Dataset, read_typed
from adaboost_lab.teaching.checker.expressions import Figure, read_figure
from adaboost_lab.teaching.checker.weight_lists import read_weights
from adaboost_lab.text.messages import LabError, Message

FIELDS = ("stump", "error", "alpha", "z", "weights")
MOST_ROUNDS = 12
# A whole condition may be typed where only the threshold is asked for.
WHOLE_RULE = re.compile(r"([^<>]*)([<>]=?)(.+)")
INTERVAL = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?[-–~～] ?([0-9]+(?:\.[0-9]+)?)")
RELATIONS = str.maketrans({"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "＜": "<", "＞": ">", "＝": "="})
CONSTANTS = {"positive": 1, "negative": 0}


class Place(NamedTuple):
    """Where an entry stands. Places sort in the order of working."""

    round: int
    step: int

    @classmethod
    def of(cls, m: int, field: str) -> "Place":
        return cls(m, FIELDS.index(field))

    @property
    def field(self) -> str:
        return FIELDS[self.step]

    def following(self) -> "Place":
        return Place(*divmod(self.round * len(FIELDS) + self.step + 1, len(FIELDS)))


@dataclass(frozen=True)
class Sheet:
    stumps: Mapping[Place, Tree]
    # One figure for each of e, alpha and Z; several for the weights.
    figures: Mapping[Place, Sequence[Figure]]
    unreadable: Mapping[Place, Message]

    @property
    def places(self) -> list[Place]:
        return sorted([*self.stumps, *self.figures])

    def decimals_in(self, field: str) -> set[int]:
        """The numbers of decimal places that this field is written to."""
        return {each.places for place, figures in self.figures.items() if place.field == field for each in figures}


def read_sheet(rounds: Sequence[Mapping[str, Any]], dataset: Dataset) -> Sheet:
    """Each round holds text for any of `FIELDS`, and beside a stump's threshold its `column` and `relation`.

    The column is a number from 0, or one of `CONSTANTS`. The relation says where the stump votes positive.
    A given classifier has only its name.
    """
    stumps, figures, unreadable = {}, {}, {}
    for m, entries in enumerate(rounds[:MOST_ROUNDS], 1):
        for field in FIELDS:
            place, text = Place.of(m, field), str(entries.get(field, "")).strip()
            try:
                if field == "stump" and entries.get("column") in CONSTANTS and not dataset.schema.is_pool:
                    stumps[place] = Tree(Leaf(CONSTANTS[entries["column"]]))
                elif text and field == "stump" and dataset.schema.is_pool:
                    stumps[place] = _given(text, dataset)
                elif text and field == "stump":
                    stumps[place] = _stump(entries.get("column", "0"), entries.get("relation", "<="), text, dataset)
                elif text:
                    figures[place] = read_weights(text, len(dataset)) if field == "weights" else [read_figure(text)]
            except LabError as error:
                unreadable[place] = error.message
    return Sheet(stumps, figures, unreadable)


def _given(name: str, dataset: Dataset) -> Tree:
    names = [column.name for column in dataset.schema.features]
    if name not in names:
        raise LabError("check.no-classifier", name=name[:40])
    return given_classifier(names.index(name))


def _stump(number: str, relation: str, text: str, dataset: Dataset) -> Tree:
    features = dataset.schema.features
    index = {str(index): index for index in range(len(features))}.get(number)
    if index is None:
        raise LabError("check.no-column")
    if features[index].kind != "category" and (whole := WHOLE_RULE.fullmatch(text.translate(RELATIONS))):
        name, relation, text = (part.strip() for part in whole.groups())
        index = {column.name: at for at, column in enumerate(features)}.get(name, None if name else index)
        if index is None:
            raise LabError("check.no-such-column", name=name[:40])
    column = features[index]
    if column.kind == "category":
        named = _categories(text, column)
        split = Split(index, 0, named, tuple(code for code in range(len(column.categories)) if code not in named))
    else:
        threshold = read_typed(column, text) if column.kind == "date" else _threshold(text)
        # A row exactly on the threshold goes left, so "<" and ">=" cut just below it.
        split = Split(index, float(np.nextafter(threshold, -np.inf)) if relation in ("<", ">=") else threshold)
    left = int(relation in ("<", "<="))
    return Tree(Branch(split, Leaf(left), Leaf(1 - left)))


def _threshold(text: str) -> float:
    """An interval such as "2-3" stands for its middle, and is no subtraction."""
    interval = INTERVAL.fullmatch(text)
    if interval and float(interval[1]) < float(interval[2]):
        return (float(interval[1]) + float(interval[2])) / 2
    return read_figure(text).readings[0]


def _categories(text: str, column: Column) -> tuple[int, ...]:
    names = [text] if text in column.categories else [name.strip() for name in re.split(r"[,;，；、]", text)]
    codes = {name: read_typed(column, name) for name in names if name}
    unknown = [name for name, code in codes.items() if not code >= 0] if codes else [text]
    if unknown:
        raise LabError("check.no-category", value=unknown[0], column=column.name, values=column.categories[:12])
    return tuple(sorted({int(code) for code in codes.values()}))
