"""What the model has learned: which columns matter, how, and why it answers as it does for a training row."""

from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from adaboost_lab.analysis.effects import Effect, effects_of
from adaboost_lab.analysis.explanation import is_additive
from adaboost_lab.analysis.importance import Importances, importances_of
from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data.values import Kind
from adaboost_lab.page.reasons import Reasons, for_class, label_text, reasons, shares_of
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import LabError

__all__ = ["curve", "dependence", "importance", "row"]

RUG_MARKS = 101


@dataclass
class ColumnImportance:
    index: int
    name: str
    # None for the columns of a wide table that the trees use least.
    share: float | None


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
class Dependence:
    """The mean prediction, or the mean probability of one class, at some values of a column."""

    name: str
    kind: Kind
    of_class: int
    values: Floats
    texts: list[str]
    rows: Indices
    means: Floats


@dataclass
class ExplainedRow:
    line: int
    actual: str
    reasons: Reasons


def importance(session: Session, m: int) -> Importance:
    run, m = session.run, session.round(m)
    features, found = run.schema.features, session.keep(importances_after, run, m)
    ranked = zip_longest(found.columns, found.shares)
    columns = [ColumnImportance(index, features[index].name, share) for index, share in ranked]
    return Importance(columns, unused=len(features) - len(columns), has_curves=is_additive(run.training.ensemble(m)))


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


def dependence(session: Session, m: int, column: int, of_class: int | None = None) -> Dependence | None:
    """For a model that is no sum over columns. Without `of_class`, it is of the class that the column moves most."""
    if column >= len(session.run.schema.features):  # asked about the run before
        return None
    effect = session.keep(_effect, session.run, session.round(m), column)
    if effect is None:
        return None
    if of_class not in effect.most_moved:
        of_class = effect.most_moved[0]
    texts = [effect.value_text(at) for at in range(len(effect.values))]
    name, kind = effect.column.name, effect.column.kind
    return Dependence(name, kind, of_class, effect.values, texts, effect.rows, effect.means[:, of_class])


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


def importances_after(run: Run, m: int) -> Importances:
    return importances_of(run.model(m), run.train)


def _effect(run: Run, m: int, column: int) -> Effect | None:
    return effects_of(run.model(m), run.train, [column])[0]
