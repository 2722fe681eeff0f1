"""How good the model is after a round: its scores beside a baseline, cross-validation and suspect rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import numpy as np

from adaboost_lab.analysis import metrics
from adaboost_lab.analysis.cross_validation import CrossValidation, cross_validate
from adaboost_lab.analysis.jobs import Job
from adaboost_lab.analysis.suspects import Suspects, find_suspects
from adaboost_lab.boosting import Floats
from adaboost_lab.data import Column, Dataset
from adaboost_lab.data.copies import count_copies
from adaboost_lab.page.downloads import FilePart, first_part
from adaboost_lab.page.explain import by_importance
from adaboost_lab.page.plane import spread
from adaboost_lab.page.reasons import label_text
from adaboost_lab.page.run import SLICE_SECONDS
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import Detail, render, say
from adaboost_lab.text.spreadsheet import Cell, csv_pieces

__all__ = ["cancel", "scores", "suspects", "suspects_csv", "validation"]

T = TypeVar("T")

MOST_POINTS = 2000
ROC_STEPS = 400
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
    # Rows of a test file that are also training rows.
    copies: int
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
    copies = session.keep(count_copies, rows, run.train) if part == "file" else 0
    f = session.keep(_scores, run, rows, m)
    n_classes = len(run.schema.classes)
    guess = metrics.baseline(run.train.y, n_classes)
    if not n_classes:
        return ScoreReport(m, part, len(rows), copies, regression=_regression(rows, f, guess))

    positive = 1 if n_classes == 2 else min(positive, n_classes - 1)
    found = metrics.classification(rows.y, model.decide(f), n_classes)
    classification = ClassReport(
        names=[label_text(run.schema, index) for index in range(n_classes)],
        model=found,
        likely=metrics.likely_range(found.correct, len(rows)),
        guess=int(guess),
        baseline=metrics.classification(rows.y, np.full(len(rows), guess), n_classes),
        positive=positive,
        roc=session.keep(_roc, session, rows, m, positive),
    )
    return ScoreReport(m, part, len(rows), copies, classification=classification)


def _scores(run: Run, rows: Dataset, m: int) -> Floats:
    return run.training.scores_after(m) if rows is run.train else run.training.ensemble(m).scores(rows.X)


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
    """The curve without the points that are too close together to see. The area is that of the whole curve."""
    f = session.keep(_scores, session.run, rows, m)
    curve = metrics.roc(rows.y == positive, metrics.against_the_rest(f, positive))
    if curve is None:
        return None
    steps_along = np.floor((curve.false_positive_rate + curve.true_positive_rate) * ROC_STEPS)
    moves = np.diff(steps_along) > 0
    drawn = np.append(True, moves) | np.append(moves, True)
    return metrics.Roc(curve.false_positive_rate[drawn], curve.true_positive_rate[drawn], curve.auc)


def validation(session: Session, k: int, rounds: int) -> Slice[CrossValidation]:
    job = session.keep(_validation_job, session.run, k, max(session.round(rounds), 1))
    result = job.advance(SLICE_SECONDS)
    return Slice(job.fraction, result)


def suspects(session: Session) -> Slice[SuspectRows]:
    job = session.keep(_suspects_job, session.run)
    found = job.advance(SLICE_SECONDS)
    return Slice(job.fraction, _suspects_table(session.run.dataset, found) if found else None)


def cancel(session: Session, job: Literal["validation", "suspects"]) -> None:
    """Drop a job that the page has given up or that has failed, so that the next attempt starts afresh."""
    jobs: dict[str, Callable[..., object]] = {"validation": _validation_job, "suspects": _suspects_job}
    session.forget(jobs[job])


def suspects_csv(session: Session, language: str) -> FilePart:
    """Every row that gained weight, with every column that training read."""
    found = session.keep(_suspects_job, session.run).advance(np.inf)
    assert found
    return first_part(session, csv_pieces(_suspect_lines(session.run.dataset, found, language)))


def _suspect_lines(data: Dataset, found: Suspects, language: str) -> Iterator[list[Cell]]:
    schema = data.schema

    def label(value: float) -> Cell:
        return schema.classes[int(value)] if schema.classes else float(value)

    headings: list[Detail] = [say("rows.line"), say("suspects.weight"), schema.label, say("suspects.expected")]
    headings += [column.name for column in schema.features]
    yield [render(heading, language) for heading in headings]
    for row, heaviness, expected in zip(found.rows, found.heaviness, found.predicted, strict=True):
        cells = map(Column.show, schema.features, data.X[row].tolist())
        yield [int(data.lines[row]), float(heaviness), label(data.y[row]), label(expected), *cells]


def _validation_job(run: Run, k: int, rounds: int) -> Job[CrossValidation]:
    return Job(cross_validate(run, k, rounds))


def _suspects_job(run: Run) -> Job[Suspects]:
    return Job(find_suspects(run.dataset, run.recipe.depth))


def _suspects_table(data: Dataset, found: Suspects) -> SuspectRows:
    schema = data.schema
    shown = by_importance(found.importances)[:SUSPECT_COLUMNS]
    rows = [
        SuspectRow(
            line=data.lines[row],
            heaviness=found.heaviness[rank],
            label=label_text(schema, data.y[row]),
            expected=label_text(schema, found.predicted[rank]),
            cells=[schema.features[column].show(float(data.X[row, column])) for column in shown],
        )
        for rank, row in enumerate(found.rows[:MOST_SUSPECTS])
    ]
    return SuspectRows([schema.features[column].name for column in shown], rows)
