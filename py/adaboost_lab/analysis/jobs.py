"""Long work written as a generator, so that the page can show its progress and cancel it."""

import time
from collections.abc import Callable, Generator
from typing import Generic, TypeAlias, TypeVar, cast

T = TypeVar("T")
# Yields how much is done, from 0 to 1, and returns the result.
Steps: TypeAlias = Generator[float, None, T]


def one_by_one(trial: Callable[[int], Steps[T]], count: int) -> Steps[list[T]]:
    """The results of trials 0, 1, 2…, which a pool of workers could share instead."""
    results = []
    for number in range(count):
        steps = trial(number)
        try:
            while True:
                yield (number + next(steps)) / count
        except StopIteration as end:
            results.append(end.value)
    return results


def finished(steps: Steps[T]) -> T:
    """The result, for a caller that shows no progress."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast("T", end.value)


class Job(Generic[T]):
    def __init__(self, steps: Steps[T]) -> None:
        self._steps = steps
        self.fraction = 0.0
        self.result: T | None = None

    def advance(self, seconds: float) -> T | None:
        """Work for about this long, one step at least. The result, once there is one."""
        deadline = time.perf_counter() + seconds
        while self.result is None:
            try:
                self.fraction = next(self._steps)
            except StopIteration as end:
                self.fraction, self.result = 1.0, end.value
            if time.perf_counter() > deadline:
                break
        return self.result
