"""What a program says about its rounds, read from values of any type and shape."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Literal

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.text.messages import LabError, Message, say

Entry = Literal["votes", "error", "alpha", "weights"]
# In the order of working.
ENTRIES: tuple[Entry, ...] = ("votes", "error", "alpha", "weights")

# Relative, and wide enough for a program that works in 32-bit floats.
TOLERANCE = 1e-5
# 0.3 may be a rounded 0.30, but is not taken for a rounded 0.27.
FEWEST_PLACES = 2


@dataclass(frozen=True)
class Number:
    value: float
    # Half a unit in its last decimal place.
    rounding: float

    @classmethod
    def written(cls, text: str) -> "Number":
        exponent = Decimal(text).as_tuple().exponent
        places = max(-exponent, FEWEST_PLACES) if isinstance(exponent, int) else np.inf
        return cls(float(text), 0.5 * 10.0**-places)

    def lies_in(self, low: float, high: float) -> bool:
        return low - self.rounding <= self.value <= high + self.rounding


@dataclass(frozen=True, eq=False)
class Recorded:
    """One round. None stands for an entry that was left out."""

    # Each −1 or +1.
    votes: Floats | None = None
    error: Number | None = None
    alpha: Number | None = None
    # After the round, with any sum.
    weights: Floats | None = None
    # A printed table may say where the stump cuts, which narrows down its votes.
    threshold: Number | None = None
    has_zero_one_votes: bool = False
    # Why an entry cannot be right, whatever the others are.
    flaws: Mapping[Entry, Message] = field(default_factory=dict)

    @property
    def has_only_weights(self) -> bool:
        return not (self.error or self.alpha or self.votes is not None)

    def repeats(self, other: "Recorded") -> bool:
        """Another learning rate changes alpha and the weights, so they count only if there is no error to go by."""
        same_learner = self.error == other.error and np.array_equal(np.asarray(self.votes), np.asarray(other.votes))
        same_update = self.alpha == other.alpha and np.array_equal(np.asarray(self.weights), np.asarray(other.weights))
        return same_learner and (self.error is not None or same_update)


def read_entry(entry: Entry, value: Any, rows: int) -> Floats:
    """A flat copy, since a program may go on to change its arrays in place."""
    try:
        numbers = np.array(value, dtype=np.float64)
    except (TypeError, ValueError):
        raise LabError("code.flaw.not-numbers", entry=entry, type=type(value).__name__) from None
    size = 1 if entry in ("error", "alpha") else rows
    if numbers.size == size:
        return numbers.ravel()
    if numbers.shape == (rows, rows):
        raise LabError("code.flaw.broadcast", entry=entry, rows=rows)
    raise LabError("code.flaw.not-one" if size == 1 else "code.flaw.length", entry=entry, size=numbers.size, rows=rows)


def read_round(entries: Mapping[str, Any], rows: int) -> Recorded:
    if unknown := [name for name in entries if name not in ENTRIES]:
        raise LabError("code.unknown-entry", name=str(unknown[0]))
    read: dict[Entry, Floats] = {}
    flaws: dict[Entry, Message] = {}
    for entry in ENTRIES:
        try:
            if entries.get(entry) is not None:
                read[entry] = read_entry(entry, entries[entry], rows)
        except LabError as flaw:
            flaws[entry] = flaw.message

    votes = read.get("votes")
    is_zero_one = votes is not None and is_zero_or_one(votes)
    if votes is not None and is_zero_one:
        votes = 2 * votes - 1
    elif votes is not None and len(odd := np.flatnonzero(np.abs(votes) != 1)):
        value = f"{votes[odd[0]]:g}"
        flaws["votes"] = say("code.flaw.zero" if value == "0" else "code.flaw.votes", index=int(odd[0]), value=value)
        votes = None
    error, alpha = (Number.written(str(read[name][0])) if name in read else None for name in ENTRIES[1:3])
    return Recorded(votes, error, alpha, read.get("weights"), has_zero_one_votes=is_zero_one, flaws=flaws)


def is_zero_or_one(values: Floats) -> bool:
    return bool(np.isin(values, (0, 1)).all() and not values.all())


class Realigner:
    """Some programs record the weights that a round starts with. Those are moved to the round before."""

    def __init__(self) -> None:
        # Unknown until the second round: even weights in the first may also never have been updated.
        self.is_early: bool | None = None
        self._held: Recorded | None = None

    def add(self, recorded: Recorded) -> list[Recorded]:
        """The rounds that are complete once this one is known."""
        held, self._held = self._held, None
        if self.is_early is None and held and held.has_only_weights and not recorded.has_only_weights:
            held = None  # These were the starting weights, recorded before the loop.
        if self.is_early is None and not held and _has_even_weights(recorded):
            self._held = recorded
            return []
        if self.is_early is None:
            self.is_early = bool(held) and recorded.weights is not None and not _has_even_weights(recorded)
        if not (held and self.is_early):
            return [held, recorded] if held else [recorded]
        self._held = recorded
        begins_again = _has_even_weights(recorded)
        return [replace(held, weights=None if begins_again else recorded.weights)]

    def finish(self) -> list[Recorded]:
        held, self._held = self._held, None
        if not held:
            return []
        if not self.is_early:
            return [held]
        # The weights after the last round may have been given alone.
        return [] if held.has_only_weights else [replace(held, weights=None)]


def _has_even_weights(recorded: Recorded) -> bool:
    return recorded.weights is not None and bool((recorded.weights == recorded.weights[0]).all())
