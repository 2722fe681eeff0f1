"""Small pictures of a run, which the build puts into the page. A place is in per cent of a side, from bottom left."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from adaboost_lab.boosting import Floats
from adaboost_lab.boosting.arrays import spread
from adaboost_lab.page.plane import Plane, Side

MOST_POINTS = 60
MOST_CELLS = 20
# With one column the height shows the label. These are the heights of the least and the greatest.
LABEL_HEIGHTS = (20, 80)


@dataclass
class Sketch:
    # Each point's x, y and class. A numeric label counts as class 1.
    points: list[list[float]]
    # For each class, the rectangles in which the vote gives it: left, bottom, right, top.
    regions: list[list[list[float]]]
    # For a numeric label and one column, the prediction's level stretches: left, right, y.
    levels: list[list[float]]


def sketch(plane: Plane, m: int) -> Sketch:
    """The points, over the vote of the first m rounds."""
    run = plane.run
    if run.schema.is_pool:
        return _votes(run.train.X)
    sides = plane.vote_sides(m, MOST_CELLS)
    shown = spread(len(run.train), MOST_POINTS)
    X, y = run.train.X[shown], run.train.y[shown]

    def height_of(labels: Floats) -> Floats:
        return np.asarray(np.interp(labels, (y.min(), y.max()), LABEL_HEIGHTS))

    across = _places(sides[0], X[:, sides[0].column])
    up = _places(sides[1], X[:, sides[1].column]) if len(sides) == 2 else height_of(y.astype(np.float64))
    classes = y if run.schema.classes else np.ones(len(y))
    points = [_rounded(*point) for point in zip(across, up, classes, strict=True) if not np.isnan(point).any()]
    drawn = Sketch(points, regions=[[] for _ in run.schema.classes], levels=[])

    cells = plane.cells(sides)
    if not m or cells is None:
        return drawn
    predicted = run.training.ensemble(m).predict(cells).astype(np.float64)
    for value, left, bottom, right, top in _stretches(sides, predicted):
        if run.schema.classes:
            drawn.regions[int(value)].append(_rounded(left, bottom, right, top))
        elif len(sides) == 1:
            drawn.levels.append(_rounded(left, right, height_of(np.array([value]))[0]))
    return drawn


def _votes(votes: Floats) -> Sketch:
    """Given classifiers have no plane. Their votes stand in a grid, with a column for each."""
    rows, columns = votes.shape
    points = [
        _rounded(100 * (column + 1) / (columns + 1), 100 * (rows - row) / (rows + 1), vote)
        for (row, column), vote in np.ndenumerate(votes)
    ]
    return Sketch(points, regions=[[], []], levels=[])


def _stretches(sides: list[Side], predicted: Floats) -> Iterator[tuple[float, float, float, float, float]]:
    """Cells side by side that have one prediction, joined: that prediction, then left, bottom, right and top."""
    across = _places(sides[0], sides[0].edges)
    up = _places(sides[1], sides[1].edges) if len(sides) == 2 else np.array([0.0, 100.0])
    for line, values in enumerate(predicted.reshape(len(up) - 1, -1)):
        first = 0
        for value, alike in groupby(values):
            last = first + len(list(alike))
            yield value, across[first], up[line], across[last], up[line + 1]
            first = last


def _places(side: Side, values: Floats) -> Floats:
    low, high = side.edges[0], side.edges[-1]
    return np.asarray(100 * (values - low) / (high - low))


def _rounded(*figures: float) -> list[float]:
    return [round(float(figure), 1) for figure in figures]
