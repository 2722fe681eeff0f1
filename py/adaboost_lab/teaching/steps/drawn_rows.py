"""The rows that a round drew, where it resamples."""

from functools import cached_property

import numpy as np

from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.runs.draws import MOST_LISTED
from adaboost_lab.teaching.steps.figures import MOST_ROWS, Column, Figures
from adaboost_lab.teaching.steps.parts import Line, Math
from adaboost_lab.teaching.steps.style import over
from adaboost_lab.text.messages import say
from adaboost_lab.text.numbers import grouped


class DrawnRows(Figures):
    """With no draw there are no lines and no columns, and the learner is fitted to the round's weights."""

    @cached_property
    def drawn(self) -> Indices | None:
        return self.run.training.drawn_rows(self.m)

    @cached_property
    def fitted(self) -> Floats:
        """The weights that the learner is fitted to."""
        return self.run.training.fitted_weights(self.m)

    @property
    def resets(self) -> bool:
        """Whether the drawn rows take the table's place."""
        return self.drawn is not None and self.run.training.algorithm.resets_weights

    @property
    def fitted_symbol(self) -> str:
        return self.w() if self.drawn is None or self.resets else over("n_i", "N")

    def fitted_text(self, row: int) -> str:
        if self.drawn is None:
            return self.style.text(*self.weight(row))
        return f"{np.count_nonzero(self.drawn == row)}/{len(self.drawn)}"

    def draw_lines(self) -> list[Line]:
        if self.drawn is None:
            return []
        how = "resample.step.weighted" if self.run.algorithm.has_weights else "resample.step.even"
        lines = [Line(say(how, count=grouped(len(self.drawn))))]
        if len(self.drawn) > MOST_LISTED:
            different = grouped(len(np.unique(self.drawn)))
            lines.append(Line(say("resample.step.many", different=different, total=grouped(len(self.rows)))))
        else:
            is_given = self.run.training.algorithm.given_draw(self.m) is not None
            names = list(map(self.run.train.row_name, self.drawn.tolist()))
            lines.append(Line(say("resample.step.given" if is_given else "resample.step.seeded", rows=names)))
        if self.resets:
            return [*lines, Line(say("resample.step.reset"), [self.w(), f"= {over('n_i', 'N')}"])]
        return [*lines, Line(say("resample.step.fit"))]

    def count_columns(self) -> list[Column]:
        if self.drawn is None:
            return []
        counts = np.bincount(self.drawn, minlength=len(self.rows))
        return [(Math("n_i"), lambda row: str(counts[row]))]

    def draw_columns(self) -> list[Column]:
        if self.drawn is None or len(self.rows) > MOST_ROWS or not self.run.algorithm.has_weights:
            return self.count_columns()

        # Laid end to end, the weights cut the line from 0 to 1. A random number draws the row that it falls on.
        ends = np.append(0, self.run.training.weights_after(self.m - 1).cumsum())

        def interval(row: int) -> str:
            return f"{ends[row]:.2f}–{ends[row + 1]:.2f}" if ends[row] < ends[row + 1] else ""

        return [(say("resample.step.interval"), interval), *self.count_columns()]
