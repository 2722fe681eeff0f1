"""What the model has learned: which columns matter, how, and why it answers as it does for one row."""

from typing import Any

import numpy as np

from adaboost_lab.analysis.explanation import Shares, is_additive, path, trees_of
from adaboost_lab.boosting import Floats
from adaboost_lab.data import Schema
from adaboost_lab.model import Model, rules
from adaboost_lab.page.session import Session
from adaboost_lab.text.messages import LabError
from adaboost_lab.text.numbers import significant

__all__ = ["curve", "importance", "row"]

MOST_SHARES = 10
VOTES_PER_PAGE = 10
RUG_MARKS = 101


def importance(session: Session, m: int) -> dict[str, Any]:
    """The columns in use after round m, the most important first."""
    features, ensemble = session.run.schema.features, session.run.model(session.round(m)).ensemble
    shares = ensemble.importances(len(features))
    return {
        "columns": [{"index": at, "name": features[at].name, "share": shares[at]} for at in by_importance(shares)],
        "unused": np.count_nonzero(shares <= 0),
        "has_curves": is_additive(ensemble),
    }


def curve(session: Session, m: int, column: int, of_class: int) -> dict[str, Any] | None:
    """One column's share of the score across its values; with many classes, of that class's score."""
    run = session.run
    shares = _shares(session, run.model(session.round(m)), run.train.X)
    if shares is None or column not in shares.columns:
        return None
    feature, values = run.schema.features[column], run.train.X[:, column]
    present = values[~np.isnan(values)]
    of_class = min(of_class, len(run.schema.classes) - 1)
    missing = _for_class(shares.at(column, np.array([np.nan])), of_class)[0] if len(present) < len(values) else None
    about = {"name": feature.name, "kind": feature.kind, "missing": missing}
    if feature.kind != "category":
        edges, levels = shares.steps(column)
        rug = np.quantile(present, np.linspace(0, 1, RUG_MARKS), method="nearest")
        return about | {"steps": {"edges": edges, "levels": _for_class(levels, of_class), "rug": rug}}
    codes, counts = np.unique(present, return_counts=True)
    levels = _for_class(shares.at(column, codes), of_class)
    order = np.argsort(-levels, kind="stable")
    names = [feature.show(code) for code in codes[order].tolist()]
    return about | {"categories": {"names": names, "rows": counts[order], "levels": levels[order]}}


def row(session: Session, m: int, threshold: float, first: int, line: int | None = None) -> dict[str, Any]:
    """The row on this line of the training file, or else its first, whether it was trained on or held out."""
    run = session.run
    line = int(run.dataset.lines[0]) if line is None else line
    places = np.flatnonzero(run.dataset.lines == line)
    if not len(places):
        raise LabError("explain.no-line", line=line, first=int(run.dataset.lines[0]), last=int(run.dataset.lines[-1]))
    model, place = run.model(session.round(m), threshold), places[0]
    actual = label_text(run.schema, run.dataset.y[place])
    return reasons(session, model, run.dataset.X[place], first, run.train.X) | {"line": line, "actual": actual}


def reasons(session: Session, model: Model, x: Floats, first: int, training_rows: Floats | None) -> dict[str, Any]:
    """The answer for one row, with its columns' shares or else the votes of the rounds after the `first`."""
    scores = model.ensemble.scores(x[None])
    answer = answers(model, scores)[0]
    shares = _shares(session, model, training_rows)
    if shares is None:
        return answer | {"votes": _votes(model, x, first, training_rows)}

    schema, decided = model.schema, int(model.decide(scores)[0]) if model.schema.classes else 0
    parts = _for_class(shares.of_row(x), decided)
    order = np.argsort(-np.abs(parts), kind="stable")
    shown = [(schema.features[shares.columns[at]], x[shares.columns[at]], parts[at]) for at in order[:MOST_SHARES]]
    sum_of_shares = {
        "start": _for_class(np.array([shares.start]), decided)[0],
        "is_centred": training_rows is not None,
        "columns": [{"name": each.name, "value": each.show(float(cell)), "share": part} for each, cell, part in shown],
        "others": len(order) - len(shown),
        "rest": parts[order[MOST_SHARES:]].sum(),
        "score": _for_class(scores, decided)[0],
        "classes": [label_text(schema, index) for index in range(len(schema.classes))],
    }
    return answer | {"shares": sum_of_shares}


def answers(model: Model, scores: Floats) -> list[dict[str, Any]]:
    """Each row's prediction, with the probability that the downloaded file gives."""
    schema, decided = model.schema, model.decide(scores).tolist()
    if not schema.classes:
        return [{"prediction": label_text(schema, value)} for value in decided]
    probable = [1] * len(decided) if len(schema.classes) == 2 else decided
    return [
        {"prediction": label_text(schema, index), "probability": each[of], "probability_of": label_text(schema, of)}
        for index, of, each in zip(decided, probable, model.ensemble.probabilities(scores), strict=True)
    ]


def label_text(schema: Schema, value: Any) -> str:
    if schema.classes:
        return rules.class_name(schema, int(value))
    return significant(value)


def by_importance(importances: Floats) -> list[int]:
    return [int(column) for column in np.argsort(-importances, kind="stable") if importances[column] > 0]


def _shares(session: Session, model: Model, training_rows: Floats | None) -> Shares | None:
    ensemble = model.ensemble
    key = ensemble, training_rows is None
    return session.keep("shares", lambda: Shares(ensemble, training_rows) if is_additive(ensemble) else None, key)


def _for_class(scores: Floats, index: int) -> Floats:
    return scores if scores.ndim == 1 else scores[:, index]


def _votes(model: Model, x: Floats, first: int, training_rows: Floats | None) -> dict[str, Any]:
    ensemble, schema = model.ensemble, model.schema
    trees = trees_of(ensemble)
    first = min(first, (len(trees) - 1) // VOTES_PER_PAGE * VOTES_PER_PAGE)

    def vote(index: int) -> dict[str, Any]:
        tree = trees[index]
        alpha = ensemble.alphas[index]
        output = tree.predict(x[None], scale=1 if ensemble.alpha_is_say else alpha)
        return {
            "m": index + 1,
            "path": [rules.condition(split, schema, left, training_rows) for split, left in path(tree, x)],
            "vote": rules.leaf_text(output[0], schema, model.algorithm),
            "alpha": alpha if ensemble.alpha_is_say else None,
        }

    page = [vote(index) for index in range(len(trees))[first : first + VOTES_PER_PAGE]]
    return {"kind": ensemble.kind, "first": first, "size": VOTES_PER_PAGE, "total": len(trees), "rounds": page}
