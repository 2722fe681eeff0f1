"""The small plots beside the data: weights, their history, margins, residuals and the round's tree."""

from typing import Any

import numpy as np

from adaboost_lab.analysis import margins as margin_analysis
from adaboost_lab.boosting import Branch, Leaf
from adaboost_lab.model import rules
from adaboost_lab.page.plane import MOST_POINTS, spread
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run

__all__ = ["history", "margins", "residuals", "tree", "weights"]

MOST_BARS = 120
CURVE_POINTS = 300
MOST_HISTORY_ROWS = 200
MOST_HISTORY_ROUNDS = 100
DEEPEST_DRAWN = 4


def weights(session: Session, m: int) -> dict[str, Any]:
    """A bar for each row; for more rows, the weights from the heaviest down."""
    moment, train = session.moment(m), session.run.train
    if len(train) <= MOST_BARS:
        bars = {"row": session.run.train_rows, "label": train.y}
        return {"m": moment.m, "before": moment.before, "after": moment.after, "bars": bars}
    # A few rows hold most of the weight, so the head of the curve is sampled most finely.
    ranks = np.array(sorted({*np.geomspace(1, len(train), CURVE_POINTS).round().astype(int).tolist()}))
    before, after = (np.sort(each)[-ranks] for each in (moment.before, moment.after))
    return {"m": moment.m, "before": before, "after": after, "ranks": ranks}


def history(session: Session, rounds: int) -> dict[str, Any]:
    """Every row's weight, as a multiple of the mean, after each round (or evenly spread rounds) from the start."""
    run = session.run
    if len(run.train) > MOST_HISTORY_ROWS:
        return {"rounds": [], "row": [], "weights": []}
    numbers = spread(session.round(rounds) + 1, MOST_HISTORY_ROUNDS + 1)
    columns = [run.training.weights_after(m) * len(run.train) for m in numbers.tolist()]
    return {"rounds": numbers, "row": run.train_rows, "weights": np.concatenate(columns)}


def margins(session: Session, m: int, rounds: int) -> list[dict[str, Any]]:
    """The margins' distribution in round m; then, to compare, when no row is first wrong and in the last round."""
    run, m, rounds = session.run, session.round(m), session.round(rounds)
    if not (m and run.schema.classes):
        return []

    def curve(number: int) -> dict[str, Any]:
        scores = session.moment(m).scores if number == m else run.training.scores_after(number)
        ordered = np.sort(margin_analysis.margins(scores, run.train.y, run.training.ensemble(number)))
        ranks = spread(len(ordered), CURVE_POINTS)
        return {"m": number, "margin": ordered[ranks], "share": (ranks + 1) / len(ordered)}

    losses = run.training.train_loss[:rounds]
    others = dict.fromkeys([losses.index(0) + 1 if 0 in losses else rounds, rounds])
    compared = session.keep("margins", lambda: [curve(number) for number in others], key=rounds)
    return [curve(m), *(each for each in compared if each["m"] != m)]


def residuals(session: Session, m: int) -> dict[str, Any]:
    moment, run = session.moment(m), session.run
    shown = spread(len(run.train), MOST_POINTS if not run.schema.classes else 0)
    fitted = moment.scores[shown].ravel()
    return {"m": moment.m, "row": run.train_rows[shown], "fitted": fitted, "residual": run.train.y[shown] - fitted}


def tree(session: Session, m: int) -> dict[str, Any] | None:
    m = session.round(m)
    return _node(session.run, session.run.tree(m).root, 0) if m else None


def _node(run: Run, node: Leaf | Branch, depth: int) -> dict[str, Any]:
    algorithm = run.algorithm
    if isinstance(node, Leaf):
        label = int(node.value) if algorithm.vote.names_classes else None
        return {"leaf": rules.leaf_text(node.value, run.schema, algorithm), "label": label}
    if depth == DEEPEST_DRAWN:
        return {"leaves": rules.count_leaves(node)}
    return {
        "test": rules.condition(node.split, run.schema, True, run.dataset.X),
        "yes": _node(run, node.left, depth + 1),
        "no": _node(run, node.right, depth + 1),
    }
