"""The small plots beside the data: weights, their history, margins, residuals and the round's tree."""

from dataclasses import dataclass

import numpy as np

from adaboost_lab.analysis import margins as margin_analysis
from adaboost_lab.boosting import Branch, Floats, Indices, Leaf, Values
from adaboost_lab.boosting.arrays import spread
from adaboost_lab.model import rules
from adaboost_lab.page.plane import MOST_POINTS, row_names
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import Message

__all__ = ["history", "margins", "residuals", "tree", "weights"]

MOST_BARS = 120
CURVE_POINTS = 300
MOST_HISTORY_ROWS = 200
MOST_HISTORY_ROUNDS = 100
DEEPEST_DRAWN = 4


@dataclass
class WeightBars:
    row: Indices
    label: Values
    names: list[str]


@dataclass
class Weights:
    """Of a few rows, a bar for each. Of many, the weights at some `ranks`, from the heaviest down."""

    m: int
    before: Floats
    after: Floats
    bars: WeightBars | None = None
    ranks: Indices | None = None


@dataclass
class WeightHistory:
    rounds: Indices
    row: Indices
    names: list[str]
    # Multiples of the mean weight, round after round.
    weights: Floats


@dataclass
class MarginCurve:
    m: int
    margin: Floats
    # Of the rows, those with this margin or less.
    share: Floats


@dataclass
class Residuals:
    m: int
    row: Indices
    fitted: Floats
    residual: Floats


@dataclass
class DrawnLeaf:
    leaf: str
    label: int | None


@dataclass
class UndrawnLeaves:
    leaves: int


@dataclass
class DrawnBranch:
    test: Message
    yes: "DrawnNode"
    no: "DrawnNode"


DrawnNode = DrawnBranch | DrawnLeaf | UndrawnLeaves


def weights(session: Session, m: int) -> Weights:
    moment, run, train = session.moment(m), session.run, session.run.train
    if len(train) <= MOST_BARS:
        return Weights(moment.m, moment.before, moment.after, bars=WeightBars(run.train_rows, train.y, row_names(run)))
    # A few rows hold most of the weight, so the head of the curve is sampled most finely.
    sampled = np.geomspace(1, len(train), CURVE_POINTS).round().astype(int)
    ranks = np.array(sorted(set(sampled.tolist())))
    return Weights(moment.m, np.sort(moment.before)[-ranks], np.sort(moment.after)[-ranks], ranks=ranks)


def history(session: Session, rounds: int) -> WeightHistory | None:
    """Every row's weight from the start, after each round or after evenly spread rounds."""
    run = session.run
    if len(run.train) > MOST_HISTORY_ROWS:
        return None
    numbers = spread(session.round(rounds) + 1, MOST_HISTORY_ROUNDS + 1)
    columns = [run.training.weights_after(m) * len(run.train) for m in numbers.tolist()]
    return WeightHistory(numbers, run.train_rows, row_names(run), np.concatenate(columns))


def margins(session: Session, m: int, rounds: int) -> list[MarginCurve]:
    """The margins' distribution in round m; then, to compare, when no row is first wrong and in the last round."""
    run, m = session.run, session.round(m)
    if not (m and run.schema.classes):
        return []
    compared = session.keep(_compared_margins, run, session.round(rounds))
    return [_margin_curve(run, m, session.moment(m).scores), *(each for each in compared if each.m != m)]


def _compared_margins(run: Run, last: int) -> list[MarginCurve]:
    losses = run.training.train_loss[:last]
    first_clean = losses.index(0) + 1 if 0 in losses else last
    return [_margin_curve(run, m, run.training.scores_after(m)) for m in sorted({first_clean, last})]


def _margin_curve(run: Run, m: int, scores: Floats) -> MarginCurve:
    ordered = np.sort(margin_analysis.margins(scores, run.train.y, run.training.ensemble(m)))
    ranks = spread(len(ordered), CURVE_POINTS)
    return MarginCurve(m, ordered[ranks], (ranks + 1) / len(ordered))


def residuals(session: Session, m: int) -> Residuals | None:
    moment, run = session.moment(m), session.run
    if run.schema.classes:
        return None
    shown = spread(len(run.train), MOST_POINTS)
    fitted = moment.scores_of(shown)
    return Residuals(moment.m, run.train_rows[shown], fitted, run.train.y[shown] - fitted)


def tree(session: Session, m: int) -> DrawnNode | None:
    m = session.round(m)
    return _node(session.run, session.run.tree(m).root, 0) if m else None


def _node(run: Run, node: Leaf | Branch, depth: int) -> DrawnNode:
    algorithm = run.algorithm
    if isinstance(node, Leaf):
        label = int(node.value) if algorithm.vote.names_classes else None
        return DrawnLeaf(rules.leaf_text(node.value, run.schema, algorithm), label)
    if depth == DEEPEST_DRAWN:
        return UndrawnLeaves(rules.count_leaves(node))
    return DrawnBranch(
        test=rules.condition(node.split, run.schema, True, run.dataset.X),
        yes=_node(run, node.left, depth + 1),
        no=_node(run, node.right, depth + 1),
    )
