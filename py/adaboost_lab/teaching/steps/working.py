"""The seven steps of a round, as far as the algorithms have them in common."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal, get_args

import numpy as np

from adaboost_lab.boosting import Branch, Floats, Leaf, Mask
from adaboost_lab.model import rules
from adaboost_lab.teaching.losses import LossName
from adaboost_lab.teaching.steps.alpha_curve import AlphaCurve
from adaboost_lab.teaching.steps.drawn_rows import DrawnRows
from adaboost_lab.teaching.steps.figures import Column
from adaboost_lab.teaching.steps.parts import Line, Step
from adaboost_lab.teaching.steps.style import MOST_TERMS, abridged, over
from adaboost_lab.text.messages import Message, say

StepName = Literal["weights", "candidates", "choice", "error", "alpha", "update", "vote"]
STEPS: tuple[StepName, ...] = get_args(StepName)


class Working(DrawnRows, ABC):
    """Each of `STEPS` is a method. The defaults suit a learner that is fitted by weighted least squares."""

    titles: ClassVar = {step: f"steps.title.{step}" for step in STEPS}
    # What the learner is fitted to.
    target = "y_i"
    # The loss of the margin that the rounds lower, if the label has two classes.
    loss: ClassVar[LossName] = "exponential"

    def weights(self) -> Step:
        if self.resets:
            return Step(self.draw_lines(), self.table(*self.draw_columns(), self.weight_column()))
        return Step([self.weights_line(), *self.draw_lines()], self.table(self.weight_column(), *self.draw_columns()))

    def weights_line(self) -> Line:
        if self.m > 1:
            return Line(say("steps.weights.carried", m=self.m - 1), [rf"\sum_i {self.w()}", "= 1"])
        if not self.starts_equal():
            return Line(say("steps.weights.given"), [rf"\sum_i {self.w()}", "= 1"])
        share = self.style.result(self.before[0])
        return Line(say("steps.weights.equal"), [self.w(), f"= {over(1, 'N')}", f"= {over(1, len(self.rows))}", share])

    def starts_equal(self) -> bool:
        return bool(np.ptp(self.run.training.weights_after(0)) == 0)

    def candidates(self) -> Step:
        """What is minimised. The stumps themselves are in `candidates.py`."""
        deeper = [Line(say("steps.candidates.deeper"))] if self.run.recipe.depth > 1 else []
        return Step([self.criterion(), *deeper])

    @property
    def score_scale(self) -> float:
        """What turns the engine's score for a candidate into the value of `criterion`."""
        return 1

    def candidate_noun(self) -> Message:
        return say("steps.stump")

    def measure(self) -> Message:
        return say("steps.measure.squared")

    def criterion(self) -> Line:
        formula = rf"\sum_i {self.fitted_symbol} \, ({self.target} - c(x_i))^2"
        return Line(say("steps.candidates.squared"), [formula])

    def choice(self) -> Step:
        lines = [self.rule_line()]
        lines += [self.leaf_line(where, rows) for where, rows in self._leaves()]
        return Step(lines, self.table(*self.fitted_columns(), self.output_column()))

    def rule_line(self) -> Line:
        if self.m in self.run.chosen:
            code = "steps.choice.yours"
        else:
            code = "steps.choice.tied" if self.round.tied else "steps.choice.best"
        return Line(say(code), [f"{self.G}(x):"], self.run.rule(self.m))

    def fitted_columns(self) -> list[Column]:
        return [self.weight_column()]

    def output_column(self) -> Column:
        return self.number_column(f"{self.G}(x_i)", self.outputs)

    def leaf_mean(self, rows: Mask) -> tuple[str, str]:
        """The mean of a leaf's targets as a formula, and with the numbers filled in."""
        weights, tex = self.fitted[rows], self.style.tex
        general = over(rf"\sum {self.fitted_symbol} \, {self.target}", rf"\sum {self.fitted_symbol}")
        return general, over(tex(weights @ self.targets[rows]), tex(weights.sum()))

    def leaf_line(self, where: Message, rows: Mask) -> Line:
        general, filled = self.leaf_mean(rows)
        terms = [f"{self.G}(x)", f"= {general}", f"= {filled}", self.style.result(self.outputs[rows][0])]
        return Line(say("steps.leaf.weighted", where=where), terms)

    def _leaves(self) -> list[tuple[Message, Mask]]:
        """Both sides of a stump; of a deeper tree, the heaviest row's leaf."""
        root, data = self.tree.root, self.run.dataset
        if isinstance(root, Branch) and isinstance(root.left, Leaf) and isinstance(root.right, Leaf):
            left = root.split.goes_left(self.run.train.X[:, root.split.column])
            return [(rules.condition(root.split, data.schema, side, data.X), left == side) for side in (True, False)]
        row = int(self.fitted.argmax())
        return [(say("steps.leaf.of-row", row=row + 1), self.outputs == self.outputs[row])]

    @abstractmethod
    def error(self) -> Step: ...

    @abstractmethod
    def alpha(self) -> Step: ...

    def alpha_curve(self) -> AlphaCurve | None:
        """The loss against alpha, where alpha is chosen to minimise one."""
        return None

    @abstractmethod
    def update(self) -> Step: ...

    @abstractmethod
    def vote(self) -> Step: ...

    @abstractmethod
    def model(self) -> list[Line]:
        """The model after this round, as a formula."""

    def reweighting(self, words: Message, exponent: str) -> Line:
        return Line(words, [self.w(new=True), "= " + over(rf"{self.w()} \exp({exponent})", self.Z)])

    def summed_z(self, exponent: str, exponents: Floats) -> Line:
        filled = abridged(self.rows, lambda row: rf"{self.weight_tex(row)} \exp({self.style.tex(exponents[row])})")
        general = rf"= \sum_i {self.w()} \exp({exponent})"
        return Line(None, [self.Z, general, f"= {filled}", self.style.result(self.round.z)])

    def new_weight(self, row: int, exponent: float) -> list[str]:
        """One row's update with the numbers filled in."""
        z = self.style.tex(self.symbols.normaliser(self.round.z, self.round.alpha))
        top = self.weight_tex(row) + (rf" \exp({self.style.tex(exponent)})" if exponent else "")
        return [self.w(row, new=True), f"= {over(top, z)}", self.style.result(*self.weight(row, new=True))]

    def weighted_sum(self, term: str = "#G(x)", most: int = MOST_TERMS) -> str:
        """Each round's alpha times the term, in which #G is that round's learner."""

        def weighted(m: int) -> str:
            alpha = self.run.rounds[m - 1].alpha * self.symbols.factor
            return ("" if alpha == 1 else rf"{self.style.tex(alpha)} \, ") + term.replace(
                "#G", self.symbols.learner.at(m)
            )

        return abridged(range(1, self.m + 1), weighted, most=most)
