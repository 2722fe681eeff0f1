"""The working of AdaBoost.R2 and of the boosting tree on residuals."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from adaboost_lab.boosting import TIE, Floats, Mask
from adaboost_lab.boosting.algorithms import AdaBoostR2
from adaboost_lab.teaching.steps.figures import Column
from adaboost_lab.teaching.steps.parts import Line, Step, StepTable
from adaboost_lab.teaching.steps.style import abridged, over
from adaboost_lab.teaching.steps.working import Working
from adaboost_lab.text.messages import Message, say


class Regressing(Working):
    def vote(self) -> Step:
        f, left = f"{self.f(self.m)}(x_i)", self.y - self.scores
        loss = Line(say("steps.vote.squared"), self.squares(f"y_i - {f}", left))
        table = self.table(self.number_column(f, self.scores), self.number_column(f"y_i - {f}", left))
        return Step([*self.model(), loss], table)

    def squares(self, difference: str, values: Floats) -> list[str]:
        values = self.cleaned(values)
        filled = abridged(self.rows, lambda row: f"{self.style.operand(values[row])}^2")
        return [rf"\sum_i ({difference})^2", f"= {filled}", self.style.result(float(values @ values))]


class R2(Regressing):
    LOSSES: ClassVar = {"linear": "#", "square": r"\left(#\right)^2", "exponential": r"1 - \exp\left(-#\right)"}

    @cached_property
    def misses(self) -> Floats:
        return np.asarray(np.abs(self.y - self.outputs) * (self.run.training.weights_after(0) > 0))

    @cached_property
    def losses(self) -> Floats:
        if self.round.error == 0:
            return np.zeros(len(self.rows))
        return AdaBoostR2.losses(self.misses / self.misses.max(), self.run.recipe.loss)

    @property
    def is_rated(self) -> bool:
        """A perfect tree, or a first one that is no better than chance, is kept without the formula for alpha."""
        return self.round.error > 0 and not (self.m == 1 and self.round.error >= 0.5 - TIE)

    def error(self) -> Step:
        miss = f"|y_i - {self.G}(x_i)|"
        filled = abridged(self.rows, lambda row: rf"{self.weight_tex(row)} \times {self.style.tex(self.losses[row])}")
        lines = [
            Line(say("steps.r2.largest"), ["E", rf"= \max_i {miss}", self.style.result(self.misses.max())]),
            Line(None, ["L_i", "= " + self.LOSSES[self.run.recipe.loss].replace("#", over(miss, "E"))]),
            Line(
                say("steps.r2.mean"),
                [self.e, rf"= \sum_i {self.w()} L_i", f"= {filled}", self.style.result(self.round.error)],
            ),
        ]
        return Step(
            lines, self.table(self.output_column(), self.number_column("L_i", self.losses), self.weight_column())
        )

    def alpha(self) -> Step:
        result = self.style.result(self.round.alpha)
        if not self.is_rated:
            return Step([Line(say("steps.r2.unrated"), [self.a, result])])
        e = self.style.tex(self.round.error)
        general, filled = (rf"\ln {over(f'1 - {error}', error)}" for error in (self.e, e))
        terms = [self.a, rf"= \nu {general}", f"= {self.style.tex(self.rate)} {filled}", result]
        return Step([Line(say("steps.r2.alpha"), terms)])

    def update(self) -> Step:
        columns = self.number_column("L_i", self.losses), self.weight_column(), self.weight_column(new=True)
        table = self.table(*columns, heaviest=self.after)
        if not self.is_rated:
            return Step([Line(say("steps.r2.unchanged"), [self.w(new=True), f"= {self.w()}"])], table)
        exponent, exponents = f"-{self.a} (1 - L_i)", -self.round.alpha * (1 - self.losses)
        row = int(self.after.argmax())
        lines = [
            self.reweighting(say("steps.r2.update"), exponent),
            self.summed_z(exponent, exponents),
            Line(say("steps.update.row", row=row + 1), self.new_weight(row, exponents[row])),
        ]
        return Step(lines, table)

    def model(self) -> list[Line]:
        def weighed(m: int) -> str:
            return rf"{self.symbols.learner.at(m)}(x) : {self.style.tex(self.run.rounds[m - 1].alpha)}"

        median = rf"= \operatorname{{median}} \{{ {abridged(range(1, self.m + 1), weighed, ',')} \}}"
        return [Line(say("steps.r2.median"), [f"{self.f(self.m)}(x)", median.replace(" , ", r",\allowbreak\; ")])]


class Residual(Regressing):
    titles: ClassVar = Working.titles | {
        step: f"steps.title.residual.{step}" for step in ("weights", "error", "alpha", "update", "vote")
    }
    rows_caption = "steps.largest"
    target = "r_i"

    def table(self, *columns: Column, marked: Mask | None = None, heaviest: Floats | None = None) -> StepTable:
        return super().table(*columns, heaviest=np.abs(self.targets))

    def fitted_columns(self) -> list[Column]:
        return [*([] if self.starts_equal() else [self.weight_column()]), self.number_column("r_i", self.targets)]

    def weights(self) -> Step:
        earlier = f"{self.f(self.m - 1)}(x_i)"
        line = Line(say("steps.residual.start" if self.m == 1 else "steps.residual"), ["r_i", f"= y_i - {earlier}"])
        columns = self.number_column(earlier, self.earlier_scores), *self.fitted_columns(), *self.draw_columns()
        return Step([line, *self.draw_lines()], self.table(*columns))

    @property
    def is_unweighted(self) -> bool:
        return self.starts_equal() and self.drawn is None

    @property
    def score_scale(self) -> float:
        # The textbooks add the squares up, where the engine takes their mean.
        return len(self.rows) if self.is_unweighted else 1

    def criterion(self) -> Line:
        if not self.is_unweighted:
            return super().criterion()
        return Line(say("steps.candidates.squared"), [r"\sum_i (r_i - c(x_i))^2"])

    @property
    def is_shrunk(self) -> bool:
        """The first tree has the learning rate in its leaves, where it shrinks them towards the mean and not to 0."""
        return self.m == 1 and self.rate != 1

    def leaf_mean(self, rows: Mask) -> tuple[str, str]:
        if not self.is_unweighted:
            return super().leaf_mean(rows)
        return over(r"\sum r_i", "n"), over(self.style.tex(self.targets[rows].sum()), np.count_nonzero(rows))

    def leaf_line(self, where: Message, rows: Mask) -> Line:
        general, filled = self.leaf_mean(rows)
        if self.is_shrunk:
            mean = self.style.operand(float(self.cleaned(self.before @ self.y)))
            general = rf"\bar y + \nu \left({general} - \bar y\right)"
            filled = rf"{mean} + {self.style.tex(self.rate)} \left({filled} - {mean}\right)"
        terms = [f"{self.G}(x)", f"= {general}", f"= {filled}", self.style.result(self.outputs[rows][0])]
        return Line(say("steps.leaf.shrunk" if self.is_shrunk else "steps.leaf.mean", where=where), terms)

    def error(self) -> Step:
        difference, left = f"r_i - {self.G}(x_i)", self.targets - self.outputs
        columns = *self.fitted_columns(), self.output_column(), self.number_column(difference, left)
        return Step([Line(say("steps.residual.error"), self.squares(difference, left))], self.table(*columns))

    def alpha(self) -> Step:
        result = self.style.result(self.round.alpha)
        if self.is_shrunk:
            return Step([Line(say("steps.residual.alpha.shrunk"), [self.a, result])])
        return Step([Line(say("steps.residual.alpha"), [self.a, r"= \nu", result])])

    def update(self) -> Step:
        row, left = int(np.abs(self.targets).argmax()), self.cleaned(self.y - self.scores)
        step = rf"{self.style.tex(self.round.alpha)} \times {self.style.operand(self.outputs[row])}"
        filled = [f"r'_{{{row + 1}}}", f"= {self.style.tex(self.targets[row])} - {step}", self.style.result(left[row])]
        lines = [
            Line(say("steps.residual.update"), ["r'_i", f"= r_i - {self.a} {self.G}(x_i)"]),
            Line(say("steps.update.row", row=row + 1), filled),
        ]
        return Step(lines, self.table(*self.fitted_columns(), self.output_column(), self.number_column("r'_i", left)))

    def model(self) -> list[Line]:
        return [Line(None, [f"{self.f(self.m)}(x)", f"= {self.weighted_sum()}"])]
