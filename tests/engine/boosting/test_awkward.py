"""Inputs that have broken other boosting tools."""

import numpy as np
import pytest
from pytest import approx

from adaboost_lab.boosting import Problem
from tests.engine import examples
from tests.engine.boosting.runs import figures, noisy, one_column, rules, trained

pytestmark = pytest.mark.filterwarnings("error")
SIX = examples.SIX_ROWS


@pytest.mark.parametrize("algorithm", ["discrete", "real", "gentle", "logit", "r2", "residual"])
@pytest.mark.parametrize("rate", [5, 1000])
def test_a_wild_learning_rate_stays_finite(algorithm, rate):
    problem = Problem(SIX.X, SIX.y, 0 if algorithm in ("r2", "residual") else 2)
    training = trained(problem, algorithm=algorithm, learning_rate=rate, rounds=100)
    last = len(training.rounds)
    assert training.stop in ("round-limit", "underflow", "chance")
    assert np.isfinite([*figures(training, "alpha"), *training.train_loss, *training.scores_after(last)]).all()
    assert training.weights_after(last).sum() == approx(1)
    assert algorithm != "discrete" or all(error > 0 for error in figures(training, "error"))


def test_ten_thousand_rounds_and_the_way_back():
    training = trained(examples.LI_HANG.problem, rounds=10_000)
    assert (training.stop, training.weights_after(10_000).sum()) == ("round-limit", approx(1))
    margins = (2 * examples.LI_HANG.y - 1) * training.ensemble(5000).scores(examples.LI_HANG.X)
    weights = np.exp(margins.min() - margins)
    assert training.weights_after(5000) == approx(weights / weights.sum(), rel=1e-8)


@pytest.mark.parametrize("x", [[1, 2, 3, 4], [20240131, 20240131, 20240132, 20240132], [-1e308, 1, 1 + 2**-52, 1e308]])
def test_a_perfect_stump_is_the_whole_model(x):
    training = trained(problem := one_column(x, [0, 0, 1, 1]))
    assert (training.stop, figures(training, "error"), figures(training, "alpha")) == ("perfect", [0], [0.5])
    assert training.ensemble().predict(problem.X).tolist() == [0, 0, 1, 1]


def test_a_constant_column_stops_at_chance_in_round_2():
    training = trained(one_column([1, 1, 1], [0, 0, 1]))
    assert (rules(training), training.stop) == (["never"], "chance")


@pytest.mark.parametrize("algorithm", ["discrete", "real", "gentle", "logit"])
def test_xor_needs_depth_2(algorithm):
    stumps = trained(examples.XOR.problem, algorithm=algorithm)
    assert (stumps.rounds, stumps.stop) == ([], "no-split")
    assert trained(examples.XOR.problem, algorithm=algorithm, depth=2).train_loss == [0]


def test_probabilities_are_confident_and_agree_with_the_prediction():
    ensemble = trained(SIX.problem, rounds=200).ensemble()
    probabilities = ensemble.probabilities(ensemble.scores(SIX.X))
    assert probabilities[:, 1] == approx(SIX.y, abs=1e-6)
    assert (probabilities.argmax(axis=1) == ensemble.predict(SIX.X)).all()


def test_an_error_above_a_half_can_beat_chance():
    training = trained(one_column(range(1, 6), range(5), 5), rounds=5)
    assert (training.rounds[0].error, training.stop) == (approx(0.6), "round-limit")
    assert training.rounds[0].alpha == approx(0.5 * np.log(0.4 / 0.6 * 4))


@pytest.mark.parametrize("weight", [1e-300, 1e308])
def test_the_scale_of_the_weights_is_nothing(weight):
    training = trained(one_column(SIX.X[:, 0], SIX.y, weights=[weight] * 6))
    assert training.rounds == trained(SIX.problem).rounds
    assert training.ensemble().importances(1).tolist() == [1]


