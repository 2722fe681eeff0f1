"""A vote, the columns it reads, and the threshold at which it decides."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from adaboost_lab.boosting import ALGORITHMS, Algorithm, Ensemble, Floats, Tree, Values
from adaboost_lab.data import Schema
from adaboost_lab.model import file
from adaboost_lab.model.scorecard import Scorecard
from adaboost_lab.settings import Settings


def cutoff_for(threshold: float) -> float:
    """The score f at which the positive class's probability, 1 / (1 + exp(−2f)), equals `threshold`."""
    if not 0 < threshold < 1:
        return math.copysign(math.inf, threshold - 0.5)
    return 0.5 * math.log(threshold / (1 - threshold))


@dataclass(frozen=True)
class Model:
    schema: Schema
    algorithm: type[Algorithm]
    ensemble: Ensemble
    # With two classes, a row is positive if that class's probability is above this.
    threshold: float = 0.5
    settings: Settings | None = None
    # The classes as the library was given them (1 or True rather than "1"); empty if they were read from a file.
    class_values: tuple[file.Label, ...] = ()
    # The page and the command score a model before they save it.
    scorecard: Scorecard | None = None

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        header, ensemble = file.load(text)
        algorithm = ALGORITHMS[header.algorithm]
        return cls(
            header.schema, algorithm, ensemble, header.threshold, header.settings, header.class_values, header.scorecard
        )

    def to_json(self) -> str:
        return "".join(self.json_pieces())

    def json_pieces(self) -> Iterator[str]:
        header = file.Header(
            self.algorithm.name,
            self.threshold,
            self.settings,
            self.schema,
            self.class_values,
            self.ensemble.sharpness,
            self.scorecard,
        )
        return file.dump(header, self.ensemble)

    @property
    def used_features(self) -> frozenset[str]:
        """The names of the columns that some split asks about."""
        features, learners = self.schema.features, self.ensemble.learners
        trees = [learner for learner in learners if isinstance(learner, Tree)]
        used = {branch.split.column for tree in trees for branch in tree.branches()}
        return frozenset(each.name for at, each in enumerate(features) if at in used or len(trees) < len(learners))

    @property
    def cutoff(self) -> float:
        """The score at which the positive class's probability equals the threshold."""
        if self.ensemble.is_head_count:
            return (2 * self.threshold - 1) * len(self.ensemble.learners)
        return cutoff_for(self.threshold)

    def decide(self, scores: Floats) -> Values:
        """Class indices, or values for regression."""
        return self.ensemble.decide(scores - self.cutoff if self.ensemble.n_classes == 2 else scores)

    def predict(self, X: Floats) -> Values:
        return self.decide(self.ensemble.scores(X))
