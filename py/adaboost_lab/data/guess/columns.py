"""The plan for a table's columns: each one's kind, conventions and role."""

from dataclasses import replace

from adaboost_lab.data.dataset import Merge
from adaboost_lab.data.guess.choices import Choices, made_up_names
from adaboost_lab.data.guess.conventions import Conventions
from adaboost_lab.data.guess.groups import guess_group
from adaboost_lab.data.guess.kinds import Field, field_as, guess_field, with_codes_kept
from adaboost_lab.data.guess.label import guess_label, guess_positive, holds_classes
from adaboost_lab.data.guess.roles import Objection, guess_roles, objection_to
from adaboost_lab.data.labels import are_codes, class_words, merged
from adaboost_lab.data.limits import MAX_CLASSES
from adaboost_lab.data.plan import ColumnPlan, Plan
from adaboost_lab.data.pools import looks_like_pool
from adaboost_lab.data.source import ReadOptions
from adaboost_lab.data.table import Table
from adaboost_lab.data.values import Column, is_missing, tidy
from adaboost_lab.text.messages import LabError, say


def guess_plan(table: Table, options: ReadOptions, earlier: Plan | None = None) -> Plan:
    """If the table is an edit of one with the same shape, its `earlier` plan stands in for the guesses."""
    if len(table.names) < 2:
        raise LabError("data.one-column")
    choices = Choices(table, options, earlier)
    conventions = Conventions(table.columns, table.grid, options)
    fields = [_field(index, name, conventions, choices) for index, name in enumerate(table.names)]
    objections = [objection_to(field, table) for field in fields]

    free = [field for field in fields if choices.own_roles.get(field.index, "label") == "label"] or fields
    usable = [field for field in free if not objections[field.index].is_enough]
    likely_labels = guess_label(table, free, usable, options.task)
    label = next((index for index, role in choices.roles.items() if role == "label"), likely_labels[0])
    may_be_left_out = [field for field in fields if choices.roles.get(field.index, "ignore") == "ignore"]
    group = guess_group(may_be_left_out, fields[label])
    if group is not None:
        objections[group] = Objection("group", True)
    roles = guess_roles(fields, objections, choices.roles | {label: "label"})

    regression = _is_regression(fields[label], options, earlier)
    positive = options.positive
    if not regression and fields[label].distinct <= MAX_CLASSES + len(options.merge_label):
        fields[label] = fields[label] if label in choices.kinds else _with_codes_as_text(fields[label])
        classes = merged(class_words(fields[label].cells, fields[label].column), options.merge_label).names
        positive = positive or (guess_positive(classes) if len(classes) == 2 else None)

    names = table.names if table.named else made_up_names(len(fields), label)
    columns, questions = [], []
    for field, name, role, objection in zip(fields, names, roles, objections, strict=True):
        column = replace(field.column, name=name, strays_missing=options.strays_missing and field.kind != "category")
        is_given = field.index in choices.own_roles or field.index in table.grid.roles
        reason = objection.reason or (earlier.columns[field.index].reason if earlier and role == "ignore" else None)
        # A group's rows stay together, whoever left its id out.
        if is_given and field.index != group:
            reason = None
        columns.append(ColumnPlan(column, role, reason, is_given, bool(field.question)))
        if field.question and role not in ("ignore", "name"):
            questions.append(say(field.question.code, **{**field.question.details, "column": name}))

    others = [index for index in likely_labels if roles[index] in ("feature", "ignore") and not columns[label].is_given]
    votes = [field for field, role in zip(fields, roles, strict=True) if role == "feature"]
    is_pool = _is_pool(table, votes, fields[label]) and not regression if options.pool is None else options.pool
    merges = tuple(Merge(old, new) for old, new in options.merge_label.items())
    return Plan(table.layout, tuple(columns), regression, positive, merges, tuple(others), tuple(questions), is_pool)


def _field(index: int, name: str, conventions: Conventions, choices: Choices) -> Field:
    known = choices.columns.get(index)
    column = replace(known or Column(name), name=name)
    listed = choices.missing.get(index)
    if listed is not None:
        column = replace(column, missing=tuple(word for word in listed if not is_missing(word)))

    if kind := choices.kinds.get(index, known.kind if known else None):
        field = field_as(index, replace(column, kind=kind), conventions, choices.formats.get(index))
        # An edit may have turned the numbers into words, one cell after another.
        if index in choices.earlier_kinds and kind != "category" and 2 * len(field.values.unreadable) >= field.present:
            kind = known = None
    if not kind:
        field = guess_field(index, column, conventions, choices.formats.get(index))

    if field.kind != "category":
        return field
    if listed is None:
        return field if known else replace(field, column=with_codes_kept(field.column, field.cells))
    usual = {tidy(cell) for cell in field.cells.spellings.names if cell and is_missing(cell)}
    return replace(field, column=replace(field.column, not_missing=tuple(sorted(usual.difference(listed)))))


def _is_pool(table: Table, votes: list[Field], label: Field) -> bool:
    names, cells = [field.name for field in votes], [field.cells for field in votes]
    return table.grid.is_pool or looks_like_pool(names, cells, label.cells)


def _is_regression(label: Field, options: ReadOptions, earlier: Plan | None) -> bool:
    if options.task:
        return options.task == "regression"
    if label.kind == "category":
        return False
    return earlier.regression if earlier and earlier.label == label.index else not holds_classes(label)


def _with_codes_as_text(label: Field) -> Field:
    if label.kind != "number" or len(label.values.unreadable) or not are_codes(label.cells, label.column):
        return label
    return Field(label.index, label.cells, Column(label.name, "category", missing=label.column.missing))
