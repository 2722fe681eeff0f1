"""One round, worked from a program's own votes and weights: rightly, or with a slip made on purpose."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from adaboost_lab.boosting import Floats, Mask
from adaboost_lab.teaching.checker.slips import NO_SLIPS, Slips, alpha_of, error_of, exponents_of
from adaboost_lab.teaching.programs.habits import Habit
from adaboost_lab.teaching.programs.recorded import ENTRIES, TOLERANCE, Entry, Number, Recorded

# Programs add such a number to the error, so as never to divide by zero.
LARGEST_EPSILON = 1e-4
USUAL_EPSILON = 1e-5
# An alpha that is not recorded may have been rounded to four places, as the books do.
USUAL_ROUNDING = 5e-5
# An error or a weight this small may have been clipped, or lost to rounding.
NEGLIGIBLE = 1e-9
WEIGHT_PLACES = range(2, 10)

Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Start:
    """What a round starts from."""

    # They sum to 1.
    weights: Floats
    # What the program's own weights sum to, if it has not normalised them since they were last seen.
    total: float
    # Summed over the rounds so far: −y·f(x).
    exponents: Floats
    habit: Habit
    # How far the program's weights may be from these, relatively, through rounding or an epsilon that was not seen.
    drift: float = 0.0
    # How far each was from the program's rounded weight. It may go on with those, or have rounded them only for show.
    blur: Floats | float = 0.0

    @classmethod
    def even(cls, rows: int, habit: Habit) -> "Start":
        return cls(np.full(rows, 1 / rows), 1.0, np.zeros(rows), habit)

    def errors_near(self, error: float) -> Range:
        low, high = around(error, self.drift)
        return low - float(np.sum(self.blur)), high + float(np.sum(self.blur))

    def sharp(self) -> "Start":
        return replace(self, drift=0.0, blur=0.0)


@dataclass(frozen=True, eq=False)
class Working:
    start: Start
    y: Floats
    votes: Floats
    recorded: Recorded
    # ESL's alpha has no ½, and its update multiplies only the wrong rows.
    is_esl: bool
    # A slip is made only in steps whose result was not already found right.
    slips: Slips = NO_SLIPS

    @cached_property
    def wrong(self) -> Mask:
        return np.asarray(self.votes != self.y)

    @cached_property
    def error(self) -> float:
        y, votes = self._as_coded()
        error = float(error_of(self.start.weights, votes != y, self.slips)[0])
        if "flipped" in self.slips:
            return 1 - error
        if "unnormalised-error" in self.slips:
            return error * self.start.total
        return error * len(y) if "weights-of-one" in self.slips else error

    @cached_property
    def alpha(self) -> float:
        return alpha_for(self._error_used, self.is_esl, self.slips)

    @cached_property
    def updated(self) -> Floats:
        """The new weights, before they are divided by their sum."""
        if "not-updated" in self.slips:
            return self.start.weights
        y, votes = self._as_coded()
        if y is self.y and votes is self.votes:
            is_esl = self.is_esl != ("other-update" in self.slips)
            exponents = exponents_of(self.wrong, np.array(self._step), self.start.exponents, is_esl, self.slips)
        else:
            exponents = -self._step * y * votes
        old = np.full(len(y), 1 / len(y)) if "from-even" in self.slips else self.start.weights
        return old * np.exp(exponents)

    @cached_property
    def normalised(self) -> Floats:
        return np.asarray(self.updated / self.updated.sum())

    @property
    def is_final(self) -> bool:
        """With no wrong row, or no right one, alpha is infinite and each program has its own way out."""
        return bool(self.wrong.all() or not self.wrong.any())

    def fits(self, entry: Entry) -> bool:
        recorded = self.recorded
        if entry in recorded.flaws:
            return False
        if entry == "error" and recorded.error:
            is_clipped_zero = self.error == 0 and 0 <= recorded.error.value <= LARGEST_EPSILON
            return is_clipped_zero or recorded.error.lies_in(*self.start.errors_near(self.error))
        if entry == "alpha" and recorded.alpha:
            return alpha_fits(recorded.alpha, self._errors_possible, self.is_esl, self.slips)
        return entry != "weights" or not self.odd_weights.any()

    @cached_property
    def mistake(self) -> Entry | None:
        return next((entry for entry in ENTRIES if not self.fits(entry)), None)

    @cached_property
    def odd_weights(self) -> Mask:
        """The rows whose recorded weight does not follow. Only the ratios between weights count."""
        own = self.recorded.weights
        if own is None or self.is_final:
            return np.zeros(len(self.y), bool)
        expected, blur = self.normalised, self.start.blur
        allowed = NEGLIGIBLE + expected * (TOLERANCE + self._drift)
        if np.any(blur):
            allowed += 2 * expected * (blur / self.start.weights + np.sum(blur) / min(self.error, 1 - self.error))
        if _rounding_of(own):
            allowed += _rounding_of(own) / own.sum() * (1 + len(own) * expected)
        follows: Mask = (np.abs(own / own.sum() - expected) <= allowed) & (own >= 0)
        return ~follows

    def following(self) -> Start:
        """What the next round starts from."""
        start, own = self.start, self.recorded.weights
        exponents = start.exponents + exponents_of(self.wrong, np.array(self._step), start.exponents, self.is_esl)
        if own is None or "not-updated" in self.slips:
            total = start.total * self.updated.sum()
            return Start(self.normalised, total, exponents, start.habit, self._drift, start.blur)
        if self.slips:
            return self.making(NO_SLIPS).following()
        if _rounding_of(own):
            blur = 2 * np.abs(own / own.sum() - self.normalised)
            return Start(self.normalised, own.sum(), exponents, start.habit, blur=blur)
        return Start(own / own.sum(), own.sum(), exponents, start.habit)

    def making(self, slips: Slips) -> "Working":
        return replace(self, slips=slips)

    def _as_coded(self) -> tuple[Floats, Floats]:
        """The labels and the votes, either of which a slip may have left as 0 and 1."""
        y = (self.y + 1) / 2 if "labels-01" in self.slips else self.y
        votes = (self.votes + 1) / 2 if "votes-01" in self.slips else self.votes
        return y, votes

    @property
    def _error_used(self) -> float:
        return self.making(NO_SLIPS).error if self.slips and self.recorded.error else self.error

    @property
    def _errors_possible(self) -> Range:
        """Alpha may come from the exact error or from the recorded one, which may be rounded."""
        if self.is_final and not self.slips:
            return self.error, self.error
        low, high = self.start.errors_near(self._error_used)
        own = self.recorded.error
        return (min(low, own.value), max(high, own.value)) if own else (low, high)

    @cached_property
    def _alpha_used(self) -> float:
        own = self.recorded.alpha
        if not own:
            return self.alpha
        exact = alpha_for(self._error_used, self.is_esl)
        return exact if own.lies_in(exact, exact) else own.value

    @property
    def _step(self) -> float:
        """The alpha in the update's exponent."""
        return self.start.habit.applied_to(self._alpha_used)

    @property
    def _drift(self) -> float:
        own = self.recorded.alpha
        if own:
            return self.start.drift + 2 * self.start.habit.rate * abs(own.value - self._alpha_used)
        with_epsilon = alpha_for(self._error_used + USUAL_EPSILON, self.is_esl, self.slips)
        return self.start.drift + 2 * max(abs(with_epsilon - self.alpha), USUAL_ROUNDING)


