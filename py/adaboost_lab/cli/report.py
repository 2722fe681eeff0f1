"""A finished run, as text or as JSON."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from adaboost_lab.cli.score import Score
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


def print_text(run: Run, notes: Sequence[Message], terminal: Terminal) -> None:
    for message in (*_understood(run), *(say("command.note", note=note) for note in notes)):
        terminal.line(message)
    terminal.line()
    if run.rounds:
        table = _table(run)
        names = [name for name in ("round", "rule", *_figure_names(run)) if name in table]
        columns = [[SHORT_HEADINGS.get(name, table[name].heading), *_cells(table[name])] for name in names]
        terminal.table(columns, text_column=1)
        terminal.line()
    terminal.line(say("command.stopped", count=len(run.rounds), reason=run.stop_message()))
    train, test = _scores(run)
    if train:
        terminal.line(say("command.on-training" if test else "command.on-training-only", score=train.message()))
    if test:
        code = "command.on-test" if run.test_origin == "file" else "command.on-held-out"
        terminal.line(say(code, score=test.message()))


def print_json(run: Run, notes: Sequence[Message], terminal: Terminal) -> None:
    train, test = _scores(run)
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
        "train": train and train.figures(),
        "test": test and test.figures(),
    }
    terminal.write(json.dumps(result, ensure_ascii=False, allow_nan=False) + "\n")


def _understood(run: Run) -> list[Message]:
    schema = run.schema
    if schema.classes:
        counts = zip(schema.classes, np.bincount(run.dataset.y, minlength=len(schema.classes)).tolist(), strict=True)
        classes = _some([say("command.class", name=name, rows=rows) for name, rows in counts])
        if len(schema.classes) == 2:
            label = say("command.label.two-classes", label=schema.label, classes=classes, positive=schema.classes[1])
        else:
            label = say("command.label.classes", label=schema.label, classes=classes)
    else:
        label = say("command.label.quantity", label=schema.label)
    names = [column.name for column in schema.features]
    algorithm = title_of(run.algorithm)
    return [
        say("command.rows", rows=len(run.dataset)),
        label,
        say("command.features", number=len(names), names=_some(names)),
        say("command.method", algorithm=algorithm, depth=run.recipe.depth, rate=significant(run.recipe.learning_rate)),
    ]


def _some(items: Sequence[Detail]) -> Sequence[Detail]:
    return items if len(items) <= NAMES_LISTED else [*items[:NAMES_LISTED], "…"]


def _table(run: Run) -> dict[str, Field]:
    return rounds_table(run, range(1, len(run.rounds) + 1))


def _figure_names(run: Run) -> list[str]:
    loss = "wrong" if run.schema.classes else "squared_error"
    return ["error", "alpha", "z", "bound", f"train_{loss}", f"test_{loss}"]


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

    return [
        {"rule": render(rule, language)} | {name: figure(name, index) for name in names}
        for index, rule in enumerate(table["rule"].cells)
    ]


def _scores(run: Run) -> tuple[Score | None, Score | None]:
    if not run.rounds:
        return None, None
    regression = not run.schema.classes
    train = Score(run.training.train_loss[-1], len(run.train), regression)
    return train, None if run.test is None else Score(run.training.test_loss[-1], len(run.test), regression)
