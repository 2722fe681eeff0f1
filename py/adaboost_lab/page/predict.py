"""Using a model: the one trained here, at a round and a threshold, or a saved one.

Each call names its model and its file in full, so a new worker needs nothing replayed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from adaboost_lab.analysis import metrics
from adaboost_lab.analysis.importance import by_importance
from adaboost_lab.analysis.verdict import ModelVerdict, verdict_on
from adaboost_lab.boosting import Floats, Values
from adaboost_lab.data import ReadOptions, Rows, Schema, Source, Table, read_table, read_typed
from adaboost_lab.data.later import rows_of
from adaboost_lab.data.values import UNSEEN, Column, Kind
from adaboost_lab.model import Model, export
from adaboost_lab.model.predictions import Predictions, predict_rows, table_with_predictions
from adaboost_lab.model.scorecard import ModelScore
from adaboost_lab.page.downloads import FilePart, first_part
from adaboost_lab.page.later_files import LaterFile, matched, unread
from adaboost_lab.page.reasons import Answer, Reasons, answers, label_text, reasons
from adaboost_lab.page.session import Session
from adaboost_lab.page.table import range_in_words
from adaboost_lab.page.verdict import scored_model
from adaboost_lab.text.messages import LabError, Message, say

__all__ = ["about", "csv", "file_match", "file_row", "model_json", "preview", "python", "typed_row"]

MOST_FIELDS = 24
MOST_SUGGESTIONS = 200
MOST_PREVIEW_COLUMNS = 30


@dataclass
class TrainedModel:
    m: int
    threshold: float


@dataclass
class SavedModel:
    saved: Source


ModelChoice = TrainedModel | SavedModel


@dataclass
class RowsFile:
    source: Source
    options: ReadOptions


@dataclass
class FormField:
    name: str
    kind: Kind
    categories: list[str]
    # Of the training values, which shows the scale to type in.
    range: Message | None


@dataclass
class AboutModel:
    # The name of its file, if it was opened from one.
    file: str | None
    label: str
    rounds: int
    columns: int
    positive: str | None
    threshold: float
    # Those of a typed row: every column, or of a wide table those in use, by importance.
    fields: list[FormField]
    fields_per_page: int
    is_regression: bool
    # From the scores in its file, if it has any.
    verdict: ModelVerdict | None


@dataclass
class TypedAnswer:
    reasons: Reasons
    notes: list[Message]


@dataclass
class PredictedRow:
    line: int
    cells: list[str]
    answer: Answer


@dataclass
class Agreement:
    """How close the predictions come to the labels in the file."""

    rows: int
    correct: int | None = None
    mae: float | None = None


@dataclass
class PredictionsPage:
    """A page of the file's rows with their predictions, and how the whole file came out."""

    total: int
    first: int
    names: list[str]
    hidden_columns: int
    rows: list[PredictedRow]
    notes: list[Message]
    # With two classes, how many rows got each.
    tally: list[tuple[str, int]] | None
    labelled: Agreement | None


def about(session: Session, model: ModelChoice) -> AboutModel:
    chosen = _model(session, model)
    schema, ensemble = chosen.schema, chosen.ensemble
    width = len(schema.features)
    asked = range(width) if width <= MOST_FIELDS else by_importance(ensemble.importances(width))
    columns = [schema.features[index] for index in asked]
    return AboutModel(
        file=model.saved.name if isinstance(model, SavedModel) else None,
        label=schema.label,
        rounds=len(ensemble.learners),
        columns=width,
        positive=label_text(schema, 1) if len(schema.classes) == 2 else None,
        threshold=chosen.threshold,
        fields=list(map(_form_field, columns)),
        fields_per_page=MOST_FIELDS,
        is_regression=not schema.classes,
        verdict=verdict_on(chosen) if chosen.scorecard else None,
    )


def typed_row(session: Session, model: ModelChoice, cells: Mapping[str, str], first: int) -> TypedAnswer:
    """`cells` holds what was typed, by column name. Any other column is missing."""
    chosen = _model(session, model)
    typed = {name: text.strip() for name, text in cells.items()}
    features = chosen.schema.features
    x = np.array([read_typed(column, typed.get(column.name, "")) for column in features], dtype=np.float64)
    unseen = [features[index].name for index in chosen.schema.categorical if x[index] == UNSEEN]
    notes = [say("predict.unseen", column=name, value=typed[name]) for name in unseen]
    return TypedAnswer(_reasons(session, model, x, first), notes)


