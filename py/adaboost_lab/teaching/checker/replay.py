"""Work through a sheet as its author might have, rightly or with a given slip, and see how far the entries agree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from adaboost_lab.boosting import Floats, Mask, Training, Tree
from adaboost_lab.runs import Run
from adaboost_lab.teaching.checker.expressions import Figure
from adaboost_lab.teaching.checker.rounding import BY_GROUPS, BY_HALVES, BY_ROWS, EXACT, Habits, Mode
from adaboost_lab.teaching.checker.sheet import Place, Sheet
from adaboost_lab.teaching.checker.slips import NO_SLIPS, Slips, alpha_of, error_of, exponents_of
from adaboost_lab.teaching.notation import NOTATIONS

# Where the stump was left empty each tied one is followed, as many as this budget allows.
ROWS_AT_ONCE = 160
FEWEST_TRAILS = 3
MOST_CANDIDATES = 60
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
        self.problem, self.recipe, self.sheet = run.training.problem, run.recipe, sheet
        self.is_esl = NOTATIONS[notation].factor == 2
        self.habits = Habits(sheet, len(run.train), mode)
        self._most_trails = max(FEWEST_TRAILS, 0 if mode == "quick" else ROWS_AT_ONCE // len(run.train))
        self._ranked: dict[bytes, Mapping[bytes, Tree]] = {}
        start = self.habits.carry("start", np.tile(self.problem.starting_weights(), (len(self.habits), 1)))
        # The trails with no slip in them at the start of each round, as far as they have been followed.
        self._sound = [[Trail(start, np.zeros_like(start), each) for each in (True, False)[: 1 + self.is_esl]]]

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
        if not (np.isfinite(before.weights[0]).all() and before.weights[0].any()):
            return
        place = Place.of(m, "stump")
        options = self._stumps(before.weights, self.sheet.stumps.get(place), slips)
        if not options:
            best = next(iter(self._stumps(before.weights, None, NO_SLIPS)))[0]
            yield replace(before, stumps=[*before.stumps, best], mistake=place)
        for stump, agreement in options:
            trail = replace(before, stumps=[*before.stumps, stump], agreed={**before.agreed, place: agreement})
            self._figures(trail, m, until, slips)
            yield trail

    def _stumps(self, weights: Floats, own: Tree | None, slips: Slips) -> list[tuple[Tree, Agreement]]:
        """The stumps that this round may have taken: the student's own if it is one of the best, else none."""
        weights = weights[self.habits.likely]
        if "chosen-by-count" in slips:
            weights = np.ones_like(weights[:1])
        ranked = self._rank(weights[0])
        wrong = np.array([np.frombuffer(key, bool) for key in ranked])
        stumps = list(ranked.values())
        if own:
            stumps, wrong = [own, *stumps], np.vstack([self._wrong(own) ^ ("reversed" in slips), wrong])
        errors = weights @ wrong.T
        best = errors <= errors.min(axis=1, keepdims=True) + EXACT
        taken = best.any(axis=0)
        if "not-best" in slips:
            taken |= bool(own) | (errors[0] < weights[0].sum() / 2)
        tied = len({row.tobytes() for row in wrong[best[0]]}) > 1
        return [
            (stumps[at], Agreement(tied=tied, nearly_best=not best[0, at]))
            for at in np.flatnonzero(taken[:1] if own else taken)
        ]

    def _rank(self, weights: Floats) -> Mapping[bytes, Tree]:
        """The engine's best stumps under these weights, keyed by the rows that each gets wrong."""
        key = weights.tobytes()
        if key not in self._ranked:
            training = Training(replace(self.problem, weights=weights), self.recipe)
            ranked: dict[bytes, Tree] = {}
            for candidate in training.candidates(1, MOST_CANDIDATES).stumps:
                ranked.setdefault(self._wrong(candidate.tree).tobytes(), candidate.tree)
            self._ranked[key] = ranked
        return self._ranked[key]

    def _wrong(self, stump: Tree) -> Mask:
        return np.asarray(stump.predict(self.problem.X) != self.problem.y)

    def _figures(self, trail: Trail, m: int, until: Place, slips: Slips) -> None:
        """One round's arithmetic, with every slip that the checker can name."""

        def step(quantity: str, values: Floats) -> Floats:
            place = Place.of(m, quantity)
            if "coarse" in slips and place == until:
                values = values.round(1)
            written = self._compare(trail, place, values) if place <= until and not trail.mistake else {}
            return self.habits.carry(quantity, values, written)

        weights, wrong = trail.weights, self._wrong(trail.stumps[-1])
        wrong = wrong ^ ("right-rows" in slips)
        error = error_of(weights if trail.normalises else weights / weights.sum(axis=1, keepdims=True), wrong, slips)
        trail.ended = not slips and not 0 < error[0, 0] < 0.5 - EXACT
        error = step("error", error)

        alpha = alpha_of(error, self.is_esl, slips)
        if not wrong.any() and not self._says_infinity(Place.of(m, "alpha")):
            alpha = np.full_like(alpha, 1 if self.is_esl else 0.5)  # the engine's stand-in
        alpha = step("alpha", alpha)

        exponents = exponents_of(wrong, alpha, trail.exponents, self.is_esl, slips)
        trail.exponents = trail.exponents + exponents_of(wrong, alpha, trail.exponents, self.is_esl)
        factors = self.habits.carry("factors", np.exp(exponents))
        products = self.habits.carry("products", weights * factors)

        # The short cuts hold only for the textbook's update of weights that sum to 1.
        route = self.habits.route if trail.normalises and wrong.any() and not slips else BY_ROWS
        short_z = 2 * (1 - error) if self.is_esl else 2 * np.sqrt(error * (1 - error))
        grouped_z = (1 - error) * factors[:, [wrong.argmin()]] + error * factors[:, [wrong.argmax()]]
        summed_z = products.sum(axis=1, keepdims=True)
        z = step("z", np.where(route == BY_ROWS, summed_z, np.where(route == BY_GROUPS, grouped_z, short_z)))
        updated = np.where(route == BY_HALVES, weights / (2 * np.where(wrong, error, 1 - error)), products / z)
        if not trail.normalises or "unnormalised" in slips:
            updated = products
        trail.weights = step("weights", weights if "not-updated" in slips else updated)

    def _says_infinity(self, place: Place) -> bool:
        return any(np.inf in figure.readings for figure in self.sheet.figures.get(place, ()))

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
            written |= dict.fromkeys(columns[~(abs(exact[columns] - nearest) > EXACT * abs(nearest))], figure)
            if not self.habits.is_nearest(figure, nearest):
                off = off or nearest
                doubtful |= self.habits.is_doubtful(figure, values[:, columns])
        trail.agreed[place] = Agreement(off, doubtful)
        return written
