"""One row of the results table, and how things are timed."""

import time
from dataclasses import dataclass

HEADER = "| What | Here | Beside | Result | Floor | Aim | Verdict |\n| --- | --- | --- | --- | --- | --- | --- |"
# Anything quicker is timed again, and the best of three counts.
LONG_ENOUGH = 1.0


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    floor: float | None = None
    aim: float | None = None
    here: str = ""
    beside: str = ""
    more_is_better: bool = False

    def reaches(self, target):
        return self.value >= target if self.more_is_better else self.value <= target

    def __str__(self):
        verdict = ""
        if self.floor is not None:
            verdict = "floor met" if self.reaches(self.floor) else "**below floor**"
        if self.aim is not None and self.reaches(self.aim):
            verdict = "aim met"
        amounts = ["" if each is None else brief(each) + self.unit for each in (self.value, self.floor, self.aim)]
        return f"| {' | '.join([self.what, self.here, self.beside, *amounts, verdict])} |"


def brief(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def speed_up(what, ours, peer, theirs, floor=None, aim=None):
    """How many times faster than the peer, from two times in seconds."""
    return Figure(what, theirs / ours, "×", floor, aim, f"{brief(ours)} s", f"{peer} {brief(theirs)} s", True)


def best(measure):
    first = measure()
    return first if first >= LONG_ENOUGH else min(first, measure(), measure())


def timed(job):
    def once():
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return best(once)
