"""The way back to an earlier round's weights and scores, without a matrix of rounds × rows."""

from collections.abc import Sequence

import numpy as np

from .loop import AdaBoost
from .problem import Floats, Values
from .records import Fit, Round, State

_MOST_BYTES = 1 << 26
_MOST_STATES = 256


class History:
    """Keeps the state after evenly spaced rounds, and replays the loop from the nearest. The figures are the same."""

    def __init__(self, algorithm: AdaBoost, X: Floats) -> None:
        self._algorithm, self._X = algorithm, X
        self.latest = algorithm.beginning
        self._saved, self._spacing = {0: self.latest}, 1
        self._room = min(max(_MOST_BYTES // sum(part.nbytes for part in self.latest), 1), _MOST_STATES)
        self._last_asked = 0, self.latest  # Playing asks for one round after another.

    def record(self, m: int, state: State) -> None:
        self.latest = state
        if m % self._spacing == 0:
            self._saved[m] = state
        if len(self._saved) > self._room:
            self._spacing *= 2
            self._saved = {at: saved for at, saved in self._saved.items() if at % self._spacing == 0}

    def after(self, m: int, rounds: Sequence[Round]) -> State:
        if not 0 <= m <= len(rounds):
            raise IndexError(m)
        if m == len(rounds):
            return self.latest
        start = m - m % self._spacing
        start, state = self._last_asked if start < self._last_asked[0] <= m else (start, self._saved[start])
        learners = (each.learner for each in rounds[start:m])

        def recall(targets: Values, weights: Floats) -> Fit:
            learner = next(learners)
            return Fit(learner, np.asarray(learner.predict(self._X)))

        replay = self._algorithm.boost(recall, *state)
        for _ in range(start, m):
            _, state, _ = next(replay)
        self._last_asked = m, state
        return state
