"""Which column is the label, when the user has not said."""

from adaboost_lab.data import vocabulary as words
from adaboost_lab.data.kinds import Field
from adaboost_lab.data.limits import MAX_CLASSES

# A table with fewer rows is homework, whose label comes last.
SMALL_TABLE = 20
MOST_RIVALS = 3


def guess_label(fields: list[Field], features: list[Field], task: str | None) -> tuple[int, list[int]]:
    """The likeliest label, and the other plausible ones. `features` are the fields with no reason to be left out."""
    table = fields[0].table
    if table.form == "libsvm":
        return fields[0].index, []
    usable = [field for field in features if field.kind == "number" or (field.kind != "date" and task != "regression")]
    named = [
        field
        for field in reversed(usable if task == "regression" else fields)
        if field.key in words.TARGET_NAMES and not _is_coordinate(field, fields)
    ]
    named.sort(key=lambda field: (field.key in words.VAGUE_TARGET_NAMES, field.key not in words.CLASS_NAMES))
    # A column of remarks is mostly empty.
    usable = [field for field in usable if 2 * field.present > len(table)] or usable
    outcomes = [field for field in reversed(usable) if field.key in words.OUTCOME_NAMES]
    if named:
        likely = named
        if named[0].key in words.VAGUE_TARGET_NAMES and usable and usable[0].index < named[0].index < usable[-1].index:
            likely = [*outcomes, *named, *filter(holds_classes, usable[-1:])]
    elif not usable or (len(usable) == 1 and usable[0].index == 0):
        likely = [next((field for field in reversed(fields) if field.present and field.kind != "date"), fields[-1])]
    elif table.form == "arff" and (usable[-1].kind == "number" or holds_classes(usable[-1])):
        likely = usable[-1:]
    else:
        likely = _by_place_and_hints(fields, usable, outcomes, task)
    label, *others = dict.fromkeys(field.index for field in likely)
    needs_no_defence = len(table) < SMALL_TABLE and (named or not usable or label == usable[-1].index)
    return label, [] if needs_no_defence else others[:MOST_RIVALS]


def _by_place_and_hints(
    fields: list[Field], usable: list[Field], outcomes: list[Field], task: str | None
) -> list[Field]:
    first, last = usable[0], usable[-1]
    quantities = [field for field in reversed(usable) if task != "classification" and _is_named_quantity(field)]
    if task == "regression":
        return [*quantities, *outcomes, last]
    likely = [*outcomes, *([first] if _leads_unnamed(fields, usable) else [])]
    likely += [last] if last in quantities or holds_classes(last) else []
    # Several such columns are the flags of one category.
    hinted = list(filter(_hints_at_outcome, usable))
    likely += (hinted if len(hinted) == 1 else []) + ([] if outcomes else quantities)
    likely += [first] if _may_lead(first) else []
    # With nothing better in sight, an empty last column is a label that was never filled in.
    is_unfilled = not fields[-1].present and fields[-1].key not in words.REMARK_NAMES
    return [fields[-1], last] if is_unfilled and not likely else [*likely, last]


def holds_classes(field: Field, is_label: bool = False) -> bool:
    """Whether a column looks like classes rather than a quantity."""
    if field.kind == "category":
        return is_label or field.distinct <= MAX_CLASSES
    values, rows = field.values.distinct, field.values.count
    if len(values) <= 2:
        return True
    if field.kind == "date" or not field.values.are_whole:
        return False
    if field.key in words.CLASS_NAMES:
        return len(values) <= MAX_CLASSES
    are_codes = values[-1] < values[0] + 2 * len(values) or rows >= 5 * len(values)
    return bool(len(values) <= min(10, rows - 1) and are_codes and field.key not in words.QUANTITY_NAMES)


def is_weight_name(field: Field) -> bool:
    is_numeric = field.kind == "number" or field.cells.holds("1/")
    return field.key in words.VAGUE_WEIGHT_NAMES | words.WEIGHT_NAMES and is_numeric


def _is_coordinate(field: Field, fields: list[Field]) -> bool:
    """Among x, y and z, y is no label."""
    if field.key != "y" or not any(each.index == field.index - 1 and each.key == "x" for each in fields):
        return False
    later = [each for each in fields if each.index > field.index and not is_weight_name(each)]
    return bool(later) and (
        holds_classes(later[-1]) or not holds_classes(field) or (len(later) > 1 and field.distinct > 2)
    )


def _is_named_quantity(field: Field) -> bool:
    """Only a whole name can be a score or a value: a credit score is a feature."""
    ending = words.name_words(field.name)[-2:]
    is_price = ending[-1:] == ["price"] or ending == ["house", "value"]
    return field.kind == "number" and (field.key in words.QUANTITY_NAMES or is_price)


def _hints_at_outcome(field: Field) -> bool:
    is_named = words.YES_OR_NO_NAME.match(field.name) or words.OUTCOME_NAMES.intersection(words.name_words(field.name))
    return bool(is_named) and field.distinct == 2


def _leads_unnamed(fields: list[Field], usable: list[Field]) -> bool:
    """Whether a table without a header shows that its label comes first."""
    first, *others = usable
    if first.table.named or len(others) < 4 or len(first.table) < SMALL_TABLE:
        return False
    # The rows' names and the label stand at opposite ends.
    ends_with_names = fields[-1].kind == "category" and fields[-1].present == len(first.table)
    if ends_with_names and others[-1].kind == "number":
        return first.index == 0 and (holds_classes(first) or others[-1].distinct > 2)
    # Words stand before columns that all hold the same values, as votes do.
    if not (first.kind == "category" and holds_classes(first) and holds_classes(others[-1])):
        return False
    shared = others[-1].cells.words.names
    return first.cells.words.names != shared and all(field.cells.words.names == shared for field in others[:-1])


def _may_lead(field: Field) -> bool:
    if not holds_classes(field) or field.distinct < 2 or field.key == "x":
        return False
    return field.kind == "category" or len(field.table) >= SMALL_TABLE or field.values.distinct.tolist() == [-1, 1]
