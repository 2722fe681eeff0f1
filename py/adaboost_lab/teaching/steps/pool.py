"""The working for given classifiers, laid out as exams do: a column for each round, with weights above errors."""

from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest
from typing import ClassVar

from adaboost_lab.boosting.pool import given_classifier
from adaboost_lab.teaching.steps.discrete import Discrete
from adaboost_lab.teaching.steps.figures import MOST_ROWS
from adaboost_lab.teaching.steps.parts import Cell, Line, Step, StepTable
from adaboost_lab.teaching.steps.style import over
from adaboost_lab.teaching.steps.working import STEPS, StepName
from adaboost_lab.text.messages import Message, say

MOST_ROUNDS_SHOWN = 5


class Given(Discrete):
    titles: ClassVar = Discrete.titles | {"candidates": "pool.title.candidates"}

    def weights(self) -> Step:
        return self._with_exam_table(super().weights(), "weights")

    def candidate_noun(self) -> Message:
        return say("pool.classifier")

    def criterion(self) -> Line:
        return replace(super().criterion(), words=say(f"pool.step.{self.run.recipe.choose}"))

    def rule_line(self) -> Line:
        line = super().rule_line()
        return replace(line, words=say("pool.step.tied")) if self.round.tied else line

    def choice(self) -> Step:
        return self._with_exam_table(super().choice(), "choice")

    def error(self) -> Step:
        return self._with_exam_table(super().error(), "error")

    def update(self) -> Step:
        step = super().update()
        if self.rate == 1 and self.has_finite_alpha:
            lines = [Line(say("pool.step.update")), self._rescaling(is_wrong=True), self._rescaling(is_wrong=False)]
            step = replace(step, lines=[*lines, replace(self.z_line(), words=say("pool.step.z"))])
        return self._with_exam_table(step, "update")

    def _rescaling(self, is_wrong: bool) -> Line:
        """The heaviest wrong or right point's new weight, which needs no logarithm."""
        row = int((self.before * (self.wrong == is_wrong)).argmax())
        general, filled = (share if is_wrong else f"(1 - {share})" for share in (self.e, self.error_tex))
        terms = [
            self.w(row, new=True),
            "= " + over(self.w(row), f"2 {general}"),
            "= " + over(self.weight_tex(row), rf"2 \times {filled}"),
            self.style.result(*self.weight(row, new=True)),
        ]
        name = self.run.train.row_name(row)
        return Line(say("steps.update.wrong" if is_wrong else "steps.update.right", row=name), terms)

    def _with_exam_table(self, step: Step, name: StepName) -> Step:
        """The table as far as this step has filled it in. A pool too large for an exam keeps the usual table."""
        classifiers = [column.name for column in self.run.schema.features]
        if max(len(self.rows), len(classifiers)) > MOST_ROWS:
            return step
        headings: list[Cell] = [
            *(f"{self.symbols.weight.text}({self.run.train.row_name(row)})" for row in self.rows),
            *(f"{self.symbols.error.text}({classifier})" for classifier in classifiers),
            say("pool.step.chosen"),
            self.symbols.error.text,
            self.symbols.alpha.text,
        ]
        stages: dict[int, StepName] = dict.fromkeys(range(1, self.m), "update")
        stages[self.m] = name
        if name == "update":
            stages[self.m + 1] = "weights"
        shown = list(stages)[-MOST_ROUNDS_SHOWN:]
        columns = [self._column(m, stages[m]) for m in shown]
        rows = [list(cells) for cells in zip_longest(headings, *columns, fillvalue="")]
        marked = self.wrong.tolist() if name in ("error", "update") else [False] * len(self.rows)
        marked += [False] * (len(rows) - len(marked))
        return replace(step, table=StepTable(["", *(say("steps.round", m=m) for m in shown)], rows, marked))

    def _column(self, m: int, stage: StepName) -> list[Cell]:
        def has_reached(name: StepName) -> bool:
            return STEPS.index(stage) >= STEPS.index(name)

        run, text = self.run, self.style.text
        weights = run.training.weights_before(m)
        fractions = self.exact.weights_before(m) if self.exact else None
        cells: list[Cell] = [text(weights[row], fractions[row] if fractions else None) for row in self.rows]
        if has_reached("choice"):
            errors = weights @ (self.y[:, None] != run.train.X)
            for column, error in enumerate(errors.tolist()):
                cells.append(text(error, self.exact.error(m, given_classifier(column)) if self.exact else None))
            cells.append(run.rule(m))
        if has_reached("error"):
            exact = self.exact.error(m) if self.exact else None
            cells.append(text(run.rounds[m - 1].error, exact))
            if has_reached("alpha"):
                cells.append(self._alpha_cell(m, exact))
        return cells

    def _alpha_cell(self, m: int, error: Fraction | None) -> Cell:
        if error is None or error in (0, 1):
            return self.style.text(self.run.rounds[m - 1].alpha * self.symbols.factor)
        odds = (1 - error) / error
        sign, half = "−" if odds < 1 else "", "" if self.symbols.factor > 1 else "½ "
        odds = max(odds, 1 / odds)
        return f"{sign}{half}ln {odds}" if odds.denominator == 1 else f"{sign}{half}ln({odds})"
