"""Which column is the label, whether it holds classes, and which class is the positive one."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse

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
    usable = [each for each in usable if 2 * each.present > len(table)] or usable or fields[-1:]

    # In the middle of a table, "class" may be a ticket's.
    in_middle = range(usable[0].index + 1, usable[-1].index)
    if named and not (named[0].key in words.VAGUE_TARGET_NAMES and named[0].index in in_middle):
        return [each.index for each in named[: 1 + MOST_OTHERS]]

    outcomes = [each for each in usable[::-1] if each.key in words.OUTCOME_NAMES]
    amounts = [each for each in usable[::-1] if task != "classification" and _is_named_amount(each)]
    leading = usable[:1] if _leads_unnamed(table, fields, usable) else []
    if task == "regression":
        ends = [usable[-1], usable[0]] if len(usable) > 2 else [usable[-1]]
        ranking = [*amounts, *outcomes, *named, *leading, *ends]
    elif outcomes:
        ranking = [*outcomes, *named, usable[-1]]
    else:
        ranking = [*named, *leading, *_by_place(table, fields, usable, amounts)]
    return list(dict.fromkeys(each.index for each in ranking))[: 1 + MOST_OTHERS]


def _by_place(table: Table, fields: list[Field], usable: list[Field], amounts: list[Field]) -> Iterator[Field]:
    """The likely labels, best first, when no name settles it."""
    first, last = usable[0], usable[-1]
    is_homework = len(table) < SMALL_TABLE
    if last in amounts or holds_classes(last):
        yield last
    if is_homework and last.has_two_values:
        return

    two_valued = [each for each in usable[::-1] if each.has_two_values]
    flags = [each for each in two_valued if _hints_at_outcome(each.name)]
    # Several such columns are the flags of one category.
    if len(flags) == 1:
        yield flags[0]
    yield from amounts
    if _may_lead(first, is_homework):
        yield first
    # With nothing better in sight, an empty last column is a label that was never filled in.
    if not fields[-1].present and fields[-1].key not in words.REMARK_NAMES:
        yield fields[-1]
    yield from (last, *flags)
    if not amounts:
        yield from two_valued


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

    def assent(word: str, other: str) -> int:
        denies = word.removesuffix(other).rstrip(" -_") in words.NEGATIONS
        return (word in words.POSITIVE) - (denies or word in words.NEGATIVE)

    return names[0] if assent(first, second) > assent(second, first) else names[1]


def is_weight_name(field: Field) -> bool:
    is_numeric = field.kind == "number" or any("/" in cell for cell in field.cells.sample)
    return field.key in words.VAGUE_WEIGHT_NAMES | words.WEIGHT_NAMES and is_numeric


def _is_named_label(field: Field, fields: list[Field]) -> bool:
    """Among x, y and z, y is a coordinate."""
    if field.key != "y" or (field.index - 1, "x") not in ((each.index, each.key) for each in fields):
        return field.key in words.TARGET_NAMES
    last = next(filterfalse(is_weight_name, reversed(fields)))
    return last is field or (field.has_two_values and not holds_classes(last))


def _is_named_amount(field: Field) -> bool:
    """Only a whole name can be a score or a value: a credit score is a feature."""
    ending = words.name_words(field.name)[-2:]
    is_price = ending[-1:] == ["price"] or ending == ["house", "value"]
    return field.kind == "number" and (field.key in words.NUMERIC_LABEL_NAMES or is_price)


def _hints_at_outcome(name: str) -> bool:
    """Such as is_late, Attrition_Flag or 是否违约."""
    parts = words.name_words(name)
    return parts[:1] == ["is"] or name.startswith("是否") or not words.OUTCOME_NAMES.isdisjoint(parts)


def _leads_unnamed(table: Table, fields: list[Field], usable: list[Field]) -> bool:
    """Whether a table without a header shows that its label comes first."""
    if table.named or len(usable) < 5 or len(table) < SMALL_TABLE:
        return False
    first, *others = usable
    # The rows' names and the label stand at opposite ends.
    if fields[-1].kind == "category" and others[-1].kind == "number":
        return first.index == 0 and (holds_classes(first) or others[-1].distinct > 2)
    # Words stand before columns that all hold the same values, as votes do.
    if any(each.kind != "category" for each in usable):
        return False
    shared = others[0].words.names
    return first.words.names != shared and all(each.words.names == shared for each in others[:-1])


def _may_lead(field: Field, is_homework: bool) -> bool:
    if field.key in words.TIME_WORDS | {"x"} or field.distinct < 2 or not holds_classes(field):
        return False
    return field.kind == "category" or not is_homework or field.values.distinct.tolist() == [-1, 1]
