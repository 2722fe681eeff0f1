"""What the model has learned: which columns matter, how, and why it answers as it does for a training row."""

from dataclasses import dataclass

import numpy as np

from adaboost_lab.analysis.explanation import is_additive
from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data.values import Kind
from adaboost_lab.page.reasons import Reasons, for_class, label_text, reasons, shares_of
from adaboost_lab.page.session import Session
from adaboost_lab.text.messages import LabError

__all__ = ["curve", "importance", "row"]

RUG_MARKS = 101


@dataclass
class ColumnImportance:
    index: int
    name: str
    share: float


@dataclass
class Importance:
    # Those in use, the most important first.
    columns: list[ColumnImportance]
    unused: int
    has_curves: bool


@dataclass
class StepEffect:
    edges: Floats
    # Up to each edge, then past the last.
    levels: Floats
    # The column's percentiles.
    rug: Floats


@dataclass
class CategoryEffect:
    names: list[str]
    rows: Indices
    levels: Floats


@dataclass
class ColumnEffect:
    name: str
    kind: Kind
    # What a missing value adds, if the column has any.
    missing: float | None
    steps: StepEffect | None = None
    categories: CategoryEffect | None = None


@dataclass
class ExplainedRow:
    line: int
    actual: str
    reasons: Reasons


def importance(session: Session, m: int) -> Importance:
    features = session.run.schema.features
    ensemble = session.run.model(session.round(m)).ensemble
    shares = ensemble.importances(len(features))
    columns = [ColumnImportance(index, features[index].name, shares[index]) for index in by_importance(shares)]
    return Importance(columns, unused=len(features) - len(columns), has_curves=is_additive(ensemble))


def curve(session: Session, m: int, column: int, of_class: int) -> ColumnEffect | None:
    """One column's share of the score across its values; with many classes, of that class's score."""
    run = session.run
    shares = session.keep(shares_of, run.model(session.round(m)).ensemble, run)
    if shares is None or column not in shares.columns:
        return None
    feature, values = run.schema.features[column], run.train.X[:, column]
    present = values[~np.isnan(values)]
    of_class = min(of_class, len(run.schema.classes) - 1)
    missing = None
    if len(present) < len(values):
        missing = for_class(shares.at(column, np.array([np.nan])), of_class)[0]
    if feature.kind != "category":
        edges, levels = shares.steps(column)
        rug = np.quantile(present, np.linspace(0, 1, RUG_MARKS), method="nearest")
        steps = StepEffect(edges, for_class(levels, of_class), rug)
        return ColumnEffect(feature.name, feature.kind, missing, steps=steps)
    codes, counts = np.unique(present, return_counts=True)
    levels = for_class(shares.at(column, codes), of_class)
    order = np.argsort(-levels, kind="stable")
    names = [feature.show(code) for code in codes[order].tolist()]
    categories = CategoryEffect(names, counts[order], levels[order])
    return ColumnEffect(feature.name, feature.kind, missing, categories=categories)


def row(session: Session, m: int, threshold: float, first: int, line: int | None = None) -> ExplainedRow:
    """The row on this line of the training file, or else its first, whether it was trained on or held out."""
    run = session.run
    lines = run.dataset.lines
    line = int(lines[0]) if line is None else line
    places = np.flatnonzero(lines == line)
    if not len(places):
        raise LabError("explain.no-line", line=line, first=int(lines[0]), last=int(lines[-1]))
    model = run.model(session.round(m), threshold)
    x, y = run.dataset.X[places[0]], run.dataset.y[places[0]]
    return ExplainedRow(line, label_text(run.schema, y), reasons(session, model, x, first, run))


def by_importance(importances: Floats) -> list[int]:
    return [int(column) for column in np.argsort(-importances, kind="stable") if importances[column] > 0]
