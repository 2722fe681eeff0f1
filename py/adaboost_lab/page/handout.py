"""The figures of a handout: the page's pictures of learners, votes and alpha, drawn for paper."""

import math
from collections.abc import Iterator

import numpy as np

from adaboost_lab.model import rules
from adaboost_lab.page.handout_tiles import TilePainter
from adaboost_lab.page.plane import Plane
from adaboost_lab.page.terms import Term, Terms, Tile
from adaboost_lab.teaching.steps import Style, Working
from adaboost_lab.teaching.steps.alpha_curve import AlphaCurve
from adaboost_lab.teaching.steps.drawing import Circle, Drawing, Label, Shape, Stroke
from adaboost_lab.teaching.steps.paper import Area, round_ticks, shortened
from adaboost_lab.teaching.steps.working import StepName
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import grouped

# In millimetres: a plot's area, and the room around it for its axes and its legend.
WIDTH, HEIGHT = 62, 46
LEFT, BOTTOM, RIGHT, TOP = 25, 10, 45, 3
TILE, BETWEEN_TILES = 23, 7
LEGEND_LINE = 4.5

MOST_TERMS = 4
MOST_IN_LEGEND = 8
HIGHEST_LOSS = 1.4


class HandoutFigures:
    def __init__(self, plane: Plane, style: Style) -> None:
        self._run = plane.run
        self._style = style
        self._terms = Terms(plane, style.notation)
        self._painter = TilePainter(plane.run, self._terms.at)

    def of_step(self, working: Working, name: StepName) -> Drawing | None:
        m, has_classes = working.m, bool(self._run.schema.classes)
        if name == "alpha" and (curve := working.alpha_curve()):
            return self._alpha(curve)
        if self._run.schema.is_pool:  # Its points have no coordinates.
            return None
        if name == "error":
            caption = say("handout.learner" if has_classes else "handout.learner.regression", m=m)
            term = self._terms.term(m)
            if term.unseen_split:
                caption = say("handout.noted", caption=caption, note=say("handout.unseen", column=term.unseen_split))
            return self._plot(term.tile, caption, is_vote=False)
        if name == "vote":
            caption = say("handout.vote" if has_classes else "handout.vote.regression", m=m)
            return self._plot(self._terms.vote(m), caption, is_vote=True)
        return None

    def of_sum(self, m: int) -> Drawing | None:
        """The first terms, the last and the vote."""
        if self._run.schema.is_pool:
            return None
        is_additive = self._run.algorithm.vote.is_additive
        between, last = "+=" if is_additive else ",→"
        numbers = range(1, m + 1) if m <= MOST_TERMS else [*range(1, MOST_TERMS), m]
        shapes: list[Shape] = []
        left, middle = 1.0, 5 + TILE / 2
        for number in numbers:
            if number > 1:
                sign = f"{between} ⋯ {between}" if number > MOST_TERMS else between
                room = BETWEEN_TILES * (2 if number > MOST_TERMS else 1)
                shapes.append(Label((left + room / 2, middle), sign))
                left += room
            shapes += self._term(self._terms.term(number), left, is_additive)
            left += TILE
        shapes.append(Label((left + BETWEEN_TILES / 2, middle), last))
        left += BETWEEN_TILES
        vote = self._terms.vote(m)
        shapes += self._painter.paint(vote, self._painter.area(vote, left, 5, TILE, TILE), is_vote=True)
        name = say("sum.vote" if self._run.schema.classes else "sum.prediction")
        shapes.append(Label((left + TILE / 2, TILE + 8), name))
        title = say("sum.title" if is_additive else "sum.title.median")
        return Drawing(left + TILE + 1, TILE + 11, shapes, self._with_notes(say("handout.sum", title=title, m=m)))

    def _term(self, term: Term, left: float, is_additive: bool) -> Iterator[Shape]:
        yield from self._painter.paint(term.tile, self._painter.area(term.tile, left, 5, TILE, TILE), is_vote=False)
        alpha = self._style.text(term.alpha)
        yield Label((left + TILE / 2, TILE + 8), f"{alpha} ×" if is_additive else f"α = {alpha}")
        yield Label((left + TILE / 2, 2), say("steps.round", m=term.m), colour="muted")

    def _plot(self, tile: Tile, caption: Message, is_vote: bool) -> Drawing:
        area = self._painter.area(tile, LEFT, BOTTOM, WIDTH, HEIGHT)
        shapes = [*self._painter.paint(tile, area, is_vote), *self._painter.axes(tile, area)]
        shapes += self._painter.names(tile, area)
        schema = self._run.schema
        for index in range(min(len(schema.classes), MOST_IN_LEGEND)):
            x, y = _legend_line(index)
            shapes.append(self._painter.mark(index, (x + 3, y), 1))
            shapes.append(Label((x + 7, y), shortened(rules.class_name(schema, index), 20), "start"))
        return _framed(shapes, self._with_notes(caption))

    def _with_notes(self, caption: Message) -> Message:
        shown, total = len(self._terms.at[0]), len(self._run.train)
        others = len(self._run.schema.features) - len(self._terms.at)
        if others:
            caption = say("handout.noted", caption=caption, note=say("plot.note.others", count=others))
        if shown < total:
            note = say("plot.note.thinned", shown=shown, total=grouped(total))
            caption = say("handout.noted", caption=caption, note=note)
        return caption

    def _alpha(self, curve: AlphaCurve) -> Drawing:
        alphas, name = curve.alphas, curve.symbol or say("steps.curve.loss")
        area = Area(LEFT, BOTTOM, WIDTH, HEIGHT * 0.75, (alphas[0], alphas[-1]), (0, HIGHEST_LOSS))
        shapes: list[Shape] = [area.border(), *area.x_axis("α", round_ticks(area.x_range))]
        shapes += area.y_axis(name, round_ticks(area.y_range, 4))
        parts = [
            (name, curve.loss, "accent", False),
            (say("steps.curve.right"), curve.right, "muted", True),
            (say("steps.curve.wrong"), curve.wrong, "danger", True),
        ]
        for index, (words, values, colour, is_dashed) in enumerate(parts):
            inside = np.flatnonzero(values <= HIGHEST_LOSS)
            drawn = inside[:: math.ceil(len(alphas) / 60)]
            shapes.append(Stroke([area.place(alphas[at], values[at]) for at in drawn], colour, 0.35, is_dashed))
            x, y = _legend_line(index, area.height)
            shapes += [Stroke([(x, y), (x + 5.5, y)], colour, 0.35, is_dashed), Label((x + 7, y), words, "start")]
        best, least = alphas[curve.best], curve.loss[curve.best]
        shapes.append(Stroke([area.place(best, 0), area.place(best, least)], "accent"))
        shapes.append(Circle(area.place(best, least), 0.9, "accent"))
        caption = say("steps.curve.description", least=self._style.text(least), alpha=self._style.text(best))
        return _framed(shapes, caption, area.height)


def _legend_line(index: int, height: float = HEIGHT) -> tuple[float, float]:
    return LEFT + WIDTH + 3, BOTTOM + height - 2 - LEGEND_LINE * index


def _framed(shapes: list[Shape], caption: Message, height: float = HEIGHT) -> Drawing:
    return Drawing(LEFT + WIDTH + RIGHT, BOTTOM + height + TOP, shapes, caption)
