"""What a report is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from adaboost_lab.analysis.importance import Importances, importances_of
from adaboost_lab.analysis.verdict import votes_on
from adaboost_lab.boosting import Floats, Values
from adaboost_lab.data import Reading
from adaboost_lab.model import Model, rules
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import Message


@dataclass(frozen=True)
class Origin:
    """Where the rows came from. Pasted text has an empty name."""

    reading: Reading
    file: str
    test_file: str
    test_notes: Sequence[Message]


class Subject:
    """A run's model, and its answers for the rows that are scored: the test rows, or else the training rows."""

    def __init__(self, run: Run, model: Model, origin: Origin) -> None:
        self.run, self.model, self.origin = run, model, origin
        self.schema = run.schema
        self.rounds = len(model.ensemble.learners)
        self.scored = run.test or run.train
        self.class_names = [rules.class_name(run.schema, index) for index in range(len(run.schema.classes))]

    @cached_property
    def importances(self) -> Importances:
        return importances_of(self.model, self.run.train)

    @cached_property
    def votes(self) -> Floats:
        return votes_on(self.run, self.scored, self.rounds)

    @cached_property
    def predicted(self) -> Values:
        return self.model.decide(self.votes)

    @cached_property
    def probabilities(self) -> Floats:
        return self.model.ensemble.probabilities(self.votes)
