"""A plot's area on paper, with its scales and axes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from adaboost_lab.teaching.steps.drawing import Label, Point, Shape, Stroke
from adaboost_lab.text.messages import Message

Range = tuple[float, float]
Ticks = Sequence[tuple[float, str]]

MOST_TICKS = 6
LONGEST_TICK = 10
LONGEST_TITLE = 30


@dataclass(frozen=True)
class Area:
    left: float
    bottom: float
    width: float
    height: float
    x_range: Range
    y_range: Range

    def place(self, x: float, y: float) -> Point:
        """From data units. What lies beyond the area goes to its edge."""
        return self.left + self.width * _share(x, self.x_range), self.bottom + self.height * _share(y, self.y_range)

    def border(self) -> Stroke:
        (x0, x1), (y0, y1) = self.x_range, self.y_range
        corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
        return Stroke([self.place(*corner) for corner in corners], "muted", 0.15)

    def x_axis(self, title: str | Message, ticks: Ticks) -> Iterator[Shape]:
        for value, words in ticks:
            x, y = self.place(value, self.y_range[0])
            yield Stroke([(x, y), (x, y - 0.8)], "muted", 0.15)
            yield Label((x, y - 2.8), shortened(words, LONGEST_TICK), colour="muted")
        yield Label((self.left + self.width / 2, self.bottom - 7), title)

    def y_axis(self, title: str | Message, ticks: Ticks) -> Iterator[Shape]:
        labels = [shortened(words, LONGEST_TICK) for _, words in ticks]
        for (value, _), words in zip(ticks, labels, strict=True):
            x, y = self.place(self.x_range[0], value)
            yield Stroke([(x, y), (x - 0.8, y)], "muted", 0.15)
            yield Label((x - 1.5, y), words, "end", "muted")
        room = 4.5 + 1.7 * max(map(len, labels), default=0)
        yield Label((self.left - room, self.bottom + self.height / 2), title, is_upright=True)


def _share(value: float, limits: Range) -> float:
    low, high = limits
    return min(max((value - low) / (high - low), 0), 1)


def shortened(words: str, most: int = LONGEST_TITLE) -> str:
    """Without its middle, since long names often differ only in their ends."""
    return words if len(words) <= most else f"{words[: most // 2]}…{words[-((most - 1) // 2) :]}"


def round_ticks(limits: Range, most: int = MOST_TICKS) -> Ticks:
    """Multiples of 1, 2 or 5 times a power of ten."""
    low, high = limits
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(each * power for each in (1, 2, 5, 10) if (high - low) / (each * power) <= most)
    values = (count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(value, f"{value:.10g}".replace("-", "−")) for value in values]
