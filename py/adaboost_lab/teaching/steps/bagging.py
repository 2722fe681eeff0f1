"""The working of bagging, which is what is left of AdaBoost's when the weights and the says are all equal."""

from typing import ClassVar

from adaboost_lab.teaching.steps.discrete import Discrete
from adaboost_lab.teaching.steps.figures import verdict_column
from adaboost_lab.teaching.steps.parts import Line, Step
from adaboost_lab.text.messages import say


class Bagged(Discrete):
    titles: ClassVar = Discrete.titles | {"weights": "bagging.title.draw"}
    rows_caption = "bagging.rows"

    def weights(self) -> Step:
        return Step(self.draw_lines(), self.table(*self.count_columns()))

    def choice(self) -> Step:
        return Step([self.rule_line()], self.table(*self.count_columns(), self.output_column()))

    def error(self) -> Step:
        lines = [self.error_line(), Line(say("bagging.error"))]
        columns = *self.count_columns(), self.output_column(), verdict_column(self.wrong)
        return Step(lines, self.table(*columns, marked=self.wrong))

    def alpha(self) -> Step:
        return Step([Line(say("bagging.alpha"), [self.a, "= 1"])])

    def alpha_curve(self) -> None:
        return None

    def update(self) -> Step:
        return Step([Line(say("bagging.update"), [self.w(new=True), f"= {self.w()}"])])
