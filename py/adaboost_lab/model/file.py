"""The model file: versioned JSON, checked in full as it is read and as it is written. docs/models.md describes it."""

import json
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from adaboost_lab.boosting import ALGORITHMS, Ensemble, Tree
from adaboost_lab.data import Schema
from adaboost_lab.data.limits import MAX_BYTES, MAX_CLASSES
from adaboost_lab.model import version_1
from adaboost_lab.model.checked import Damaged, checked, is_a, require, require_keys
from adaboost_lab.model.scorecard import Scorecard
from adaboost_lab.model.trees import TreeReader, tree_to_plain
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError

FORMAT = "adaboost-lab-model"
VERSION = 2
MAX_ROUNDS = Settings.table()["rounds"].high
MAX_ALPHA = 1e4
MAX_SHARPNESS = 1e4
# The format's name stands within so many characters of the start.
OPENING = 100
CLOSING = "\n]}\n"

# For whoever opens the file. The version is what binds: a change to any of these rules needs a new one.
CONVENTIONS = {
    "split": "x <= threshold goes left; a threshold of inf sends every present value left",
    "categories": "the column's categories in order: L goes left, R goes right, and a number skips that many",
    "heavier_left": "where any other category goes, and a missing value if there is no missing_left",
    "date": "days since 1970-01-01",
    "leaf": "a class index in discrete AdaBoost and bagging, else a real value",
    "score": "the sum of alpha * vote, with votes of -1 and +1 for two classes; for r2, the weighted median",
    "probability": "1 / (1 + exp(-2 * score)) for the second of two classes; softmax(2 * sharpness * scores) for more; "
    "in bagging, the share of the votes",
    "tie": "goes to the first class",
    "scorecard": "accuracy, or the root mean squared error of a numeric label; low to high is the 95% interval",
}

Label = bool | int | float | str


@dataclass(frozen=True)
class Header:
    """All that the file says about the model, apart from its rounds. Each field is one key."""

    algorithm: str
    threshold: float
    settings: Settings | None
    schema: Schema
    class_values: tuple[Label, ...]
    sharpness: float
    scorecard: Scorecard | None


def dump(header: Header, ensemble: Ensemble) -> Iterator[str]:
    """The file's text, in pieces. It is no larger than the page can open."""
    size = len(CLOSING)
    try:
        for rounds, piece in enumerate(_checked_pieces(header, ensemble)):
            size += len(piece.encode())
            if size > MAX_BYTES:
                raise LabError("model.too-large", limit=MAX_BYTES // 2**20, rounds=max(rounds - 1, 0))
            yield piece
    except Damaged as damage:
        raise LabError("model.cannot-save", place=damage.place) from None
    yield CLOSING


def load(text: str | bytes) -> tuple[Header, Ensemble]:
    document = _parse(text)
    header = _read_header(document)
    rounds = document["rounds"]
    require(isinstance(rounds, list) and 1 <= len(rounds) <= MAX_ROUNDS, "model.rounds")

    reader = _RoundReader(header)
    for index, plain in enumerate(rounds):
        rounds[index] = reader.read(plain, index)  # Replacing each round frees its JSON.
    trees, alphas = zip(*rounds, strict=True)
    return header, reader.vote(len(header.schema.classes), trees, alphas, header.sharpness)


def tree_from_plain(plain: Any, schema: Schema, names_classes: bool) -> Tree:
    """A tree of either version that was kept outside a model file, as a link keeps the stumps that the user chose."""
    return TreeReader(schema, names_classes).read(version_1.upgraded_tree(plain, "tree"), "tree")


def starts_as_model(text: str | bytes) -> bool:
    opening = text[:OPENING]
    return FORMAT in (opening if isinstance(opening, str) else opening.decode(errors="replace"))


def _checked_pieces(header: Header, ensemble: Ensemble) -> Iterator[str]:
    """The header, then each round. Each piece is read back first, so nothing is written that `load` would refuse.

    Every key and every round has a line of its own, so that files can be read and compared.
    """
    keys = {"format": FORMAT, "version": VERSION, "conventions": CONVENTIONS, **asdict(header)}
    lines = [f'"{key}": {_json(value)},' for key, value in keys.items()]
    opening = "\n".join(["{", *lines, '"rounds": ['])
    _read_header(json.loads(opening + CLOSING))
    require(1 <= len(ensemble.learners) <= MAX_ROUNDS, "model.rounds")
    yield opening

    reader = _RoundReader(header)
    for index, (alpha, learner) in enumerate(zip(ensemble.alphas, ensemble.learners, strict=True)):
        if not isinstance(learner, Tree):
            raise LabError("model.own-learner")
        line = _json({"alpha": alpha, "tree": tree_to_plain(learner)}, separators=(",", ":"))
        reader.read(json.loads(line), index)
        yield f",\n{line}" if index else f"\n{line}"


def _json(value: Any, separators: tuple[str, str] | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, separators=separators, default=np.generic.item)


def _parse(text: str | bytes) -> dict[str, Any]:
    """The file's JSON, in the current version."""
    try:
        document = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError):
        raise LabError("model.cut-off" if starts_as_model(text) else "model.not-a-model") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise LabError("model.not-a-model")

    version: Any = document.get("version")
    require(is_a(version, int) and version >= 1, "model.version")
    if version > VERSION:
        raise LabError("model.newer", version=version, known=VERSION)
    if version == 1:
        version_1.upgrade_model(document)
    return document


