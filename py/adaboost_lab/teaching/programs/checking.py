"""Check all that a program records: `check_rounds` at once, and `Checker` as it comes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from adaboost_lab.boosting import Floats
from adaboost_lab.teaching.programs.habit_finder import HabitFinder
from adaboost_lab.teaching.programs.judge import Judge
from adaboost_lab.teaching.programs.recorded import Realigner, Recorded, is_zero_or_one, read_round
from adaboost_lab.teaching.programs.stumps import Stumps
from adaboost_lab.teaching.programs.verdict import ProgramVerdict
from adaboost_lab.teaching.programs.working import alpha_for
from adaboost_lab.text.messages import LabError, say


def check_rounds(X: ArrayLike, y: ArrayLike, rounds: Iterable[Mapping[str, Any]]) -> ProgramVerdict:
    """Find the first mistake in the rounds of your own AdaBoost.

    X is (rows, columns), and y holds each row's label, −1 or +1. Each round may have any of: "votes", its learner's −1
    or +1 for each row; "error"; "alpha"; and "weights", the rows' weights after the round.
    """
    table, labels = read_rows(X, y)
    if isinstance(rounds, Sequence) and _share_changed_weights(_as_mappings(rounds[:2])):
        raise LabError("code.same-array")
    checker = Checker(table, labels)
    for entries in _as_mappings(rounds):
        checker.add(read_round(entries, len(labels)))
    checker.finish()
    if not checker.rounds:
        raise LabError("code.no-rounds")
    return checker.verdict


def read_rows(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Copies: a table of (rows, columns), and labels that are −1 or +1."""
    table, labels = _as_numbers(X, "code.bad-table"), _as_numbers(y, "code.bad-labels").ravel()
    if is_zero_or_one(labels):
        labels = 2 * labels - 1
    if table.ndim not in (1, 2) or len(table) != len(labels) or not table.size:
        raise LabError("code.bad-shape", shape=str(table.shape), labels=len(labels))
    if (np.abs(labels) != 1).any():
        raise LabError("code.bad-labels")
    return table.reshape(len(labels), -1), labels


def _as_numbers(values: ArrayLike, complaint: str) -> Floats:
    try:
        return np.array(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise LabError(complaint) from None


def _as_mappings(rounds: Iterable[object]) -> Iterator[Mapping[str, Any]]:
    for entries in rounds:
        if not isinstance(entries, Mapping):
            raise LabError("code.bad-round")
        yield entries


def _share_changed_weights(first_two: Iterable[Mapping[str, Any]]) -> bool:
    """A loop that updates its weights in place leaves the last round's in every round. That is no slip in AdaBoost."""
    weights = [entries.get("weights") for entries in first_two]
    is_shared = len(weights) == 2 and weights[0] is weights[1] and weights[0] is not None
    return is_shared and len(np.unique(np.asarray(weights[0]))) > 1


@dataclass
class RunCurves:
    """A value for each round, which is NaN where it is not known."""

    error: list[float] = field(default_factory=list)
    alpha: list[float] = field(default_factory=list)
    # The share of rows that the vote so far gets wrong.
    train_error: list[float] = field(default_factory=list)


class Checker:
    """A program may train several times. The verdict and the curves are those of its last training."""

    def __init__(self, X: Floats, y: Floats) -> None:
        self._stumps = Stumps(X, y)
        self._realigner = Realigner()
        self._first: Recorded | None = None
        self._trainings = 0
        self._begin()

    @property
    def rounds(self) -> int:
        return self._judge.rounds

    @property
    def verdict(self) -> ProgramVerdict:
        verdict = self._judge.verdict
        early = [say("code.remark.early")] if self._realigner.is_early else []
        again = [say("code.remark.again", times=self._trainings)] if self._trainings > 1 else []
        return replace(verdict, remarks=[*verdict.remarks, *early, *again])

    def add(self, recorded: Recorded) -> None:
        for each in self._realigner.add(recorded):
            self._take(each)

    def finish(self) -> None:
        for each in self._realigner.finish():
            self._take(each)

    @property
    def _judge(self) -> Judge:
        return self._habit_finder.judge

    def _begin(self) -> None:
        self._trainings += 1
        self._habit_finder = HabitFinder(self._stumps)
        self._possible_beginning: Recorded | None = None
        self._scores = np.zeros(len(self._stumps.y))
        self.curves = RunCurves()

    def _take(self, recorded: Recorded) -> None:
        """A new training shows as the first round again, where that does not follow from the last."""
        first = self._first = self._first or recorded
        is_repeat = self.rounds > 0 and recorded.repeats(first)
        if (beginning := self._possible_beginning) and not is_repeat:
            self._begin()
            self._add(beginning)
        self._add(recorded)
        breaks_off = is_repeat and self._judge.confirmed == self.rounds - 1 and not self._judge.has_ended
        # In round 2, weights that are never updated look the same. Round 3 tells.
        self._possible_beginning = recorded if breaks_off and self.rounds == 2 else None
        if breaks_off and self.rounds > 2:
            self._begin()
            self._add(recorded)

    def _add(self, recorded: Recorded) -> None:
        self._habit_finder.add(recorded)
        error, alpha = (number.value if number else np.nan for number in (recorded.error, recorded.alpha))
        with np.errstate(all="ignore"):
            say_in_vote = alpha if recorded.alpha else alpha_for(error, is_esl=False)
            self._scores += np.nan if recorded.votes is None else say_in_vote * recorded.votes
        is_wrong = np.where(self._scores > 1e-12, 1, -1) != self._stumps.y  # A tie goes to −1, as in the engine.
        self.curves.error.append(error)
        self.curves.alpha.append(alpha)
        self.curves.train_error.append(np.nan if np.isnan(self._scores).any() else float(is_wrong.mean()))