def test_a_row_of_weight_0_is_absent():
    training = trained(one_column([1, 2, 3, 9, 10], [0, 0, 1, 1, 1], weights=[1, 1, 0, 1, 1]))
    assert (rules(training), training.stop) == (["x1 > 5.5"], "perfect")


@pytest.mark.parametrize("algorithm", ["discrete", "real", "gentle", "logit", "r2", "residual"])
def test_a_weight_is_so_many_repeats(algorithm):
    data = noisy(60, 3, 0 if algorithm in ("r2", "residual") else 2)
    counts = np.arange(60) % 4
    weighted = Problem(data.X, data.y, data.n_classes, weights=counts.astype(float))
    repeated = Problem(data.X.repeat(counts, axis=0), data.y.repeat(counts), data.n_classes)
    first, second = (trained(each, algorithm=algorithm, rounds=8, depth=2).ensemble() for each in (weighted, repeated))
    assert first.scores(data.X) == approx(second.scores(data.X))


def test_no_threshold_falls_between_equal_values():
    assert set(rules(trained(one_column([1, 1, 2, 2, 2], [0, 1, 1, 1, 0])))) <= {
        "always",
        "never",
        "x1 > 1.5",
        "x1 <= 1.5",
    }


def test_the_best_stump_is_found_in_either_direction():
    training = trained(one_column(range(1, 7), [1, 1, 0, 0, 0, 1]), rounds=1)
    assert (rules(training), figures(training, "error")) == (["x1 <= 2.5"], [approx(1 / 6)])


@pytest.mark.parametrize(
    ("x", "grid", "threshold"),
    [
        ([-3.456, -2.005], {"grid_step": 0.01}, -3.45),
        ([2.1, 2.2], {"grid_step": 0.7}, 2.1),
        ([0.07, 0.075], {"grid_step": 0.01}, 0.07),
        ([-1e12, 1e12], {"grid_step": 1e-12}, -1e12),
        ([0, 1], {"grid_steps": 10**9}, 0),
    ],
)
def test_grid_points_are_as_typed_and_cost_nothing(x, grid, threshold):
    assert trained(one_column(x, [0, 1]), **grid).rounds[0].learner.root.split.threshold == threshold


def test_missing_values_go_to_the_better_side():
    problem = one_column([1, np.nan, 3, 4, 5], [0, 0, 1, 1, 1])
    training = trained(problem)
    assert (rules(training), training.train_loss) == (["x1 > 2"], [0])


def test_what_training_never_saw_goes_to_the_heavier_side():
    for y in ([0, 0, 1], [0, 1, 1]):
        unseen = np.array([[np.nan], [-1], [7]])
        categories = trained(Problem(np.array([[0.0], [1], [2]]), np.array(y), 2, categorical=(0,)))
        assert categories.ensemble().predict(unseen).tolist() == [y[1]] * 3
        assert trained(one_column([1, 2, 3], y)).ensemble().predict(unseen[:1]).tolist() == [y[1]]


@pytest.mark.parametrize("algorithm", ["r2", "residual"])
def test_regression_does_not_depend_on_the_unit(algorithm):
    data = noisy(100, 3, 0)
    plain = trained(data, algorithm=algorithm, depth=3, rounds=5).scores_after(5)
    for scale, shift in [(1e-200, 0), (1e100, 0), (1, 1e9)]:
        training = trained(Problem(data.X, data.y * scale + shift, 0), algorithm=algorithm, depth=3, rounds=5)
        assert (training.scores_after(5) - shift) / scale == approx(plain, abs=1e-4)


@pytest.mark.parametrize("algorithm", ["r2", "residual"])
def test_regression_always_gives_a_model(algorithm):
    constant = trained(one_column([1, 2, 3], [0.1] * 3, 0), algorithm=algorithm)
    assert (constant.stop, constant.scores_after(1).tolist()) == ("perfect", [0.1] * 3)
    hopeless = trained(one_column([np.nan] * 2, [-1, 1], 0), algorithm=algorithm)
    assert (hopeless.stop, hopeless.train_loss) == ("chance", [2])
