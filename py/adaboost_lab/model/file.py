"""The model file: versioned JSON, checked in full as it is read. docs/library.md describes it."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import numpy as np

from adaboost_lab.boosting import ALGORITHMS, Algorithm, Ensemble, Tree
from adaboost_lab.data import Schema
from adaboost_lab.data.limits import MAX_CLASSES, check_bytes
from adaboost_lab.model.checked import checked, is_a, require
from adaboost_lab.model.trees import tree_from_plain, tree_to_plain
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError

FORMAT = "adaboost-lab-model"
VERSION = 1
MAX_ROUNDS = Settings.table()["rounds"].high
MAX_ALPHA = 1e4

# For whoever opens the file. The version is what binds: a change to any of these rules needs a new one.
CONVENTIONS = {
    "split": "x <= threshold goes left; a threshold of inf sends every present value left",
    "category": "its index in the column's categories; one in neither list goes to the heavier side",
    "date": "days since 1970-01-01",
    "leaf": "a class index in discrete AdaBoost, else a real value",
    "score": "the sum of alpha * vote, with votes of -1 and +1 for two classes; for r2, the weighted median",
    "probability": "1 / (1 + exp(-2 * score)) for the second of two classes; softmax(2 * scores) for more",
    "tie": "goes to the first class",
}

Label = bool | int | float | str

_compact = partial(json.dumps, ensure_ascii=False, allow_nan=False, default=np.generic.item)


@dataclass(frozen=True)
class SavedRound:
    alpha: float
    tree: Any


@dataclass(frozen=True)
class Saved:
    format: str
    version: int
    algorithm: str
    threshold: float
    conventions: Any
    settings: Any
    schema: Schema
    class_values: tuple[Label, ...]
    rounds: tuple[SavedRound, ...]

    def ensemble(self) -> Ensemble:
        vote = ALGORITHMS[self.algorithm].vote
        trees = []
        for index, each in enumerate(self.rounds):
            place = f"model.rounds[{index}]"
            require(abs(each.alpha) <= MAX_ALPHA and (each.alpha > 0 or vote.is_additive), f"{place}.alpha")
            trees.append(tree_from_plain(each.tree, self.schema, vote.names_classes, f"{place}.tree"))
        alphas = tuple(float(each.alpha) for each in self.rounds)
        return vote(len(self.schema.classes), tuple(trees), alphas)

    def parsed_settings(self) -> Settings | None:
        require(isinstance(self.settings, dict | None), "model.settings")
        try:
            return None if self.settings is None else Settings.parse(self.settings)
        except LabError:
            raise LabError("model.damaged", place="model.settings") from None


def dump(
    schema: Schema,
    algorithm: type[Algorithm],
    ensemble: Ensemble,
    threshold: float,
    settings: Settings | None,
    class_values: tuple[Label, ...],
) -> str:
    """One line for each key and each round, so that the file can be read and compared."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "algorithm": algorithm.name,
        "threshold": threshold,
        "conventions": CONVENTIONS,
        "settings": settings and asdict(settings),
        "schema": asdict(schema),
        "class_values": class_values,
    }
    rounds = []
    for alpha, learner in zip(ensemble.alphas, ensemble.learners, strict=True):
        if not isinstance(learner, Tree):
            raise LabError("model.own-learner")
        rounds.append(_compact({"alpha": alpha, "tree": tree_to_plain(learner)}))
    lines = [f'"{key}": {_compact(value)},' for key, value in head.items()]
    return "\n".join(["{", *lines, '"rounds": [', ",\n".join(rounds), "]}\n"])


def load(text: str | bytes) -> Saved:
    check_bytes(len(text))
    try:
        document = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError):
        start = text[:100] if isinstance(text, str) else text[:100].decode(errors="replace")
        raise LabError("model.cut-off" if FORMAT in start else "model.not-a-model") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise LabError("model.not-a-model")
    version: Any = document.get("version")
    require(is_a(version, int) and version >= 1, "model.version")
    if version > VERSION:
        raise LabError("model.newer", version=version, known=VERSION)

    saved: Saved = checked(document, Saved, "model")
    _check_schema(saved.schema)
    n_classes = len(saved.schema.classes)
    require(saved.algorithm in ALGORITHMS and ALGORITHMS[saved.algorithm].takes(n_classes), "model.algorithm")
    require(0 <= saved.threshold <= 1, "model.threshold")
    require(len(saved.class_values) in (0, n_classes) and _distinct(saved.class_values), "model.class_values")
    require(1 <= len(saved.rounds) <= MAX_ROUNDS, "model.rounds")
    return saved


def _check_schema(schema: Schema) -> None:
    names = [column.name for column in schema.features]
    require(names and _distinct([*names, schema.label]), "model.schema.features")
    require(len(schema.classes) != 1 and len(schema.classes) <= MAX_CLASSES, "model.schema.classes")
    require(_distinct(schema.classes), "model.schema.classes")
    require(not schema.columns or {*names, schema.label} <= set(schema.columns), "model.schema.columns")
    require(_distinct(schema.columns), "model.schema.columns")
    for index, column in enumerate(schema.features):
        require(_distinct(column.categories), f"model.schema.features[{index}].categories")
        require(column.kind == "category" or not column.categories, f"model.schema.features[{index}].kind")


def _distinct(items: Collection[object]) -> bool:
    return len(set(items)) == len(items)
