"""What a right program may do to every alpha before it updates its weights: shrink it, or round it."""

from dataclasses import dataclass, replace

from adaboost_lab.teaching.programs.recorded import Number, Recorded


@dataclass(frozen=True)
class Habit:
    # The learning rate.
    rate: float = 1.0
    # How many decimal places of alpha the update uses. None for all of them.
    places: int | None = None

    def applied_to(self, alpha: float) -> float:
        shrunk = self.rate * alpha
        return shrunk if self.places is None else round(shrunk, self.places)

    def without_rate(self, recorded: Recorded) -> Recorded:
        """The round with the alpha that the formula gave, before the learning rate."""
        alpha = recorded.alpha
        if not alpha:
            return recorded
        return replace(recorded, alpha=Number(alpha.value / self.rate, alpha.rounding / self.rate))


NO_HABIT = Habit()
