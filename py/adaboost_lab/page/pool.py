"""Given classifiers have no plane to be drawn on. In place of the data plot stands the table of their votes."""

from dataclasses import dataclass

import numpy as np

from adaboost_lab.model import rules
from adaboost_lab.page.plane import splits_of
from adaboost_lab.page.session import Session
from adaboost_lab.teaching.exact import Exact
from adaboost_lab.teaching.steps import Style

__all__ = ["votes"]

MOST_POINTS = 100
MOST_CLASSIFIERS = 40


@dataclass
class Vote:
    says: str
    is_wrong: bool


@dataclass
class PoolPoint:
    name: str
    # Its place in the data set.
    row: int
    label: str
    weight: float
    weight_text: str
    votes: list[Vote]
    # The vote of the rounds so far.
    combined: Vote | None


@dataclass
class PoolVotes:
    voted: int
    classifiers: list[str]
    # The round's own.
    chosen: int | None
    points: list[PoolPoint]
    # An exam may give only which votes are wrong.
    has_labels: bool


def votes(session: Session, m: int, voted: int, is_updated: bool, style: Style) -> PoolVotes:
    """With the weights that round m starts with, or those that it leaves, and the vote of the first `voted` rounds."""
    run, m, voted = session.run, session.round(m), session.round(voted)
    train, weighed = run.train, m if is_updated else max(m - 1, 0)
    weights = run.training.weights_after(weighed)
    fractions = Exact(run).weights_after(weighed) if style.fractions else None
    combined = run.training.ensemble(voted).predict(train.X[:MOST_POINTS])

    def vote(row: int, label: float) -> Vote:
        return Vote(rules.class_name(run.schema, int(label)), bool(label != train.y[row]))

    points = [
        PoolPoint(
            name=train.row_name(row),
            row=int(run.train_rows[row]),
            label=rules.class_name(run.schema, int(train.y[row])),
            weight=float(weights[row]),
            weight_text=style.text(weights[row], fractions[row] if fractions else None),
            votes=[vote(row, label) for label in train.X[row, :MOST_CLASSIFIERS].tolist()],
            combined=vote(row, combined[row]) if voted else None,
        )
        for row in range(len(combined))
    ]
    names = [column.name for column in run.schema.features[:MOST_CLASSIFIERS]]
    chosen = next((split.column for split in splits_of(run.tree(m))), None) if m else None
    return PoolVotes(voted, names, chosen, points, bool(np.ptp(train.y)))
