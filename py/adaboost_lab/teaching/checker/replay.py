"""Work through a sheet as its author might have, rightly or with a given slip, and see how far the entries agree."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import cast

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Tree
from adaboost_lab.boosting.algorithms import AdaBoost
from adaboost_lab.boosting.sampling import shares_of
from adaboost_lab.runs import Run
from adaboost_lab.teaching.checker.choosing import Chooser, rule_of, rules_for
from adaboost_lab.teaching.checker.expressions import Figure
from adaboost_lab.teaching.checker.rounding import BY_GROUPS, BY_HALVES, BY_ROWS, EXACT, Habits, Mode
from adaboost_lab.teaching.checker.sheet import Place, Sheet
from adaboost_lab.teaching.checker.slips import NO_SLIPS, Slips, alpha_of, error_of, exponents_of
from adaboost_lab.teaching.notation import NOTATIONS

# Where the stump was left empty each tied one is followed, as many as this budget allows.
ROWS_AT_ONCE = 160
FEWEST_TRAILS = 3
NEAR_MISS = 0.02


@dataclass(frozen=True)
class Agreement:
    """An entry that was accepted. `exact` is set if only rounding along the way explains it."""

    exact: float | None = None
    # Only coarse rounding of figures that the sheet does not show explains it.
    doubtful: bool = False
    # A stump that shares first place, or takes it only with rounded weights.
    tied: bool = False
    nearly_best: bool = False


@dataclass
class Trail:
    """One way that the working may have gone. Its arrays have a row for each rounding habit."""

    # The table's row that each of their columns stands for.
    rows: Indices
    weights: Floats
    # Summed over the rounds so far: −y·f(x).
    exponents: Floats
    # ESL lets the weights grow, and divides the error by their sum instead.
    normalises: bool = True
    stumps: list[Tree] = field(default_factory=list)
    agreed: dict[Place, Agreement] = field(default_factory=dict)
    # The first entry that disagrees, and of several weights, which.
    mistake: Place | None = None
    position: int = 0
    is_near_miss: bool = False
    # A perfect stump, or one at chance, ends AdaBoost.
    ended: bool = False

    @property
    def strain(self) -> int:
        return sum(each.exact is not None or each.nearly_best for each in self.agreed.values())


class Replay:
    def __init__(self, run: Run, notation: str, sheet: Sheet, mode: Mode = "usual") -> None:
        self.problem, self.sheet, self.rule = run.training.problem, sheet, rule_of(run)
        self._algorithm = cast(AdaBoost, run.training.algorithm)
        self.is_esl = NOTATIONS[notation].factor == 2
        self.habits = Habits(sheet, len(run.train), mode)
        self._most_trails = max(FEWEST_TRAILS, 0 if mode == "quick" else ROWS_AT_ONCE // len(run.train))
        self._choosers = {rule: Chooser(run, rule) for rule in rules_for(self.problem)}
        self._chooser = self._choosers[self.rule]
        rows, start = np.arange(len(run.train)), self._start(self.problem.starting_weights())
        may_normalise = (True, False) if self.is_esl else (True,)
        # The trails with no slip in them at the start of each round, as far as they have been followed.
        self._sound = [[Trail(rows, start, np.zeros_like(start), each) for each in may_normalise]]

    def follow(self, until: Place, slips: Slips = NO_SLIPS, since: int = 1) -> Trail:
        """The trail that agrees furthest with the entries up to `until`, making `slips` from round `since` on."""
        with np.errstate(all="ignore"):  # slips lead to infinities and NaN, which agree with nothing
            first = min(since if slips else until.round, len(self._sound))
            trails = self._sound[first - 1]
            for m in range(first, until.round + 1):
                made = slips if m >= since else NO_SLIPS
                tried = (each for trail in trails for each in self._round(trail, m, until, made))
                trails, furthest = self._survivors(tried)
                if not trails:
                    return furthest or replace(self._sound[0][0], mistake=Place(m, 0))
                if trails[0].ended:
                    break
                if not made and len(self._sound) == m < until.round:
                    self._sound.append(trails)
        return trails[0]

    def _survivors(self, tried: Iterator[Trail]) -> tuple[list[Trail], Trail | None]:
        """The trails that agree so far, those needing least excuse first; and of the rest, the furthest."""
        trails, furthest = [], None
        for trail in tried:
            if not trail.mistake:
                trails.append(trail)
                if len(trails) == self._most_trails:
                    break
            elif not furthest or (trail.mistake, trail.position) > (furthest.mistake, furthest.position):
                furthest = trail
        return sorted(trails, key=lambda trail: trail.strain), furthest

    def _round(self, before: Trail, m: int, until: Place, slips: Slips) -> Iterator[Trail]:
        is_sound = np.isfinite(before.weights[0]).all() and before.weights[0].any()
        if not (is_sound or self._algorithm.resets_weights):
            return
        drawn = self._algorithm.draw(self._algorithm.start._replace(rounds=m - 1, weights=self._by_row(before)))
        if drawn is None:
            weights, openings = before.weights[self.habits.likely], [before]
        else:
            weights = shares_of(drawn, len(self.problem.y))[None]
            openings = self._drawn_tables(before, drawn) if self._algorithm.resets_weights else [before]

        place = Place.of(m, "stump")
        chooser = next((self._choosers[rule] for rule in self._choosers if f"by-{rule}" in slips), self._chooser)
        choices = chooser.choices(weights, self.sheet.stumps.get(place), slips)
        if not choices:
            best = self._chooser.choices(weights, None, NO_SLIPS)[0].stump
            yield replace(before, stumps=[*before.stumps, best], mistake=place)
        for (stump, tied, nearly_best), opening in product(choices, openings):
            agreed = {**before.agreed, place: Agreement(tied=tied, nearly_best=nearly_best)}
            trail = replace(opening, stumps=[*before.stumps, stump], agreed=agreed)
            self._figures(trail, m, until, slips)
            yield trail

    def _start(self, weights: Floats) -> Floats:
        return self.habits.carry("start", np.tile(weights, (len(self.habits), 1)))

    def _by_row(self, trail: Trail) -> Floats:
        """The exact weight of each row of the table."""
        weights = np.nan_to_num(trail.weights[0], nan=1, posinf=1)  # An infinite alpha leaves every row alike.
        return np.bincount(trail.rows, weights, minlength=len(self.problem.y)).astype(np.float64)

    def _drawn_tables(self, before: Trail, drawn: Indices) -> list[Trail]:
        """A drawn table is written with a line for each copy, as StatQuest does, or for each row, as the steps do."""
        n_rows = len(self.problem.y)
        tables = (drawn, np.full(len(drawn), 1 / len(drawn))), (np.arange(n_rows), shares_of(drawn, n_rows))
        starts = [(rows, self._start(weights)) for rows, weights in tables]
        return [replace(before, rows=rows, weights=start, exponents=np.zeros_like(start)) for rows, start in starts]

    def _figures(self, trail: Trail, m: int, until: Place, slips: Slips) -> None:
        """One round's arithmetic, with every slip that the checker can name."""

        def step(quantity: str, values: Floats) -> Floats:
            place = Place.of(m, quantity)
            if "coarse" in slips and place == until:
                values = values.round(1)
            written = self._compare(trail, place, values) if place <= until and not trail.mistake else {}
            return self.habits.carry(quantity, values, written)

        weights, wrong = trail.weights, self._chooser.wrong(trail.stumps[-1])[trail.rows]
        wrong = wrong ^ ("right-rows" in slips)
        error = error_of(weights if trail.normalises else weights / weights.sum(axis=1, keepdims=True), wrong, slips)
        is_perfect = error[0, 0] == 0
        trail.ended = not slips and self._ends_at(error[0, 0])
        error = step("error", error)

        alpha = alpha_of(error, self.is_esl, slips)
        if is_perfect:
            alpha = np.full_like(alpha, self._in_place_of_infinity(Place.of(m, "alpha")))
        alpha = step("alpha", alpha)

        exponents = exponents_of(wrong, alpha, trail.exponents, self.is_esl, slips)
        trail.exponents = trail.exponents + exponents_of(wrong, alpha, trail.exponents, self.is_esl)
        factors = self.habits.carry("factors", np.exp(exponents))
        products = self.habits.carry("products", weights * factors)

        # The short cuts hold only for the textbook's update of weights that sum to 1.
        route = self.habits.route if trail.normalises and not is_perfect and not slips else BY_ROWS
        short_z = 2 * (1 - error) if self.is_esl else 2 * np.sqrt(error * (1 - error))
        grouped_z = (1 - error) * factors[:, [wrong.argmin()]] + error * factors[:, [wrong.argmax()]]
        summed_z = products.sum(axis=1, keepdims=True)
        z = step("z", np.where(route == BY_ROWS, summed_z, np.where(route == BY_GROUPS, grouped_z, short_z)))
        updated = np.where(route == BY_HALVES, weights / (2 * np.where(wrong, error, 1 - error)), products / z)
        if not trail.normalises or "unnormalised" in slips:
            updated = products
        trail.weights = step("weights", weights if "not-updated" in slips else updated)

    def _ends_at(self, error: float) -> bool:
        if error == 0:
            return not self._algorithm.resets_weights
        if self.rule == "furthest":
            return not EXACT < abs(error - 0.5) < 0.5 - EXACT
        return not error < 0.5 - EXACT

    def _in_place_of_infinity(self, place: Place) -> float:
        """A perfect stump's alpha: infinity, the engine's stand-in, or where the run goes on, any that is larger."""
        ours = self._algorithm.perfect_alpha * (2 if self.is_esl else 1)
        theirs = max((max(figure.readings) for figure in self.sheet.figures.get(place, ())), default=ours)
        return max(ours, theirs) if theirs == np.inf or self._algorithm.resets_weights else ours

    def _compare(self, trail: Trail, place: Place, values: Floats) -> dict[int, Figure]:
        """Note on the trail whether the entry agrees, and give its figure for each column of `values` that it covers.

        A full list of weights is in row order. A shorter one holds values that occur, in any order.
        """
        figures, exact = self.sheet.figures.get(place, ()), values[0]
        written: dict[int, Figure] = {}
        off, doubtful = None, False
        for position, figure in enumerate(figures):
            columns = np.array([position]) if len(figures) == len(exact) else np.arange(len(exact))
            fitting = self.habits.fitting(figure, values[:, columns])
            if fitting.sum() < (figure.count or 1):
                trail.mistake, trail.position = place, position
                trail.is_near_miss = bool(np.isclose(figure.readings[0], exact[columns], NEAR_MISS, 0).any())
                return {}
            columns = columns[fitting]
            nearest = float(min(exact[columns], key=lambda value: abs(figure.nearest(value) - value)))
            is_other_value = abs(exact[columns] - nearest) > EXACT * abs(nearest)
            written |= dict.fromkeys(columns[~is_other_value], figure)
            if not self.habits.is_nearest(figure, nearest):
                off = off or nearest
                doubtful |= self.habits.is_doubtful(figure, values[:, columns])
        trail.agreed[place] = Agreement(off, doubtful)
        return written