def preview(session: Session, model: ModelChoice, file: RowsFile, first: int, size: int) -> PredictionsPage:
    rows, predictions = _predicted(session, model, file)
    chosen, predicted = predictions.model, predictions.predicted
    table = rows.table
    last_page = (len(table) - 1) // size * size
    first = min(first, last_page)
    page = slice(first, first + size)
    cells = session.keep(_cells, table, page)
    scores = chosen.ensemble.scores(rows.X[page])
    shown = zip(table.lines[page], cells, answers(chosen, scores), strict=True)
    return PredictionsPage(
        total=len(table),
        first=first,
        names=list(table.names[:MOST_PREVIEW_COLUMNS]),
        hidden_columns=max(len(table.names) - MOST_PREVIEW_COLUMNS, 0),
        rows=[PredictedRow(line, row, answer) for line, row, answer in shown],
        notes=rows.notes,
        tally=_tally(chosen, predicted),
        labelled=_agreement(chosen, rows, predicted),
    )


def file_match(session: Session, model: ModelChoice, file: RowsFile) -> LaterFile:
    """It answers also when the file cannot be predicted."""
    chosen = _model(session, model)
    try:
        table = _table(session, chosen.schema, file)
    except LabError:
        return unread(file.source, chosen.schema, file.options)
    return matched(table, chosen.schema, file.options, chosen.used_features, scoring=False)


def file_row(session: Session, model: ModelChoice, file: RowsFile, row: int, first: int) -> Reasons:
    rows, _ = _predicted(session, model, file)
    return _reasons(session, model, rows.X[min(row, len(rows.X) - 1)], first)


def csv(session: Session, model: ModelChoice, file: RowsFile, language: str) -> FilePart:
    rows, predictions = _predicted(session, model, file)
    return first_part(session, table_with_predictions(rows.table, predictions, language))


def model_json(session: Session, model: ModelChoice, others: list[ModelScore] | None = None) -> FilePart:
    """With its scores, and the `others` that the page has kept for the same settings."""
    scored = (
        scored_model(session, model.m, model.threshold, others or [])
        if isinstance(model, TrainedModel)
        else _model(session, model)
    )
    return first_part(session, scored.json_pieces())


def python(session: Session, model: ModelChoice, language: str) -> FilePart:
    return first_part(session, export.python_pieces(_model(session, model), language))


def _model(session: Session, choice: ModelChoice) -> Model:
    if isinstance(choice, TrainedModel):
        return session.run.model(session.round(choice.m), choice.threshold)
    return session.keep(_opened, choice.saved)


def _opened(file: Source) -> Model:
    try:
        return Model.from_json(file.content)
    except LabError as error:
        raise LabError("predict.not-opened", name=file.name, reason=error.message) from None


def _form_field(column: Column) -> FormField:
    has_range = column.low is not None and column.high is not None
    suggestions = list(column.categories[:MOST_SUGGESTIONS])
    return FormField(column.name, column.kind, suggestions, range_in_words(column) if has_range else None)


def _reasons(session: Session, choice: ModelChoice, x: Floats, first: int) -> Reasons:
    run = session.run if isinstance(choice, TrainedModel) else None
    return reasons(session, _model(session, choice), x, first, run)


def _predicted(session: Session, choice: ModelChoice, file: RowsFile) -> tuple[Rows, Predictions]:
    model, options = _model(session, choice), file.options
    if isinstance(choice, TrainedModel):
        options = replace(options, match_label={**session.chosen.match_label, **options.match_label})
    rows = session.keep(rows_of, _table(session, model.schema, file), model.schema, options, model.used_features)
    return rows, session.keep(_predictions, model, rows)


def _table(session: Session, schema: Schema, file: RowsFile) -> Table:
    return session.keep(read_table, file.source, file.options.layout(), None, schema)


def _predictions(model: Model, rows: Rows) -> Predictions:
    return predict_rows(model, rows.X)


def _cells(table: Table, page: slice) -> list[list[str]]:
    return [row[:MOST_PREVIEW_COLUMNS] for row in islice(table.rows(), page.start, page.stop)]


def _tally(model: Model, predicted: Values) -> list[tuple[str, int]] | None:
    if len(model.schema.classes) != 2:
        return None
    return [(label_text(model.schema, index), int(np.count_nonzero(predicted == index))) for index in (1, 0)]


def _agreement(model: Model, rows: Rows, predicted: Values) -> Agreement | None:
    if rows.y is None:
        return None
    y, answered = rows.y[rows.labelled], predicted[rows.labelled]
    if model.schema.classes:
        return Agreement(len(y), correct=int(np.count_nonzero(y == answered)))
    return Agreement(len(y), mae=metrics.regression(np.asarray(y, np.float64), answered).mae)
