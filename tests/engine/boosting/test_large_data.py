"""The fast search against a plain one that sorts and rates every cut, where most bins are never scanned."""

import numpy as np
import pytest

from adaboost_lab.boosting import Branch, Problem
from tests.engine.boosting.runs import figures, noisy, trained


def awkward(rows, n_classes, gaps):
    data = noisy(rows, 6, n_classes)
    X = data.X.copy()
    X[:, 1] = np.round(X[:, 1])
    X[:, 2] = np.round(X[:, 2], 2)
    X[:, 3] = np.maximum(X[:, 3], 0.5)
    X[:, 4] = 1e9 + X[:, 4]
    X[:, 5] = -X[:, 0]
    X[np.random.default_rng(1).random(X.shape) < gaps] = np.nan
    return Problem(X, data.y, n_classes)


def losses(left, total, criterion):
    right = total - left
    if criterion == "error":
        return total.sum() - left.max(axis=1) - right.max(axis=1)
    return -sum((side[:, 1:] ** 2).sum(axis=1) / np.maximum(side[:, 0], 1e-15) for side in (left, right))


def check(node, X, parts, criterion):
    """No cut of these rows is better than the node's, and the same holds below it."""
    if not isinstance(node, Branch):
        return
    parts = parts / (parts.sum() if criterion == "error" else parts[:, 0].sum())
    total, best = parts.sum(axis=0), np.inf
    for values in X.T:
        order = values.argsort()
        ordered, missing = values[order], parts[np.isnan(values)].sum(axis=0)
        left = parts[order].cumsum(axis=0)[:-1][(ordered[1:] != ordered[:-1]) & ~np.isnan(ordered[:-1])]
        best = min(best, losses(np.vstack([left, left + missing]), total, criterion).min(initial=np.inf))
    left = node.split.goes_left(X[:, node.split.column])
    assert losses(parts[left].sum(axis=0, keepdims=True), total, criterion)[0] <= best + 1e-10
    check(node.left, X[left], parts[left], criterion)
    check(node.right, X[~left], parts[~left], criterion)


def check_rounds(training, criterion, rounds):
    problem = training.problem
    for m in rounds:
        targets = training.targets(m)[:, None]
        if problem.n_classes and training.recipe.algorithm != "logit":
            targets = problem.y[:, None] == np.arange(problem.n_classes)
        parts = targets if criterion == "error" else np.column_stack([np.ones(len(targets)), targets])
        check(training.rounds[m - 1].learner.root, problem.X, parts * training.weights_after(m - 1)[:, None], criterion)


@pytest.mark.parametrize("cost_of_scan", [-np.inf, np.inf], ids=["scanned", "swept"])
@pytest.mark.parametrize("gaps", [0, 0.1])
@pytest.mark.parametrize(
    ("algorithm", "n_classes", "criterion", "depth"),
    [
        ("discrete", 2, "error", 3),
        ("discrete", 5, "error", 1),
        ("discrete", 2, "gini", 4),
        ("discrete", 7, "gini", 3),
        ("real", 2, "gini", 1),
        ("logit", 2, "gini", 2),
        ("r2", 0, "gini", 4),
    ],
)
def test_no_cut_is_better(algorithm, n_classes, criterion, depth, gaps, cost_of_scan, monkeypatch):
    monkeypatch.setattr("adaboost_lab.boosting.search.sweeps._COST_OF_SCAN", cost_of_scan)
    training = trained(awkward(2000, n_classes, gaps), algorithm=algorithm, criterion=criterion, depth=depth, rounds=8)
    check_rounds(training, criterion, [1, 4, 8])


@pytest.mark.parametrize(("algorithm", "n_classes"), [("discrete", 2), ("logit", 2), ("residual", 0), ("r2", 0)])
def test_subtracting_histograms_changes_nothing(algorithm, n_classes, monkeypatch):
    """Some rows are very light, and some numeric labels lie far from the rest, so some differences would be noise."""
    data = awkward(6000, n_classes, gaps=0.05)
    weights = np.where(data.X[:, 0] > 0.5, 1e-5, 1.0)
    y = data.y if n_classes else data.y + 1e9 * (data.X[:, 2] > 1)
    problem = Problem(data.X + np.eye(6)[1] * 5, y, n_classes, (1,), weights)

    def splits():
        training = trained(problem, algorithm=algorithm, depth=6, rounds=3, learning_rate=0.3)
        return [branch.split for each in training.rounds for branch in each.learner.branches()]

    subtracted = splits()
    monkeypatch.setattr("adaboost_lab.boosting.search.subtraction._FEWEST_CELLS", np.inf)
    assert subtracted == splits()


