"""Judge a training again, if a learning rate or a rounded alpha accounts for what looked like a mistake."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from adaboost_lab.teaching.programs.habits import NO_HABIT, Habit
from adaboost_lab.teaching.programs.judge import Judge
from adaboost_lab.teaching.programs.recorded import Recorded
from adaboost_lab.teaching.programs.stumps import Stumps
from adaboost_lab.teaching.programs.trails import Trail
from adaboost_lab.teaching.programs.working import Start, Working, alpha_for

# A habit has shown by this round, so later ones are not kept.
ROUNDS_KEPT = 20
MOST_TRAILS = 8
ROUNDINGS = [Habit(places=3), Habit(places=2)]
# In hundredths, the roundest first. A rate of 2 is a missing ½.
USUAL_RATES = [*range(10, 100, 10), *range(5, 100, 10), 1, 2, 3, 4, *range(110, 200, 10)]


class HabitFinder:
    """Passes each round of one training to `judge`, which it replaces when it has found the program's habit."""

    def __init__(self, stumps: Stumps) -> None:
        self.judge = Judge(stumps)
        self._kept: list[Recorded] = []

    def add(self, recorded: Recorded) -> None:
        judge = self.judge
        judge.add(recorded)
        if judge.rounds > ROUNDS_KEPT or judge.has_ended:
            return
        self._kept.append(recorded)
        has_just_failed = judge.confirmed == judge.rounds - 1
        # It takes two rounds to tell an unusual rate from a wrong formula.
        may_show_rate = judge.rounds == 2 and judge.confirmed == 0
        if not (has_just_failed or may_show_rate):
            return
        with np.errstate(all="ignore"):
            habit = next(filter(self._accounts_for_all, self._habits()), None)
        if habit:
            self.judge = self._judged_with(habit)
        elif judge.habit.rate != 1 and (judge.verdict.round, judge.verdict.entry) == (2, "alpha"):
            # The first alpha had the look of a rate only by chance.
            self.judge = self._judged_with(NO_HABIT)

    def _habits(self) -> Iterator[Habit]:
        yield from ROUNDINGS
        first = self._kept[0]
        slips = self.judge.slips if self.judge.habit.rate == 1 else []
        # Log base 10 is a constant factor too, but nobody means it. Without an alpha to go by, though, an update of
        # only the wrong rows is the very same as a rate of ½.
        if slips and (first.alpha or "other-update" not in slips):
            return
        yield from (Habit(rate=hundredths / 100) for hundredths in USUAL_RATES)
        if len(self._kept) > 1 and first.alpha and first.error:
            for is_esl in (False, True):
                rate = np.divide(first.alpha.value, alpha_for(first.error.value, is_esl))
                if 0 < rate < 2:
                    yield Habit(rate=float(rate))

    def _accounts_for_all(self, habit: Habit) -> bool:
        stumps = self.judge.stumps
        trails = [Trail(stumps, Start.even(len(stumps.y), habit))]
        for recorded in map(habit.without_rate, self._kept):
            following = (trail.after(each) for trail in trails for each in _right_workings(trail, recorded))
            if recorded.flaws or not (trails := list(islice(following, MOST_TRAILS))):
                return False
        return True

    def _judged_with(self, habit: Habit) -> Judge:
        judge = Judge(self.judge.stumps, habit)
        for recorded in self._kept:
            judge.add(recorded)
        return judge


def _right_workings(trail: Trail, recorded: Recorded) -> Iterator[Working]:
    if recorded.votes is not None or recorded.weights is not None:
        return (each for each in trail.workings_from_rows(recorded) if not each.mistake)
    workings = trail.workings_from_figures(recorded, allows_drift=False, most=MOST_TRAILS)
    # Some stump has nearly any error, so only the best is evidence, unless the first figures show the rate themselves.
    shows_rate = trail.last is None and recorded.error and recorded.alpha
    return (each for each in workings if not each.mistake and (shows_rate or trail.is_best(each)))
