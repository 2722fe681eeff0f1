"""A given pool of classifiers, as exams set it. Each column of X is one of them, and holds the class that it votes for.

Nothing is added to the pool: no constant, and no classifier turned the other way round.
"""

import numpy as np

from .problem import TIE, Choose, Floats, Problem
from .search import Candidate, Candidates
from .split import Split
from .tree import Branch, Leaf, Tree


def given_classifier(column: int) -> Tree:
    """The stump that repeats this column's vote, so that a model of given classifiers is like any other."""
    split = Split(column, left_categories=(0,), right_categories=(1,))
    return Tree(Branch(split, Leaf(0), Leaf(1)))


def merit(errors: Floats, choose: Choose) -> Floats:
    """Higher is better. With a negative alpha, a classifier that is mostly wrong is as useful as its opposite."""
    return np.abs(0.5 - errors) if choose == "furthest" else 0.5 - errors


def rank_pool(problem: Problem, weights: Floats, choose: Choose, limit: int) -> Candidates:
    """The best first. Of equals, the first in the pool wins."""
    errors = weights @ (problem.y[:, None] != problem.X)
    merits = merit(errors, choose)
    is_best = merits >= merits.max() - TIE
    is_tie = np.count_nonzero(is_best) > 1
    order = np.argsort(np.where(is_best, -np.inf, -merits.round(12)), kind="stable")[:limit].tolist()
    ranked = [Candidate(given_classifier(at), float(errors[at]), bool(is_tie and is_best[at])) for at in order]
    return Candidates(ranked, len(errors))
