import numpy as np
import pytest
from pytest import approx

from adaboost_lab.analysis.explanation import Shares, is_additive, path
from tests.engine.analysis.tables import messy, trained

ADDITIVE = [("discrete", 2), ("discrete", 4), ("real", 2), ("gentle", 2), ("logit", 2), ("residual", 0)]


@pytest.mark.parametrize(("algorithm", "n_classes"), ADDITIVE)
@pytest.mark.parametrize("is_centred", [True, False])
def test_a_rows_shares_sum_to_its_score(algorithm, n_classes, is_centred):
    run = trained(messy(n_classes), algorithm=algorithm, depth=1, learning_rate=0.7)
    ensemble = run.training.ensemble()
    shares = Shares(ensemble, run.train.X if is_centred else None)
    rows = np.vstack([run.test.X, [np.nan] * 4, [1e300, -1e300, -1, 5]])
    totals = np.array([shares.start + shares.of_row(row).sum(axis=0) for row in rows])
    assert totals == approx(ensemble.scores(rows), abs=1e-12)


def test_shares_are_measured_from_the_average_training_row():
    run = trained(messy(2))
    ensemble, X = run.training.ensemble(), run.train.X
    shares = Shares(ensemble, X)
    assert shares.start == approx(ensemble.scores(X).mean())
    assert [shares.at(column, X[:, column]).mean() for column in shares.columns] == approx([0] * len(shares.columns))


@pytest.mark.parametrize(("algorithm", "n_classes"), ADDITIVE)
def test_a_curve_is_how_the_score_moves_when_only_that_column_does(algorithm, n_classes):
    run = trained(messy(n_classes), algorithm=algorithm, depth=1)
    ensemble = run.training.ensemble()
    edges, levels = Shares(ensemble, run.train.X).steps(0)
    assert len(edges) > 1
    rows = np.tile(run.train.X[0], (2 * len(edges), 1))
    rows[:, 0] = np.concatenate([edges, np.nextafter(edges, np.inf)])
    at_edges, just_past = np.split(ensemble.scores(rows), 2)
    assert just_past - at_edges == approx(np.diff(levels, axis=0))
    assert at_edges - at_edges[0] == approx(levels[:-1] - levels[0])


def test_deeper_trees_and_medians_are_not_split_by_column():
    assert not is_additive(trained(messy(2), depth=2).training.ensemble())
    assert not is_additive(trained(messy(0), algorithm="r2", depth=1).training.ensemble())


def test_a_rows_path_ends_at_the_leaf_that_votes_for_it():
    run = trained(messy(0), rounds=1, depth=4)
    tree = run.rounds[0].learner
    for row, value in zip(run.test.X, tree.predict(run.test.X), strict=True):
        node = tree.root
        for _, left in path(tree, row):
            node = node.left if left else node.right
        assert node.value == value
