"""The working of discrete AdaBoost, and of SAMME for more than two classes."""

from functools import cached_property

import numpy as np

from adaboost_lab.boosting import Mask
from adaboost_lab.teaching.steps.alpha_curve import AlphaCurve, alpha_curve
from adaboost_lab.teaching.steps.classifying import Classifying
from adaboost_lab.teaching.steps.figures import Column, verdict_column
from adaboost_lab.teaching.steps.parts import Line, Math, Step
from adaboost_lab.teaching.steps.style import over
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import significant


class Discrete(Classifying):
    @cached_property
    def wrong(self) -> Mask:
        return np.asarray(self.outputs != self.y)

    @property
    def error_tex(self) -> str:
        return self.style.tex(self.round.error, self.exact_error)

    def miss(self) -> str:
        return rf"{self.G}(x_i) \ne y_i"

    def output_column(self) -> Column:
        return self.label_column(Math(f"{self.G}(x_i)"), self.outputs)

    def weights(self) -> Step:
        if self.m == 1 or self.drawn is not None:
            return super().weights()
        last = self.run.rounds[self.m - 2].learner
        missed = last.predict(self.run.train.X) != self.y
        share = self.style.result(self.before @ missed, self.exact.error(self.m, last) if self.exact else None)
        total = rf"\sum_i {self.w()} \, I({self.symbols.learner.at(self.m - 1)}(x_i) \ne y_i)"
        lines = [self.weights_line(), Line(say("steps.weights.missed", m=self.m - 1), [total, share])]
        verdicts = say("steps.round", m=self.m - 1), verdict_column(missed)[1]
        return Step(lines, self.table(verdicts, self.weight_column(), marked=missed))

    def measure(self) -> Message:
        return say("option.criterion.error" if self.run.splits_by_error else "option.criterion.gini")

    def criterion(self) -> Line:
        if self.run.splits_by_error:
            formula = rf"\sum_i {self.fitted_symbol} \, I({self.symbols.learner.text}(x_i) \ne y_i)"
            return Line(say("steps.candidates.error"), [formula])
        return Line(say("steps.candidates.gini"), [r"\sum_s W_s \Bigl(1 - \sum_k p_{s,k}^2\Bigr)"])

    def choice(self) -> Step:
        return Step([self.rule_line()], self.table(self.weight_column(), *self.count_columns(), self.output_column()))

    def alpha(self) -> Step:
        remarks = [Line(say("steps.alpha.negative"))] if self.round.alpha < 0 else []
        remarks += [Line(say("steps.alpha.esl"))] if self.symbols.factor > 1 else []
        return Step([self.alpha_line(), *self._reason_for_alpha(), *remarks])

    @property
    def has_finite_alpha(self) -> bool:
        return self.round.error not in (0, 1)

    def _reason_for_alpha(self) -> list[Line]:
        if not self.has_finite_alpha:
            return []
        slowed = [] if self.rate == 1 else [Line(say("steps.alpha.rate", rate=significant(self.rate)))]
        if self.n_classes > 2:
            return [Line(say("steps.alpha.why.classes")), *slowed]
        exponent = r"\alpha/2" if self.symbols.factor > 1 else r"\alpha"
        name = r"Z e^{-\alpha/2}" if self.symbols.factor > 1 else r"Z(\alpha)"
        loss = [name, rf"= (1 - {self.e}) \exp(-{exponent}) + {self.e} \exp({exponent})"]
        return [Line(say("steps.alpha.why"), loss), *slowed]

    def alpha_curve(self) -> AlphaCurve | None:
        if not self.has_finite_alpha:
            return None
        symbol = self.symbols.bound.text.removeprefix("∏") if self.n_classes == 2 else None
        return alpha_curve(self.round.error, self.round.alpha, self.n_classes, self.symbols.factor, symbol)

    def alpha_line(self) -> Line:
        result = self.style.result(self.shown_alpha)
        if not self.has_finite_alpha:
            goes_on = self.run.recipe.is_random and self.round.error == 0
            return Line(say("resample.step.perfect" if goes_on else "steps.alpha.infinite"), [self.a, result])
        e, exact, others = self.error_tex, self.exact_error, self.n_classes - 1
        half = "" if self.symbols.factor > 1 else over(1, 2)
        general, filled = (rf"\ln {over(f'1 - {error}', error)}" for error in (self.e, e))
        if others > 1:
            general, filled = rf"\left({general} + \ln(K - 1)\right)", rf"\left({filled} + \ln {others}\right)"
        rates = ("", "") if self.rate == 1 else (r"\nu \cdot ", rf"{self.style.tex(self.rate)} \cdot ")
        terms = [self.a, f"= {rates[0]}{half} {general}", f"= {rates[1]}{half} {filled}"]
        if exact:
            odds = (1 - exact) / exact * others
            terms.append(rf"= {half} \ln {self.style.tex(float(odds), odds)}")
        return Line(say("steps.alpha.samme" if others > 1 else "steps.alpha"), [*terms, result])

    def update(self) -> Step:
        lines = [self.update_line(), self.z_line()]
        for code, rows in (("steps.update.wrong", self.wrong), ("steps.update.right", ~self.wrong)):
            if rows.any():
                row = int(np.where(rows, self.before, -1).argmax())
                lines.append(Line(say(code, row=row + 1), self.row_update(row), is_detail=True))
        if self.has_finite_alpha:
            lines += self.error_after_lines()
        columns = verdict_column(self.wrong), self.weight_column(), self.weight_column(new=True)
        return Step([*lines, *self.signs()], self.table(*columns, marked=self.wrong, heaviest=self.after))

    def update_line(self) -> Line:
        if self.symbols.factor > 1:
            return self.reweighting(say("steps.update.esl"), rf"{self.a} I({self.miss()})")
        sign = rf"{self.a} (2 I({self.miss()}) - 1)" if self.n_classes > 2 else f"-{self.a} y_i {self.G}(x_i)"
        if not self.has_finite_alpha:
            return self.reweighting(say("steps.update.alike"), sign)
        return self.reweighting(say("steps.update" if self.round.alpha > 0 else "steps.update.negative"), sign)

    def error_after_lines(self) -> list[Line]:
        """This round's learner, judged by the weights that it leaves."""
        z = self.symbols.normaliser(self.round.z, self.round.alpha)
        general = over(rf"{self.e} \exp({self.a})", self.Z)
        filled = over(rf"{self.error_tex} \exp({self.style.tex(self.shown_alpha)})", self.style.tex(z))
        if self.rate == 1:
            words = say("steps.update.half" if self.n_classes == 2 else "steps.update.chance")
            result = f"= {over(self.n_classes - 1, self.n_classes)}"
        else:
            words = say("steps.update.error-after")
            result = self.style.result(float(self.after @ self.wrong))
        return [Line(words), Line(None, [general, f"= {filled}", result], is_detail=self.rate == 1)]

    def z_line(self) -> Line:
        exact, alpha = self.exact_error, self.shown_alpha
        hit = self.style.tex(1 - self.round.error, None if exact is None else 1 - exact)
        shrunk = ("", "") if self.symbols.factor > 1 else (rf"\exp(-{self.a})", rf"\exp({self.style.tex(-alpha)})")
        return Line(
            None,
            [
                self.Z,
                rf"= (1 - {self.e}) {shrunk[0]} + {self.e} \exp({self.a})",
                rf"= {hit} {shrunk[1]} + {self.error_tex} \exp({self.style.tex(alpha)})",
                self.style.result(self.symbols.normaliser(self.round.z, self.round.alpha)),
            ],
        )

    def row_update(self, row: int) -> list[str]:
        """One row's new weight, with the numbers filled in."""
        if_right = 0 if self.symbols.factor > 1 else -self.shown_alpha
        return self.new_weight(row, self.shown_alpha if self.wrong[row] else if_right)
