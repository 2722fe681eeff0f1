"""A finished run, as text or as JSON."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from adaboost_lab.cli.score import Score, decimals
from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.messages import Detail, Message, render, say
from adaboost_lab.run import Run

NAMES_LISTED = 30
HEADINGS: dict[str, Detail] = {
    "error": "e",
    "alpha": "α",
    "z": "Z",
    "bound": "∏Z",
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
        numbers = range(1, len(run.rounds) + 1)
        columns: list[list[Detail]] = [["m", *numbers], [say("command.heading.rule"), *map(run.rule, numbers)]]
        for name, values in _figures(run).items():
            if not all(map(math.isnan, values)):
                columns.append(
                    [HEADINGS[name], *(each if isinstance(each, int) else decimals(each) for each in values)]
                )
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
    figures = _figures(run)
    train, test = _scores(run)
    rounds = [
        {"rule": render(run.rule(m), terminal.language)}
        | {name: value if math.isfinite(value) else None for name, value in zip(figures, values, strict=True)}
        for m, values in enumerate(zip(*figures.values(), strict=True), 1)
    ]
    result: dict[str, Any] = {
        "data": {
            "rows": len(run.dataset),
            "label": run.schema.label,
            "features": [column.name for column in run.schema.features],
            "classes": run.schema.classes,
            "notes": [render(note, terminal.language) for note in notes],
        },
        "settings": asdict(run.settings) | asdict(run.recipe),
        "rounds": rounds,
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
    algorithm = say(f"option.algorithm.{run.recipe.algorithm}")
    return [
        say("command.rows", rows=len(run.dataset)),
        label,
        say("command.features", number=len(names), names=_some(names)),
        say("command.method", algorithm=algorithm, depth=run.recipe.depth, rate=f"{run.recipe.learning_rate:g}"),
    ]


def _some(items: Sequence[Detail]) -> Sequence[Detail]:
    return items if len(items) <= NAMES_LISTED else [*items[:NAMES_LISTED], "…"]


def _figures(run: Run) -> dict[str, Sequence[float]]:
    """Each figure of the rounds table, by round. NaN where the algorithm has no such figure."""
    loss, number = ("wrong", int) if run.schema.classes else ("squared_error", float)
    untested = [math.nan] * len(run.rounds)
    return {
        "error": [each.error for each in run.rounds],
        "alpha": [each.alpha for each in run.rounds],
        "z": [each.z for each in run.rounds],
        "bound": run.bounds.tolist(),
        f"train_{loss}": list(map(number, run.training.train_loss)),
        f"test_{loss}": untested if run.test is None else list(map(number, run.training.test_loss)),
    }


def _scores(run: Run) -> tuple[Score | None, Score | None]:
    if not run.rounds:
        return None, None
    regression = not run.schema.classes
    train = Score(run.training.train_loss[-1], len(run.train), regression)
    return train, None if run.test is None else Score(run.training.test_loss[-1], len(run.test), regression)
