"""Whether a figure is right "allowing for rounding".

A fixed tolerance cannot say: the book's α₃ = 0.7514 is six units off because of weights rounded a round earlier, while
in round 1 six units off is a mistake. So the working is done many times over at once, in each way that a person might
round it. Every quantity is an array with one row for each such habit, and habit 0 rounds nothing.
"""

from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np

from adaboost_lab.boosting import Floats, Mask
from adaboost_lab.teaching.checker.expressions import Figure
from adaboost_lab.teaching.checker.sheet import Sheet

# What a habit may round before going on. Factors are exp(±α), and products are the weights before division by Z.
QUANTITIES = ("start", "error", "alpha", "factors", "products", "z", "weights")
# The ways to the new weights: Z as a sum; Z = 2√(e(1−e)); or w/2e and w/2(1−e), which needs no Z.
BY_SUM, BY_ROOT, BY_HALVES = ROUTES = range(3)

FEWEST_PLACES = 2
USUAL_PLACES = (2, 3, 4)
# More places than this count as exact.
MOST_PLACES = 8
EXACT = 1e-9
# What is added before digits are cut off: 0.125 becomes 0.13 by hand and 0.12 in Python.
LIFTS = (0.5 + EXACT, 0.5 - EXACT)


def _habits() -> Iterator[tuple[float, ...]]:
    """Whether a habit is a plain one, its route and lift, and for each quantity whether it is rounded."""
    for route, lift, *rounds in product(ROUTES, LIFTS, *[(False, True)] * len(QUANTITIES)):
        start, error, alpha, factors, products, z, weights = rounds
        is_thorough = all((start, error, alpha, z, weights)) and factors == products
        if route != BY_HALVES or not (alpha or factors or products or z):
            yield route == BY_SUM and (is_thorough or sum(rounds) <= 1), route, lift, *rounds


HABITS = np.array(list(_habits()))


class Habits:
    def __init__(self, sheet: Sheet, rows: int, plain_only: bool) -> None:
        seen = {places for places in sheet.decimal_places() if FEWEST_PLACES <= places <= MOST_PLACES}
        self._coarsest = min(seen, default=np.inf)
        choices = [np.inf, *sorted({*USUAL_PLACES, *seen})]
        habits = HABITS[HABITS[:, 0] >= plain_only]
        table = np.tile(habits, (len(choices), 1))
        self._places = np.repeat(choices, len(habits))
        self._is_plain, self.route, self._lift = table[:, 0] == 1, table[:, 1:2], table[:, 2:3]
        self._rounds = dict(zip(QUANTITIES, table[:, 3:].T[:, :, None] == 1, strict=True))
        # Nobody rounds the weights of 50 rows to two places.
        self._weight_places = np.maximum(self._places, np.ceil(np.log10(3 * rows)))
        # The plain habits that are no coarser than anything written.
        self.likely = self._is_plain & (self._places >= self._coarsest)

    def __len__(self) -> int:
        return len(self.route)

    def places_of(self, figure: Figure) -> float:
        """0.3 is taken for 0.30 or 0.3000 with its zeros dropped, and the 0.5 in 0.5 ln(7/3) as exact."""
        if figure.places == 1 and figure.is_decimal:
            return FEWEST_PLACES if self._coarsest == np.inf else self._coarsest
        return figure.places if FEWEST_PLACES <= figure.places <= MOST_PLACES else np.inf

    def is_nearest(self, figure: Figure, exact: float) -> bool:
        """Whether the figure is the exact value, rounded only once."""
        value = figure.nearest(exact)
        return value == exact or abs(value - exact) <= 10 ** -self.places_of(figure) / 2 + EXACT

    def leading_to(self, figure: Figure, values: Floats) -> Mask:
        """Which of the values give the figure. Those with no unseen rounding in them may be rounded up or down."""
        places = self.places_of(figure)
        unit = 10**-places
        reach = np.where((self._places == np.inf) | (not figure.is_decimal), max(unit - EXACT, EXACT), unit / 2 + EXACT)
        readings = np.array(figure.readings)[:, None, None]
        gives = ((abs(values - readings) <= reach[:, None]) | (values == readings)).any(axis=0)
        # Coarser habits scatter widely, so of those only the plain ones count.
        counts = (self._places >= places) | (self._is_plain & (places != np.inf))
        return np.asarray(gives & counts[:, None])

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
        places = (self._weight_places if quantity in ("start", "products", "weights") else self._places)[:, None]
        scale = 10 ** np.minimum(places, MOST_PLACES)
        rounded = np.where(places == np.inf, values, np.floor(values * scale + self._lift) / scale)
        rounded[:, list(as_written)] = list(as_written.values())
        return np.where(self._rounds[quantity], rounded, values)
