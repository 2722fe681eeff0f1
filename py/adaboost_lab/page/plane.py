"""The data plot: one or two columns' points, with the vote and the round's cut behind them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import Split, Tree
from adaboost_lab.data import Dataset
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.teaching.notation import notation_for

__all__ = ["picture"]

Floats = NDArray[np.float64]

MOST_POINTS = 1500
MOST_TEST_POINTS = 500
# Cells along a side, by the number of sides. Below this the regions are exact.
MOST_CELLS = {1: 1000, 2: 80}
MOST_SHADED = 20_000
# A typical value is taken from this many rows.
TYPICAL_OF = 5000
MARGIN = 0.07


@dataclass(frozen=True)
class Side:
    """A plotted column. Cell i runs from edge i to edge i + 1."""

    column: int
    name: str
    kind: str
    categories: Sequence[str]
    edges: Floats

    @property
    def centres(self) -> Floats:
        return self.edges[:-1] / 2 + self.edges[1:] / 2


class Cuts:
    """The splits of a run's trees, gathered as far as they are asked for."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._rounds_seen = 0
        # Column -> threshold -> the round that first used it. Columns are in the order of their first use.
        self._first_use: dict[int, dict[float, int]] = {}

    def _gather(self, m: int) -> None:
        for number in range(self._rounds_seen + 1, m + 1):
            for split in splits_of(self._run.tree(number)):
                self._first_use.setdefault(split.column, {}).setdefault(split.threshold, number)
            self._rounds_seen = number

    def thresholds(self, column: int, m: int, most: int) -> list[float] | None:
        """Those of the first m rounds, or None if there are more than `most`."""
        while self._rounds_seen < m and len(self._first_use.get(column, ())) <= most:
            self._gather(self._rounds_seen + 1)
        found = [threshold for threshold, number in self._first_use.get(column, {}).items() if number <= m]
        return found if len(found) <= most else None

    def leading_columns(self, is_secret: bool) -> list[int]:
        """The first two columns that the run splits on, preferring those with values enough to spread points out.

        While a student works the rounds out, that choice would give the answer away, so the file's order decides.
        """
        train = self._run.train
        sample = train.X[spread(len(train), 200)]

        def is_coarse(column: int) -> bool:
            is_category = train.schema.features[column].kind == "category"
            values = sample[:, column]
            return is_category or len(set(values[~np.isnan(values)].tolist())) < len(sample) // 8

        self._gather(min(len(self._run.rounds), max(1, 20 // self._run.recipe.depth)))
        ranked = dict.fromkeys([*(() if is_secret else self._first_use), *range(train.X.shape[1])])
        return sorted(sorted(list(ranked)[:20], key=is_coarse)[:2])

    @cached_property
    def typical_row(self) -> Floats:
        """Each column's median, or its commonest category."""
        train = self._run.train
        row = np.full(train.X.shape[1], np.nan)
        for index, values in enumerate(train.X[spread(len(train), TYPICAL_OF)].T):
            if (present := np.sort(values[~np.isnan(values)])).size:
                is_category = train.schema.features[index].kind == "category"
                row[index] = np.bincount(present.astype(int)).argmax() if is_category else present[len(present) // 2]
        return row


def splits_of(tree: Tree) -> list[Split]:
    return [branch.split for branch in tree.branches()]


def spread(total: int, most: int) -> NDArray[np.intp]:
    """All of range(total), or `most` numbers evenly spread over it, with both ends."""
    return np.linspace(0, total - 1, min(total, most)).round().astype(np.intp)


def picture(
    session: Session,
    m: int,
    voted: int,
    notation: str,
    columns: Sequence[str] = (),
    extent: Sequence[Sequence[float]] | None = None,
) -> dict[str, Any]:
    """Round m's points and cut, over the vote of the first `voted` rounds. `extent` fixes the sides' ranges."""
    run, moment = session.run, session.moment(m)
    m, voted = moment.m, session.round(voted)
    cuts = session.keep("cuts", lambda: Cuts(run))
    names = [feature.name for feature in run.schema.features]
    wanted = [names.index(name) for name in dict.fromkeys(columns) if name in names]
    plotted = wanted if len(wanted) == 2 else session.keep("leading", lambda: cuts.leading_columns(not m), key=not m)
    ranges = extent or session.keep("ranges", lambda: [_range(run, column) for column in plotted], key=plotted)
    sides = [_side(run, cuts, *each, m, MOST_CELLS[len(plotted)]) for each in zip(plotted, ranges, strict=False)]

    # Only columns of very many categories can make too many cells.
    is_shaded = math.prod(len(side.edges) for side in sides) <= MOST_SHADED
    cells = _cell_rows(sides, cuts.typical_row if len(names) > 2 else np.zeros(len(names))) if is_shaded else None
    learner = run.tree(m) if m else None
    ensemble = run.training.ensemble(voted)
    symbols = notation_for(notation, run.algorithm)
    shown = spread(len(run.train), MOST_POINTS)
    points = _points(run.train, run.train_rows, shown, plotted)
    points |= {
        "number": shown + 1,
        "before": moment.before[shown] * len(run.train),
        "after": moment.after[shown] * len(run.train),
    }
    if voted:
        scores = moment.scores if voted == m else run.training.scores_after(voted)
        points["predicted"] = ensemble.decide(scores[shown])
    if learner and run.algorithm.vote.names_classes:
        points["learner"] = learner.predict(run.train.X[shown])
    test = run.test
    split_columns = {split.column for split in splits_of(learner)} if learner else set()
    return {
        "m": m,
        "voted": voted,
        "sides": sides,
        "points": points,
        "test_points": _points(test, run.test_rows, spread(len(test), MOST_TEST_POINTS), plotted) if test else None,
        "vote": _vote(run, voted, cells, symbols.factor) if voted and cells is not None else None,
        "cut": learner.predict(cells) if learner and cells is not None else None,
        "score_symbol": symbols.score.text,
        "unseen_split": names[min(split_columns)] if split_columns and split_columns.isdisjoint(plotted) else None,
        "unplaced": int(np.isnan(run.train.X[shown][:, plotted]).any(axis=1).sum()),
    }


def _range(run: Run, column: int) -> tuple[float, float]:
    feature = run.schema.features[column]
    if feature.kind == "category":
        return -0.5, len(feature.categories) - 0.5
    parts = [part.X[:, column] for part in (run.train, run.test) if part]
    low = min(np.fmin.reduce(values, initial=np.inf) for values in parts)
    high = max(np.fmax.reduce(values, initial=-np.inf) for values in parts)
    if low > high:
        return 0, 1
    margin = (high * MARGIN - low * MARGIN) or abs(low) * MARGIN or 1
    return low - margin, high + margin


def _side(run: Run, cuts: Cuts, column: int, limits: Sequence[float], m: int, most_cells: int) -> Side:
    """Cells end at the trees' own thresholds, so that each has one vote; past `most_cells` they are an even grid."""
    feature = run.schema.features[column]
    low, high = limits
    if feature.kind == "category":
        edges = np.arange(-0.5, len(feature.categories), dtype=np.float64)
    else:
        inner = cuts.thresholds(column, m, most_cells)
        if inner is None:
            own = [split.threshold for split in splits_of(run.tree(m)) if split.column == column]
            inner = [*np.linspace(low, high, most_cells), *own[: most_cells // 4]]
        edges = np.array([low, *sorted({edge for edge in inner if low < edge < high}), high], dtype=np.float64)
    return Side(column, feature.name, feature.kind, feature.categories, edges)


def _cell_rows(sides: list[Side], typical: Floats) -> Floats:
    """A row for the centre of each cell, the first side changing fastest."""
    grids = np.meshgrid(*(side.centres for side in sides))
    cells = np.empty((grids[0].size, len(typical)), order="F")
    cells[:] = typical
    for side, grid in zip(sides, grids, strict=True):
        cells[:, side.column] = grid.ravel()
    return cells


def _points(dataset: Dataset, rows: NDArray[np.intp], shown: NDArray[np.intp], plotted: list[int]) -> dict[str, Any]:
    return {
        "at": [dataset.X[shown, column] for column in plotted],
        "label": dataset.y[shown],
        "row": rows[shown],
    }


def _vote(run: Run, m: int, cells: Floats, factor: int) -> dict[str, Any]:
    """Each cell's prediction; for classes also its lead over the runner-up, as a share of the largest."""
    ensemble = run.training.ensemble(m)
    scores = ensemble.scores(cells)
    lead = np.abs(scores) if scores.ndim == 1 else np.diff(np.sort(scores)[:, -2:]).ravel()
    return {
        "predicted": ensemble.decide(scores),
        "score": scores * factor if scores.ndim == 1 else None,
        "strength": lead / (lead.max() or 1),
    }
