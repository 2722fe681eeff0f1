"""Judge the rounds of one training, each from the program's own votes and weights.

So its thresholds, ties and learners may differ from the engine's. Only the latest round is kept.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from adaboost_lab.teaching.programs.causes import causes_of, causes_that, in_words, rows_on_threshold
from adaboost_lab.teaching.programs.habits import NO_HABIT, Habit
from adaboost_lab.teaching.programs.recorded import ENTRIES, Entry, Recorded
from adaboost_lab.teaching.programs.remarks import Remarks
from adaboost_lab.teaching.programs.stumps import Stumps, least
from adaboost_lab.teaching.programs.trails import Trail, implied_error
from adaboost_lab.teaching.programs.verdict import ProgramVerdict, RowsConcerned, alpha_finding, finding, rows_concerned
from adaboost_lab.teaching.programs.working import NEGLIGIBLE, Start, Working, alpha_fits, alpha_for, around
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import significant

# Each trail costs a search in every round, so a large table gets fewer.
MOST_TRAILS, FEWEST_TRAILS = 24, 3
CELLS_AT_ONCE = 300_000
# A slip in a program's loop shows by this round. Later, a slip that fits a few digits is more likely to be chance.
SLIPS_SHOW_BY = 3
FEW_CUTS = 40
# Of a figure with three decimal places or fewer.
COARSE_ROUNDING = 1e-4
# How far an error may move, relatively, if the program rounds weights that it does not record, as the books do.
UNSEEN_ROUNDING = 0.01


class Attempt(NamedTuple):
    """A trail, and one way that it may go on."""

    trail: Trail
    working: Working

    @property
    def took_best(self) -> bool:
        return self.trail.took_best and self.trail.is_best(self.working)

    @property
    def progress(self) -> int:
        """How far it gets. An alpha with no ½ counts as ESL's only if the update is not the textbook's."""
        working = self.working
        if working.is_esl and self.trail.is_esl is None and working.mistake == "weights":
            return -1 if working.making(frozenset({"other-update"})).fits("weights") else len(ENTRIES)
        return ENTRIES.index(working.mistake or "weights")


class Judge:
    def __init__(self, stumps: Stumps, habit: Habit = NO_HABIT) -> None:
        self.stumps, self.habit = stumps, habit
        # Those that would explain the mistake.
        self.slips: list[str] = []
        self.rounds = self.confirmed = 0
        # A learner without a wrong row ends AdaBoost.
        self.has_ended = False
        # Empty once the program's weights can no longer be known.
        self._trails = [Trail(stumps, Start.even(len(stumps.y), habit))]
        self._most_trails = min(max(CELLS_AT_ONCE // stumps.X.size, FEWEST_TRAILS), MOST_TRAILS)
        self._has_all_trails = True
        self._is_esl: bool | None = None
        self._mistake: ProgramVerdict | None = None
        self._remarks = Remarks(habit)

    @property
    def verdict(self) -> ProgramVerdict:
        if self._mistake is not None:
            return replace(self._mistake, remarks=self._remarks.said())
        if self._trails:
            summary = say("code.summary.right", count=self.confirmed)
        else:
            summary = say("code.summary.unconfirmed", m=self.confirmed + 1)
        return ProgramVerdict(summary, self.confirmed, remarks=self._remarks.said())

    def add(self, recorded: Recorded) -> None:
        self.rounds += 1
        if self._mistake is not None or self.has_ended:
            return
        recorded = self.habit.without_rate(recorded)
        with np.errstate(all="ignore"):  # Slips lead to infinities and NaN, which fit nothing.
            if "votes" in recorded.flaws:
                self._fault("votes", recorded.flaws["votes"])
            elif not self._trails:
                self._judge_alpha_alone(recorded)
            elif recorded.votes is None and recorded.weights is None:
                self._judge_figures(recorded)
            else:
                self._judge(self._with_rows(recorded))

    def _judge(self, attempts: list[Attempt]) -> None:
        right = [attempt for attempt in attempts if not attempt.working.mistake]
        if not right:
            self._explain(max(attempts, key=lambda attempt: attempt.progress))
        elif slipped := self._slip_within_rounding(right[0]):
            self._explain(slipped)
        else:
            self._go_on(right)

    def _slip_within_rounding(self, attempt: Attempt) -> Attempt | None:
        """A first error of 0.412 may be 0.4125 rounded. More likely, one of 2,000 rows lies on the threshold."""
        recorded = attempt.working.recorded
        if self.rounds > 1 or recorded.votes is None or not recorded.error or recorded.error.rounding < COARSE_ROUNDING:
            return None
        if recorded.alpha and recorded.alpha.rounding > NEGLIGIBLE:  # This program does round its figures.
            return None
        strict = replace(attempt.working, recorded=replace(recorded, error=replace(recorded.error, rounding=0)))
        is_slip = not strict.fits("error") and rows_on_threshold("error", strict, self.stumps) is not None
        return Attempt(attempt.trail, strict) if is_slip else None

    def _judge_figures(self, recorded: Recorded) -> None:
        attempts = self._with_figures(recorded, allows_drift=False) or self._with_figures(recorded, allows_drift=True)
        if any(attempt.took_best for attempt in attempts):
            return self._judge(attempts)

        lead = self._trails[0]
        entry: Entry = "error" if recorded.error else "alpha"
        own, best = implied_error(recorded, bool(lead.is_esl)), least(lead.errors)
        code = "code.finding.figure" if recorded.error else "code.finding.implied"
        found = say(code, own=significant(own), best=significant(best))
        if self.rounds <= SLIPS_SHOW_BY and not (attempts and self._is_telling(attempts[0].working)):
            trails = self._trails[:FEWEST_TRAILS]
            self.slips = causes_that(lambda slips: any(trail.slips_give(entry, recorded, slips) for trail in trails))
        may_be_tree = self.rounds == 1 and 0 <= own < best and _counts_rows(recorded, len(self.stumps.y))
        may_be_rounding = self.rounds > 1 and abs(own - best) <= UNSEEN_ROUNDING * best
        if self.slips or (not attempts and self._has_all_trails and not (may_be_tree or may_be_rounding)):
            causes = in_words(self.slips, bool(lead.is_esl))
            return self._fault(entry, found, causes or [say("code.no-cause.figure")])
        if 0 < len(attempts) <= self._most_trails:
            return self._judge(attempts)
        self._remarks.note("lost", say("code.remark.lost", m=self.rounds, finding=found))
        self._trails = []
        return self._judge_alpha_alone(recorded)

    def _is_telling(self, working: Working) -> bool:
        """A large table has some stump with nearly any error, so finding one tells little without its threshold."""
        threshold = working.recorded.threshold
        is_where_told = threshold is not None and self.stumps.cuts_there(working.votes, threshold)
        return is_where_told or len(self._trails[0].errors) <= FEW_CUTS

    def _with_rows(self, recorded: Recorded) -> list[Attempt]:
        return [Attempt(trail, working) for trail in self._trails for working in trail.workings_from_rows(recorded)]

    def _with_figures(self, recorded: Recorded, allows_drift: bool) -> list[Attempt]:
        """One more than can be followed, if there are so many."""
        return [
            Attempt(trail, working)
            for trail in self._trails
            for working in trail.workings_from_figures(recorded, allows_drift, self._most_trails + 1)
        ]

    def _judge_alpha_alone(self, recorded: Recorded) -> None:
        error, alpha = recorded.error, recorded.alpha
        if recorded.flaws:
            return self._fault(*next(iter(recorded.flaws.items())))
        if not (error and alpha):
            return None
        low, high = around(error.value)
        errors = low - error.rounding, high + error.rounding
        conventions = (False, True) if self._is_esl is None else (self._is_esl,)
        if fitting := [is_esl for is_esl in conventions if alpha_fits(alpha, errors, is_esl)]:
            self._is_esl = fitting[0]
            return None
        is_esl = conventions[0]
        self.slips = causes_that(lambda slips: alpha_fits(alpha, errors, is_esl, slips))
        found = alpha_finding(alpha.value, alpha_for(error.value, is_esl), error.value, self.habit.rate)
        return self._fault("alpha", found, in_words(self.slips, is_esl))

    def _go_on(self, attempts: list[Attempt]) -> None:
        attempts.sort(key=lambda attempt: not attempt.took_best)
        self._remarks.on_round(self.rounds, *attempts[0])
        self.confirmed = self.rounds
        self.has_ended = attempts[0].working.is_final
        distinct: dict[bytes, Trail] = {}
        for trail, working in attempts[: 2 * self._most_trails]:
            following = trail.after(working)
            distinct.setdefault(following.start.weights.round(12).tobytes(), following)
        self._has_all_trails &= len(attempts) <= self._most_trails
        self._trails = list(distinct.values())[: self._most_trails]
        self._is_esl = self._trails[0].is_esl

    def _explain(self, attempt: Attempt) -> None:
        trail, working = attempt
        entry = working.mistake or "weights"
        if entry in working.recorded.flaws:
            return self._fault(entry, working.recorded.flaws[entry])
        self.slips = causes_of(entry, working, trail.last)
        rests_on_votes = working.recorded.votes is not None and not (entry == "alpha" and working.recorded.error)
        on_threshold = rows_on_threshold(entry, working, self.stumps) if rests_on_votes else None
        if on_threshold is not None:
            self.slips.append("threshold")
        rows = rows_concerned(entry, working, on_threshold)
        return self._fault(entry, finding(entry, working), in_words(self.slips, working.is_esl), rows)

    def _fault(
        self, entry: Entry, found: Message, causes: list[Message] | None = None, rows: RowsConcerned | None = None
    ) -> None:
        """`causes` is None where the finding is its own cause."""
        summary = say("check.summary.mistake", m=self.rounds, field=say(f"code.entry.{entry}"))
        said = [] if causes is None else causes or [say(f"code.no-cause.{entry}")]
        self._mistake = ProgramVerdict(summary, self.confirmed, self.rounds, entry, found, said, rows)


def _counts_rows(recorded: Recorded, rows: int) -> bool:
    """Whether the error is a whole number of equal weights, as any learner's must be in round 1."""
    error = recorded.error
    return not error or error.lies_in(*around(round(error.value * rows) / rows))
