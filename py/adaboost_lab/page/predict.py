"""Using a model: the one trained here, at a round and a threshold, or a saved one.

Each call names its model and its file in full, so a new worker needs nothing replayed. The page gives each file
an `id`, under which it is read once.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from adaboost_lab.analysis import metrics
from adaboost_lab.boosting import Floats, Values
from adaboost_lab.data import ReadOptions, Rows, read_rows
from adaboost_lab.data.dataset import UNSEEN
from adaboost_lab.model import Model, export
from adaboost_lab.model.predictions import predictions_csv
from adaboost_lab.page.explain import answers, by_importance, label_text, reasons
from adaboost_lab.page.session import Session, source_from
from adaboost_lab.text.messages import LabError, say

__all__ = ["about", "csv", "file_row", "model_json", "preview", "python", "typed_row"]

# {"m", "threshold"}, or {"saved": a file}.
Choice = Mapping[str, Any]
# A file with its "id" and its reading "options".
File = Mapping[str, Any]

MOST_FIELDS = 24
MOST_SUGGESTIONS = 200
MOST_PREVIEW_COLUMNS = 30


def about(session: Session, model: Choice) -> dict[str, Any]:
    """The model, and the fields of a typed row: every column, or of a wide table those in use, by importance."""
    chosen = _model(session, model)
    schema, ensemble = chosen.schema, chosen.ensemble
    width = len(schema.features)
    asked = range(width) if width <= MOST_FIELDS else by_importance(ensemble.importances(width))
    return {
        "file": model.get("saved", {}).get("name"),
        "label": schema.label,
        "rounds": len(ensemble.learners),
        "columns": width,
        "positive": label_text(schema, 1) if len(schema.classes) == 2 else None,
        "threshold": chosen.threshold,
        "fields": [
            {"name": column.name, "kind": column.kind, "categories": column.categories[:MOST_SUGGESTIONS]}
            for column in (schema.features[index] for index in asked)
        ],
        "fields_per_page": MOST_FIELDS,
    }


def typed_row(session: Session, model: Choice, cells: list[list[str]], first: int) -> dict[str, Any]:
    """`cells` pairs column names with what was typed. Any other column is missing."""
    chosen, typed = _model(session, model), {name: text.strip() for name, text in cells}
    features = chosen.schema.features
    x = np.array([column.parse(typed.get(column.name, "")) for column in features], dtype=np.float64)
    unseen = [features[index].name for index in chosen.schema.categorical if x[index] == UNSEEN]
    notes = [say("predict.unseen", column=name, value=typed[name]) for name in unseen]
    return reasons(session, chosen, x, first, _training_rows(session, model)) | {"notes": notes}


def preview(session: Session, model: Choice, file: File, first: int, size: int) -> dict[str, Any]:
    """A page of the file's rows with their predictions, and how the whole file came out."""
    chosen, rows, scores = _scored(session, model, file)
    table, first = rows.table, min(first, (len(scores) - 1) // size * size)
    page = slice(first, first + size)
    cells = session.keep("preview", lambda: list(islice(table.rows(), first, first + size)), key=(table, page))
    shown = zip(table.lines[page], cells, answers(chosen, scores[page]), strict=True)
    return {
        "total": len(table),
        "first": first,
        "names": table.names[:MOST_PREVIEW_COLUMNS],
        "hidden_columns": max(len(table.names) - MOST_PREVIEW_COLUMNS, 0),
        "rows": [answer | {"line": line, "cells": row[:MOST_PREVIEW_COLUMNS]} for line, row, answer in shown],
        "notes": rows.notes,
    } | _outcome(chosen, rows, chosen.decide(scores))


def file_row(session: Session, model: Choice, file: File, row: int, first: int) -> dict[str, Any]:
    chosen, rows, _ = _scored(session, model, file)
    return reasons(session, chosen, rows.X[min(row, len(rows.X) - 1)], first, _training_rows(session, model))


def csv(session: Session, model: Choice, file: File, language: str) -> str:
    chosen, rows, scores = _scored(session, model, file)
    return predictions_csv(chosen, rows, language, scores)


def model_json(session: Session, model: Choice) -> str:
    return _model(session, model).to_json()


def python(session: Session, model: Choice, language: str) -> str:
    return export.python_function(_model(session, model), language)


def _model(session: Session, choice: Choice) -> Model:
    if "saved" not in choice:
        return session.run.model(session.round(choice["m"]), choice["threshold"])
    saved = choice["saved"]
    try:
        return session.keep("saved-model", lambda: Model.from_json(source_from(saved).content), key=saved["id"])
    except LabError as error:
        raise LabError("predict.not-opened", name=saved["name"], reason=error.message) from None


def _training_rows(session: Session, choice: Choice) -> Floats | None:
    return None if "saved" in choice else session.run.train.X


def _scored(session: Session, choice: Choice, file: File) -> tuple[Model, Rows, Floats]:
    model, options = _model(session, choice), ReadOptions.parse(file["options"])
    if "saved" not in choice:
        options = replace(options, merge_label=session.options.merge_label, match_label=session.options.match_label)
    key = file["id"], options, model.schema
    rows = session.keep("rows", lambda: read_rows(source_from(file), model.schema, options), key)
    return model, rows, session.keep("rows-scores", lambda: model.ensemble.scores(rows.X), key=(rows, model.ensemble))


def _outcome(model: Model, rows: Rows, predicted: Values) -> dict[str, Any]:
    """With two classes, how many rows got each; and how close the predictions come to any labels in the file."""
    schema, outcome = model.schema, dict[str, Any]()
    if len(schema.classes) == 2:
        outcome["tally"] = [(label_text(schema, index), np.count_nonzero(predicted == index)) for index in (1, 0)]
    if rows.y is not None:
        y, answered = rows.y[rows.labelled], predicted[rows.labelled]
        if schema.classes:
            outcome["labelled"] = {"rows": len(y), "correct": np.count_nonzero(y == answered)}
        else:
            outcome["labelled"] = {"rows": len(y), "mae": metrics.regression(np.asarray(y, np.float64), answered).mae}
    return outcome
