"""Check my work: the problem, the verdict on a student's entries, new problems, and a worksheet's key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from adaboost_lab.model import rules
from adaboost_lab.page.draws import Draw, draw_of, resampling_in_words
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.teaching.checker import verdict
from adaboost_lab.teaching.checker.choosing import rule_of
from adaboost_lab.teaching.checker.problems import ProblemOptions, new_problem
from adaboost_lab.teaching.checker.sheet import MOST_ROUNDS
from adaboost_lab.teaching.checker.solution import Solution, with_draws_fixed
from adaboost_lab.teaching.notation import NOTATIONS
from adaboost_lab.teaching.steps import Style
from adaboost_lab.text.messages import Detail, LabError, Message, say

__all__ = ["check", "exercise", "key", "problem"]

MOST_COLUMNS_SHOWN = 12
MOST_WORKSHEET_ROUNDS = 8


@dataclass
class Symbols:
    error: str
    alpha: str
    z: str


@dataclass
class Exercise:
    # The data as the textbooks print it: a line for each column, headed by its name.
    lines: list[Sequence[Detail]]
    symbols: Symbols
    most_rounds: int
    # Says so if some rows are held out, and so are no part of the exercise.
    held_out: Message | None
    draws: list[Draw]


@dataclass
class Uncovered:
    # Why this data or these settings cannot be checked.
    reason: Message


@dataclass
class AnswerKey:
    # What to do, by which conventions, and with which draws.
    task: list[Message]
    # For each round: the stump, e, alpha and Z.
    rounds: list[Sequence[Detail]]
    weights: list[Sequence[Detail]]


def exercise(session: Session, notation: str) -> Exercise | Uncovered:
    run, symbols = session.run, NOTATIONS[notation]
    if reason := verdict.uncovered(run):
        return Uncovered(reason)
    schema, rows = run.schema, run.train
    lines: list[Sequence[Detail]] = [[say("check.row"), *map(rows.row_name, range(len(rows)))]]
    for column, values in zip(schema.features[:MOST_COLUMNS_SHOWN], rows.X.T, strict=False):
        lines.append([column.name, *map(column.show, values.tolist())])
    if len(schema.features) > MOST_COLUMNS_SHOWN:
        lines.append(["…"])
    lines.append([schema.label, *(rules.class_name(schema, label) for label in rows.y.astype(int).tolist())])
    starts_uneven = np.ptp(run.training.weights_after(0)) > 0
    if starts_uneven:
        lines.append([say("check.start"), *Solution(run, Style(), 1).weights_after(0)])
    held_out = say("check.held-out", used=len(rows), total=len(run.dataset)) if len(rows) < len(run.dataset) else None
    return Exercise(
        lines,
        Symbols(symbols.error.text, symbols.alpha.text, symbols.z.text),
        MOST_ROUNDS,
        held_out,
        _draws(with_draws_fixed(run)),
    )


def check(session: Session, rounds: Sequence[Mapping[str, str]], style: Style) -> verdict.Verdict:
    return verdict.check(_covered(session.run), rounds, style)


def problem(_session: Session, options: ProblemOptions) -> str:
    return new_problem(options)


def key(session: Session, style: Style) -> AnswerKey:
    """The engine's own rounds until no row is wrong, or as many as fit a page."""
    run = _covered(session.run)
    fixed = with_draws_fixed(run)
    solution = Solution(fixed, style, min(run.recipe.rounds, MOST_WORKSHEET_ROUNDS))
    numbers = range(1, len(solution.run.rounds) + 1)
    symbols = NOTATIONS[style.notation]
    task = [
        say("check.task", count=len(numbers), positive=rules.class_name(run.schema, 1)),
        say(f"check.rule.{rule_of(run)}"),
        say("check.convention.esl" if symbols.factor > 1 else "check.convention", e=symbols.error.text),
    ]
    if run.recipe.resample:
        draws = [draw for draw in _draws(fixed) if draw.round in numbers]
        task += [resampling_in_words(run), *(say("check.task.draw", m=draw.round, rows=draw.rows) for draw in draws)]
    return AnswerKey(
        task=task,
        rounds=[[say("check.round", m=m), *solution.figures(m).values()] for m in numbers],
        weights=[[say("check.weights-after", m=m), *solution.weights_after(m)] for m in numbers],
    )


def _draws(fixed: Run) -> list[Draw]:
    first = fixed.training.algorithm.first_drawn_round
    return [draw_of(fixed, m, drawn) for m, drawn in enumerate(fixed.training.problem.draws, first)]


def _covered(run: Run) -> Run:
    if reason := verdict.uncovered(run):
        raise LabError(reason.code, **reason.details)
    return run