def _read_header(document: dict[str, Any]) -> Header:
    other_keys = ("format", "version", "conventions", "rounds")
    for key in other_keys:
        require(key in document, f"model.{key}")
    own_keys = {key: value for key, value in document.items() if key not in other_keys}
    header: Header = checked(own_keys, Header, "model")

    _check_schema(header.schema)
    n_classes = len(header.schema.classes)
    require(header.algorithm in ALGORITHMS, "model.algorithm")
    require(ALGORITHMS[header.algorithm].takes(n_classes), "model.algorithm")
    require(0 < header.sharpness <= MAX_SHARPNESS, "model.sharpness")
    require(0 <= header.threshold <= 1, "model.threshold")
    require(len(header.class_values) in (0, n_classes), "model.class_values")
    require(_distinct(header.class_values), "model.class_values")
    if header.scorecard:
        _check_scorecard(header.scorecard, n_classes)
    return header


def _check_scorecard(card: Scorecard, n_classes: int) -> None:
    require(card.scores, "model.scorecard.scores")
    for index, score in enumerate(card.scores):
        figures = score.value, score.low, score.high, score.baseline
        is_in_range = min(figures) >= 0 and (max(figures) <= 1 or not n_classes) and 0 <= score.threshold <= 1
        require(score.rows > 0 and is_in_range, f"model.scorecard.scores[{index}]")


def _check_schema(schema: Schema) -> None:
    names = [column.name for column in schema.features] + [schema.label]
    require(schema.features and _distinct(names), "model.schema.features")
    require(len(schema.classes) != 1 and len(schema.classes) <= MAX_CLASSES, "model.schema.classes")
    require(_distinct(schema.classes), "model.schema.classes")
    require(set(names) <= set(schema.all_columns), "model.schema.columns")
    require(_distinct(schema.columns), "model.schema.columns")
    for index, column in enumerate(schema.features):
        place = f"model.schema.features[{index}]"
        require(_distinct(column.categories), f"{place}.categories")
        require(column.kind == "category" or not column.categories, f"{place}.kind")


def _distinct(items: Collection[object]) -> bool:
    return len(set(items)) == len(items)


class _RoundReader:
    def __init__(self, header: Header) -> None:
        self.vote = ALGORITHMS[header.algorithm].vote
        self._trees = TreeReader(header.schema, self.vote.names_classes)

    def read(self, plain: Any, index: int) -> tuple[Tree, float]:
        place = f"model.rounds[{index}]"
        require(isinstance(plain, dict), place)
        require_keys(plain, {"alpha", "tree"}, place)
        alpha = plain["alpha"]
        require(is_a(alpha, float) and abs(alpha) <= MAX_ALPHA, f"{place}.alpha")
        # A weighted median needs positive weights.
        require(alpha > 0 or self.vote.is_additive, f"{place}.alpha")
        return self._trees.read(plain["tree"], f"{place}.tree"), float(alpha)
