"""What each column is for: the label, the starting weights, a feature, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from adaboost_lab.data import vocabulary as words
from adaboost_lab.data.dataset import Kind
from adaboost_lab.data.kinds import Field, Fields
from adaboost_lab.data.limits import MAX_CLASSES
from adaboost_lab.data.source import ReadOptions
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.vocabulary import name_key
from adaboost_lab.messages import LabError

Role = Literal["feature", "label", "weight", "ignore", "empty", "row-number", "id", "text", "mixed"]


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
        label, others = _guess_label(free, roles, options.task)
    roles[label] = "label"
    if "weight" not in roles and _is_trailing_weight(fields, label) and len(fields) - 1 not in chosen:
        roles[-1] = "weight"
    if "feature" not in roles:
        # In x = 1..10 the row numbers are all there is to go on.
        usable = ("row-number", "id", "text") if len(table) <= 20 else ("row-number", "id")
        roles = ["feature" if role in usable else role for role in roles]
    if not table.named:
        fields = [field.renamed(name) for field, name in zip(fields, _made_up_names(len(fields), label), strict=True)]
    regression = options.task == "regression" if options.task else not _holds_classes(fields[label], is_label=True)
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
    key = name_key(field.name)
    if not field.present:
        return "empty"
    if key in words.WEIGHT_NAMES and field.kind == "number":
        return "weight"
    is_named_id = key in words.ID_NAMES or bool(words.ID_ENDING.search(field.name))
    if field.kind == "category":
        distinct, present = field.distinct, field.present
        if key in words.REMARK_NAMES:
            return "text"
        if is_named_id and distinct > 0.9 * present:
            return "id"
        # Values that seldom repeat let a split learn the rows by heart. The last column may be a label a, b, c.
        all_differ = distinct == present >= 5 and field.index < len(field.table.names) - 1
        if all_differ or (distinct > 10 and 2 * distinct > present) or (distinct > 1000 and 10 * distinct > present):
            return "mixed" if field.mixed else "text"
    elif field.kind == "number" and (is_named_id or field.index == 0):
        return _guess_numbering(field, is_named_id)
    return "feature"


def _guess_numbering(field: Field, is_named_id: bool) -> Role:
    numbers = field.values.present
    if not len(numbers) or not _are_whole(numbers):
        return "feature"
    counts_rows = numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())
    seldom_repeats = field.distinct > 0.9 * len(numbers)
    if is_named_id:
        is_id = seldom_repeats or (name_key(field.name) in ("id", "编号") and field.distinct > 10)
        return "row-number" if counts_rows else "id" if is_id else "feature"
    # In a homework table a short run 1, 2, 3 is a coordinate.
    if counts_rows and len(numbers) >= 12 and not words.COORDINATE.fullmatch(field.name):
        return "row-number"
    is_long_code = not field.table.named and len(numbers) >= 20 and np.sort(numbers)[len(numbers) // 2] >= 100_000
    return "id" if is_long_code and seldom_repeats else "feature"


def _are_whole(numbers: np.ndarray) -> bool:
    return bool((numbers == np.floor(numbers)).all())


def _holds_classes(field: Field, is_label: bool = False) -> bool:
    """Whether a column looks like classes rather than a quantity."""
    if field.kind == "category":
        return is_label or field.distinct <= MAX_CLASSES
    values, rows = field.values.distinct, field.values.count
    if len(values) <= 2:
        return True
    if field.kind == "date" or not _are_whole(values):
        return False
    if name_key(field.name) in words.CLASS_NAMES:
        return len(values) <= MAX_CLASSES
    are_codes = values[-1] - values[0] < 2 * len(values) or rows >= 5 * len(values)
    is_quantity = name_key(field.name) in words.QUANTITY_NAMES
    return bool(len(values) <= min(10, rows - 1) and are_codes and not is_quantity)


def _guess_label(fields: list[Field], roles: list[Role], task: str | None) -> tuple[int, list[int]]:
    """The likeliest label, and the other plausible ones."""
    table = fields[0].table
    usable = [field for field in fields if roles[field.index] == "feature" and field.kind != "date"]
    if task == "regression":
        usable = [field for field in usable if field.kind == "number"]
    keys = {field.index: name_key(field.name) for field in fields}
    if table.form == "libsvm":
        return fields[0].index, []
    for names in (words.CLASS_NAMES, words.TARGET_NAMES):
        for field in reversed(fields):
            # Among x, y and z, y is a coordinate.
            is_coordinate = keys[field.index] == "y" and _is_coordinate(field, fields)
            if keys[field.index] in names and not is_coordinate and (task != "regression" or field in usable):
                return field.index, []

    # A column of remarks is mostly empty.
    usable = [field for field in usable if 2 * field.present > len(table)] or usable
    if not usable or (len(usable) == 1 and usable[0].index == 0):
        return next(
            (field for field in reversed(fields) if field.present and field.kind != "date"), fields[-1]
        ).index, []
    first, last = usable[0], usable[-1]
    if table.form == "arff" and (last.kind == "number" or _holds_classes(last)):
        return last.index, []
    named = [field for field in usable if keys[field.index] in words.OUTCOME_NAMES]
    if task == "regression":
        likely = [*(field for field in reversed(usable) if keys[field.index] in words.QUANTITY_NAMES), *named, last]
    else:
        is_quantity = keys[last.index] in words.QUANTITY_NAMES and task is None
        likely = [*named[::-1], *([last] if is_quantity or _holds_classes(last) else [])]
        likely += [first] if _may_lead_as_label(first) else []
        # With nothing better in sight, an empty last column is a label that was never filled in.
        is_unfilled = not fields[-1].present and keys[fields[-1].index] not in words.REMARK_NAMES
        likely += [fields[-1], last] if is_unfilled and not likely else [last]
    label, *others = dict.fromkeys(field.index for field in likely)
    # In a small table the last column needs no defence.
    return label, others if label != last.index or len(table) >= 20 else []


def _is_coordinate(field: Field, fields: list[Field]) -> bool:
    later = [each for each in fields if each.index > field.index and not _is_weight_name(each)]
    follows_x = any(each.index == field.index - 1 and name_key(each.name) == "x" for each in fields)
    return bool(later) and follows_x and (_holds_classes(later[-1]) or not _holds_classes(field))


def _may_lead_as_label(field: Field) -> bool:
    if not _holds_classes(field) or field.distinct < 2:
        return False
    return field.kind == "category" or len(field.table) >= 20 or field.values.distinct.tolist() == [-1, 1]


def _is_weight_name(field: Field) -> bool:
    is_numeric = field.kind == "number" or field.cells.holds("1/")
    return name_key(field.name) in words.VAGUE_WEIGHT_NAMES | words.WEIGHT_NAMES and is_numeric


def _is_trailing_weight(fields: list[Field], label: int) -> bool:
    """Whether the table is laid out as x, y, weight."""
    is_target = name_key(fields[label].name) in words.TARGET_NAMES
    return 0 < label == len(fields) - 2 and is_target and _is_weight_name(fields[-1])
