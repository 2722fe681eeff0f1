"""What the model was made from: the data, what was left out of it, and the settings."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from adaboost_lab.analysis.verdict import label_figure
from adaboost_lab.data.plan import ColumnPlan
from adaboost_lab.data.table import some
from adaboost_lab.report.markup import Content, Element, table, tag
from adaboost_lab.report.subject import Subject
from adaboost_lab.runs.recipes import title_of
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import grouped, percent, significant

NAMES_LISTED = 60
WORST_ROWS = 20
CELLS_SHOWN = 5
LONGEST_CELL = 40


def data_section(subject: Subject) -> Iterator[Element]:
    run, origin, plan = subject.run, subject.origin, subject.origin.reading.plan
    facts: list[list[Content]] = [[say("report.file"), origin.file or say("report.pasted")]]
    if plan.layout.sheet:
        facts.append([say("option.sheet"), plan.layout.sheet])
    facts += [[say("evaluate.rows"), _rows(subject)], [say("option.label"), _label(subject)]]
    for kind in ("number", "category", "date"):
        if names := [column.name for column in run.schema.features if column.kind == kind]:
            facts.append([say(f"report.columns.{kind}"), say("report.list", items=some(names, NAMES_LISTED))])
    facts += [[say("table.role.weight"), plan.columns[index].column.name] for index in plan.having("weight")]
    if left_out := [_why_left_out(each) for each in plan.columns if each.role in ("ignore", "name")]:
        facts.append([say("report.left-out"), say("report.list", items=some(left_out, NAMES_LISTED))])
    if skipped := [line.number for line in plan.layout.skipped]:
        facts.append([say("report.skipped"), say("report.list", items=some(skipped, NAMES_LISTED))])
    for merge in plan.merges:
        code = "report.joined" if merge.new else "report.dropped"
        facts.append([say("option.label"), say(code, old=merge.old, new=merge.new)])

    yield tag("h2", say("tab.data"))
    yield table([], facts, look="facts")
    said_above = ("data.left-out.", "data.skipped-lines", "data.label-guess")
    notes = [note for note in origin.reading.notes if not note.code.startswith(said_above)]
    notes += [say("report.in-test", problem=note) for note in origin.test_notes]
    if notes:
        yield tag("ul", *(tag("li", note) for note in notes))


def settings_section(subject: Subject) -> Iterator[Element]:
    run = subject.run
    holdout = run.holdout if run.test_origin == "holdout" else 0
    used = replace(run.filled_settings, rounds=subject.rounds, holdout=holdout)
    idle = run.idle_settings
    facts: list[list[Content]] = [
        [say("report.rounds" if name == "rounds" else f"option.{name}"), _setting(subject, name, value)]
        for name in used.table()
        if (value := getattr(used, name)) is not None and name not in idle
    ]
    if len(subject.class_names) == 2:
        facts.append([say("threshold.title"), percent(subject.model.threshold, places=4)])
    half = (len(facts) + 1) // 2
    yield tag("h2", say("settings.title"))
    yield tag("div", table([], facts[:half], [1]), table([], facts[half:], [1]), class_="figures")


def rows_section(subject: Subject) -> Iterator[Element]:
    """The scored rows that the model gets most wrong, with their most important columns."""
    run, schema, scored, predicted = subject.run, subject.schema, subject.scored, subject.predicted
    if schema.classes:
        of_truth = subject.probabilities[np.arange(len(scored)), scored.y.astype(np.intp)]
        misses = np.where(predicted != scored.y, 2 - of_truth, 0)
    else:
        misses = np.abs(predicted - scored.y)
    worst = np.argsort(-misses, kind="stable")[: min(WORST_ROWS, np.count_nonzero(misses))]
    columns = subject.importances.columns[:CELLS_SHOWN]
    reading, lines = subject.origin.reading, scored.lines[worst].tolist()
    # A test file's own ids are not kept, so its rows go by their lines alone.
    ids = [] if run.test_origin == "file" else reading.plan.identifying[:1]
    written = reading.table.rows_on(lines) if ids else []

    rows = []
    for rank, row in enumerate(worst.tolist()):
        cells = [
            *(written[rank][at] for at in ids),
            *(schema.features[at].show(float(scored.X[row, at])) for at in columns),
        ]
        rows.append(
            [
                str(lines[rank]),
                label_figure(scored.y[row], schema),
                label_figure(predicted[row], schema),
                *(cell[:LONGEST_CELL] for cell in cells),
            ]
        )
    names = [*(schema.all_columns[at] for at in ids), *(schema.features[at].name for at in columns)]
    yield tag("h2", say("report.worst"))
    if rows:
        headings: list[Content] = [say("rows.line"), say("evaluate.actual"), say("evaluate.predicted"), *names]
        yield tag("div", table(headings, rows, look="long rows"), class_="wide", tabindex="0")
    else:
        yield tag("p", say("report.none-wrong"))


def _rows(subject: Subject) -> Message:
    run = subject.run
    test_file = subject.origin.test_file or say("report.pasted")
    sizes = {"train": grouped(len(run.train)), "test": grouped(len(run.test) if run.test else 0)}
    return say(f"report.rows.{run.test_origin or 'all'}", **sizes, file=test_file)


def _label(subject: Subject) -> Message:
    label, names, y = subject.schema.label, subject.class_names, subject.run.dataset.y
    if not names:
        return say("report.label.number", label=label)
    counts = np.bincount(y.astype(np.intp), minlength=len(names)).tolist()
    classes = [say("report.class", name=name, rows=grouped(rows)) for name, rows in zip(names, counts, strict=True)]
    if len(names) == 2:
        return say("report.label.two-classes", label=label, classes=classes, positive=names[1])
    return say("report.label.classes", label=label, classes=some(classes, NAMES_LISTED))


def _why_left_out(plan: ColumnPlan) -> Message:
    if plan.reason:
        why = say(f"table.why.{plan.reason}")
    else:
        why = say("option.roles.name" if plan.role == "name" else "report.by-choice")
    return say("report.because", name=plan.column.name, why=why)


def _setting(subject: Subject, name: str, value: str | float | bool) -> Message | str:
    if name == "algorithm":
        return title_of(subject.run.algorithm)
    if isinstance(value, bool):
        return say("field.yes" if value else "field.no")
    if isinstance(value, str):
        return say(f"option.{name}.{value}") if value in Settings.table()[name].words else value
    return significant(value)
