"""The first screen. The build works all of it out, so that it needs no Python in the page."""

from dataclasses import dataclass

import numpy as np

from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.page.plane import Plane, splits_of
from adaboost_lab.page.sketches import Sketch, sketch
from adaboost_lab.page.terms import Sum, Terms
from adaboost_lab.runs import Run


@dataclass
class Cut:
    """A rule that gives the positive class to values above the threshold."""

    column: int
    threshold: float
    # The rows that it gets wrong.
    wrong: Indices


@dataclass
class AddedRule:
    cut: Cut
    error: float
    alpha: float


@dataclass
class Scene:
    """How things stand after one round. Round 0 has no rule."""

    rule: AddedRule | None
    # As multiples of the mean.
    weights: Floats
    vote: Sketch
    # How many rows the vote gets right.
    right: int
    sum: Sum


@dataclass
class Introduction:
    # Each column's range.
    extent: list[list[float]]
    # For each column, every cut that the visitor can make.
    cuts: list[list[Cut]]
    # By the best of those cuts.
    most_right: int
    scenes: list[Scene]


def introduction(run: Run) -> Introduction:
    """The run must have two numeric columns, in both of which higher values speak for the positive class."""
    columns = run.train.X.T
    extent = [[float(values.min()) - 1, float(values.max()) + 1] for values in columns]
    plane = Plane(run, extent=extent)
    cuts = [[_cut(run, column, at) for at in _midpoints(values)] for column, values in enumerate(columns)]
    most_right = len(run.train) - min(len(cut.wrong) for each in cuts for cut in each)
    return Introduction(extent, cuts, most_right, [_scene(plane, m) for m in range(len(run.rounds) + 1)])


def _midpoints(values: Floats) -> list[float]:
    distinct = np.unique(values)
    return [float(midpoint) for midpoint in (distinct[:-1] + distinct[1:]) / 2]


def _cut(run: Run, column: int, threshold: float) -> Cut:
    votes = run.train.X[:, column] > threshold
    return Cut(column, threshold, np.flatnonzero(votes != run.train.y))


def _scene(plane: Plane, m: int) -> Scene:
    run = plane.run
    return Scene(
        rule=_added_rule(run, m) if m else None,
        weights=run.training.weights_after(m) * len(run.train),
        vote=sketch(plane, m),
        right=len(run.train) - int(run.training.train_loss[m - 1]) if m else 0,
        sum=Terms(plane).sum(m, m),
    )


def _added_rule(run: Run, m: int) -> AddedRule:
    [split] = splits_of(run.tree(m))
    return AddedRule(_cut(run, split.column, split.threshold), run.rounds[m - 1].error, run.rounds[m - 1].alpha)
