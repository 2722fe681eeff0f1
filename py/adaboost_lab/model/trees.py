"""A tree in the model file. A leaf is a number; a branch is an object with its two sides inside it."""

import math
from typing import Any

from adaboost_lab.boosting import Branch, Leaf, Node, Split, Tree
from adaboost_lab.data import Schema
from adaboost_lab.model.category_sides import read_sides, write_sides
from adaboost_lab.model.checked import is_a, require, require_keys
from adaboost_lab.settings import Settings

MAX_DEPTH = Settings.table()["depth"].high
# Small enough that no sum of votes overflows.
MAX_LEAF = 1e299
# JSON has no infinity.
INFINITY = "inf"

_BRANCH_KEYS = frozenset({"column", "heavier_left", "gain", "left", "right"})


def tree_to_plain(tree: Tree) -> Any:
    return _plain_node(tree.root)


def _plain_node(node: Node) -> Any:
    if isinstance(node, Leaf):
        return node.value
    return {
        **_plain_split(node.split),
        "gain": node.gain,
        "left": _plain_node(node.left),
        "right": _plain_node(node.right),
    }


def _plain_split(split: Split) -> dict[str, Any]:
    plain: dict[str, Any] = {"column": split.column}
    if split.is_categorical:
        plain["categories"] = write_sides(split.left_categories, split.right_categories)
    else:
        plain["threshold"] = INFINITY if split.threshold == math.inf else split.threshold
    plain["heavier_left"] = bool(split.heavier_left)
    if split.saw_missing or split.missing_left != split.heavier_left:
        plain["missing_left"] = bool(split.missing_left)
    return plain


class TreeReader:
    """Reads the trees of one model. An error names the place where a tree does not fit the model's schema."""

    def __init__(self, schema: Schema, names_classes: bool) -> None:
        self._columns = schema.features
        self._n_classes = len(schema.classes)
        self._names_classes = names_classes
        self._codes = [list(range(len(column.categories))) for column in schema.features]

    def read(self, plain: Any, place: str) -> Tree:
        return Tree(self._node(plain, place, depth=0))

    def _node(self, plain: Any, place: str, depth: int) -> Node:
        if not isinstance(plain, dict):
            return self._leaf(plain, place)
        require(depth < MAX_DEPTH, place)
        split = self._split(plain, place)
        require(is_a(plain["gain"], float), f"{place}.gain")
        left = self._node(plain["left"], f"{place}.left", depth + 1)
        right = self._node(plain["right"], f"{place}.right", depth + 1)
        return Branch(split, left, right, float(plain["gain"]))

    def _leaf(self, value: Any, place: str) -> Leaf:
        if self._names_classes:
            require(is_a(value, int) and 0 <= value < self._n_classes, place)
            return Leaf(value)
        require(is_a(value, float) and abs(value) <= MAX_LEAF, place)
        return Leaf(float(value))

    def _split(self, plain: dict[str, Any], place: str) -> Split:
        by_category = "categories" in plain
        saw_missing = "missing_left" in plain
        keys = _BRANCH_KEYS | {"categories" if by_category else "threshold"}
        require_keys(plain, keys | {"missing_left"} if saw_missing else keys, place)

        column = plain["column"]
        heavier_left = plain["heavier_left"]
        missing_left = plain.get("missing_left", heavier_left)
        require(is_a(column, int) and 0 <= column < len(self._columns), f"{place}.column")
        require(is_a(heavier_left, bool), f"{place}.heavier_left")
        require(is_a(missing_left, bool), f"{place}.missing_left")

        if by_category:
            threshold = 0.0
            left, right = read_sides(plain["categories"], self._codes[column], f"{place}.categories")
        else:
            threshold = self._threshold(plain["threshold"], column, f"{place}.threshold")
            left, right = (), ()
        return Split(column, threshold, left, right, missing_left, saw_missing, heavier_left)

    def _threshold(self, value: Any, column: int, place: str) -> float:
        if value == INFINITY:
            return math.inf
        require(is_a(value, float) and self._columns[column].kind != "category", place)
        return float(value)
