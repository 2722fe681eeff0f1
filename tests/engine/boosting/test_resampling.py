"""Resampling and bagging, against trees that are fitted to a table of the drawn rows; and stumps with no constant."""

from random import Random

import numpy as np
import pytest

from adaboost_lab.boosting import Branch, Problem, Recipe, Training
from adaboost_lab.boosting.sampling import resampled
from tests.engine.examples import LI_HANG, LI_HANG_EXERCISE, QUIZ, WATERMELON, nested_spheres

SPHERES = nested_spheres(120, seed=3)


def finished(problem, **recipe):
    training = Training(problem, Recipe(**recipe))
    list(training)
    return training


def tree_of(example, rows, **recipe):
    drawn = Problem(example.X[rows], example.y[rows], example.n_classes)
    return next(Training(drawn, Recipe(**recipe))).learner


def test_rows_are_drawn_in_proportion_to_their_weights():
    drawn = resampled(np.array([0, 0.5, 0, 0.125, 0.375, 0]), 40_000, Random(1))
    assert np.bincount(drawn, minlength=6) / 40_000 == pytest.approx([0, 0.5, 0, 0.125, 0.375, 0], abs=0.01)
    assert set(drawn.tolist()) == {1, 3, 4}


@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize("reset_weights", [False, True])
def test_each_tree_is_that_of_the_drawn_table(depth, reset_weights):
    training = finished(SPHERES.problem, depth=depth, rounds=6, resample=True, reset_weights=reset_weights)
    assert len(training.rounds) == 6
    weights = np.full(120, 1 / 120)
    for m, each in enumerate(training.rounds, 1):
        drawn = np.arange(120) if reset_weights and m == 1 else training.drawn_rows(m)
        assert (len(drawn), weights[drawn].min() > 0) == (120, True)
        votes = tree_of(SPHERES, drawn, depth=depth).predict(SPHERES.X)
        assert each.learner.predict(SPHERES.X).tolist() == votes.tolist()

        wrong = votes != SPHERES.y
        weights = np.bincount(drawn, minlength=120) / 120 if reset_weights else weights
        error = weights @ wrong
        assert each.error == pytest.approx(error)
        weights = weights / (2 * np.where(wrong, error, 1 - error)) if error else weights
        assert training.weights_after(m) == pytest.approx(weights)


def test_the_seed_decides_the_draws():
    one, again, other = (finished(WATERMELON.problem, resample=True, rounds=5, seed=seed) for seed in (1, 1, 2))
    assert one.rounds == again.rounds != other.rounds


def test_an_unlucky_draw_is_made_again():
    runs = [finished(LI_HANG.problem, resample=True, stop_at_error=0, seed=seed) for seed in range(20)]
    assert {run.stop for run in runs} == {"target-error"}
    for run in runs:
        for m, each in enumerate(run.rounds, 1):
            assert run.candidates(m, 1).stumps[0].tree.predict(LI_HANG.X).tolist() == (
                each.learner.predict(LI_HANG.X).tolist()
            )


def test_bagging_counts_the_votes_of_trees_on_even_draws():
    training = finished(SPHERES.problem, algorithm="bagging", depth=4, rounds=9, learning_rate=0.1)
    draws = [training.drawn_rows(m) for m in range(1, 10)]
    votes = np.array([tree_of(SPHERES, drawn, depth=4).predict(SPHERES.X) for drawn in draws])
    vote = training.ensemble()
    assert vote.probabilities(vote.scores(SPHERES.X))[:, 1] == pytest.approx(votes.mean(axis=0))
    assert training.train_loss[-1] == np.count_nonzero((votes.sum(axis=0) > 4) != SPHERES.y)
    assert np.mean([len(set(drawn.tolist())) / 120 for drawn in draws]) == pytest.approx(1 - 1 / np.e, abs=0.03)


@pytest.mark.parametrize("example", [QUIZ, LI_HANG_EXERCISE, LI_HANG])
def test_with_no_constant_each_stump_is_the_best_that_splits(example):
    training = finished(example.problem, no_constant=True, rounds=8)
    sides = [column <= cut for column in example.X.T for cut in np.unique(column)[:-1]]
    misses = np.array([votes != example.y for side in sides for votes in (side, ~side)])
    assert training.rounds
    for m, each in enumerate(training.rounds, 1):
        errors = np.sort(misses @ training.weights_before(m))
        assert (type(each.learner.root), each.error) == (Branch, pytest.approx(errors[0]))
        assert each.tied == (errors[1] - errors[0] < 1e-12)
        assert training.candidates(m, 100).total == len(training.candidates(m, 100).stumps) == len(sides)
