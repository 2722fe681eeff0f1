"""How good a finished run is, and what to doubt about that."""

from functools import cached_property
from typing import Any

from adaboost_lab.analysis.metrics import baseline, loss
from adaboost_lab.analysis.tuning import Choice
from adaboost_lab.analysis.verdict import FEWEST_ROWS_TO_JUDGE, Doubts, verdict_on, votes_on, with_scorecard
from adaboost_lab.cli.score import Score
from adaboost_lab.model import Model
from adaboost_lab.model.scorecard import ModelScore
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import Message, render, say
from adaboost_lab.text.numbers import significant


class Findings:
    """A score is None if there are no rows for it, or no rounds."""

    def __init__(self, run: Run, choice: Choice | None, validated: ModelScore | None) -> None:
        self._run = run
        self._choice = choice
        self._others = [validated] if validated else []
        self._doubts = Doubts.of(run)
        self.train = self.test = self.baseline = self.cross_validated = None
        self.warnings: list[Message] = []
        if run.rounds:
            self.warnings = verdict_on(self.model).warnings
            self.train = self._score(run.training.train_loss[-1], len(run.train))
            self.test = self._score(run.training.test_loss[-1], len(run.test)) if run.test else None
            y, n_classes = (run.test or run.train).y, len(run.schema.classes)
            self.baseline = self._score(loss(y, baseline(run.train.y, n_classes), n_classes), len(y))
        if validated:
            error = 1 - validated.value if run.schema.classes else validated.value**2
            total = error * validated.rows
            self.cross_validated = self._score(round(total) if run.schema.classes else total, validated.rows)

    @cached_property
    def model(self) -> Model:
        """With its scores."""
        run = self._run
        model = run.model()
        votes = votes_on(run, run.test or run.train, len(run.rounds))
        return with_scorecard(model, run, votes, self._doubts, self._others)

    def messages(self) -> list[Message]:
        run, said = self._run, []
        if self._choice:
            said.append(self._tuning(self._choice))
        if self.cross_validated:
            said.append(say("command.cross-validated", score=self.cross_validated.message()))
        if self.train:
            code = "command.on-training" if self.test or self.cross_validated else "command.on-training-only"
            said.append(say(code, score=self.train.message()))
        if self.test:
            code = "command.on-test" if run.test_origin == "file" else "command.on-held-out"
            said.append(say(code, score=self.test.message()))
        if self.baseline and self.baseline.rows >= FEWEST_ROWS_TO_JUDGE:
            code = "command.baseline" if run.schema.classes else "command.baseline.mean"
            said.append(say(code, score=self.baseline.message()))
        return said + self.warnings

    def figures(self, language: str) -> dict[str, Any]:
        scores = {
            "train": self.train,
            "test": self.test,
            "baseline": self.baseline,
            "cross_validated": self.cross_validated,
        }
        return {
            **{name: score and score.figures() for name, score in scores.items()},
            "leaks": self._doubts.leaks,
            "warnings": [render(warning, language) for warning in self.warnings],
        }

    def _score(self, loss: float, rows: int) -> Score:
        return Score(loss, rows, regression=not self._run.schema.classes)

    def _tuning(self, choice: Choice) -> Message:
        if choice.best is choice.recommended:
            return say("tuning.kept")
        recipe = self._run.recipe
        return say("tuning.changed", depth=recipe.depth, rounds=recipe.rounds, rate=significant(recipe.learning_rate))