@pytest.mark.parametrize(
    "limits", [{}, {"min_leaf": 7, "row_share": 0.7}, {"min_leaf_weight": 0.002}, {"column_share": 0.1}], ids=str
)
@pytest.mark.parametrize(("algorithm", "n_classes"), [("discrete", 2), ("logit", 2), ("r2", 0)])
def test_rating_blocks_first_changes_nothing(algorithm, n_classes, limits, monkeypatch):
    """Every other column has a bin for each value, so a tree's own columns may need no scan."""
    problem = noisy(4000, 4, n_classes)
    problem.X[:, ::2] = problem.X[:, ::2].round(1)
    monkeypatch.setattr("adaboost_lab.boosting.search.sweeps._COST_OF_SCAN", -np.inf)

    def trees(fewest_bins):
        monkeypatch.setattr("adaboost_lab.boosting.search.bounds._FEWEST_BINS", fewest_bins)
        return figures(trained(problem, algorithm=algorithm, depth=7, rounds=4, **limits), "learner")

    assert trees(fewest_bins=0) == trees(fewest_bins=np.inf)


def test_a_million_rows_with_repeated_values_train():
    """In WebAssembly no array may even seem to be larger than 2 GB."""
    X = np.random.default_rng(0).standard_normal((1_300_000, 2)).round(3)
    training = trained(Problem(X, X[:, 1] > 0.25, 2), rounds=2)
    assert training.rounds[0].learner.root.split[:2] == (1, pytest.approx(0.2505))
    assert training.train_loss == [0]


@pytest.mark.parametrize("n_classes", [0, 4])
def test_a_large_tree_predicts_alike_for_one_row_and_for_many(n_classes):
    data = awkward(1500, n_classes, gaps=0.1)
    X = data.X + np.eye(6)[1] * 5
    algorithm = "discrete" if n_classes else "residual"
    [first] = trained(Problem(X, data.y, n_classes, (1,)), algorithm=algorithm, depth=8, rounds=1).rounds
    rows = X[:200].copy()
    rows[:20, 1] = [-1, 50] * 10  # categories that training never saw
    assert first.learner.predict(rows).tolist() == [first.learner.predict(row[None])[0] for row in rows]


def test_patched_sums_stay_right_over_many_rounds():
    training = trained(awkward(40_000, 2, 0), rounds=120)
    check_rounds(training, "error", [2, 60, 100, 120])
    # The last column mirrors the first, so it ties with it and must never win.
    assert all(branch.split.column < 5 for each in training.rounds for branch in each.learner.branches())


@pytest.mark.parametrize("rate", [0.3, 1, 2])
def test_the_short_cut_for_stumps_changes_nothing(rate):
    problem = awkward(1500, 2, 0)
    # A column of nothing but gaps can never be chosen, but it rules the short cut out.
    padded = Problem(np.column_stack([problem.X, np.full(1500, np.nan)]), problem.y, 2)
    assert (
        trained(problem, rounds=120, learning_rate=rate).rounds
        == trained(padded, rounds=120, learning_rate=rate).rounds
    )


def test_wide_data_and_deep_trees_are_searched_in_batches():
    check_rounds(trained(noisy(60, 600, 2), depth=2, rounds=1), "gini", [1])
    deep = trained(noisy(1500, 12, 40), depth=100, rounds=1)
    assert (deep.train_loss, deep.stop) == ([0], "perfect")


@pytest.mark.parametrize(("n_classes", "depth", "gaps"), [(2, 1, 0), (2, 5, 0.1), (4, 3, 0.1), (0, 5, 0.1)])
def test_row_order_never_matters(n_classes, depth, gaps):
    data = awkward(600, n_classes, gaps)
    X = data.X + np.eye(6)[1] * 5
    runs = [
        trained(
            Problem(X[order], data.y[order], n_classes, (1,) if gaps else ()),
            algorithm="discrete" if n_classes else "r2",
            depth=depth,
            rounds=10,
        )
        for order in (np.arange(600), np.random.default_rng(2).permutation(600))
    ]
    first, second = ([branch.split for each in run.rounds for branch in each.learner.branches()] for run in runs)
    assert first == second
    assert figures(runs[0], "alpha") == pytest.approx(figures(runs[1], "alpha"))


@pytest.mark.parametrize(("n_classes", "depth"), [(2, 1), (3, 3)])
def test_columns_of_few_values_are_tallied_in_pairs(n_classes, depth):
    data = noisy(20_000, 7, n_classes)
    training = trained(Problem(1.0 * (data.X > 0.3), data.y, n_classes), depth=depth, rounds=4)
    check_rounds(training, "error" if depth == 1 else "gini", [1, 4])
