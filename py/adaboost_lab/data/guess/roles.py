"""What each column is for, apart from the label: a feature, the starting weights, the rows' names, or nothing."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from adaboost_lab.data.guess import vocabulary as words
from adaboost_lab.data.guess.choices import overlaid
from adaboost_lab.data.guess.kinds import Field
from adaboost_lab.data.guess.label import is_weight_name
from adaboost_lab.data.plan import ColumnReason, Role
from adaboost_lab.data.table import Table

COORDINATE = re.compile(r"x\d*|X\d+")
ID_ENDINGS = ("id", "no", "num", "number")
# A shorter run 1, 2, 3 is a homework's x. A long one only gives away the label that the file is sorted by.
SHORT_RUN, LONG_RUN = 12, 100
# Only in so small a table is free text used for want of anything else.
FEW_ROWS = 20
LONGEST_ROW_NAME = 24


class Objection(NamedTuple):
    """What speaks against a column as a feature, and whether that is enough to leave it out."""

    reason: ColumnReason | None = None
    is_enough: bool = False


def guess_roles(fields: list[Field], objections: list[Objection], given: Mapping[int, Role]) -> list[Role]:
    """`given` holds the label, and whatever else is known."""
    guessed: dict[int, Role] = {index: "ignore" for index, each in enumerate(objections) if each.is_enough}
    if weights := [field for field in fields if _holds_weights(field, fields, given)]:
        guessed[weights[0].index] = "weight"
    known = overlaid(guessed, given)
    roles = [known.get(index, "feature") for index in range(len(fields))]

    left_out = [field for field in fields if roles[field.index] == "ignore" and field.index not in given]
    if "feature" not in roles:
        # In x = 1..10 the row numbers are all there is to go on.
        for field in left_out:
            reason = objections[field.index].reason
            if reason in ("row-number", "id") or (reason == "text" and field.present <= FEW_ROWS):
                roles[field.index] = "feature"
    elif "name" not in roles and (names := next(filter(_can_name_rows, left_out), None)):
        roles[names.index] = "name"
    return roles


def objection_to(field: Field, table: Table) -> Objection:
    if not field.present:
        return Objection("empty", True)
    if field.kind == "category":
        return _against_words(field, is_last=field.index == len(table.names) - 1)
    is_coordinate = COORDINATE.fullmatch(field.name) or field.key in words.TARGET_NAMES
    if field.kind == "number" and not is_coordinate and field.values.count and field.values.are_whole:
        return _against_whole_numbers(field, table.named)
    return Objection()


def _against_words(field: Field, is_last: bool) -> Objection:
    distinct, present = field.distinct, field.present
    if field.key in words.REMARK_NAMES:
        return Objection("text", True)
    if _is_named_id(field) and distinct > 0.9 * present:
        return Objection("id", True)
    # Values that seldom repeat let a split learn the rows by heart. The last column may be a label a, b, c.
    all_differ = distinct == present >= 5 and not is_last
    if all_differ or (distinct > 10 and 2 * distinct > present):
        return Objection("mixed" if field.mixed else "text", True)
    return Objection("mixed" if field.mixed else None)


def _against_whole_numbers(field: Field, has_header: bool) -> Objection:
    numbers = field.values.present
    rows, is_first, is_named_id = len(numbers), field.index == 0, _is_named_id(field)
    is_in_order = abs(np.sign(np.diff(numbers)).sum()) == rows - 1
    if not (is_first or is_in_order or is_named_id):
        return Objection()

    # A counter may run up or down, and may have lost some of its rows.
    low, span = numbers.min(), numbers.max() - numbers.min()
    is_counter = field.distinct == rows and span < 2 * (rows - 1)
    numbers_rows = is_counter and low in (0, 1) and span == rows - 1
    seldom_repeats = field.distinct > 0.9 * rows
    if is_named_id:
        # The index of frames that pandas has joined starts again with each, and so may give away the label.
        is_index = field.key in ("#", "unnamed0") or (field.key in ("id", "编号") and field.distinct > 10)
        return Objection("row-number" if numbers_rows else "id", True) if seldom_repeats or is_index else Objection()
    if is_counter and rows >= LONG_RUN and (is_in_order or numbers_rows):
        is_time = any(word.removesuffix("s") in words.TIME_WORDS for word in words.name_words(field.name))
        return Objection("row-number", not is_time)
    if numbers_rows and is_first and rows >= SHORT_RUN:
        return Objection("row-number", not has_header or field.key in words.ROW_NOUNS or field.key.endswith("id"))
    if is_first and not has_header and rows >= FEW_ROWS and seldom_repeats and np.median(numbers) >= 100_000:
        return Objection("id", True)
    return Objection()


def _is_named_id(field: Field) -> bool:
    """Such as id, order_no, CustomerID, userid or 订单号."""
    *before, last = words.name_words(field.name) or [""]
    if (
        field.key in words.ID_NAMES
        or field.key.startswith("unnamed0")
        or (before and last in ("id", "no", "number", "#", "号"))
    ):
        return True
    return any(field.key.endswith(end) and field.key.removesuffix(end) in words.ROW_NOUNS for end in ID_ENDINGS)


def _holds_weights(field: Field, fields: list[Field], given: Mapping[int, Role]) -> bool:
    """A name such as "weight" counts only in a table that is laid out as x, y, weight."""
    before = fields[field.index - 1]
    follows_label = given.get(before.index) == "label" and before.key in words.TARGET_NAMES
    is_in_place = follows_label and 1 < field.index == len(fields) - 1
    return is_weight_name(field) and (field.key in words.WEIGHT_NAMES or is_in_place)


def _can_name_rows(field: Field) -> bool:
    """Whether each row has a short word of its own here, such as A, B, C."""
    if field.kind != "category" or field.distinct != len(field.cells.spellings.codes):
        return False
    return max(map(len, field.cells.spellings.names)) <= LONGEST_ROW_NAME
