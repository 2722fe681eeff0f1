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
# A shorter run 1, 2, 3 is a homework's x. A long one only gives away the label that the file is sorted by.
SHORT_RUN, LONG_RUN = 12, 100
# Only in so small a table is free text used for want of anything else.
FEW_ROWS = 20
LONGEST_ROW_NAME = 24
# An id with no more values than this stands for a kind of thing, such as type_id.
FEW_CODES = 10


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
            if reason in ("row-number", "id", "group") or (reason == "text" and field.present <= FEW_ROWS):
                roles[field.index] = "feature"
    elif "name" not in roles and (names := next(filter(_can_name_rows, left_out), None)):
        roles[names.index] = "name"
    return roles


def objection_to(field: Field, table: Table) -> Objection:
    if not field.present:
        return Objection("empty", True)
    if field.kind == "category":
        return _against_words(field, is_last=field.index == len(table.names) - 1)
    if field.kind == "number" and field.values.are_whole and not COORDINATE.fullmatch(field.name):
        return _against_whole_numbers(field, table.named)
    return Objection()


def _against_words(field: Field, is_last: bool) -> Objection:
    distinct, present = field.distinct, field.present
    if _is_named_id(field) and _seldom_repeats(field):
        return Objection("id", True)
    # Values that seldom repeat let a split learn the rows by heart. The last column may be a label a, b, c.
    all_differ = distinct == present >= 5 and not is_last
    is_text = all_differ or distinct > max(10, present / 2) or field.key in words.REMARK_NAMES
    if field.mixed:
        return Objection("mixed", is_text)
    if is_text:
        return Objection("text", True)
    return _against_shared_id(field)


def _against_whole_numbers(field: Field, has_header: bool) -> Objection:
    numbers, rows, is_first = field.values.present, field.values.count, field.index == 0
    if _is_named_id(field):
        # The index of frames that pandas has joined starts again with each, and so may give away the label.
        is_index = field.key in words.INDEX_NAMES and field.distinct > FEW_CODES
        reason: ColumnReason = "row-number" if _counts_from_one(field) else "id"
        return Objection(reason, True) if is_index or _seldom_repeats(field) else _against_shared_id(field)

    # A counter may run up or down, and may have lost some of its rows.
    is_in_order = abs(np.sign(np.diff(numbers)).sum()) == rows - 1
    if rows >= SHORT_RUN and is_first and _counts_from_one(field):
        names_rows = not has_header or field.key in words.ROW_NOUNS or field.key.endswith("id")
        return Objection("row-number", names_rows or _is_long_and_no_time(field))
    if rows >= LONG_RUN and is_in_order and np.ptp(numbers) < 2 * (rows - 1):
        return Objection("row-number", _is_long_and_no_time(field))
    may_be_code = is_first and not has_header and rows >= FEW_ROWS
    return Objection("id", True) if may_be_code and _are_long_codes(field) else Objection()


def is_shared_id(field: Field) -> bool:
    """Whether it is named as an id, and has many values that repeat."""
    return _is_named_id(field) and field.distinct > FEW_CODES and not _seldom_repeats(field)


def _against_shared_id(field: Field) -> Objection:
    """A shop's id is a fair feature. Only the user knows whether new rows will share it."""
    return Objection("id" if is_shared_id(field) else None)


def _counts_from_one(field: Field) -> bool:
    """Or from 0, in any order."""
    values = field.values.distinct
    return len(values) == field.present and values[0] in (0, 1) and values[-1] == values[0] + len(values) - 1


def _is_long_and_no_time(field: Field) -> bool:
    names = (word.removesuffix("s") for word in words.name_words(field.name))
    return field.present >= LONG_RUN and words.TIME_WORDS.isdisjoint(names)


def _are_long_codes(field: Field) -> bool:
    return _seldom_repeats(field) and bool(np.median(field.values.present) >= 100_000)


def _seldom_repeats(field: Field) -> bool:
    return field.distinct > 0.9 * field.present


def _is_named_id(field: Field) -> bool:
    """Such as id, order_no, CustomerID, userid or 订单号."""
    parts = words.name_words(field.name)
    return field.key in words.ID_NAMES or (len(parts) > 1 and parts[-1] in words.ID_ENDINGS)


def _holds_weights(field: Field, fields: list[Field], given: Mapping[int, Role]) -> bool:
    """A name such as "weight" counts only in a table that is laid out as x, y, weight."""
    follows_label = given.get(field.index - 1) == "label" and fields[field.index - 1].key in words.TARGET_NAMES
    is_in_place = follows_label and 1 < field.index == len(fields) - 1
    return is_weight_name(field) and (field.key in words.WEIGHT_NAMES or is_in_place)


def _can_name_rows(field: Field) -> bool:
    """Whether each row has a short word of its own here, such as A, B, C."""
    if field.kind != "category" or field.distinct != len(field.cells.spellings.codes):
        return False
    return max(map(len, field.cells.spellings.names)) <= LONGEST_ROW_NAME
