"""Which votes a round may have had, where the program did not record them.

They are found from the weights, or else among the stumps that have the recorded error. Several may fit, and each is
then followed as a trail of its own until a later round rules it out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.teaching.checker.slips import NO_SLIPS, Slips
from adaboost_lab.teaching.programs.recorded import Entry, Recorded
from adaboost_lab.teaching.programs.stumps import TIE, Stump, Stumps, least
from adaboost_lab.teaching.programs.working import NEGLIGIBLE, USUAL_EPSILON, Start, Working

# Without the votes, these slips cannot be told from the choice of another stump.
NEED_VOTES = {"flipped", "labels-01", "votes-01"}
MOST_LIKELY_STUMPS = 8


@dataclass(frozen=True, eq=False)
class Trail:
    """One way that the rounds so far may have gone."""

    stumps: Stumps
    start: Start
    last: Working | None = None
    # None until an alpha has been recorded.
    is_esl: bool | None = None
    took_best: bool = True

    @cached_property
    def errors(self) -> Floats:
        return self.stumps.errors(self.start.weights)

    def conventions(self, recorded: Recorded) -> tuple[bool, ...]:
        """Whether alpha is ESL's. The first one that is recorded may be either."""
        return (False, True) if self.is_esl is None and recorded.alpha else (bool(self.is_esl),)

    def shortfall(self, working: Working) -> float:
        """How much better the best stump is. The worst is as good as the best, since its alpha is negative."""
        return min(working.error, 1 - working.error) - least(self.errors)

    def is_best(self, working: Working) -> bool:
        return self.shortfall(working) <= TIE

    def after(self, working: Working) -> "Trail":
        is_esl = working.is_esl if working.recorded.alpha else self.is_esl
        return Trail(self.stumps, working.following(), working, is_esl, self.took_best and self.is_best(working))

    def workings_from_rows(self, recorded: Recorded) -> Iterator[Working]:
        """For a round that has its votes or its weights."""
        options = [recorded.votes] if recorded.votes is not None else list(self._votes_behind(recorded))
        if not options:  # Weights that stand still say nothing of the votes.
            likely = chain(self._stumps_with(recorded, is_esl=False, allows_drift=True), self.stumps.best(self.errors))
            options = [self.stumps.votes(next(likely))]
        for votes in options:
            for is_esl in self.conventions(recorded):
                yield Working(self.start, self.stumps.y, votes, recorded, is_esl)

    def workings_from_figures(self, recorded: Recorded, allows_drift: bool, most: int) -> Iterator[Working]:
        """For a round that has only its error or its alpha."""
        for is_esl in self.conventions(recorded):
            stumps = self._stumps_with(recorded, is_esl, allows_drift)
            for votes in map(self.stumps.votes, islice(stumps, most)):
                yield Working(self.start, self.stumps.y, votes, recorded, is_esl)

    def slips_give(self, entry: Entry, recorded: Recorded, slips: Slips) -> bool:
        """Whether a program with these slips, on taking a likely stump, would have recorded this figure."""
        start = (self.last.making(slips).following() if self.last else self.start).sharp()
        stumps = list(islice(self.stumps.best(self.stumps.errors(start.weights)), MOST_LIKELY_STUMPS))
        if recorded.threshold:
            stumps += islice(self.stumps.at(recorded.threshold), MOST_LIKELY_STUMPS)
        likely = [*map(self.stumps.votes, stumps), *([self.last.votes] if self.last else [])]
        for votes in likely:
            right = Working(self.start.sharp(), self.stumps.y, votes, recorded, bool(self.is_esl))
            slipped = replace(right, start=start, slips=NO_SLIPS if slips & NEED_VOTES else slips)
            if slipped.fits(entry) and not right.fits(entry):
                return True
        return False

    def _votes_behind(self, recorded: Recorded) -> Iterator[Floats]:
        """An update moves weight between the right rows and the wrong ones. The lighter are first taken as wrong."""
        y, before = self.stumps.y, self.start.weights
        after = np.asarray(recorded.weights)
        growth = after / after.sum() - before
        if (np.abs(growth) > NEGLIGIBLE * before).any():
            has_grown = growth > 0
            for wrong in sorted((has_grown, ~has_grown), key=lambda rows: before[rows].sum()):
                yield np.where(wrong, -y, y)

    def _stumps_with(self, recorded: Recorded, is_esl: bool, allows_drift: bool) -> Iterator[Stump]:
        figure = recorded.error or recorded.alpha
        if not figure:
            return self.stumps.best(self.errors)
        low, high = (self.start if allows_drift else self.start.sharp()).errors_near(implied_error(recorded, is_esl))
        margin = figure.rounding if recorded.error else figure.rounding / 2 + USUAL_EPSILON
        return self.stumps.between(self.errors, low - margin, high + margin, recorded.threshold)


def implied_error(recorded: Recorded, is_esl: bool) -> float:
    """The recorded error, or the one that the recorded alpha stands for."""
    if recorded.error:
        return recorded.error.value
    alpha = recorded.alpha.value if recorded.alpha else np.nan
    return float(1 / (1 + np.exp(alpha if is_esl else 2 * alpha)))
