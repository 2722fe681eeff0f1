"""The verdict that Analyse opens on, and the report of it.

`others` are the scores that the page has kept for the same settings: by cross-validation, and from before Train on all.
"""

from dataclasses import dataclass

from adaboost_lab.analysis import metrics
from adaboost_lab.analysis.effects import effect_in_words, effects_of
from adaboost_lab.analysis.importance import Importances
from adaboost_lab.analysis.verdict import Doubts, ModelVerdict, overlooked_class, verdict_on, votes_on, with_scorecard
from adaboost_lab.model import Model
from adaboost_lab.model.scorecard import ModelScore
from adaboost_lab.page.downloads import FilePart, first_part
from adaboost_lab.page.explain import importances_after
from adaboost_lab.page.session import Session
from adaboost_lab.report import Origin, report_pieces
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import Message

__all__ = ["drivers", "report", "trained"]

MOST_DRIVERS = 5


@dataclass
class Leak:
    name: str
    # By which the reading options know the column.
    key: str


@dataclass
class TrainedVerdict:
    verdict: ModelVerdict
    leaks: list[Leak]
    overlooked: Message | None


@dataclass
class Driver:
    name: str
    share: float
    effect: Message | None


def trained(session: Session, m: int, threshold: float, others: list[ModelScore]) -> TrainedVerdict:
    run, schema = session.run, session.run.schema
    model = scored_model(session, m, threshold, others)
    names = session.keep(Doubts.of, run).leaks
    leaks = [Leak(name, name if schema.named else str(schema.all_columns.index(name) + 1)) for name in names]
    overlooked = None
    if schema.classes and run.test:
        predicted = model.decide(session.keep(votes_on, run, run.test, session.round(m)))
        overlooked = overlooked_class(metrics.classification(run.test.y, predicted, len(schema.classes)), schema)
    return TrainedVerdict(verdict_on(model), leaks, overlooked)


def drivers(session: Session, m: int) -> list[Driver]:
    run, m = session.run, session.round(m)
    return session.keep(_drivers, run, m, session.keep(importances_after, run, m))


def report(
    session: Session, m: int, threshold: float, others: list[ModelScore], language: str, with_rows: bool
) -> FilePart:
    names = {role: source.name for role, source in session.sources.items()}
    origin = Origin(session.reading_of_run, names["train"], names.get("test", ""), session.test_file.notes)
    model = scored_model(session, m, threshold, others)
    return first_part(session, report_pieces(session.run, model, origin, language, with_rows))


def scored_model(session: Session, m: int, threshold: float, others: list[ModelScore]) -> Model:
    run, m = session.run, session.round(m)
    model = run.model(m, threshold)
    votes = session.keep(votes_on, run, run.test or run.train, m)
    return with_scorecard(model, run, votes, session.keep(Doubts.of, run), others)


def _drivers(run: Run, m: int, found: Importances) -> list[Driver]:
    model, columns = run.model(m), found.notable[:MOST_DRIVERS]
    return [
        Driver(run.schema.features[column].name, share, effect_in_words(effect, model) if effect else None)
        for column, share, effect in zip(columns, found.shares, effects_of(model, run.train, columns), strict=False)
    ]
