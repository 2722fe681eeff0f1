"""Whether a figure is right "allowing for rounding".

A fixed tolerance cannot say: the book's α₃ = 0.7514 is six units off because of weights rounded a round earlier, while
in round 1 six units off is a mistake. So the working is done many times over at once, in the ways that a person might
round it. A habit gives each quantity its own number of places. Every quantity is an array with one row for each habit,
and habit 0 rounds nothing.
"""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Literal

import numpy as np

from adaboost_lab.boosting import Floats, Mask
from adaboost_lab.teaching.checker.expressions import Figure
from adaboost_lab.teaching.checker.sheet import FIELDS, Sheet

# What a habit may round before going on. Factors are exp(±α), and products are the weights before division by Z.
QUANTITIES = ("start", "error", "alpha", "factors", "products", "z", "weights")
WEIGHT_LIKE = ("start", "products", "weights")
# The ways to the new weights: Z summed by row; as (1−e)·exp(−α) + e·exp(α); as 2√(e(1−e)); or w/2e and w/2(1−e).
BY_ROWS, BY_GROUPS, BY_ROOT, BY_HALVES = ROUTES = range(4)

FEWEST_PLACES = 2
USUAL_PLACES = (3, 4, 5)
# More places than this count as exact.
MOST_PLACES = 8
EXACT = 1e-9
# In place of a number of places: the error is known as a fraction, though the weights are used as decimals.
AS_FRACTION = 99
# 0.125 becomes 0.13 by hand and 0.12 in Python. Some count significant figures, and some cut digits off.
HALF_UP, HALF_DOWN, SIGNIFICANT, CUT_OFF = MANNERS = range(4)
# For each manner, what is added to the last place that is kept before the rest is dropped.
NUDGES = np.array([0.5 + EXACT, 0.5 - EXACT, 0.5 + EXACT, EXACT])
# Rounding to two places can move a figure this far and more, and from there on proves little unless it is shown.
DOUBTFUL = 0.02
# How many habits of mixed precision are tried: for slip after slip, for the verdict, and before an entry that no slip
# explains is called wrong. The lenient ones may also round to two places what the sheet does not show.
Mode = Literal["quick", "usual", "lenient"]
SAMPLES = {"quick": 600, "usual": 4000, "lenient": 8000}
# Beyond this many rows the work is a program's, which rounds evenly, and the samples shrink.
HAND_ROWS = 20
MOST_PLAIN = 256
# Stepping through a grid by a large prime visits it evenly.
STRIDE = 1_000_003


def _grid(places: Sequence[Sequence[float]], most: int) -> Floats:
    """A habit for each way to pick a route, a manner and each quantity's places, or an even sample of them."""
    axes = [ROUTES, MANNERS, *places]
    shape = [len(axis) for axis in axes]
    picks = np.unravel_index(np.arange(min(most, prod(shape)), dtype=np.int64) * STRIDE % prod(shape), shape)
    return np.column_stack([np.array(axis)[pick] for axis, pick in zip(axes, picks, strict=True)])


def _plain(places: int) -> Floats:
    """The habits of one precision: for one quantity alone, or for all that are usually written down."""
    alone = [_grid([[places if name == one else np.inf] for name in QUANTITIES], 1) for one in QUANTITIES]
    throughout = [[np.inf, places] if name in ("factors", "products") else [places] for name in QUANTITIES]
    return np.vstack([*alone, _grid(throughout, MOST_PLAIN)])


