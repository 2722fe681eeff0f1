"""A round's tree as the library's user sees it."""

from dataclasses import dataclass, field
from typing import Any

from adaboost_lab.boosting import Algorithm, Tree
from adaboost_lab.data import Schema
from adaboost_lab.estimators.features import Array, features_of
from adaboost_lab.model.rules import describe
from adaboost_lab.text.messages import render


@dataclass(frozen=True, repr=False)
class FittedTree:
    """It takes the user's own kind of X, answers in their labels, and prints as its rule."""

    tree: Tree
    algorithm: type[Algorithm]
    schema: Schema
    classes: Array = field(compare=False)

    def predict(self, X: Any) -> Array:
        outputs = self.tree.predict(features_of(X).matrix(self.schema, type(self).__name__))
        return self.classes[outputs] if self.algorithm.vote.names_classes else outputs

    def __repr__(self) -> str:
        return render(describe(self.tree, self.schema, self.algorithm))
