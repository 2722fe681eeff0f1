"""Why a model scores a row as it does.

A stump reads one column, so a sum of stumps is exactly a starting score plus one step function per column.
Deeper trees mix columns and AdaBoost.R2 takes a median, so there a row can only be followed through each tree.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from adaboost_lab.boosting import Branch, Ensemble, Floats, Split, Tree


def trees_of(ensemble: Ensemble) -> Sequence[Tree]:
    """Only the library's estimators take other learners."""
    return cast("Sequence[Tree]", ensemble.learners)


def is_additive(ensemble: Ensemble) -> bool:
    return ensemble.is_additive and all(tree.depth <= 1 for tree in trees_of(ensemble))


def path(tree: Tree, row: Floats) -> Iterator[tuple[Split, bool]]:
    """Each split that the row meets on its way to a leaf, and whether it goes left."""
    node = tree.root
    while isinstance(node, Branch):
        left = bool(node.split.goes_left(row[[node.split.column]])[0])
        yield node.split, left
        node = node.left if left else node.right


class Shares:
    """A sum of stumps, regrouped by column. Shares are shaped as scores are.

    Given the training rows, a column's share is measured from its mean over them, so that its sign says whether
    a value raises or lowers the score. Those means move into the starting score.
    """

    def __init__(self, ensemble: Ensemble, training_rows: Floats | None = None) -> None:
        rounds: dict[int | None, list[int]] = defaultdict(list, {None: []})
        for index, tree in enumerate(trees_of(ensemble)):
            rounds[tree.root.split.column if isinstance(tree.root, Branch) else None].append(index)
        self._parts = {column: _on_their_own(ensemble, indices) for column, indices in rounds.items()}
        self.columns = sorted(column for column in rounds if column is not None)
        self._means = {
            column: 0 if training_rows is None else self._sum(column, training_rows[:, column]).mean(axis=0)
            for column in self.columns
        }
        self.start: Floats = self._parts[None].scores(np.zeros((1, 1)))[0] + sum(self._means.values())

    def at(self, column: int, values: Floats) -> Floats:
        """The column's share of the score at each of these values."""
        return self._sum(column, values) - self._means[column]

    def of_row(self, row: Floats) -> Floats:
        """The share of each of `columns`. With `start` they add up to the row's score."""
        shares = [self.at(column, row[[column]])[0] for column in self.columns]
        return np.reshape(shares, (len(shares), *np.shape(self.start)))

    def steps(self, column: int) -> tuple[Floats, Floats]:
        """A numeric column's thresholds in order, and its share up to each of them and past the last."""
        thresholds = {branch.split.threshold for tree in trees_of(self._parts[column]) for branch in tree.branches()}
        edges = np.array(sorted(thresholds - {np.inf}))
        return edges, self.at(column, np.append(edges, np.finfo(np.float64).max))

    def _sum(self, column: int, values: Floats) -> Floats:
        return self._parts[column].scores(values[:, None])


def _on_their_own(ensemble: Ensemble, indices: list[int]) -> Ensemble:
    """These stumps, which all read the same column, made to read a table of that column alone."""
    roots = (trees_of(ensemble)[at].root for at in indices)
    moved = (replace(root, split=root.split._replace(column=0)) if isinstance(root, Branch) else root for root in roots)
    alphas = [ensemble.alphas[at] for at in indices]
    return replace(ensemble, learners=[Tree(root) for root in moved], alphas=alphas)
