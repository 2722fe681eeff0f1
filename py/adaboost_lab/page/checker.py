"""Check my work: the problem, the verdict on a student's entries, new problems, and a worksheet's key."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from adaboost_lab.model import rules
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.teaching.checker import verdict
from adaboost_lab.teaching.checker.problems import ProblemOptions, new_problem
from adaboost_lab.teaching.checker.sheet import MOST_ROUNDS
from adaboost_lab.teaching.checker.solution import Solution
from adaboost_lab.teaching.notation import NOTATIONS
from adaboost_lab.teaching.steps import Style
from adaboost_lab.text.messages import Detail, LabError, say

__all__ = ["check", "exercise", "key", "problem"]

MOST_COLUMNS_SHOWN = 12
MOST_WORKSHEET_ROUNDS = 8


def exercise(session: Session, notation: str) -> dict[str, Any]:
    run, symbols = session.run, NOTATIONS[notation]
    if reason := verdict.uncovered(run):
        return {"uncovered": reason}
    schema, rows = run.schema, run.train
    features = zip(schema.features[:MOST_COLUMNS_SHOWN], rows.X.T, strict=False)
    lines: list[Sequence[Detail]] = [
        [say("check.row"), *range(1, len(rows) + 1)],
        *([column.name, *map(column.show, values.tolist())] for column, values in features),
        *([["…"]] if len(schema.features) > MOST_COLUMNS_SHOWN else []),
        [schema.label, *(rules.class_name(schema, label) for label in rows.y.astype(int).tolist())],
    ]
    if np.ptp(run.training.weights_after(0)):
        lines.append([say("check.start"), *Solution(run, Style(), 1).weights_after(0)])
    return {
        "lines": lines,
        "symbols": {"error": symbols.error.text, "alpha": symbols.alpha.text, "z": symbols.z.text},
        "most_rounds": MOST_ROUNDS,
    }


def check(session: Session, rounds: Sequence[Mapping[str, str]], **style: Any) -> verdict.Verdict:
    return verdict.check(_covered(session.run), rounds, Style(**style))


def problem(_session: Session, options: Mapping[str, Any]) -> str:
    return new_problem(ProblemOptions.parse(options))


def key(session: Session, **style: Any) -> dict[str, Any]:
    """The engine's own rounds until no row is wrong, or as many as fit a page."""
    run = _covered(session.run)
    solution = Solution(run, Style(**style), min(run.settings.rounds, MOST_WORKSHEET_ROUNDS))
    numbers = range(1, len(solution.run.rounds) + 1)
    return {
        "task": say("check.task", count=len(numbers), positive=rules.class_name(run.schema, 1)),
        "rounds": [[say("check.round", m=m), *solution.figures(m).values()] for m in numbers],
        "weights": [[say("check.weights-after", m=m), *solution.weights_after(m)] for m in numbers],
    }


def _covered(run: Run) -> Run:
    if reason := verdict.uncovered(run):
        raise LabError(reason.code, **reason.details)
    return run