def _habits(shown: Sequence[set[int]], rows: int, mode: Mode) -> Floats:
    """`shown` has the places that each quantity is written to. With none, any usual number may have been kept."""
    usual = set(USUAL_PLACES).union(*shown)
    mixed = []
    for name, own in zip(QUANTITIES, shown, strict=True):
        coarse = [FEWEST_PLACES] if mode == "lenient" and name in FIELDS and not own else []
        mixed.append([np.inf, *sorted(own or usual), *([AS_FRACTION] if name == "error" else []), *coarse])
    as_shown = _grid([[np.inf, *sorted(own)] for own in shown], MOST_PLAIN)
    sampled = _grid(mixed, SAMPLES[mode] * HAND_ROWS**2 // max(rows, HAND_ROWS) ** 2)
    table = np.vstack([as_shown, sampled, *map(_plain, {FEWEST_PLACES, *usual})])
    # Slips are worked by rows only.
    return table[table[:, 0] == BY_ROWS] if mode == "quick" else table


class Habits:
    def __init__(self, sheet: Sheet, rows: int, mode: Mode) -> None:
        shown = [
            {each for each in sheet.decimals_in(name) if FEWEST_PLACES <= each <= MOST_PLACES} for name in QUANTITIES
        ]
        seen = set().union(*shown)
        table = _habits(shown, rows, mode)
        self._is_lenient = mode == "lenient"
        self.route, self._manner, places = table[:, :1], table[:, 1:2], table[:, 2:]
        # Nobody rounds the weights of 50 rows to two places.
        fewest = [np.ceil(np.log10(3 * rows)) if name in WEIGHT_LIKE else 0 for name in QUANTITIES]
        self._places = dict(zip(QUANTITIES, np.maximum(places, fewest).T[:, :, None], strict=True))
        # The fewest places that each habit keeps: anywhere, and in the quantities that the sheet never shows.
        self._kept = places.min(axis=1)
        self._kept_unseen = places[:, [not own for own in shown]].min(axis=1)
        # Every later error sums the weights, so rounding those coarsely, unseen, could explain nearly anything.
        is_hidden = [name in WEIGHT_LIKE and not own for name, own in zip(QUANTITIES, shown, strict=True)]
        self._is_trusted = places[:, is_hidden].min(axis=1) > FEWEST_PLACES
        self.likely = self._kept >= (min(*seen, USUAL_PLACES[0]) if seen else np.inf)

    def __len__(self) -> int:
        return len(self.route)

    def places_of(self, figure: Figure) -> float:
        """0.3 and 1 are taken for 0.30 and 1.00 with their zeros dropped, and the 0.5 in 0.5 ln(7/3) as exact."""
        if figure.places < FEWEST_PLACES and figure.is_decimal:
            return FEWEST_PLACES
        return figure.places if FEWEST_PLACES <= figure.places <= MOST_PLACES else np.inf

    def is_nearest(self, figure: Figure, exact: float) -> bool:
        """Whether the figure is the exact value, rounded only once."""
        value = figure.nearest(exact)
        return value == exact or abs(value - exact) <= 10 ** -self.places_of(figure) / 2 + EXACT

    def is_doubtful(self, figure: Figure, values: Floats) -> bool:
        """Whether the figure is far from all that fine rounding, or the student's own earlier figures, lead to."""
        trusted = values[self._is_trusted]
        return bool(abs(trusted - figure.nearest(trusted[0, 0])).min() > DOUBTFUL)

    def fitting(self, figure: Figure, values: Floats) -> Mask:
        """The columns of `values` that can give the figure."""
        places, is_open = self.places_of(figure), self._kept_unseen == np.inf
        unit = 10**-places
        # With no unseen rounding in it, a value may be rounded up or down. A fraction allows no unseen rounding.
        up_or_down = max(unit - EXACT, EXACT)
        to_nearest = unit / 2 + EXACT if unit else -1
        reach = np.where(is_open | (not figure.is_decimal), up_or_down, to_nearest)
        readings = np.array(figure.readings)[:, None, None]
        is_cut = (self._manner == CUT_OFF) & ~is_open[:, None] & figure.is_decimal
        middles = readings + np.sign(readings) * is_cut * unit / 2
        is_within_reach = abs(values - middles) <= reach[:, None]
        is_equal = (values == readings) & is_open[:, None]
        hit = (is_within_reach | is_equal).any(axis=(0, 1))
        # Habits as fine as the figure lie close together, so what falls between them passes too.
        fewest_places = USUAL_PLACES[0] if self._is_lenient and unit else max(places, USUAL_PLACES[0])
        close = values[self._kept >= fewest_places]
        between = (close.min(axis=0) <= readings[:, 0]) & (readings[:, 0] <= close.max(axis=0))
        return np.asarray(hit | between.any(axis=0))

    def carry(self, quantity: str, values: Floats, written: Mapping[int, Figure] = {}) -> Floats:
        """What each habit goes on with, given the student's own figures for some of the columns."""
        values, as_written = values.copy(), {}
        for column, figure in written.items():
            own = figure.nearest(values[0, column])
            # A habit that does not lead to the student's figure is not theirs, so it takes theirs over.
            others = values[1:, column]
            others[~(abs(others - own) < 10 ** -self.places_of(figure))] = own
            if figure.is_decimal:
                as_written[column] = own
        places = self._places[quantity]
        magnitude = np.ceil(np.log10(np.where(values[0] > 0, values[0], 1)))
        scale = 10 ** np.minimum(places, MOST_PLACES) * np.where(self._manner == SIGNIFICANT, 10**-magnitude, 1)
        nudge = NUDGES[self._manner.astype(np.intp)]
        rounded = np.sign(values) * np.floor(abs(values) * scale + nudge) / scale
        rounded[:, list(as_written)] = list(as_written.values())
        return np.where(places == np.inf, values, np.where(places == AS_FRACTION, values[0], rounded))
