"""A tree's question about one column."""

from typing import NamedTuple

import numpy as np

from .problem import Floats, Indices, Mask


class Split(NamedTuple):
    """Values up to the threshold go left, so a threshold of infinity asks whether the value is present.

    A category is a code from 0. One that training never saw is -1.
    """

    column: int
    threshold: float = 0.0
    left_categories: tuple[int, ...] = ()
    right_categories: tuple[int, ...] = ()
    missing_left: bool = True
    saw_missing: bool = False  # If not, `missing_left` only repeats `heavier_left`.
    heavier_left: bool = True  # Categories in neither set go to the heavier side.

    @property
    def is_categorical(self) -> bool:
        return bool(self.left_categories or self.right_categories)

    @property
    def n_codes(self) -> int:
        return 1 + max(self.left_categories + self.right_categories)

    def goes_left(self, values: Floats) -> Mask:
        answers, yes_is_left = self.ask(values)
        return answers if yes_is_left else ~answers

    def ask(self, values: Floats) -> tuple[Mask, bool]:
        """Which values go one way, and whether that way is left. A comparison with NaN is false, whichever it is."""
        if self.is_categorical:
            n_codes = self.n_codes
            return self.sides(n_codes)[self.places(values, n_codes)], True
        if self.missing_left:
            return values > self.threshold, False
        return values <= self.threshold, True

    def sides(self, n_codes: int) -> Mask:
        """A table that says what goes left. It has places for: missing, unseen, each of the codes, any higher code."""
        goes_left = bytearray([self.heavier_left]) * (n_codes + 3)
        goes_left[0] = self.missing_left
        for code in self.right_categories if self.heavier_left else self.left_categories:
            goes_left[2 + code] = not self.heavier_left
        return np.frombuffer(goes_left, np.bool_)

    @staticmethod
    def places(codes: Floats, n_codes: int) -> Indices:
        """Each code's place in such a table."""
        places = np.fmax(codes, -2)  # Where the code is NaN, fmax gives the other number.
        np.minimum(places, n_codes, out=places)
        return np.asarray(places.astype(np.intp) + 2)
