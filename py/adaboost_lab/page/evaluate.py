"""How good the model is after a round: its scores beside a baseline, cross-validation and suspect rows."""

from itertools import chain
from typing import Any

import numpy as np

from adaboost_lab.analysis import metrics
from adaboost_lab.analysis.cross_validation import cross_validate
from adaboost_lab.analysis.jobs import Job
from adaboost_lab.analysis.suspects import Suspects, find_suspects
from adaboost_lab.boosting import Floats
from adaboost_lab.data import Dataset
from adaboost_lab.data.copies import count_copies
from adaboost_lab.page.explain import by_importance, label_text
from adaboost_lab.page.plane import spread
from adaboost_lab.page.run import SLICE_SECONDS
from adaboost_lab.page.session import Session
from adaboost_lab.text.messages import Detail, render, say
from adaboost_lab.text.spreadsheet import to_csv

__all__ = ["cancel", "scores", "suspects", "suspects_csv", "validation"]

MOST_POINTS = 2000
ROC_STEPS = 400
MOST_SUSPECTS = 100
SUSPECT_COLUMNS = 6


def scores(session: Session, m: int, on_training: bool, threshold: float, positive: int) -> dict[str, Any]:
    """On the test rows, if there are any. With many classes, the ROC curve is of `positive` against the rest."""
    run, m = session.run, session.round(m)
    model = run.model(m, threshold)
    if on_training or run.test is None:
        part, rows, f = "train", run.train, session.moment(m).scores
    else:
        part, rows = str(run.test_origin), run.test
        f = session.keep("test-scores", lambda: model.ensemble.scores(rows.X), key=m)
    copies = session.keep("copies", lambda: count_copies(rows, run.train)) if part == "file" else 0
    report = {"m": m, "part": part, "rows": len(rows), "copies": copies}
    guess = metrics.baseline(run.train.y, len(run.schema.classes))
    if not run.schema.classes:
        return report | {"regression": _regression(rows, f, guess)}

    n_classes = len(run.schema.classes)
    positive = 1 if n_classes == 2 else min(positive, n_classes - 1)
    found = metrics.classification(rows.y, model.decide(f), n_classes)
    classification = {
        "names": [label_text(run.schema, index) for index in range(n_classes)],
        "model": found,
        "likely": metrics.likely_range(found.correct, len(rows)),
        "guess": guess,
        "baseline": metrics.classification(rows.y, np.full(len(rows), guess), n_classes),
        "positive": positive,
        "roc": session.keep("roc", lambda: _roc(rows, f, positive), key=(m, part, positive)),
    }
    return report | {"classification": classification}


def _regression(rows: Dataset, predicted: Floats, guess: float) -> dict[str, Any]:
    actual, drawn = np.asarray(rows.y, np.float64), spread(len(rows), MOST_POINTS)
    return {
        "model": metrics.regression(actual, predicted),
        "guess": guess,
        "baseline": metrics.regression(actual, np.full(len(rows), guess)),
        "actual": actual[drawn],
        "predicted": predicted[drawn],
    }


def _roc(rows: Dataset, f: Floats, positive: int) -> metrics.Roc | None:
    """The curve without the points that are too close together to see. The area is that of the whole curve."""
    curve = metrics.roc(rows.y == positive, metrics.against_the_rest(f, positive))
    if curve is None:
        return None
    moves = np.diff(np.floor((curve.false_positive_rate + curve.true_positive_rate) * ROC_STEPS)) > 0
    drawn = np.append(True, moves) | np.append(moves, True)
    return metrics.Roc(curve.false_positive_rate[drawn], curve.true_positive_rate[drawn], curve.auc)


def validation(session: Session, k: int, rounds: int) -> dict[str, Any]:
    """One more slice of cross-validation."""
    rounds = max(session.round(rounds), 1)
    job = session.keep("validation", lambda: Job(cross_validate(session.run, k, rounds)), key=(k, rounds))
    return {"result": job.advance(SLICE_SECONDS), "fraction": job.fraction}


def suspects(session: Session) -> dict[str, Any]:
    """One more slice of the search for suspect rows."""
    job = _suspects_job(session)
    found = job.advance(SLICE_SECONDS)
    return {"result": found and _suspects_table(session.run.dataset, found), "fraction": job.fraction}


def cancel(session: Session, job: str) -> None:
    """Free the memory of a job that the page has given up."""
    session.kept.pop(job, None)


def suspects_csv(session: Session, language: str) -> str:
    """Every row that gained weight, with every column that training read."""
    found = _suspects_job(session).advance(np.inf)
    assert found
    data = session.run.dataset
    schema, taken = data.schema, data.take(found.rows)
    headings: list[Detail] = [say("rows.line"), say("suspects.weight"), schema.label, say("suspects.expected")]
    header = [*(render(heading, language) for heading in headings), *(column.name for column in schema.features)]
    labels = (
        [schema.classes[index] for index in values.tolist()] if schema.classes else values.tolist()
        for values in (taken.y, found.predicted)
    )
    features = (map(column.show, values) for column, values in zip(schema.features, taken.X.T.tolist(), strict=True))
    return to_csv(chain([header], zip(taken.lines.tolist(), found.heaviness.tolist(), *labels, *features, strict=True)))


def _suspects_job(session: Session) -> Job[Suspects]:
    return session.keep("suspects", lambda: Job(find_suspects(session.run.dataset, session.run.recipe.depth)))


def _suspects_table(data: Dataset, found: Suspects) -> dict[str, Any]:
    schema, shown = data.schema, by_importance(found.importances)[:SUSPECT_COLUMNS]
    rows = [
        {
            "line": data.lines[row],
            "heaviness": found.heaviness[rank],
            "label": label_text(schema, data.y[row]),
            "expected": label_text(schema, found.predicted[rank]),
            "cells": [schema.features[column].show(float(data.X[row, column])) for column in shown],
        }
        for rank, row in enumerate(found.rows[:MOST_SUSPECTS])
    ]
    return {"columns": [schema.features[column].name for column in shown], "rows": rows}
