"""The steps that every classifier shares: the weighted error and the vote."""

from fractions import Fraction
from functools import cached_property

import numpy as np

from adaboost_lab.boosting import Mask
from adaboost_lab.model import rules
from adaboost_lab.teaching.steps.figures import Column, verdict_column
from adaboost_lab.teaching.steps.parts import Line, Math, Step
from adaboost_lab.teaching.steps.style import MOST_TERMS, abridged
from adaboost_lab.teaching.steps.working import Working
from adaboost_lab.text.messages import say
from adaboost_lab.text.numbers import grouped

MOST_CLASSES_SHOWN = 4


class Classifying(Working):
    @cached_property
    def wrong(self) -> Mask:
        """The rows that this round's learner gets wrong."""
        return np.asarray(self.run.training.ensemble(0).decide(self.outputs) != self.y)

    @cached_property
    def exact_error(self) -> Fraction | None:
        return self.exact.error(self.m) if self.exact else None

    def miss(self) -> str:
        return rf"\operatorname{{sign}} {self.G}(x_i) \ne y_i"

    def error(self) -> Step:
        columns = self.weight_column(), self.output_column(), verdict_column(self.wrong)
        return Step([self.error_line()], self.table(*columns, marked=self.wrong))

    def error_line(self) -> Line:
        rows = np.flatnonzero(self.wrong).tolist()
        added = [f"= {abridged(rows, self.w)}"] if rows else []
        added += [f"= {self._added_up(rows)}"] if len(rows) > 1 else []
        result = self.style.result(self.round.error, self.exact_error)
        words = say("steps.error", count=len(rows)) if rows else say("steps.error.none")
        return Line(words, [self.e, rf"= \sum_i {self.w()} \, I({self.miss()})", *added, result])

    def _added_up(self, rows: list[int]) -> str:
        """In a long sum equal weights are counted, or the dots would hide the ones that differ."""
        if len(rows) <= MOST_TERMS:
            return abridged(rows, self.weight_tex)
        _, firsts, counts = np.unique(-self.before[rows], return_index=True, return_counts=True)

        def group(at: int) -> str:
            return (rf"{counts[at]} \times " if counts[at] > 1 else "") + self.weight_tex(rows[firsts[at]])

        return abridged(range(len(counts)), group)

    def signs(self) -> list[Line]:
        """Which class is +1, unless the labels say so themselves."""
        names = [rules.class_name(self.run.schema, index) for index in range(self.n_classes)]
        if self.n_classes > 2 or names[1] == "+1":
            return []
        return [Line(say("steps.signs", negative=names[0], positive=names[1]))]

    def model(self) -> list[Line]:
        f, classifier = self.f(self.m), f"{self.symbols.classifier.at()}(x)"
        if self.n_classes > 2:
            score, decision = (
                [f"{f}(x, k)", "= " + self.weighted_sum("I(#G(x) = k)", most=3)],
                rf"= \arg\max_k {f}(x, k)",
            )
        else:
            score, decision = [f"{f}(x)", f"= {self.weighted_sum()}"], rf"= \operatorname{{sign}} {f}(x)"
        return [Line(None, score), Line(None, [classifier, decision]), *self.signs()]

    def vote(self) -> Step:
        predicted = self.run.training.ensemble(0).decide(self.scores / self.symbols.factor)
        wrong = predicted != self.y
        words = say("steps.vote.classes", wrong=grouped(int(wrong.sum())), total=grouped(len(wrong)))
        decision = self.label_column(Math(f"{self.symbols.classifier.at()}(x_i)"), predicted)
        table = self.table(*self._score_columns(), decision, verdict_column(wrong), marked=wrong)
        return Step([Line(words), *self.model(), *self._bound()], table)

    def _score_columns(self) -> list[Column]:
        if self.n_classes > MOST_CLASSES_SHOWN:
            return [self.number_column(rf"\max_k {self.f(self.m)}(x_i, k)", self.scores.max(axis=1))]
        if self.n_classes > 2:
            by_class = zip(self.run.schema.classes, self.scores.T, strict=True)
            return [(name, self.number_column("", scores)[1]) for name, scores in by_class]
        now = self.number_column(f"{self.f(self.m)}(x_i)", self.scores)
        return [self.number_column(f"{self.f(self.m - 1)}(x_i)", self.earlier_scores), now] if self.m > 1 else [now]

    def _bound(self) -> list[Line]:
        bound = self.run.bounds[self.m - 1]
        if not np.isfinite(bound):
            return []
        factors = abridged(range(self.m), lambda index: self.style.operand(self.run.rounds[index].z), r"\times")
        terms = [self.symbols.bound.at(), *([f"= {factors}"] if self.m > 1 else []), self.style.result(bound)]
        return [Line(say("steps.bound" if self.starts_equal() else "steps.bound.weighted"), terms)]
