"""What is worth knowing about a program's right rounds. Each kind of remark is made once, where it first applies."""

import numpy as np

from adaboost_lab.teaching.programs.causes import turned
from adaboost_lab.teaching.programs.habits import NO_HABIT, Habit
from adaboost_lab.teaching.programs.stumps import TIE, least
from adaboost_lab.teaching.programs.trails import Trail
from adaboost_lab.teaching.programs.verdict import side_by_side
from adaboost_lab.teaching.programs.working import Working, alpha_for
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import significant

# Below this, a difference is the rounding of 64-bit floats.
NOISE = 1e-13


class Remarks:
    def __init__(self, habit: Habit) -> None:
        self._first: dict[str, Message] = {}
        if habit.rate != 1:
            self.note("rate", say("code.remark.rate", rate=significant(habit.rate, 3)))
        if habit.places is not None:
            self.note("rounded", say("code.remark.rounded", places=habit.places))

    def note(self, kind: str, remark: Message) -> None:
        self._first.setdefault(kind, remark)

    def said(self) -> list[Message]:
        return list(self._first.values())

    def on_round(self, m: int, trail: Trail, working: Working) -> None:
        recorded = working.recorded
        if working.is_final:
            return self.note("final", say("code.remark.final", m=m))
        uncertainty = TIE + working.start.drift + np.sum(working.start.blur)
        if "stump" not in self._first and trail.shortfall(working) > uncertainty:
            self.note("stump", _on_stump(m, trail, working))
        if recorded.has_zero_one_votes:
            self.note("zero-one", say("code.remark.zero-one"))
        if working.start.habit.rate == 0.5 and not recorded.alpha:
            self.note("half-rate", say("code.remark.half-rate"))
        if working.is_esl:
            self.note("esl", say("code.remark.esl"))
        if working.error > 0.5 + TIE:
            self.note("negative", say("code.remark.negative", m=m))
        if working.start.habit == NO_HABIT and _has_epsilon(working):
            self.note("epsilon", say("code.remark.epsilon", m=m))
        return None


def _on_stump(m: int, trail: Trail, working: Working) -> Message:
    last, stumps, errors = trail.last, trail.stumps, trail.errors
    if last and np.array_equal(last.votes, working.votes) and working.recorded.votes is not None:
        return say("code.remark.same-stump", m=m)
    best = next(stumps.best(errors))
    own, lowest = side_by_side(working.error, least(errors))
    if best.threshold == np.inf:
        return say("code.remark.constant", m=m, own=own, best=lowest, vote=f"{best.sign:+d}")
    rule = f"np.where(X[:, {best.column}] <= {significant(best.threshold, 10)}, {best.sign}, {-best.sign})"
    is_next_door = any(turned(working, rows).error <= least(errors) + TIE for rows in stumps.boundaries(working.votes))
    code = "code.remark.next-stump" if is_next_door else "code.remark.better-stump"
    return say(code, m=m, own=own, best=lowest, rule=rule)


def _has_epsilon(working: Working) -> bool:
    """Whether alpha is smaller than the program's own error makes it, by more than its number format explains."""
    error, alpha = working.recorded.error, working.recorded.alpha
    if not alpha or working.start.drift or np.any(working.start.blur) or alpha.value == float(np.float32(alpha.value)):
        return False
    exact = alpha_for(working.error, working.is_esl)
    is_error_rounded = error is not None and error.rounding > NOISE and abs(error.value - working.error) > NOISE
    return not is_error_rounded and exact - alpha.value > alpha.rounding + NOISE
