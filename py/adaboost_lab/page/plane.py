"""The data plot: one or two columns' points, with the vote and the round's cut behind them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Split, Tree, Values
from adaboost_lab.boosting.arrays import spread
from adaboost_lab.data import Dataset
from adaboost_lab.data.values import Kind
from adaboost_lab.page.neighbours import Blocks, grid_of
from adaboost_lab.page.session import Moment, Session
from adaboost_lab.runs import Run
from adaboost_lab.teaching.notation import NOTATIONS, notation_for

__all__ = ["picture"]

DEFAULT_NOTATION = next(iter(NOTATIONS))
MOST_POINTS = 1500
MOST_TEST_POINTS = 500
# Among more points than this, their names would hide the data.
MOST_NAMED = 25
# Cells along a side, by the number of sides. Below this the regions are exact.
MOST_CELLS = {1: 1000, 2: 80}
MOST_SHADED = 20_000
MOST_VALUES = 20_000_000  # in all the rows that stand for cells
MARGIN = 0.07
# The axes are chosen among this many columns, by this many rows of each.
CANDIDATE_AXES = 20
AXIS_SAMPLE = 200


@dataclass
class Side:
    """A plotted column. Cell i runs from edge i to edge i + 1."""

    column: int
    name: str
    kind: Kind
    categories: Sequence[str]
    edges: Floats

    @property
    def centres(self) -> Floats:
        return self.edges[:-1] / 2 + self.edges[1:] / 2


@dataclass
class Points:
    # One array for each side.
    at: list[Floats]
    # A class index, or the value to predict.
    label: Values
    # Each point's place in the data set; −1 for a test file's.
    row: Indices


@dataclass
class TrainingPoints(Points):
    # From 1, among the training rows.
    number: Indices
    # On a small table, what to write beside each point: the row's own name, or its number.
    names: list[str] | None
    # Weights, as multiples of the mean.
    before: Floats
    after: Floats
    predicted: Values | None
    learner: Values | None


@dataclass
class Regions:
    """The vote in each cell, the first side changing fastest."""

    predicted: Values
    score: Floats | None
    # The lead over the runner-up, as a share of the largest.
    strength: Floats


@dataclass
class Picture:
    m: int
    voted: int
    sides: list[Side]
    points: TrainingPoints
    test_points: Points | None
    vote: Regions | None
    # What round m's learner says in each cell, if it splits a plotted column.
    cut: Values | None
    # The class that this favours. In regression, 1 for its higher values and 0 for its lower.
    cut_classes: Indices | None
    score_symbol: str
    # The column that the learner splits, if it is on neither side.
    unseen_split: str | None
    # How many points lack a value to be placed by.
    unplaced: int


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
        sample = train.X[spread(len(train), AXIS_SAMPLE)]

        def is_coarse(column: int) -> bool:
            is_category = train.schema.features[column].kind == "category"
            values = sample[:, column]
            return is_category or len(set(values[~np.isnan(values)].tolist())) < len(sample) // 8

        self._gather(min(len(self._run.rounds), max(1, CANDIDATE_AXES // self._run.recipe.depth)))
        in_use = [] if is_secret else list(self._first_use)
        ranked = list(dict.fromkeys([*in_use, *range(train.X.shape[1])]))
        best = sorted(ranked[:CANDIDATE_AXES], key=is_coarse)[:2]
        return sorted(best)


def splits_of(tree: Tree) -> list[Split]:
    return [branch.split for branch in tree.branches()]


class Plane:
    """One or two columns of a run, on which any of its rounds can be drawn."""

    def __init__(
        self,
        run: Run,
        columns: Sequence[str] = (),
        extent: Sequence[Sequence[float]] | None = None,
        is_secret: bool = False,
    ) -> None:
        """Without two `columns` the run chooses them. `extent` fixes their ranges."""
        self.run = run
        self._cuts = Cuts(run)
        names = [feature.name for feature in run.schema.features]
        chosen = [names.index(name) for name in dict.fromkeys(columns) if name in names]
        self.columns = chosen if len(chosen) == 2 else self._cuts.leading_columns(is_secret)
        self._ranges = extent or [_range(run, column) for column in self.columns]
        self._blocks = Blocks(run.train, self.columns, self._ranges) if len(names) > len(self.columns) else None

    def picture(self, m: int, voted: int | None = None, notation: str = DEFAULT_NOTATION) -> Picture:
        """Round m's points and cut, over the vote of the first `voted` rounds."""
        return self.picture_at(Moment(self.run, m), m if voted is None else voted, notation)

    def picture_at(self, moment: Moment, voted: int, notation: str) -> Picture:
        run, m, test = self.run, moment.m, self.run.test
        sides = self.vote_sides(m, MOST_CELLS[len(self.columns)])
        cells = self.cells(sides)
        unseen_split = self.unseen_split(m)
        cut = run.tree(m).predict(cells) if m and cells is not None and not unseen_split else None
        symbols = notation_for(notation, run.algorithm)
        points = _training_points(moment, voted, self.columns)
        test_points = None
        if test:
            test_points = points_of(test, run.test_rows, spread(len(test), MOST_TEST_POINTS), self.columns)
        return Picture(
            m=m,
            voted=voted,
            sides=sides,
            points=points,
            test_points=test_points,
            vote=regions(run, voted, cells, symbols.factor) if voted and cells is not None else None,
            cut=cut,
            cut_classes=None if cut is None else favoured_classes(run, cut),
            score_symbol=symbols.score.text,
            unseen_split=unseen_split,
            unplaced=int(np.isnan(points.at).any(axis=0).sum()),
        )

    def learner_sides(self, m: int) -> list[Side]:
        """Cells that end at the thresholds of round m's learner."""
        return [self._side(index, self._thresholds(m, column)) for index, column in enumerate(self.columns)]

    def vote_sides(self, m: int, most_cells: int) -> list[Side]:
        """Cells end at the trees' thresholds, so that each has one vote. Past `most_cells` they are an even grid."""
        sides = []
        for index, column in enumerate(self.columns):
            inner = self._cuts.thresholds(column, m, most_cells)
            if inner is None:
                low, high = self._ranges[index]
                inner = [*np.linspace(low, high, most_cells), *self._thresholds(m, column)[: most_cells // 4]]
            sides.append(self._side(index, inner))
        return sides

    def cells(self, sides: list[Side]) -> Floats | None:
        """A row for the centre of each cell, the first side changing fastest. None if there are too many to shade."""
        most_cells = min(MOST_SHADED, MOST_VALUES // len(self.run.schema.features))
        if math.prod(len(side.edges) for side in sides) > most_cells:
            return None
        centres = grid_of([side.centres for side in sides])
        cells = self._blocks.rows_at(centres) if self._blocks else np.empty(centres.shape, order="F")
        cells[:, self.columns] = centres
        return cells

    def unseen_split(self, m: int) -> str | None:
        """A column that round m's learner splits, if it splits neither of the plotted ones."""
        split_columns = {split.column for split in splits_of(self.run.tree(m))} if m else set()
        if not split_columns or not split_columns.isdisjoint(self.columns):
            return None
        return self.run.schema.features[min(split_columns)].name

    def _thresholds(self, m: int, column: int) -> list[float]:
        return [split.threshold for split in splits_of(self.run.tree(m)) if split.column == column]

    def _side(self, index: int, thresholds: Sequence[float]) -> Side:
        column = self.columns[index]
        feature = self.run.schema.features[column]
        low, high = self._ranges[index]
        if feature.kind == "category":
            edges = np.arange(-0.5, len(feature.categories), dtype=np.float64)
        else:
            block_edges = self._blocks.inner_edges[index].tolist() if self._blocks else []
            inner = sorted({edge for edge in (*thresholds, *block_edges) if low < edge < high})
            edges = np.array([low, *inner, high], dtype=np.float64)
        return Side(column, feature.name, feature.kind, feature.categories, edges)


def picture(
    session: Session,
    m: int,
    voted: int,
    notation: str,
    columns: Sequence[str] = (),
    extent: Sequence[Sequence[float]] | None = None,
) -> Picture:
    moment = session.moment(m)
    plane = session.keep(Plane, session.run, columns, extent, moment.m == 0)
    return plane.picture_at(moment, session.round(voted), notation)


def favoured_classes(run: Run, outputs: Values) -> Indices:
    if run.algorithm.vote.names_classes:
        return outputs.astype(np.intp)
    middle = 0 if run.schema.classes else outputs.min() / 2 + outputs.max() / 2
    return (outputs > middle).astype(np.intp)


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


def points_of(dataset: Dataset, rows: Indices, shown: Indices, plotted: list[int]) -> Points:
    return Points([dataset.X[shown, column] for column in plotted], dataset.y[shown], rows[shown])


def row_names(run: Run) -> list[str]:
    return [run.train.row_name(row) for row in range(len(run.train))]


def _training_points(moment: Moment, voted: int, plotted: list[int]) -> TrainingPoints:
    run, m = moment.run, moment.m
    shown = spread(len(run.train), MOST_POINTS)
    points = points_of(run.train, run.train_rows, shown, plotted)
    predicted = None
    if voted:
        scores = moment.scores_of(shown) if voted == m else run.training.scores_after(voted, shown)
        predicted = run.training.ensemble(voted).decide(scores)
    return TrainingPoints(
        at=points.at,
        label=points.label,
        row=points.row,
        number=shown + 1,
        names=row_names(run) if len(shown) <= MOST_NAMED else None,
        before=moment.before[shown] * len(run.train),
        after=moment.after[shown] * len(run.train),
        predicted=predicted,
        learner=run.tree(m).predict(run.train.X[shown]) if m and run.algorithm.vote.names_classes else None,
    )


def regions(run: Run, m: int, cells: Floats, factor: int) -> Regions:
    ensemble = run.training.ensemble(m)
    scores = ensemble.scores(cells)
    if scores.ndim == 1:
        lead = np.abs(scores)
    else:
        ranked = np.sort(scores)
        lead = ranked[:, -1] - ranked[:, -2]
    return Regions(
        predicted=ensemble.decide(scores),
        score=scores * factor if scores.ndim == 1 else None,
        strength=lead / (lead.max() or 1),
    )
