"""A learner in words, for page, command and exports alike."""

import math

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import Algorithm, Branch, Leaf, Split, Tree
from adaboost_lab.data import Column, Schema
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import decimal, significant

Matrix = NDArray[np.float64]

FEWEST_DIGITS = 6
EXACT_DIGITS = 17


def class_name(schema: Schema, index: int) -> str:
    """A class as the textbooks write it: 1 is +1 when the other class is -1."""
    name = schema.classes[index]
    return "+1" if name == "1" and sorted(schema.classes) == ["-1", "1"] else name


def leaf_text(value: float, schema: Schema, algorithm: type[Algorithm]) -> str:
    """What a leaf outputs: a class or a number."""
    if algorithm.vote.names_classes:
        return class_name(schema, int(value))
    return significant(value, 4) if 0 < abs(value) < 0.01 else decimal(value)


def threshold_text(threshold: float, column: Column, values: NDArray[np.float64] | None = None) -> str:
    """A short form of the threshold that still splits `values` as the exact one does."""
    if column.kind == "date":
        earlier = values[values <= threshold] if values is not None else np.empty(0)
        return column.show(float(earlier.max()) if earlier.size else threshold)
    if values is None or float(f"{threshold:.{FEWEST_DIGITS}g}") == threshold:
        return f"{threshold:.15g}"
    going_left = np.count_nonzero(values <= threshold)
    whole_digits = min(len(f"{abs(threshold):.0f}"), EXACT_DIGITS - 1)
    forms = (f"{threshold:.{digits}g}" for digits in range(max(FEWEST_DIGITS, whole_digits + 1), EXACT_DIGITS + 1))
    return next(form for form in forms if np.count_nonzero(values <= float(form)) == going_left)


def condition(split: Split, schema: Schema, left: bool, X: Matrix | None = None) -> Message:
    """What holds for the rows that go to one side of a split."""
    column = schema.features[split.column]
    if column.kind == "category":
        here, there = (split.left_categories, split.right_categories)[:: 1 if left else -1]
        if not here or not there:
            return _presence(column, present=bool(here))
        test = _membership(column, here, there)
    elif math.isinf(split.threshold):
        return _presence(column, present=left)
    else:
        value = threshold_text(split.threshold, column, None if X is None else X[:, split.column])
        test = say("rule.at-most" if left else "rule.above", column=column.name, value=value)
    if not split.saw_missing:
        return test
    return say("rule.or-missing" if split.missing_left == left else "rule.not-missing", test=test)


def _presence(column: Column, present: bool) -> Message:
    return say("rule.present" if present else "rule.missing", column=column.name)


def _membership(column: Column, here: tuple[int, ...], there: tuple[int, ...]) -> Message:
    """Name whichever side has fewer categories."""
    code, named = ("rule.is", here) if len(here) <= len(there) else ("rule.is-not", there)
    return say(code, column=column.name, values=[column.categories[each] for each in named], count=len(named))


def describe(tree: Tree, schema: Schema, algorithm: type[Algorithm], X: Matrix | None = None) -> Message:
    """A stump in full; a deeper tree by its size and first split."""
    root = tree.root
    if isinstance(root, Leaf):
        return say("rule.constant", value=leaf_text(root.value, schema, algorithm))
    if schema.is_pool:
        return say("pool.rule", name=schema.features[root.split.column].name)
    if not (isinstance(root.left, Leaf) and isinstance(root.right, Leaf)):
        return say("rule.tree", leaves=count_leaves(root), test=condition(root.split, schema, True, X))
    left, right = (leaf_text(leaf.value, schema, algorithm) for leaf in (root.left, root.right))
    if root.left.value == root.right.value:
        return say("rule.constant", value=left)
    if algorithm.vote.names_classes and len(schema.classes) == 2:
        test = condition(root.split, schema, root.left.value == 1, X)
        return say("rule.positive", value=class_name(schema, 1), test=test)
    return say("rule.either", left=left, right=right, test=condition(root.split, schema, True, X))


def count_leaves(node: Leaf | Branch) -> int:
    return len(Tree(node).leaf_values())
