"""One round's figures on the training rows, and the symbols and tables in which its steps show them."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import TIE, Floats, Mask
from adaboost_lab.model import rules
from adaboost_lab.runs import Run
from adaboost_lab.teaching.exact import Exact
from adaboost_lab.teaching.notation import notation_for
from adaboost_lab.teaching.steps.parts import Cell, Math, StepTable
from adaboost_lab.teaching.steps.style import Style
from adaboost_lab.text.messages import say
from adaboost_lab.text.numbers import grouped

# A heading, and the cell for each training row.
Column: TypeAlias = tuple[Cell, Callable[[int], Cell]]

MOST_ROWS = 20
HEAVIEST_ROWS = 10
MOST_FEATURES = 3


class Figures:
    """Rows count from 0 here, and from 1 in what is shown."""

    rows_caption = "steps.heaviest"

    def __init__(self, run: Run, m: int, style: Style) -> None:
        self.run, self.m, self.style = run, m, style
        self.round = run.rounds[m - 1]
        self.tree = run.tree(m)
        self.y: NDArray[Any] = run.train.y
        self.rows = range(len(self.y))
        self.n_classes = len(run.schema.classes)
        self.rate = run.recipe.learning_rate
        self.symbols = notation_for(style.notation, run.algorithm)
        self.G, self.e = self.symbols.learner.at(m), self.symbols.error.at(m)
        self.a, self.Z = self.symbols.alpha.at(m), self.symbols.z.at(m)
        self.shown_alpha = self.round.alpha * self.symbols.factor
        self.exact = Exact(run) if style.fractions else None

    @cached_property
    def before(self) -> Floats:
        return self.run.training.weights_before(self.m)

    @cached_property
    def after(self) -> Floats:
        return self.run.training.weights_after(self.m)

    @cached_property
    def targets(self) -> NDArray[Any]:
        return self.run.training.targets(self.m)

    @cached_property
    def outputs(self) -> NDArray[Any]:
        return self.round.learner.predict(self.run.train.X)

    @cached_property
    def earlier_scores(self) -> Floats:
        return self.run.training.scores_after(self.m - 1) * self.symbols.factor

    @cached_property
    def scores(self) -> Floats:
        return self.run.training.scores_after(self.m) * self.symbols.factor

    @cached_property
    def _fractions(self) -> list[list[Fraction] | None]:
        return [self.exact.weights_before(self.m), self.exact.weights_after(self.m)] if self.exact else [None, None]

    @cached_property
    def noise(self) -> float:
        """A score or residual below this is rounding error, and is shown as the zero that it stands for."""
        return TIE * (1 if self.n_classes else float(np.abs(self.y).max()))

    def cleaned(self, values: NDArray[Any]) -> Floats:
        return np.where(np.abs(values) < self.noise, 0.0, values)

    def w(self, row: int | None = None, new: bool = False) -> str:
        """The symbol for one row's weight or any row's, before the update or after it."""
        return self.symbols.weight.at(self.m + new, "i" if row is None else row + 1)

    def f(self, m: int) -> str:
        return self.symbols.score.at(m)

    def weight(self, row: int, new: bool = False) -> tuple[float, Fraction | None]:
        fractions = self._fractions[new]
        return (self.after if new else self.before)[row], fractions[row] if fractions else None

    def weight_tex(self, row: int) -> str:
        return self.style.tex(*self.weight(row))

    def weight_column(self, new: bool = False) -> Column:
        return Math(self.w(new=new)), lambda row: self.style.text(*self.weight(row, new))

    def number_column(self, tex: str, values: NDArray[Any]) -> Column:
        return Math(tex), lambda row: self.style.text(float(self.cleaned(values[row])))

    def label_column(self, heading: Cell, labels: NDArray[Any]) -> Column:
        if not self.n_classes:
            return heading, lambda row: self.style.text(labels[row])
        return heading, lambda row: rules.class_name(self.run.schema, int(labels[row]))

    def table(self, *columns: Column, marked: Mask | None = None, heaviest: Floats | None = None) -> StepTable:
        """Each row's number, features and label, then `columns`. Of many rows the heaviest; a mark breaks ties."""
        shown, caption = list(self.rows), None
        marked = np.zeros(len(shown), bool) if marked is None else marked
        if len(shown) > MOST_ROWS:
            shown = np.lexsort((~marked, -(self.before if heaviest is None else heaviest)))[:HEAVIEST_ROWS].tolist()
            caption = say(self.rows_caption, shown=HEAVIEST_ROWS, total=grouped(len(self.rows)))
        number: Column = Math("i"), lambda row: str(row + 1)
        every = [
            number,
            *self._name_column(),
            *self._feature_columns(),
            self.label_column(Math("y_i"), self.y),
            *columns,
        ]
        return StepTable(
            head=[heading for heading, _ in every],
            rows=[[cell(row) for _, cell in every] for row in shown],
            marked=marked[shown].tolist(),
            caption=caption,
            indices=self.run.train_rows[shown].tolist(),
        )

    def _name_column(self) -> list[Column]:
        train = self.run.train
        return [] if train.row_names is None else [(say("rows.name"), train.row_name)]

    def _feature_columns(self) -> list[Column]:
        train, features = self.run.train, self.run.schema.features
        if len(features) > MOST_FEATURES:
            return [(say("rows.line"), lambda row: str(train.lines[row]))]

        def column(index: int) -> Column:
            return features[index].name, lambda row: features[index].show(float(train.X[row, index]))

        return [column(index) for index in range(len(features))]


def verdict_column(wrong: Mask) -> Column:
    return say("rows.verdict"), lambda row: say("rows.wrong" if wrong[row] else "rows.right")
