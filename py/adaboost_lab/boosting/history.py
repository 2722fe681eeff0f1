"""The way back to an earlier round's weights and scores, without a matrix of rounds × rows."""

from collections.abc import Sequence

import numpy as np

from .algorithm import Algorithm
from .records import Fit, Round, State

_MOST_BYTES = 1 << 26
_MOST_STATES = 256


class History:
    """Keeps the state after evenly spaced rounds, and replays the rounds from the nearest. The figures are the same."""

    def __init__(self, algorithm: Algorithm) -> None:
        self._algorithm = algorithm
        self.latest = algorithm.start
        self._saved = {0: self.latest}
        self._spacing = 1
        state_bytes = self.latest.weights.nbytes + self.latest.scores.nbytes
        self._room = min(max(_MOST_BYTES // state_bytes, 1), _MOST_STATES)
        self._last_asked = self.latest  # Playing asks for one round after another.

    def record(self, state: State) -> None:
        self.latest = state
        if state.rounds % self._spacing == 0:
            self._saved[state.rounds] = state
        if len(self._saved) > self._room:
            self._spacing *= 2
            self._saved = {m: saved for m, saved in self._saved.items() if m % self._spacing == 0}

    def after(self, m: int, rounds: Sequence[Round]) -> State:
        if not 0 <= m <= len(rounds):
            raise IndexError(m)
        if m == len(rounds):
            return self.latest
        state = self._saved[m - m % self._spacing]
        if state.rounds < self._last_asked.rounds <= m:
            state = self._last_asked
        for each in rounds[state.rounds : m]:
            state = self._replayed(state, each)
        self._last_asked = state
        return state

    def _replayed(self, state: State, known: Round) -> State:
        fit = Fit(known.learner, np.asarray(known.learner.predict(self._algorithm.problem.X)))
        _, after, _ = self._algorithm.run_round(self._algorithm.opened(state), fit)
        return after
