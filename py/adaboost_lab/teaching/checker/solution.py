"""The right working for a given choice of stumps: help for one entry, and a worksheet's key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from adaboost_lab.boosting import Tree
from adaboost_lab.runs import Run
from adaboost_lab.teaching.checker.sheet import Place
from adaboost_lab.teaching.exact import Exact
from adaboost_lab.teaching.steps import Discrete, Style
from adaboost_lab.teaching.steps.parts import Line
from adaboost_lab.text.messages import Detail, Message, say


@dataclass(frozen=True)
class Help:
    round: int
    field: str
    hint: Message
    # With the numbers filled in, but stopping short of the answer.
    formulas: list[Line]
    answer: Message


class Solution:
    """The engine's run on the same rows for this many rounds, starting with the given stumps."""

    def __init__(self, run: Run, style: Style, rounds: int, stumps: Sequence[Tree] = ()) -> None:
        settings = replace(run.settings, rounds=rounds, stop_at_error="never" if stumps else 0, holdout=0)
        self.run = Run(run.train, settings, chosen=dict(enumerate(stumps, 1)))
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
        return Help(m, field, say(f"check.hint.{field}"), formulas, say("check.answer", answer=answer))


def _formulas(working: Discrete, field: str) -> list[list[str]]:
    if field == "stump":
        *weights, last = map(working.weight_tex, working.rows)
        return [
            [rf"{working.G} = \arg\min", *working.criterion().terms],
            [f"{working.w()} =", *(f"{each}," for each in weights), last],
        ]
    if field == "weights":
        one_of_each = {is_wrong: row for row, is_wrong in reversed(list(enumerate(working.wrong.tolist())))}
        return [working.update_line().terms, *(working.row_update(row)[:-1] for row in sorted(one_of_each.values()))]
    lines = {"error": working.error_line, "alpha": working.alpha_line, "z": working.z_line}
    return [lines[field]().terms[:-1]]
