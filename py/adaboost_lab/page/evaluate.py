"""How good the model is after a round: its scores beside a baseline, and suspect rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import numpy as np

from adaboost_lab.analysis import metrics
from adaboost_lab.analysis.importance import by_importance
from adaboost_lab.analysis.jobs import Job
from adaboost_lab.analysis.suspects import Suspects, find_suspects
from adaboost_lab.analysis.verdict import overlooked_class, votes_on
from adaboost_lab.boosting import Floats
from adaboost_lab.boosting.arrays import spread
from adaboost_lab.data import Dataset, Reading
from adaboost_lab.page.downloads import FilePart, first_part
from adaboost_lab.page.reasons import label_text
from adaboost_lab.page.run import SLICE_SECONDS
from adaboost_lab.page.session import Session
from adaboost_lab.text.messages import Detail, Message, render, say
from adaboost_lab.text.spreadsheet import Cell, csv_pieces

__all__ = ["cancel_suspects", "scores", "suspects", "suspects_csv"]

T = TypeVar("T")

MOST_POINTS = 2000
MOST_SUSPECTS = 100
SUSPECT_COLUMNS = 6


@dataclass
class ClassReport:
    names: list[str]
    model: metrics.Classification
    # The 95% interval of the accuracy.
    likely: tuple[float, float]
    # The class that the baseline always predicts.
    guess: int
    baseline: metrics.Classification
    positive: int
    roc: metrics.Roc | None
    reliability: metrics.Reliability
    log_loss: float
    baseline_log_loss: float
    overlooked: Message | None


@dataclass
class RegressionReport:
    model: metrics.Regression
    guess: float
    baseline: metrics.Regression
    actual: Floats
    predicted: Floats


@dataclass
class ScoreReport:
    m: int
    part: Literal["train", "holdout", "file"]
    rows: int
    classification: ClassReport | None = None
    regression: RegressionReport | None = None


@dataclass
class Slice(Generic[T]):
    """How a job stands after one more slice of work."""

    fraction: float
    result: T | None


@dataclass
class SuspectRow:
    line: int
    heaviness: float
    label: str
    expected: str
    cells: list[str]


@dataclass
class SuspectRows:
    columns: list[str]
    rows: list[SuspectRow]


def scores(session: Session, m: int, on_training: bool, threshold: float, positive: int) -> ScoreReport:
    """On the test rows, if there are any. With many classes, the ROC curve is of `positive` against the rest."""
    run, m = session.run, session.round(m)
    model = run.model(m, threshold)
    rows = run.train if on_training or run.test is None else run.test
    part = run.test_origin if run.test_origin and rows is run.test else "train"
    f = session.keep(votes_on, run, rows, m)
    n_classes = len(run.schema.classes)
    guess = metrics.baseline(run.train.y, n_classes)
    if not n_classes:
        return ScoreReport(m, part, len(rows), regression=_regression(rows, f, guess))

    positive = 1 if n_classes == 2 else min(positive, n_classes - 1)
    found = metrics.classification(rows.y, model.decide(f), n_classes)
    probabilities = model.ensemble.probabilities(f)
    classification = ClassReport(
        names=[label_text(run.schema, index) for index in range(n_classes)],
        model=found,
        likely=metrics.likely_range(found.correct, len(rows)),
        guess=int(guess),
        baseline=metrics.classification(rows.y, np.full(len(rows), guess), n_classes),
        positive=positive,
        roc=session.keep(_roc, session, rows, m, positive),
        reliability=metrics.reliability(rows.y, probabilities),
        log_loss=metrics.log_loss(rows.y, probabilities),
        baseline_log_loss=metrics.log_loss(rows.y, metrics.class_shares(run.train.y, n_classes)),
        overlooked=overlooked_class(found, run.schema),
    )
    return ScoreReport(m, part, len(rows), classification=classification)


def _regression(rows: Dataset, predicted: Floats, guess: float) -> RegressionReport:
    actual = np.asarray(rows.y, np.float64)
    drawn = spread(len(rows), MOST_POINTS)
    return RegressionReport(
        model=metrics.regression(actual, predicted),
        guess=guess,
        baseline=metrics.regression(actual, np.full(len(rows), guess)),
        actual=actual[drawn],
        predicted=predicted[drawn],
    )


def _roc(session: Session, rows: Dataset, m: int, positive: int) -> metrics.Roc | None:
    f = session.keep(votes_on, session.run, rows, m)
    curve = metrics.roc(rows.y == positive, metrics.against_the_rest(f, positive))
    return curve and curve.thinned()


def suspects(session: Session) -> Slice[SuspectRows]:
    job = _search_for_suspects(session)
    found = job.advance(SLICE_SECONDS)
    return Slice(job.fraction, _suspects_table(session.reading_of_run, found) if found else None)


def cancel_suspects(session: Session) -> None:
    """Drop any search that the page gave up or that failed, so that the next one starts afresh."""
    session.forget(_suspects_job)


def suspects_csv(session: Session, language: str) -> FilePart:
    """Every row that gained weight, as the file has it: with its ids, and the other columns that were left out."""
    found = _search_for_suspects(session).advance(np.inf)
    assert found
    return first_part(session, csv_pieces(_suspect_lines(session.reading_of_run, found, language)))


def _suspect_lines(reading: Reading, found: Suspects, language: str) -> Iterator[list[Cell]]:
    data = reading.dataset
    headings: list[Detail] = [say("rows.line"), say("suspects.weight"), say("suspects.expected")]
    yield [render(heading, language) for heading in (*headings, *data.schema.all_columns)]
    lines = data.lines[found.rows].tolist()
    ranked = zip(lines, found.heaviness.tolist(), found.predicted.tolist(), reading.table.rows_on(lines), strict=True)
    for line, heaviness, expected, cells in ranked:
        yield [line, heaviness, data.schema.show_prediction(expected), *cells]


def _search_for_suspects(session: Session) -> Job[Suspects]:
    """It is kept by its table and not by its run, and so outlasts a visit to Learn."""
    return session.keep(_suspects_job, session.run.dataset, session.run.recipe.depth)


def _suspects_job(dataset: Dataset, depth: int) -> Job[Suspects]:
    return Job(find_suspects(dataset, depth))


def _suspects_table(reading: Reading, found: Suspects) -> SuspectRows:
    data, schema = reading.dataset, reading.dataset.schema
    features = [schema.features[column].name for column in by_importance(found.importances)[:SUSPECT_COLUMNS]]
    shown = [*reading.plan.identifying[:1], *map(schema.all_columns.index, features)]
    top = found.rows[:MOST_SUSPECTS]
    written = reading.table.rows_on(data.lines[top].tolist())
    rows = [
        SuspectRow(
            line=data.lines[row],
            heaviness=found.heaviness[rank],
            label=label_text(schema, data.y[row]),
            expected=label_text(schema, found.predicted[rank]),
            cells=[written[rank][column] for column in shown],
        )
        for rank, row in enumerate(top)
    ]
    return SuspectRows([schema.all_columns[column] for column in shown], rows)
