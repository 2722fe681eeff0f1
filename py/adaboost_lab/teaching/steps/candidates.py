"""The stumps that a round chose among, and any other that the reader makes up."""

import math
from dataclasses import dataclass, replace

import numpy as np

from adaboost_lab.boosting import TIE, Branch, Leaf, Node, Split, Tree
from adaboost_lab.data import read_typed
from adaboost_lab.model import rules
from adaboost_lab.runs import Run
from adaboost_lab.teaching.gini import gini
from adaboost_lab.teaching.steps.working import Working
from adaboost_lab.text.messages import Detail, LabError, Message, say

# Putting a stump into words takes a pass over its column, so large data lists fewer.
MOST_LISTED, FEWEST_LISTED = 400, 40
CELLS_TO_SCAN = 400_000


@dataclass(frozen=True)
class Stump:
    tree: Tree
    rule: Message
    score: float
    # The score as it is shown: a fraction or a decimal.
    figure: str
    # Whether the round went on with it.
    used: bool
    is_best: bool = False
    tied: bool = False


def best_stumps(working: Working, limit: int | None = None) -> tuple[list[Stump], int]:
    """The best first, and how many there are in all."""
    limit = limit or min(max(CELLS_TO_SCAN // len(working.rows), FEWEST_LISTED), MOST_LISTED)
    found = working.run.training.candidates(working.m, limit)
    stumps = [
        replace(
            _stump(working, each.tree, each.score * working.score_scale), is_best=each.tied or not rank, tied=each.tied
        )
        for rank, each in enumerate(found.stumps)
    ]
    return stumps, found.total


def own_stump(working: Working, index: int, typed: str, left: int, right: int) -> Stump:
    """Class `left` up to the typed threshold, or for the typed category, and class `right` elsewhere."""
    column, values = working.run.schema.features[index], working.run.train.X[:, index]
    value = read_typed(column, typed)
    if not math.isfinite(value) or (column.kind == "category" and value < 0):
        raise LabError("steps.own.no-value", column=column.name)
    if column.kind == "category":
        others = tuple(code for code in range(len(column.categories)) if code != value)
        split = Split(index, left_categories=(int(value),), right_categories=others)
    else:
        split = Split(index, float(value))
    missing = np.isnan(values)
    goes_left = split.goes_left(values)
    heavier_left = bool(working.fitted @ (goes_left & ~missing) >= working.fitted @ (~goes_left & ~missing))
    split = split._replace(missing_left=heavier_left, heavier_left=heavier_left, saw_missing=bool(missing.any()))
    tree = Tree(Leaf(left) if left == right else Branch(split, Leaf(left), Leaf(right)))
    if working.run.splits_by_error:
        score = working.fitted @ (tree.predict(working.run.train.X) != working.y)
    else:
        score = gini(working.fitted, split.goes_left(values), working.y)
    stump = _stump(working, tree, float(score))
    (best,), _ = best_stumps(working, 1)
    return replace(stump, is_best=stump.score <= best.score + TIE)


def place(stump: Stump, working: Working) -> tuple[int, float, Detail]:
    """Where a stump lies among the others: its column (constants come after the last), its threshold and a label."""
    root, data = _cleaned(stump.tree.root, working), working.run.dataset
    if isinstance(root, Leaf):
        return (
            len(data.schema.features),
            root.value,
            rules.leaf_text(root.value, data.schema, working.run.algorithm),
        )
    split = root.split
    column = data.schema.features[split.column]
    if split.is_categorical:
        return split.column, len(split.left_categories), [column.categories[code] for code in split.left_categories]
    if math.isinf(split.threshold):
        return split.column, split.threshold, say("steps.missing")
    return split.column, split.threshold, rules.threshold_text(split.threshold, column, data.X[:, split.column])


def _stump(working: Working, tree: Tree, score: float) -> Stump:
    exact = working.exact.fitted_error(working.m, tree) if working.exact and working.run.splits_by_error else None
    # Scores are in the square of the label's unit.
    score = 0.0 if score < working.noise**2 / TIE else score
    rule = _rule(_cleaned(tree.root, working), working.run)
    return Stump(tree, rule, score, working.style.text(score, exact), used=_is_used(tree.root, working))


def _rule(stump: Node, run: Run) -> Message:
    """A cut is named even if both its sides say the same, since that is what tells such candidates apart."""
    if isinstance(stump, Branch) and isinstance(stump.left, Leaf) and stump.left == stump.right:
        both = rules.leaf_text(stump.left.value, run.schema, run.algorithm)
        test = rules.condition(stump.split, run.schema, True, run.dataset.X)
        return say("rule.either", left=both, right=both, test=test)
    return rules.describe(Tree(stump), run.schema, run.algorithm, run.dataset.X)


def _cleaned(node: Node, working: Working) -> Node:
    if isinstance(node, Leaf):
        return Leaf(0) if abs(node.value) < working.noise else node
    return replace(node, left=_cleaned(node.left, working), right=_cleaned(node.right, working))


def _is_used(stump: Node, working: Working) -> bool:
    """The cut alone decides, where the leaves follow from it or are split further."""
    used, run = working.tree.root, working.run
    if run.has_textbook_stumps:
        return stump == used
    if isinstance(stump, Branch) and isinstance(used, Branch):
        return stump.split == used.split
    return isinstance(stump, Leaf) and isinstance(used, Leaf) and (not run.splits_by_error or stump == used)
