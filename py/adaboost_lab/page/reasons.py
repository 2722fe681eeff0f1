"""A model's answer for one row, and why it gives it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from adaboost_lab.analysis.explanation import Shares, is_additive, path, trees_of
from adaboost_lab.analysis.shapley import RowShares, shapley_shares
from adaboost_lab.boosting import Ensemble, Floats
from adaboost_lab.data import Schema
from adaboost_lab.model import Model, rules
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import Message
from adaboost_lab.text.numbers import significant

MOST_SHARES = 10
VOTES_PER_PAGE = 10


@dataclass
class Answer:
    prediction: str
    # As in the downloaded file: of the positive class, or among many classes of the predicted one.
    probability: float | None = None
    probability_of: str | None = None


@dataclass
class CellShare:
    name: str
    value: str
    share: float


@dataclass
class SumOfShares:
    """start + the columns' shares + rest = score."""

    start: float
    # Whether `start` is the training rows' average score.
    is_centred: bool
    columns: list[CellShare]
    # How many columns are too small to list, and their shares together.
    others: int
    rest: float
    score: float
    classes: list[str]


@dataclass
class RoundVote:
    m: int
    path: list[Message]
    vote: str
    alpha: float | None


@dataclass
class Votes:
    kind: Literal["majority", "sum", "median"]
    first: int
    size: int
    total: int
    rounds: list[RoundVote]


@dataclass
class Reasons:
    """A score that is a sum over columns has exact shares. Any other has the rounds' votes and, if the training rows
    are at hand, estimated shares."""

    answer: Answer
    shares: SumOfShares | None = None
    votes: Votes | None = None


def reasons(session: Session, model: Model, x: Floats, first: int, run: Run | None) -> Reasons:
    """Votes are listed from the round after `first`. A saved model has no run."""
    scores = model.ensemble.scores(x[None])
    [answer] = answers(model, scores)
    if exact := session.keep(shares_of, model.ensemble, run):
        found = RowShares(exact.start, exact.columns, exact.of_row(x), others=0, rest=np.zeros_like(exact.start))
        return Reasons(answer, shares=_sum_of_shares(model, found, x, scores, is_centred=run is not None))
    votes = _votes(model, x, first, run)
    if run is None:
        return Reasons(answer, votes=votes)
    estimated = session.keep(_estimated_shares, model.ensemble, run, x.tobytes())
    return Reasons(answer, _sum_of_shares(model, estimated, x, scores, is_centred=True), votes)


def answers(model: Model, scores: Floats) -> list[Answer]:
    schema, decided = model.schema, model.decide(scores).tolist()
    if not schema.classes:
        return [Answer(label_text(schema, value)) for value in decided]
    found = []
    for index, probabilities in zip(decided, model.ensemble.probabilities(scores), strict=True):
        named = 1 if len(schema.classes) == 2 else index
        found.append(Answer(label_text(schema, index), probabilities[named], label_text(schema, named)))
    return found


def label_text(schema: Schema, value: float) -> str:
    if schema.classes:
        return rules.class_name(schema, int(value))
    return str(schema.show_prediction(value)) if schema.date_label else significant(value)


def shares_of(ensemble: Ensemble, run: Run | None) -> Shares | None:
    return Shares(ensemble, run.train.X if run else None) if is_additive(ensemble) else None


def for_class(scores: Floats, index: int) -> Floats:
    return scores if scores.ndim == 1 else scores[:, index]


def _estimated_shares(ensemble: Ensemble, run: Run, row: bytes) -> RowShares:
    """The row is in bytes, which the session's cache can compare."""
    return shapley_shares(ensemble, run.train, np.frombuffer(row))


def _sum_of_shares(model: Model, shares: RowShares, x: Floats, scores: Floats, is_centred: bool) -> SumOfShares:
    schema = model.schema
    decided = int(model.decide(scores)[0]) if schema.classes else 0
    parts = for_class(shares.shares, decided)
    largest_first = np.argsort(-np.abs(parts), kind="stable")
    listed, others = largest_first[:MOST_SHARES], largest_first[MOST_SHARES:]

    def cell_share(at: int) -> CellShare:
        index = shares.columns[at]
        column = schema.features[index]
        return CellShare(column.name, column.show(float(x[index])), parts[at])

    return SumOfShares(
        start=for_class(np.array([shares.start]), decided)[0],
        is_centred=is_centred,
        columns=[cell_share(at) for at in listed.tolist()],
        others=len(others) + shares.others,
        rest=parts[others].sum() + for_class(np.array([shares.rest]), decided)[0],
        score=for_class(scores, decided)[0],
        classes=[label_text(schema, index) for index in range(len(schema.classes))],
    )


def _votes(model: Model, x: Floats, first: int, run: Run | None) -> Votes:
    ensemble, schema = model.ensemble, model.schema
    trees = trees_of(ensemble)
    training_rows = run.train.X if run else None
    last_page = (len(trees) - 1) // VOTES_PER_PAGE * VOTES_PER_PAGE
    first = min(first, last_page)

    def vote(index: int) -> RoundVote:
        tree, alpha = trees[index], ensemble.alphas[index]
        output = tree.predict(x[None], scale=1 if ensemble.alpha_is_say else alpha)
        return RoundVote(
            m=index + 1,
            path=[rules.condition(split, schema, left, training_rows) for split, left in path(tree, x)],
            vote=rules.leaf_text(output[0], schema, model.algorithm),
            alpha=alpha if ensemble.alpha_is_say else None,
        )

    page = range(first, min(first + VOTES_PER_PAGE, len(trees)))
    return Votes(ensemble.kind, first, VOTES_PER_PAGE, len(trees), [vote(index) for index in page])
