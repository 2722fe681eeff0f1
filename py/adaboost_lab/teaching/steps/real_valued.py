"""The working of Gentle AdaBoost, Real AdaBoost and LogitBoost, whose learners vote with a number."""

import numpy as np

from adaboost_lab.boosting import Floats, Mask
from adaboost_lab.teaching.steps.classifying import Classifying
from adaboost_lab.teaching.steps.figures import Column
from adaboost_lab.teaching.steps.parts import Line, Step
from adaboost_lab.teaching.steps.style import over
from adaboost_lab.text.messages import Message, say


class Gentle(Classifying):
    @property
    def score_scale(self) -> float:
        """The squared error of targets that are ±1 is twice their Gini impurity."""
        return 2 if self.run.training.algorithm.criterion == "gini" else 1

    def choice(self) -> Step:
        step = super().choice()
        return Step([*step.lines, *self.signs()], step.table)

    def alpha(self) -> Step:
        return Step([Line(say("steps.alpha.in-leaves"), [self.a, r"= \nu", self.style.result(self.round.alpha)])])

    def update(self) -> Step:
        exponent, exponents = f"-{self.a} y_i {self.G}(x_i)", -self.round.alpha * self.targets * self.outputs
        row = int(self.after.argmax())
        lines = [
            self.reweighting(say("steps.update.confident"), exponent),
            self.summed_z(exponent, exponents),
            Line(say("steps.update.row", row=row + 1), self.new_weight(row, exponents[row])),
        ]
        columns = self.output_column(), self.weight_column(), self.weight_column(new=True)
        return Step(lines, self.table(*columns, marked=self.wrong, heaviest=self.after))


class Real(Gentle):
    def leaf_line(self, where: Message, rows: Mask) -> Line:
        negative, positive = np.bincount(self.y[rows], self.fitted[rows], minlength=2)
        filled = over(self.style.tex(positive), self.style.tex(negative))
        terms = [f"{self.G}(x)", rf"= \frac12 \ln {over('W_+', 'W_-')}", rf"= \frac12 \ln {filled}"]
        value = self.outputs[rows][0]
        if positive and negative and abs(np.log(positive / negative) / 2 - value) < 0.1**self.style.places:
            return Line(say("steps.leaf.odds", where=where), [*terms, self.style.result(value)])
        return Line(say("steps.leaf.smoothed", where=where), [*terms, rf"\to {self.style.tex(value)}"])


class Logit(Gentle):
    target = "z_i"
    loss = "logistic"

    def weights(self) -> Step:
        response = [self.target, "= " + over("(y_i + 1)/2 - p_i", "p_i (1 - p_i)")]
        lines = [
            Line(say("steps.logit.probability"), self._probability(self.m - 1)),
            self._variance(new=False),
            Line(say("steps.logit.response"), response),
        ]
        chances = self.number_column("p_i", self._chances(self.earlier_scores))
        return Step([*lines, *self.draw_lines()], self.table(chances, *self.fitted_columns(), *self.draw_columns()))

    def fitted_columns(self) -> list[Column]:
        return [self.weight_column(), self.number_column(self.target, self.targets)]

    def alpha(self) -> Step:
        terms = [self.a, "= " + over(r"\nu", 2), f"= {over(self.style.tex(self.rate), 2)}"]
        return Step([Line(say("steps.alpha.logit"), [*terms, self.style.result(self.round.alpha)])])

    def update(self) -> Step:
        row, chances = int(self.after.argmax()), self._chances(self.scores)
        filled = over(1, rf"1 + \exp(-2 \times {self.style.operand(self.scores[row])})")
        lines = [
            Line(say("steps.logit.probability"), self._probability(self.m)),
            Line(
                say("steps.update.row", row=row + 1),
                [f"p_{{{row + 1}}}", f"= {filled}", self.style.result(chances[row])],
            ),
            self._variance(new=True),
        ]
        columns = self.number_column("p_i", chances), self.weight_column(), self.weight_column(new=True)
        return Step(lines, self.table(*columns, heaviest=self.after))

    def _probability(self, m: int) -> list[str]:
        return ["p_i", "= " + over(1, rf"1 + \exp(-2 {self.f(m)}(x_i))"), *([] if m else [r"= \frac12"])]

    def _variance(self, new: bool) -> Line:
        start = "" if self.starts_equal() else rf"{self.symbols.weight.at(1)} \, "
        return Line(say("steps.logit.variance"), [self.w(new=new), rf"\propto {start}p_i (1 - p_i)"])

    def _chances(self, scores: Floats) -> Floats:
        return self.run.training.ensemble(0).probabilities(scores)[:, 1]
