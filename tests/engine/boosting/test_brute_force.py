"""The engine against brute force in exact fractions, on small tables full of ties."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

from adaboost_lab.boosting import Leaf, Problem, Recipe, Training, Tree
from tests.engine.boosting.brute_force import BruteForce, Row, predict, weight
from tests.engine.boosting.runs import one_column


class Case:
    """Few distinct values, copied columns, missing values, categories, weights of zero, and sometimes a grid."""

    def __init__(self, seed, n_classes, criterion, **least_leaf):
        draw = random.Random(seed)
        count, is_plain = draw.randint(3, 20), seed % 3 == 0
        columns, categorical = [], []
        for column in range(draw.randint(1, 3)):
            is_category, gaps = (False, 0) if is_plain else (draw.random() < 0.35, draw.choice([0, 0.25]))
            low, high = (0, 4) if is_category else draw.choice([(0, 1), (-2, 3), (-20, 20)])
            values = [math.nan if draw.random() < gaps else draw.randint(low, high) for _ in range(count)]
            is_copy = column and not is_category and draw.random() < 0.2
            columns.append([-value for value in columns[-1]] if is_copy else values)
            categorical += [column] * is_category
        X, y = np.array(columns, float).T, [draw.randrange(n_classes or 5) for _ in range(count)]
        weights = [1, 1, *(draw.choice([0, 1, 1, 2, 3]) if seed % 2 else 1 for _ in range(count - 2))]
        self.problem = Problem(X, np.array(y), n_classes, tuple(categorical), np.array(weights, float))
        self.rows = [Row(*row, Fraction(w, sum(weights))) for *row, w in zip(X.tolist(), y, weights, strict=True) if w]
        self.grid = draw.choice([{}, {}, {}, {"grid_steps": 4}, {"grid_step": 1.5}])
        grids = [self.grid_points([row.x[column] for row in self.rows]) for column in range(len(columns))]
        self.brute = BruteForce(criterion, n_classes, categorical, grids if self.grid else None, **least_leaf)

    def grid_points(self, values):
        if "grid_step" in self.grid:
            return [1.5 * k for k in range(-15, 15)]
        values = [value for value in values if not math.isnan(value)] or [0]
        return [min(values) + k * (max(values) - min(values)) / 4 for k in range(4)]


def same(found, expected):
    if isinstance(expected, Leaf):
        return all(value == pytest.approx(float(expected.value), abs=1e-12) for value in Tree(found).leaf_values())
    splits_alike = getattr(found, "split", None) == expected.split
    return splits_alike and same(found.left, expected.left) and same(found.right, expected.right)


SEEDS = range(10)
WAYS = ["a bin for each value", "a few bins"]
WAYS += [f"a few bins, {how}" for how in ("in batches", "subtracted", "in blocks", "swept")]


@pytest.fixture(autouse=True, params=WAYS)
def bins(request, monkeypatch):
    """Tables this small would never be scanned, or taken in batches, unless made to."""
    cost = 1e9 if "swept" in request.param else 0
    limits = {"sweeps._COST_OF_SLOT": cost, "sweeps._COST_OF_SCAN": cost}
    if "few" in request.param:
        limits |= {"growing._FEW_CELLS": 0, "growing._BINS_PER_ROOT": 0.5}
    if "batches" in request.param:
        limits |= {"growing._MOST_SUMS": 40, "thresholds._SUMS_AT_ONCE": 8}
        limits |= {"growing._GROUP_COLUMNS": 2}
    if "subtracted" in request.param:
        limits |= {"subtraction._FEWEST_CELLS": 0, "subtraction._FEWEST_ROWS_PER_BIN": 0}
    if "blocks" in request.param:
        limits |= {"growing._BINS_PER_ROOT": 1.5, "bins._BLOCK": 2, "bins._FEWEST_BLOCKS": 0}
        limits |= {"bounds._FEWEST_NODES": 2, "bounds._FEWEST_BINS": 0}
    for name, value in limits.items():
        monkeypatch.setattr(f"adaboost_lab.boosting.search.{name}", value)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(("criterion", "depth"), [("error", 1), ("gini", 1), ("error", 2), ("gini", 3)])
def test_every_round_of_discrete_adaboost(n_classes, criterion, depth):
    for seed in SEEDS:
        case = Case(seed + 100 * depth, n_classes, criterion)
        training = Training(case.problem, Recipe(rounds=4, depth=depth, criterion=criterion, **case.grid))
        rows = case.rows
        for _ in range(4):
            tree, found = case.brute.tree(rows, depth), next(training, None)
            wrong = [row for row in rows if predict(tree, row) != row.target]
            error = Fraction(weight(wrong))
            if error >= 1 - Fraction(1, n_classes):
                assert found is None, seed
                break
            assert found.learner.root == tree, seed
            assert found.error == pytest.approx(float(error), abs=1e-14)
            if not wrong:
                assert training.stop == "perfect"
                break
            factors = 1 / (n_classes * (1 - error)), (n_classes - 1) / (n_classes * error)
            rows = [row._replace(weight=row.weight * factors[row in wrong]) for row in rows]


@pytest.mark.parametrize("depth", [1, 3])
def test_regression_trees(depth):
    for seed in SEEDS:
        case = Case(seed, 0, "squared")
        first = next(Training(case.problem, Recipe("residual", depth=depth, **case.grid)))
        assert same(first.learner.root, case.brute.tree(case.rows, depth)), seed


@pytest.mark.parametrize(("criterion", "n_classes"), [("error", 2), ("error", 3), ("gini", 2), ("squared", 0)])
def test_candidates_and_ties(criterion, n_classes):
    for seed in SEEDS:
        case = Case(seed, n_classes, criterion)
        recipe = Recipe("discrete" if n_classes else "residual", criterion=criterion, **case.grid)
        training = Training(case.problem, recipe)
        expected = sorted(case.brute.stumps(case.rows), key=lambda each: each[0])
        best = [stump for loss, stump in expected if loss == expected[0][0]]
        for limit in (1, 5, 1000):
            found = training.candidates(1, limit)
            assert (found.total, len(found.stumps)) == (len(expected), min(limit, len(expected))), seed
            for candidate, (loss, stump) in zip(found.stumps, expected, strict=False):
                assert same(candidate.tree.root, stump), seed
                assert candidate.score == pytest.approx(float(loss), abs=1e-12)
                assert candidate.tied == (len(best) > 1 and loss == expected[0][0])
        if criterion == "error" and expected[0][0] and (first := next(training, None)):
            assert first.tied == (len(best) > 1), seed


@pytest.mark.parametrize("n_classes", [2, 3])
def test_without_constants_the_best_split_wins_however_poor(n_classes):
    for seed in SEEDS:
        case = Case(seed, n_classes, "error")
        training = Training(case.problem, Recipe(no_constant=True, **case.grid))
        ranked = sorted(case.brute.stumps(case.rows), key=lambda each: each[0])
        expected = [stump for _, stump in ranked if not isinstance(stump, Leaf)]
        for limit in (1, 3):
            found = training.candidates(1, limit)
            assert ([each.tree.root for each in found.stumps], found.total) == (expected[:limit], len(expected)), seed
        if first := next(training, None):
            assert (first.learner.root, first.tied) == (expected[0], found.stumps[0].tied), seed


def test_without_constants_a_split_as_good_as_one_beats_the_worse_splits():
    """Every constant or split gets at least two rows wrong. Of the splits, only the last gets no more."""
    problem = one_column([1, 2, 3, 3, 3, 4, 4], [0, 0, 0, 0, 1, 0, 1])
    first = next(Training(problem, Recipe(no_constant=True)))
    assert (first.learner.root.split.threshold, first.tied) == (3.5, False)


@pytest.mark.parametrize(("criterion", "n_classes"), [("error", 2), ("gini", 2), ("squared", 0)])
def test_no_set_of_categories_is_better(criterion, n_classes):
    for seed in SEEDS:
        case = Case(seed, n_classes, criterion)
        brute = case.brute
        splits = [split for at in brute.categorical for split in brute.category_splits(case.rows, at, every_set=True)]
        recipe = Recipe("discrete" if n_classes else "residual", criterion=criterion, **case.grid)
        [best] = Training(case.problem, recipe).candidates(1, 1).stumps
        assert all(best.score <= brute.rate(case.rows, split)[0] + 1e-12 for split in splits), seed


@pytest.mark.parametrize("least_leaf", [{"min_leaf": 2}, {"min_leaf": 4}, {"min_leaf_weight": Fraction(1, 5)}], ids=str)
@pytest.mark.parametrize(("n_classes", "criterion"), [(2, "error"), (2, "gini"), (3, "gini"), (0, "squared")])
def test_the_best_tree_whose_leaves_are_large_enough(n_classes, criterion, least_leaf):
    method = {"criterion": criterion} if n_classes else {"algorithm": "r2"}
    limits = {name: float(value) for name, value in least_leaf.items()}
    compared = 0
    for seed in SEEDS:
        case = Case(seed, n_classes, criterion, **least_leaf)
        for found in Training(case.problem, Recipe(rounds=1, depth=3, **method, **limits, **case.grid)):
            assert same(found.learner.root, case.brute.tree(case.rows, 3)), seed
            compared += 1
    assert compared > len(SEEDS) / 2
