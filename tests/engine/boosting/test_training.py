"""Stopping, resuming, other learners, and the way back to earlier rounds."""

import sys
import weakref
from itertools import islice

import numpy as np
import pytest
from pytest import approx

from adaboost_lab import boosting
from adaboost_lab.boosting import Branch, Leaf, Problem, Recipe, Split, Training, Tree, WeightedMajority
from tests.engine import examples
from tests.engine.boosting.runs import figures, noisy, one_column, rules, trained


def stump(threshold, left):
    return Tree(Branch(Split(0, threshold), Leaf(left), Leaf(1 - left)))


@pytest.mark.parametrize(
    ("algorithm", "n_classes", "depth"), [("discrete", 2, 1), ("discrete", 4, 5), ("logit", 2, 1), ("residual", 0, 2)]
)
def test_looking_back_gives_the_very_figures_of_the_time(algorithm, n_classes, depth, monkeypatch):
    monkeypatch.setattr("adaboost_lab.boosting.history._MOST_STATES", 4)
    data, test = noisy(200, 3, n_classes), noisy(50, 3, n_classes, seed=1)
    training = Training(data, Recipe(algorithm, 25, depth, learning_rate=0.7), test=test)
    seen = [(training.weights_after(m), training.scores_after(m)) for m, _ in enumerate(training, 1)]
    for m in (13, 14, 3, 24, 1, 25, 16):
        assert (training.weights_after(m) == seen[m - 1][0]).all()
        assert (training.scores_after(m) == seen[m - 1][1]).all()
        ensemble = training.ensemble(m)
        assert (ensemble.scores(data.X) == seen[m - 1][1]).all()
        misses = ensemble.predict(test.X) - test.y
        assert training.test_loss[m - 1] == approx(np.count_nonzero(misses) if n_classes else misses @ misses)


def test_looking_around_does_not_disturb_a_run():
    data = noisy(300, 3, 2)
    training = Training(data, Recipe(rounds=10))
    for m, latest in enumerate(training, 1):
        assert training.candidates(m, 3).stumps[0].tree == latest.learner
        training.weights_after(m)[:] = 0
    assert training.rounds == trained(data, rounds=10).rounds
    assert next(training, None) is None


@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize("steps", [1, 4, 100])
def test_a_run_is_freed_without_the_garbage_collector_wherever_it_is_left(depth, steps):
    training = Training(noisy(100, 2, 2), Recipe(rounds=3, depth=depth))
    list(islice(training.steps(), steps))
    search = weakref.ref(training.learners._search)
    del training
    assert search() is None


def test_a_deep_tree_pauses_on_every_level_and_loses_nothing_by_it():
    data, recipe = noisy(300, 3, 2), {"rounds": 3, "depth": 5, "min_leaf_weight": 0.01, "row_share": 0.8}
    training, pauses = Training(data, Recipe(**recipe)), 0
    while not training.stop:
        next(training.steps())
        training.candidates(1, 3)
        pauses += 1
    assert pauses > 3 * 5
    assert training.rounds == trained(data, **recipe).rounds


def test_r2_measures_large_data_at_checkpoints_and_at_the_end():
    training = trained(data := noisy(1000, 3, 0), algorithm="r2", depth=2, rounds=20, learning_rate=0.2)
    assert 5 < np.isfinite(training.train_loss).sum() < 12
    assert training.train_loss[-1] == approx(((training.ensemble().predict(data.X) - data.y) ** 2).sum())


def test_r2_has_the_same_losses_once_its_outputs_no_longer_fit(monkeypatch):
    data, test = noisy(200, 3, 0), noisy(50, 3, 0, seed=1)
    kept = trained(data, test, algorithm="r2", depth=2, rounds=10)
    monkeypatch.setattr("adaboost_lab.boosting.losses.OUTPUTS_AT_ONCE", 400)
    dropped = trained(data, test, algorithm="r2", depth=2, rounds=10)
    assert (dropped.train_loss, dropped.test_loss) == (kept.train_loss, kept.test_loss)


