"""Small plots as SVG. A mark's `look` is a class of the style sheet."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from adaboost_lab.boosting.arrays import spread
from adaboost_lab.data import Column
from adaboost_lab.report.markup import Content, Element, tag
from adaboost_lab.text.messages import Message
from adaboost_lab.text.numbers import brief

WIDTH, HEIGHT = 340, 215
LEFT, RIGHT, TOP, BOTTOM = 62, 320, 8, 175
MOST_POINTS = 500
ABOUT_TICKS = 5
# Any farther, and the length of an axis might be more than a float holds.
FARTHEST = 1e300


@dataclass(frozen=True)
class Axis:
    title: Message | str
    low: float
    high: float
    show: Callable[[float], str] = brief
    about_ticks: int = ABOUT_TICKS

    @classmethod
    def around(
        cls,
        title: Message | str,
        values: ArrayLike,
        show: Callable[[float], str] = brief,
        about_ticks: int = ABOUT_TICKS,
    ) -> "Axis":
        """With a little room on each side of the values."""
        finite = np.clip(values, -FARTHEST, FARTHEST)[np.isfinite(values)]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
        room = 0.04 * (high - low) or 0.04 * abs(high) or 1.0
        return cls(title, low - room, high + room, show, about_ticks)

    @classmethod
    def of_column(cls, title: Message | str, values: ArrayLike, column: Column | None) -> "Axis":
        """For a column's own values, which may be dates. Those need more room."""
        if column and column.kind == "date":
            return cls.around(title, values, lambda day: column.show(round(day)), about_ticks=2)
        return cls.around(title, values, about_ticks=4)

    def share(self, value: float) -> float:
        return (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)

    def ticks(self) -> list[float]:
        """Multiples of 1, 2 or 5 times a power of ten."""
        least_step = (self.high - self.low) / (self.about_ticks + 1)
        power = 10.0 ** math.floor(math.log10(least_step))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step)
        return [step * count for count in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]


class Chart:
    def __init__(self, title: Message | str, x: Axis, y: Axis) -> None:
        self._title, self._x, self._y = title, x, y
        self._marks: list[Element] = []
        self._legend: list[Element] = []

    def line(self, xs: ArrayLike, ys: ArrayLike, look: str, label: Message | str | None = None) -> None:
        """Points that were not measured are passed over."""
        points = np.column_stack([xs, ys])
        points = points[np.isfinite(points).all(axis=1)]
        drawn = points[spread(len(points), MOST_POINTS)]
        path = " ".join(f"{self._across(x):.1f},{self._down(y):.1f}" for x, y in drawn.tolist())
        self._marks.append(tag("polyline", points=path, class_=look))
        if label is not None:
            sample = tag(
                "svg", tag("polyline", points="0,5 22,5", class_=look), viewBox="0 0 22 10", aria_hidden="true"
            )
            self._legend.append(tag("span", sample, label))

    def dots(self, xs: Iterable[float], ys: Iterable[float], look: str, radius: float = 2.5) -> None:
        for x, y in zip(xs, ys, strict=True):
            self._marks.append(tag("circle", cx=self._across(x), cy=self._down(y), r=radius, class_=look))

    def density(self, xs: ArrayLike, ys: ArrayLike, cells: int) -> None:
        """How many points lie in each cell of a grid, which gives no single row away."""
        ranges = [(self._x.low, self._x.high), (self._y.low, self._y.high)]
        counts, _, _ = np.histogram2d(np.asarray(xs), np.asarray(ys), cells, ranges)
        width, height = (RIGHT - LEFT) / cells, (BOTTOM - TOP) / cells
        for column, row in np.argwhere(counts).tolist():
            depth = 0.2 + 0.8 * math.sqrt(counts[column, row] / counts.max())
            place = {"x": LEFT + column * width, "y": BOTTOM - (row + 1) * height, "width": width, "height": height}
            self._marks.append(tag("rect", **place, opacity=depth, class_="first"))

    def figure(self, *notes: Content) -> Element:
        plot = tag(
            "svg", *self._axes(), *self._marks, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=self._title
        )
        return figure(self._title, plot, tag("p", *self._legend, class_="legend"), notes=notes)

    def _axes(self) -> list[Element]:
        parts = []
        for value in self._x.ticks():
            x = self._across(value)
            parts.append(tag("line", x1=x, x2=x, y1=TOP, y2=BOTTOM))
            parts.append(tag("text", self._x.show(value), x=x, y=BOTTOM + 15, text_anchor="middle"))
        for value in self._y.ticks():
            y = self._down(value)
            parts.append(tag("line", x1=LEFT, x2=RIGHT, y1=y, y2=y))
            parts.append(tag("text", self._y.show(value), x=LEFT - 5, y=y + 3.5, text_anchor="end"))
        turned = f"translate(10 {(TOP + BOTTOM) / 2}) rotate(-90)"
        parts.append(tag("text", self._x.title, x=(LEFT + RIGHT) / 2, y=HEIGHT - 6, text_anchor="middle"))
        parts.append(tag("text", self._y.title, transform=turned, text_anchor="middle"))
        return parts

    def _across(self, value: float) -> float:
        return float(LEFT + self._x.share(value) * (RIGHT - LEFT))

    def _down(self, value: float) -> float:
        return float(BOTTOM - self._y.share(value) * (BOTTOM - TOP))


def figure(title: Message | str, *contents: Content, notes: Sequence[Content] = ()) -> Element:
    small_print = (tag("p", note, class_="note") for note in notes if note)
    return tag("figure", tag("figcaption", title), *contents, *small_print)


def bar(value: float, low: float, high: float) -> Element:
    """From zero to the value, on a scale that holds zero, `low` and `high`."""
    start = min(low, 0)
    length = max(high, 0) - start or 1.0
    style = f"margin-left:{(min(value, 0) - start) / length:.1%};width:{abs(value) / length:.1%}"
    return tag("div", class_="bar", style=style)
