"""A picture of a learner or of the vote, as shapes on paper."""

import math
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from adaboost_lab.boosting import Floats, Values
from adaboost_lab.model import rules
from adaboost_lab.page.plane import MOST_NAMED, Side
from adaboost_lab.page.terms import Tile
from adaboost_lab.runs import Run
from adaboost_lab.teaching.steps.drawing import Circle, Label, Patch, Point, Shape, Stroke, class_colour
from adaboost_lab.teaching.steps.paper import MOST_TICKS, Area, Range, Ticks, round_ticks, shortened

# As on the page: corners, turn, and the reach that gives a circle's area. Classes differ in black and white too.
MARKS = [(4, math.pi / 4, 1.25), (0, 0, 1), (3, math.pi / 2, 1.5), (4, 0, 1.25), (3, -math.pi / 2, 1.5)]
SHADING = 18
MOST_RINGED = 40


class TilePainter:
    def __init__(self, run: Run, at: list[Floats]) -> None:
        self._run = run
        self._at = at
        self._n_classes = len(run.schema.classes)
        self._is_line = len(at) == 1

    def area(self, tile: Tile, left: float, bottom: float, width: float, height: float) -> Area:
        ranges = [(side.edges[0], side.edges[-1]) for side in tile.sides]
        return Area(left, bottom, width, height, ranges[0], self._label_range(tile) if self._is_line else ranges[1])

    def paint(self, tile: Tile, area: Area, is_vote: bool) -> Iterator[Shape]:
        if tile.predicted is not None and self._is_line and not self._n_classes:
            corners = zip(np.repeat(tile.sides[0].edges, 2)[1:-1], np.repeat(tile.predicted, 2), strict=True)
            yield Stroke([area.place(x, y) for x, y in corners], "accent", 0.35)
        elif tile.predicted is not None:
            yield from self._regions(tile, tile.predicted, area, is_vote)
        yield area.border()
        wrong = set(tile.wrong.tolist()) if len(tile.label) <= MOST_RINGED else set()
        classes = self._classes(tile.label, tile)
        for index, centre, radius in self._points(tile, area):
            yield self.mark(classes[index], centre, radius)
            if index in wrong:
                yield Circle(centre, 1.4 * radius + 0.3, "danger", is_filled=False)

    def names(self, tile: Tile, area: Area) -> Iterator[Label]:
        if len(self._run.train) > MOST_NAMED:
            return
        for index, (x, y), radius in self._points(tile, area):
            name = shortened(self._run.train.row_name(index), 8)
            if self._is_line:
                yield Label((x, y + 1.4 * radius + 2), name, colour="muted")
            else:
                yield Label((x + radius + 0.7, y + radius + 1), name, "start", "muted")

    def axes(self, tile: Tile, area: Area) -> Iterator[Shape]:
        across, schema = tile.sides[0], self._run.schema
        yield from area.x_axis(shortened(across.name), self._ticks(across))
        if not self._is_line:
            yield from area.y_axis(shortened(tile.sides[1].name), self._ticks(tile.sides[1]))
        elif self._n_classes:
            names = [rules.class_name(schema, index) for index in range(self._n_classes)]
            yield from area.y_axis(shortened(schema.label), _named_ticks(names, MOST_TICKS))
        else:
            # After round 1 the heights may be residuals, so the caption names them.
            yield from area.y_axis("", round_ticks(area.y_range))

    @staticmethod
    def mark(label: int, centre: Point, radius: float) -> Shape:
        corners, turn, reach = MARKS[label % len(MARKS)]
        if not corners:
            return Circle(centre, radius, class_colour(label))
        x, y = centre
        angles = [turn + 2 * math.pi * corner / corners for corner in range(corners)]
        length = radius * reach
        return Patch([(x + length * math.cos(at), y + length * math.sin(at)) for at in angles], class_colour(label))

    def _points(self, tile: Tile, area: Area) -> Iterator[tuple[int, Point, float]]:
        """Each point that has a place, the heaviest first. Its area follows its weight."""
        usual = area.height * min(0.028, 0.11 / math.sqrt(len(tile.label)))
        heights = tile.label if self._is_line else self._at[1]
        for index in np.argsort(-tile.weights, kind="stable").tolist():
            x, y = float(self._at[0][index]), float(heights[index])
            if not math.isnan(x + y):
                yield index, area.place(x, y), usual * min(max(math.sqrt(tile.weights[index]), 0.35), 3)

    def _classes(self, values: Values, tile: Tile) -> list[int]:
        """In regression on two columns, the higher values count as one class and the lower as another."""
        if self._n_classes:
            return [int(value) for value in values]
        middle = -math.inf if self._is_line else np.median(tile.label)
        return [int(value > middle) for value in values]

    def _regions(self, tile: Tile, predicted: Values, area: Area, is_vote: bool) -> Iterator[Shape]:
        xs = tile.sides[0].edges
        ys = np.array(area.y_range) if self._is_line else tile.sides[1].edges
        cells = np.reshape(self._classes(predicted, tile), (len(ys) - 1, len(xs) - 1))
        for row, classes in enumerate(cells):
            for label, start, end in _stretches(classes):
                corners = [(start, row), (end, row), (end, row + 1), (start, row + 1)]
                yield Patch([area.place(xs[i], ys[j]) for i, j in corners], class_colour(label), SHADING)

        def line(one: Point, other: Point) -> Stroke:
            return Stroke([area.place(*one), area.place(*other)], "ink", 0.3, is_dashed=not is_vote)

        for x, differs in zip(xs[1:], cells.T[1:] != cells.T[:-1], strict=False):
            yield from (line((x, ys[start]), (x, ys[end])) for is_on, start, end in _stretches(differs) if is_on)
        for y, differs in zip(ys[1:], cells[1:] != cells[:-1], strict=False):
            yield from (line((xs[start], y), (xs[end], y)) for is_on, start, end in _stretches(differs) if is_on)

    def _label_range(self, tile: Tile) -> Range:
        if self._n_classes:
            return -0.6, self._n_classes - 0.4
        values = tile.label if tile.predicted is None else np.concatenate([tile.label, tile.predicted])
        low, high = float(values.min()), float(values.max())
        margin = max(0.12 * (high - low), 1e-6 * abs(high)) or 1
        return low - margin, high + margin

    def _ticks(self, side: Side) -> Ticks:
        if side.kind == "category":
            return _named_ticks(list(side.categories), 4)
        limits = side.edges[0], side.edges[-1]
        if side.kind == "date":
            column = self._run.schema.features[side.column]
            return [(value, column.show(value)) for value, _ in round_ticks(limits, 3)]
        return round_ticks(limits)


def _named_ticks(names: list[str], most: int) -> Ticks:
    return list(enumerate(names))[:: math.ceil(len(names) / most)]


def _stretches(values: Values) -> Iterator[tuple[int, int, int]]:
    """Each stretch of equal values, with its start and its end."""
    start = 0
    for value, equals in groupby(values.tolist()):
        end = start + len(list(equals))
        yield value, start, end
        start = end