def test_a_chosen_stump_replaces_the_search():
    training = trained(examples.LI_HANG.problem, chosen={1: stump(8.5, 1), 3: stump(5.5, 1)}, rounds=4)
    assert rules(training)[:3] == ["x1 <= 8.5", "x1 <= 2.5", "x1 <= 5.5"]
    assert figures(training, "error")[:3] == approx([3 / 10, 3 / 14, 9 / 11])
    assert training.rounds[2].alpha == approx(-0.752039)
    assert training.rounds[3].learner == training.candidates(4, 1).stumps[0].tree


def test_a_chosen_stump_at_chance_or_always_wrong():
    at_chance = trained(examples.LI_HANG.problem, chosen={2: stump(2.5, 1)})
    assert (len(at_chance.rounds), at_chance.stop) == (1, "chance")
    reversed_ = trained(one_column([1, 2], [0, 1]), chosen={1: stump(1.5, 1)})
    assert (figures(reversed_, "alpha"), reversed_.train_loss, reversed_.stop) == ([-0.5], [0], "perfect")


class NearestMean:
    def __init__(self, choose=np.argmin):
        self.choose = choose

    def fit(self, X, y, sample_weight):
        self.means = np.array([np.average(X, axis=0, weights=sample_weight * (y == k)) for k in range(y.max() + 1)])

    def predict(self, X):
        return self.choose(((X[:, None] - self.means) ** 2).sum(axis=2), axis=1)


def test_any_estimator_can_be_boosted():
    data, template = noisy(200, 3, 3), NearestMean()
    training = trained(data, estimator=template, rounds=3)
    assert not hasattr(template, "means")
    for m, each in enumerate(training.rounds):
        template.fit(data.X, data.y, training.weights_after(m))
        assert each.learner.means == approx(template.means)
        assert each.error == approx(training.weights_after(m) @ (template.predict(data.X) != data.y))
    assert (m, trained(data, estimator=NearestMean(np.argmax)).stop) == (2, "no-split")


def test_a_tied_vote_is_negative_despite_rounding():
    always = [Tree(Leaf(value)) for value in (1, 1, 0)]
    assert WeightedMajority(2, always, [0.1, 0.2, 0.3]).predict(np.zeros((1, 1))).tolist() == [0]
    assert WeightedMajority(3, always, [0.1, 0.2, 0.3]).predict(np.zeros((1, 1))).tolist() == [0]


def test_probabilities_follow_the_scores():
    two, three = (WeightedMajority(k, (), ()) for k in (2, 3))
    assert two.probabilities(np.array([np.log(3) / 2, -1e4]))[:, 1] == approx([0.75, 0])
    assert three.probabilities(np.log([[1, 2, 5]]) / 2 + 1e3)[0] == approx([1 / 8, 2 / 8, 5 / 8])


def test_a_stump_s_column_gets_its_alpha():
    training = trained(examples.TOY.problem, rounds=3)
    a, b, c = figures(training, "alpha")
    assert training.ensemble().importances(2) == approx(np.array([a + b, c]) / (a + b + c))


def test_the_target_error_counts_starting_weights():
    problem = Problem(examples.SIX_ROWS.X, examples.SIX_ROWS.y, 2, weights=np.array([5, 5, 1, 5, 5, 5.0]))
    assert len(trained(problem, stop_at_error=1 / 26).rounds) == 1
    assert len(trained(problem, stop_at_error=1 / 27).rounds) > 1


def test_the_package_imports_only_numpy_and_the_standard_library():
    modules = [module for name, module in sys.modules.items() if name.startswith(boosting.__name__)]
    values = [value for module in modules for value in vars(module).values()]
    origins = {getattr(value, "__module__", None) or getattr(value, "__name__", "sys") for value in values}
    outside = {name.partition(".")[0] for name in origins if not name.startswith(boosting.__name__)}
    assert outside - sys.stdlib_module_names == {"numpy"}
