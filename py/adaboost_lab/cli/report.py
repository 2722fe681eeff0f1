"""A finished run, as text or as JSON."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from adaboost_lab.cli.findings import Findings
from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.runs import Run
from adaboost_lab.runs.recipes import title_of
from adaboost_lab.teaching.rounds_table import Field, rounds_table
from adaboost_lab.text.messages import Detail, Message, render, say
from adaboost_lab.text.numbers import decimal, significant

NAMES_LISTED = 30
# A terminal is narrower than the page.
SHORT_HEADINGS = {
    "rule": say("command.heading.rule"),
    "train_wrong": say("command.heading.train-wrong"),
    "test_wrong": say("command.heading.test-wrong"),
    "train_squared_error": say("command.heading.train-loss"),
    "test_squared_error": say("command.heading.test-loss"),
}


def print_text(run: Run, notes: Sequence[Message], findings: Findings, terminal: Terminal) -> None:
    for message in _understood(run):
        terminal.line(message)
    for note in notes:
        terminal.line(say("command.note", note=note))
    terminal.line()
    if run.rounds:
        terminal.table(_text_columns(run), text_column=1)
        terminal.line()
    terminal.line(say("command.stopped", count=len(run.rounds), reason=run.stop_message()))
    for message in findings.messages():
        terminal.line(message)


def print_json(run: Run, notes: Sequence[Message], findings: Findings, terminal: Terminal) -> None:
    result: dict[str, Any] = {
        "data": {
            "rows": len(run.dataset),
            "label": run.schema.label,
            "features": [column.name for column in run.schema.features],
            "classes": run.schema.classes,
            "notes": [render(note, terminal.language) for note in notes],
        },
        "settings": asdict(run.settings) | asdict(run.recipe),
        "rounds": _rounds_for_json(run, terminal.language),
        "stop": run.stop,
        "stop_reason": render(run.stop_message(), terminal.language),
        **findings.figures(terminal.language),
    }
    terminal.write(as_json(result) + "\n")


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _understood(run: Run) -> list[Message]:
    names = [column.name for column in run.schema.features]
    algorithm = title_of(run.algorithm)
    rate = significant(run.recipe.learning_rate)
    return [
        say("command.rows", rows=len(run.dataset)),
        _label(run),
        say("command.features", number=len(names), names=_some(names)),
        say("command.method", algorithm=algorithm, depth=run.recipe.depth, rate=rate),
    ]


def _label(run: Run) -> Message:
    label, names = run.schema.label, run.schema.classes
    if not names:
        return say("command.label.quantity", label=label)
    counts = np.bincount(run.dataset.y, minlength=len(names)).tolist()
    classes = _some([say("report.class", name=name, rows=rows) for name, rows in zip(names, counts, strict=True)])
    if len(names) == 2:
        return say("command.label.two-classes", label=label, classes=classes, positive=names[1])
    return say("command.label.classes", label=label, classes=classes)


def _some(items: Sequence[Detail]) -> Sequence[Detail]:
    return items if len(items) <= NAMES_LISTED else [*items[:NAMES_LISTED], "…"]


def _table(run: Run) -> dict[str, Field]:
    return rounds_table(run, range(1, len(run.rounds) + 1))


def _figure_names(run: Run) -> list[str]:
    loss = "wrong" if run.schema.classes else "squared_error"
    return ["error", "alpha", "z", "bound", f"train_{loss}", f"test_{loss}"]


def _text_columns(run: Run) -> list[list[Detail]]:
    table = _table(run)
    columns = []
    for name in ("round", "rule", *_figure_names(run), "drawn"):
        if name in table:
            heading = SHORT_HEADINGS.get(name, table[name].heading)
            columns.append([heading, *_cells(table[name])])
    return columns


def _cells(field: Field) -> Iterable[Detail]:
    if field.kind != "decimal":
        return field.cells
    return ("" if math.isnan(value) else decimal(value) for value in field.cells)


def _rounds_for_json(run: Run, language: str) -> list[dict[str, Any]]:
    """Every round has the same keys. A figure that it lacks is None."""
    table = _table(run)
    names = _figure_names(run)

    def figure(name: str, index: int) -> Any:
        value = table[name].cells[index] if name in table else math.nan
        return value if math.isfinite(value) else None

    def drawn(index: int) -> dict[str, str]:
        return {"drawn": table["drawn"].cells[index]} if "drawn" in table else {}

    return [
        {"rule": render(rule, language)} | {name: figure(name, index) for name in names} | drawn(index)
        for index, rule in enumerate(table["rule"].cells)
    ]
