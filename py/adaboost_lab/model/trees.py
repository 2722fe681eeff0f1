"""A tree in the model file. A leaf is a number; a branch is an object with its two sides inside it."""

import math
from typing import Any

from adaboost_lab.boosting import Branch, Leaf, Node, Split, Tree
from adaboost_lab.data import Column, Schema
from adaboost_lab.model.checked import checked, is_a, require, require_keys
from adaboost_lab.settings import Settings

MAX_DEPTH = Settings.table()["depth"].high
# Small enough that no sum of votes overflows.
MAX_LEAF = 1e299
# The years 1 to 9999, in days since 1970.
FIRST_DAY, LAST_DAY = -719_162, 2_932_896.99999

_SWITCHES = ("missing_left", "saw_missing", "heavier_left")
_COMMON_KEYS = {"column", *_SWITCHES, "gain", "left", "right"}
_ORDERED_KEYS = _COMMON_KEYS | {"threshold"}
_CATEGORY_KEYS = _COMMON_KEYS | {"left_categories", "right_categories"}


def tree_to_plain(tree: Tree) -> Any:
    return _dump_node(tree.root)


def tree_from_plain(plain: Any, schema: Schema, names_classes: bool, place: str = "tree") -> Tree:
    """The tree, or a LabError that names the place where it does not fit this schema."""
    return Tree(_load_node(plain, schema, names_classes, place))


def _dump_node(node: Node) -> Any:
    if isinstance(node, Leaf):
        return node.value
    split = node.split
    test: dict[str, Any]
    if split.is_categorical:
        test = {"left_categories": split.left_categories, "right_categories": split.right_categories}
    else:
        test = {"threshold": "inf" if math.isinf(split.threshold) else split.threshold}
    switches = {name: bool(getattr(split, name)) for name in _SWITCHES}
    sides = {"left": _dump_node(node.left), "right": _dump_node(node.right)}
    return {"column": split.column, **test, **switches, "gain": node.gain, **sides}


def _load_node(saved: Any, schema: Schema, names_classes: bool, place: str, depth: int = 0) -> Node:
    if not isinstance(saved, dict):
        if names_classes:
            require(is_a(saved, int) and 0 <= saved < len(schema.classes), place)
            return Leaf(saved)
        require(is_a(saved, float) and abs(saved) <= MAX_LEAF, place)
        return Leaf(float(saved))
    require(depth < MAX_DEPTH, place)
    index = saved.get("column")
    require(is_a(index, int) and index in range(len(schema.features)), f"{place}.column")
    split = _load_split(saved, schema.features[saved["column"]], place)
    require(is_a(saved["gain"], float), f"{place}.gain")
    left = _load_node(saved["left"], schema, names_classes, f"{place}.left", depth + 1)
    right = _load_node(saved["right"], schema, names_classes, f"{place}.right", depth + 1)
    return Branch(split, left, right, float(saved["gain"]))


def _load_split(saved: dict[str, Any], column: Column, place: str) -> Split:
    by_category = column.kind == "category" and "threshold" not in saved
    require_keys(saved, _CATEGORY_KEYS if by_category else _ORDERED_KEYS, place)
    require(all(is_a(saved[name], bool) for name in _SWITCHES), place)
    switches = {name: saved[name] for name in _SWITCHES}
    if by_category:
        left, right = (checked(saved[side], tuple[int, ...], place) for side in ("left_categories", "right_categories"))
        codes = left + right
        require(codes and len(set(codes)) == len(codes), place)
        require(min(codes) >= 0 and max(codes) < len(column.categories), place)
        return Split(saved["column"], left_categories=left, right_categories=right, **switches)
    threshold = saved["threshold"]
    if threshold == "inf":
        return Split(saved["column"], math.inf, **switches)
    require(is_a(threshold, float) and column.kind != "category", f"{place}.threshold")
    require(column.kind != "date" or FIRST_DAY <= threshold <= LAST_DAY, f"{place}.threshold")
    return Split(saved["column"], float(threshold), **switches)
