"""Which column is the label, whether it holds classes, and which class is the positive one."""

from collections.abc import Sequence

from adaboost_lab.data.guess import vocabulary as words
from adaboost_lab.data.guess.kinds import Field
from adaboost_lab.data.limits import MAX_CLASSES
from adaboost_lab.data.table import Table
from adaboost_lab.data.values import tidy

# A table with fewer rows is homework, whose label comes last.
SMALL_TABLE = 20
MOST_OTHERS = 4


def guess_label(table: Table, fields: list[Field], usable: list[Field], task: str | None) -> list[int]:
    """The likeliest label, then the other plausible ones. `usable` are the fields with no reason to be left out."""
    kinds = ("number",) if task == "regression" else ("number", "category")
    usable = [each for each in usable if each.kind in kinds and each.key not in words.WEIGHT_NAMES]
    named = [each for each in (usable if task == "regression" else fields)[::-1] if _is_named_label(each, fields)]
    named.sort(key=lambda each: (each.key in words.VAGUE_TARGET_NAMES, each.key not in words.CLASS_NAMES))
    # A column of remarks is mostly empty.
    usable = [each for each in usable if 2 * each.present > len(table)] or usable
    if not usable:
        given = [each for each in fields if each.present and each.kind != "date"] or fields
        return [(named or given[::-1])[0].index]

    first, last = usable[0], usable[-1]
    outcomes = [each for each in usable[::-1] if each.key in words.OUTCOME_NAMES]
    numeric_labels = [each for each in usable[::-1] if task != "classification" and _is_named_numeric_label(each)]
    two_valued = [each for each in usable[::-1] if task != "regression" and each.has_two_values]
    flags = [each for each in two_valued if _hints_at_outcome(each.name)]
    # In the middle of a table, "class" may be a ticket's.
    in_middle = range(first.index + 1, last.index)
    surely_named = [each for each in named if each.key not in words.VAGUE_TARGET_NAMES or each.index not in in_middle]
    is_unfilled = not fields[-1].present and fields[-1].key not in words.REMARK_NAMES
    ranking = [
        *surely_named,
        *(numeric_labels if task == "regression" else []),
        *outcomes,
        *named,
        *([first] if not table.named and _leads_unnamed(fields, usable, len(table)) else []),
        *([last] if task == "regression" or last in numeric_labels or holds_classes(last) else []),
        # Several such columns are the flags of one category.
        *(flags if len(flags) == 1 else []),
        *numeric_labels,
        *([first] if _may_lead(first, len(table)) else []),
        # With nothing better in sight, an empty last column is a label that was never filled in.
        *([fields[-1]] if is_unfilled else []),
        last,
    ]

    is_small = len(table) < SMALL_TABLE
    if surely_named:
        ranking = ranking[:1] if is_small else named
    elif is_small and ranking[0] is last and last.has_two_values:
        ranking = ranking[:1]
    elif not outcomes:
        ranking += flags + two_valued
    return list(dict.fromkeys(each.index for each in surely_named[:1] + ranking))[: 1 + MOST_OTHERS]


def holds_classes(field: Field) -> bool:
    """Whether a column looks like classes rather than a numeric label."""
    if field.kind == "category":
        return field.distinct <= MAX_CLASSES
    values, rows = field.values.distinct, field.values.count
    if len(values) <= 2:
        return True
    if field.kind == "date" or not field.values.are_whole:
        return False
    if field.key in words.CLASS_NAMES:
        return len(values) <= MAX_CLASSES
    are_codes = values[-1] < values[0] + 2 * len(values) or rows >= 5 * len(values)
    return bool(len(values) <= min(10, rows - 1) and are_codes and field.key not in words.NUMERIC_LABEL_NAMES)


def guess_positive(names: Sequence[str]) -> str:
    """Of two classes in sort order, the one that says yes, or that the other one denies. Else the later one."""
    first, second = (tidy(name).lower() for name in names)

    def denies(one: str, other: str) -> bool:
        is_negated = one.endswith(other) and one.removesuffix(other).rstrip(" -_") in words.NEGATIONS
        return is_negated or (one in words.NEGATIVE and other not in words.NEGATIVE)

    says_yes = first in words.POSITIVE and second not in words.POSITIVE
    return names[0] if says_yes or denies(second, first) else names[1]


def is_weight_name(field: Field) -> bool:
    is_numeric = field.kind == "number" or any("/" in cell for cell in field.cells.sample)
    return field.key in words.VAGUE_WEIGHT_NAMES | words.WEIGHT_NAMES and is_numeric


def _is_named_label(field: Field, fields: list[Field]) -> bool:
    """Among x, y and z, y is a coordinate."""
    before = (each.key for each in fields if each.index == field.index - 1)
    if field.key != "y" or "x" not in before:
        return field.key in words.TARGET_NAMES
    later = [each for each in fields if each.index > field.index and not is_weight_name(each)]
    if not later:
        return True
    return holds_classes(field) and not holds_classes(later[-1]) and (len(later) == 1 or field.distinct == 2)


def _is_named_numeric_label(field: Field) -> bool:
    """Only a whole name can be a score or a value: a credit score is a feature."""
    ending = words.name_words(field.name)[-2:]
    is_price = ending[-1:] == ["price"] or ending == ["house", "value"]
    return field.kind == "number" and (field.key in words.NUMERIC_LABEL_NAMES or is_price)


def _hints_at_outcome(name: str) -> bool:
    """Such as is_late, Attrition_Flag or 是否违约."""
    parts = words.name_words(name)
    return parts[:1] == ["is"] or name.startswith("是否") or not words.OUTCOME_NAMES.isdisjoint(parts)


def _leads_unnamed(fields: list[Field], usable: list[Field], rows: int) -> bool:
    """Whether a table without a header shows that its label comes first."""
    first, *others = usable
    if len(others) < 4 or rows < SMALL_TABLE:
        return False
    # The rows' names and the label stand at opposite ends.
    if fields[-1].kind == "category" and fields[-1].present == rows and others[-1].kind == "number":
        return first.index == 0 and (holds_classes(first) or others[-1].distinct > 2)
    # Words stand before columns that all hold the same values, as votes do.
    if any(each.kind != "category" for each in usable):
        return False
    shared = others[0].words.names
    return first.words.names != shared and all(each.words.names == shared for each in others[:-1])


def _may_lead(field: Field, rows: int) -> bool:
    if not holds_classes(field) or field.distinct < 2 or field.key == "x":
        return False
    return field.kind == "category" or rows >= SMALL_TABLE or field.values.distinct.tolist() == [-1, 1]
