"""What each column is for: the label, the starting weights, a feature, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from adaboost_lab.data import vocabulary as words
from adaboost_lab.data.dataset import Kind
from adaboost_lab.data.kinds import Field, Fields
from adaboost_lab.data.label_guess import guess_label, holds_classes, is_weight_name
from adaboost_lab.data.source import ReadOptions
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.vocabulary import name_key
from adaboost_lab.text.messages import LabError

Role = Literal["feature", "label", "weight", "ignore", "empty", "row-number", "id", "text", "mixed"]
LONG_RUN = 100


@dataclass(frozen=True)
class Plan:
    fields: list[Field]
    roles: list[Role]
    regression: bool
    # Other columns that might be the label, if it was a guess.
    other_labels: list[int]

    @property
    def label(self) -> Field:
        return self.fields[self.roles.index("label")]

    def having(self, role: Role) -> list[Field]:
        return [field for field, each in zip(self.fields, self.roles, strict=True) if each == role]


def plan_columns(table: Table, options: ReadOptions) -> Plan:
    if len(table.names) < 2:
        raise LabError("data.one-column")
    label = None if options.label is None else find_column(options.label, table.names)
    # Without a header, the names x1, x2 depend on which column is the label.
    names = table.names if table.named else _made_up_names(len(table.names), label)
    kinds = {find_column(name, table.names, names): cast("Kind", kind) for name, kind in options.kinds.items()}
    chosen = {find_column(name, table.names, names): cast("Role", role) for name, role in options.roles.items()}
    if options.weight is not None:
        chosen[find_column(options.weight, table.names, names)] = "weight"
    decider = Fields(table, options)
    fields = [decider.guess(index, kinds.get(index)) for index in range(len(table.names))]
    roles = [chosen.get(field.index) or _guess_role(field) for field in fields]

    others: list[int] = []
    if label is None:
        free = [field for field in fields if field.index not in chosen] or fields
        label, others = guess_label(free, [field for field in free if roles[field.index] == "feature"], options.task)
    roles[label] = "label"
    if "weight" not in roles and _is_trailing_weight(fields, label) and len(fields) - 1 not in chosen:
        roles[-1] = "weight"
    if "feature" not in roles:
        # In x = 1..10 the row numbers are all there is to go on.
        usable = ("row-number", "id", "text") if len(table) <= 20 else ("row-number", "id")
        roles = ["feature" if role in usable else role for role in roles]
    if not table.named:
        fields = [field.renamed(name) for field, name in zip(fields, _made_up_names(len(fields), label), strict=True)]
    regression = options.task == "regression" if options.task else not holds_classes(fields[label], is_label=True)
    return Plan(fields, roles, regression, others)


def find_column(reference: str, names: Sequence[str], aliases: Sequence[str] = ()) -> int:
    """A column by its name, else its number, else another spelling of its name."""
    for known in (names, aliases):
        if reference in known:
            return known.index(reference)
    if reference.isdecimal() and len(reference) < 9 and 1 <= int(reference) <= len(names):
        return int(reference) - 1
    alike = [index for index, name in enumerate(names) if name_key(name) == name_key(reference)]
    if len(alike) != 1 or reference.startswith("-"):
        raise LabError("data.no-column", column=reference, columns=some(names, 12))
    return alike[0]


def _made_up_names(count: int, label: int | None) -> list[str]:
    names = ["x"] if count == 2 else [f"x{number}" for number in range(1, count)]
    names.insert(count if label is None else label, "y")
    return names


def _guess_role(field: Field) -> Role:
    if not field.present:
        return "empty"
    if field.key in words.WEIGHT_NAMES and field.kind == "number":
        return "weight"
    is_named_id = field.key in words.ID_NAMES or bool(words.ID_ENDING.search(field.name))
    if field.kind == "category":
        distinct, present = field.distinct, field.present
        if field.key in words.REMARK_NAMES:
            return "text"
        if is_named_id and distinct > 0.9 * present:
            return "id"
        # Values that seldom repeat let a split learn the rows by heart. The last column may be a label a, b, c.
        all_differ = distinct == present >= 5 and field.index < len(field.table.names) - 1
        if all_differ or (distinct > 10 and 2 * distinct > present) or (distinct > 1000 and 10 * distinct > present):
            return "mixed" if field.mixed else "text"
    elif field.kind == "number":
        return _guess_numbering(field, is_named_id)
    return "feature"


def _guess_numbering(field: Field, is_named_id: bool) -> Role:
    numbers, is_first = field.values.present, field.index == 0
    rises = bool((numbers[1:] > numbers[:-1]).all())
    if not (len(numbers) and (is_named_id or is_first or rises) and field.values.are_whole):
        return "feature"
    counts_rows = rises and numbers[0] in (0, 1) and numbers[-1] == numbers[0] + len(numbers) - 1
    seldom_repeats = field.distinct > 0.9 * len(numbers)
    if is_named_id:
        # The index of frames that pandas has joined starts again with each, and so may give away the label.
        is_index = field.key in ("#", "unnamed0")
        is_id = seldom_repeats or is_index or (field.key in ("id", "编号") and field.distinct > 10)
        return "row-number" if counts_rows else "id" if is_id else "feature"
    if words.COORDINATE.fullmatch(field.name) or field.key in words.TARGET_NAMES:
        return "feature"
    # In a homework table a short run 1, 2, 3 is a coordinate. A long one, even with some rows deleted, only gives
    # away the label that the file is sorted by.
    is_running = rises and len(numbers) >= LONG_RUN and numbers[-1] < numbers[0] + 2 * (len(numbers) - 1)
    if (counts_rows and is_first and len(numbers) >= 12) or (is_running and not words.TIME_NAME.search(field.name)):
        return "row-number"
    may_be_code = is_first and not field.table.named and len(numbers) >= 20 and seldom_repeats
    return "id" if may_be_code and np.sort(numbers)[len(numbers) // 2] >= 100_000 else "feature"


def _is_trailing_weight(fields: list[Field], label: int) -> bool:
    """Whether the table is laid out as x, y, weight."""
    is_target = fields[label].key in words.TARGET_NAMES
    return 0 < label == len(fields) - 2 and is_target and is_weight_name(fields[-1])