def around(error: float, drift: float = 0.0) -> Range:
    margin = NEGLIGIBLE + abs(error) * (TOLERANCE + drift)
    return error - margin, error + margin


def alpha_for(error: float, is_esl: bool, slips: Slips = NO_SLIPS) -> float:
    return float(alpha_of(np.array(error), is_esl, slips))


def alpha_fits(alpha: Number, errors: Range, is_esl: bool, slips: Slips = NO_SLIPS) -> bool:
    """Whether alpha follows from an error in this range, with or without an epsilon."""
    low, high = errors
    if high <= 0 or low >= 1:
        # Any stand-in for an infinite alpha will do, if it has the right sign.
        return not slips and (alpha.value > 0) == (high <= 0)
    if high > 0.5:
        low -= LARGEST_EPSILON
    ends = [alpha_for(error, is_esl, slips) for error in np.clip((low, high + LARGEST_EPSILON), 0, 1)]
    return alpha.lies_in(min(ends), max(ends))


def _rounding_of(weights: Floats) -> float:
    """Half a unit in the last place, if the weights are rounded and not all equal."""
    if np.ptp(weights) == 0:
        return 0.0
    places = next((each for each in WEIGHT_PLACES if (weights.round(each) == weights).all()), np.inf)
    return 0.5 * 10.0**-places
