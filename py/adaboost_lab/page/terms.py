"""The vote as a sum of pictures: α₁ × [learner 1] + α₂ × [learner 2] + … = [vote]."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from adaboost_lab.boosting import Floats, Indices, Values
from adaboost_lab.boosting.arrays import spread
from adaboost_lab.page.plane import DEFAULT_NOTATION, Plane, Side, favoured_classes, regions
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.teaching.notation import notation_for
from adaboost_lab.text.messages import Message

__all__ = ["sum_of_learners"]

MOST_TERMS = 8
MOST_POINTS = 120
# Cells along a side of the vote, by the number of sides.
MOST_CELLS = {1: 200, 2: 40}


@dataclass
class Tile:
    """A small picture. Its cells are in the order of the data plot's, and are missing if there are too many."""

    sides: list[Side]
    # In each cell: a class, or in regression the predicted value.
    predicted: Values | None
    # In each cell, from 0 to 1: how strongly that class is favoured.
    strength: Floats | None
    # For each point: its class, or the value that was to be predicted.
    label: Values
    # As multiples of the mean.
    weights: Floats
    # The places of the points that are given the wrong class.
    wrong: Indices


@dataclass
class Term:
    m: int
    alpha: float
    rule: Message
    # The column that it splits, if that is not plotted. Its tile is then left unshaded.
    unseen_split: str | None
    # With the weights that the learner was fitted to.
    tile: Tile


@dataclass
class Sum:
    m: int
    # False for a weighted median.
    is_additive: bool
    # The points' positions, one array for each side.
    at: list[Floats]
    # The most important first, so that a narrow figure can leave out the last.
    terms: list[Term]
    vote: Tile


class Terms:
    """A run's terms. Those on show are kept, since a step to the next round changes few of them."""

    def __init__(self, plane: Plane, notation: str = DEFAULT_NOTATION) -> None:
        self._plane = plane
        self._run = plane.run
        self._factor = notation_for(notation, self._run.algorithm).factor
        self._shown = spread(len(self._run.train), MOST_POINTS)
        self._X = self._run.train.X[self._shown]
        self.at = [self._X[:, column] for column in plane.columns]
        self._y = self._run.train.y[self._shown]
        self._kept: dict[int, Term] = {}

    def sum(self, m: int, rounds: int) -> Sum:
        """The vote of the first m rounds, among the terms of the first `rounds`."""
        numbers = rounds_shown(m, rounds)
        # In order, each round's weights follow from the last one's.
        self._kept = {number: self._kept.get(number) or self.term(number) for number in sorted(numbers)}
        return Sum(
            m=m,
            is_additive=self._run.algorithm.vote.is_additive,
            at=self.at,
            terms=[self._kept[number] for number in numbers],
            vote=self.vote(m),
        )

    def term(self, m: int) -> Term:
        run, learner = self._run, self._run.tree(m)
        sides = self._plane.learner_sides(m)
        unseen_split = self._plane.unseen_split(m)
        cells = None if unseen_split else self._plane.cells(sides)
        predicted = None if cells is None else learner.predict(cells)
        weights = run.training.weights_before(m)[self._shown] * len(run.train)
        if run.schema.classes:
            predicted = None if predicted is None else favoured_classes(run, predicted)
            wrong = np.flatnonzero(favoured_classes(run, learner.predict(self._X)) != self._y)
            tile = Tile(sides, predicted, None, self._y, weights, wrong)
        else:
            tile = Tile(sides, predicted, None, run.training.targets(m)[self._shown], weights, np.empty(0, np.intp))
        return Term(m, run.rounds[m - 1].alpha * self._factor, run.rule(m), unseen_split, tile)

    def vote(self, m: int) -> Tile:
        run = self._run
        sides = self._plane.vote_sides(m, MOST_CELLS[len(self._plane.columns)])
        cells = self._plane.cells(sides)
        tile = Tile(sides, None, None, self._y, np.ones(len(self._y)), np.empty(0, np.intp))
        if m and cells is not None:
            vote = regions(run, m, cells, self._factor)
            tile.predicted, tile.strength = vote.predicted, vote.strength
        if m and run.schema.classes:
            scores = run.training.scores_after(m, self._shown)
            tile.wrong = np.flatnonzero(run.training.ensemble(0).decide(scores) != self._y)
        return tile


def rounds_shown(m: int, rounds: int) -> list[int]:
    """The selected round, the first and the next; then earlier rounds from both ends; then later ones."""
    earlier = [number for step in range(1, min(m, MOST_TERMS)) for number in (m - step, step + 1)]
    wanted = dict.fromkeys([m, 1, *earlier[:1], m + 1, *earlier, *range(m + 2, m + MOST_TERMS + 1)])
    return [number for number in wanted if 1 <= number <= rounds][:MOST_TERMS]


def sum_of_learners(session: Session, m: int, rounds: int, notation: str, columns: Sequence[str] = ()) -> Sum:
    m, rounds = session.round(m), session.round(rounds)
    return session.keep(_terms, session.run, notation, columns).sum(m, rounds)


def _terms(run: Run, notation: str, columns: Sequence[str]) -> Terms:
    return Terms(Plane(run, columns), notation)
