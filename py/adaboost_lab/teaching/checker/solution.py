"""The right working for a given choice of stumps: help for one entry, and a worksheet's key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from adaboost_lab.boosting import Tree
from adaboost_lab.runs import Run
from adaboost_lab.teaching.checker.choosing import rule_of
from adaboost_lab.teaching.checker.sheet import MOST_ROUNDS, Place
from adaboost_lab.teaching.exact import Exact
from adaboost_lab.teaching.steps import Discrete, Style
from adaboost_lab.teaching.steps.parts import Line
from adaboost_lab.teaching.steps.style import over
from adaboost_lab.text.messages import Detail, Message, say


@dataclass(frozen=True)
class Help:
    round: int
    field: str
    hint: Message
    # With the numbers filled in, but stopping short of the answer.
    formulas: list[Line]
    answer: Message


def with_draws_fixed(run: Run) -> Run:
    """Where a run resamples, its draws are part of the exercise: a student's tie or slip must not change them."""
    if not run.recipe.resample:
        return run
    settings = replace(run.settings, rounds=MOST_ROUNDS, stop_at_error="never", holdout=0)
    longer = Run(run.train, settings, chosen=run.chosen)
    longer.finish()
    draws = map(longer.training.drawn_rows, range(1, len(longer.rounds) + 2))
    return Run(run.train, settings, draws=[drawn for drawn in draws if drawn is not None])


class Solution:
    """The engine's run on the same rows for this many rounds, starting with the given stumps."""

    def __init__(self, run: Run, style: Style, rounds: int, stumps: Sequence[Tree] = ()) -> None:
        settings = replace(run.settings, rounds=rounds, stop_at_error="never" if stumps else 0, holdout=0)
        self.run = Run(run.train, settings, chosen=dict(enumerate(stumps, 1)), draws=run.training.problem.draws)
        self.run.finish()
        self.style = style

    def is_right_after(self, m: int) -> bool:
        return self.run.training.train_loss[m - 1 : m] == [0]

    def figures(self, m: int) -> dict[str, Detail]:
        """Round m's stump, e, alpha and Z."""
        working, text = Discrete(self.run, m, self.style), self.style.text
        error, fraction = working.round.error, working.exact_error
        return {
            "stump": [self.run.rule(m), say("rounds.tied")] if working.round.tied else self.run.rule(m),
            "error": f"{text(error, fraction)} ({text(error)})" if fraction else text(error),
            "alpha": text(working.shown_alpha),
            "z": text(working.symbols.normaliser(working.round.z, working.round.alpha)),
        }

    def weights_after(self, m: int) -> list[str]:
        weights = self.run.training.weights_after(m).tolist()
        fractions = Exact(self.run).weights_after(m) if self.style.fractions else None
        return [self.style.text(weight, fractions[row] if fractions else None) for row, weight in enumerate(weights)]

    def help(self, place: Place) -> Help | None:
        m, field = place.round, place.field
        if m > len(self.run.rounds):
            return None
        answer = self.weights_after(m) if field == "weights" else self.figures(m)[field]
        formulas = [Line(None, terms) for terms in _formulas(Discrete(self.run, m, self.style), field)]
        hint = say(f"check.rule.{rule_of(self.run)}.hint" if field == "stump" else f"check.hint.{field}")
        return Help(m, field, hint, formulas, say("check.answer", answer=answer))


def _formulas(working: Discrete, field: str) -> list[list[str]]:
    if field == "stump":
        weights = list(map(working.weight_tex, working.rows))
        if working.drawn is not None:
            weights = [over(count, len(working.drawn)) for count in np.bincount(working.drawn, minlength=len(weights))]
        return [
            working.criterion().terms,
            [f"{working.fitted_symbol} =", *(f"{each}," for each in weights[:-1]), weights[-1]],
        ]
    if field == "weights":
        one_of_each = {bool(working.wrong[row]): row for row in reversed(working.rows) if working.before[row]}
        return [working.update_line().terms, *(working.row_update(row)[:-1] for row in sorted(one_of_each.values()))]
    lines = {"error": working.error_line, "alpha": working.alpha_line, "z": working.z_line}
    return [lines[field]().terms[:-1]]
