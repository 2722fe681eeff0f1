"""The tables that the textbooks print, with their rounding slips put right."""

import numpy as np
import pytest
from pytest import approx

from tests.engine import examples
from tests.engine.boosting.runs import figures, one_column, rules, trained


def test_li_hang_example_8_1():
    training = trained(examples.LI_HANG.problem, stop_at_error=0)
    assert rules(training) == ["x1 <= 2.5", "x1 <= 8.5", "x1 > 5.5"]
    assert figures(training, "error") == approx([3 / 10, 3 / 14, 2 / 11], abs=1e-15)
    assert figures(training, "alpha") == approx([0.423649, 0.649641, 0.752039], abs=1e-6)
    assert figures(training, "z") == approx([0.916515, 0.820652, 0.771389], abs=1e-6)
    assert figures(training, "tied") == [True, False, False]
    assert (training.train_loss, training.stop) == ([3, 3, 0], "target-error")
    for m, (a, b, c) in enumerate([(1 / 14, 1 / 14, 1 / 6), (1 / 22, 1 / 6, 7 / 66), (1 / 8, 11 / 108, 7 / 108)], 1):
        assert training.weights_after(m) == approx([a, a, a, b, b, b, c, c, c, a], abs=1e-15)
    assert training.ensemble().predict(np.array([[4.3]])).tolist() == [0]


def test_li_hang_example_8_1_in_another_order():
    x = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9]
    assert rules(trained(one_column(x, examples.LI_HANG.y[x]), rounds=3)) == ["x1 <= 2.5", "x1 <= 8.5", "x1 > 5.5"]


def test_li_hang_example_8_1_on_a_grid():
    test = examples.LI_HANG_TEST.problem
    training = trained(examples.LI_HANG.problem, test, rounds=5, grid_step=0.01, stop_at_error=0.01)
    assert rules(training) == ["x1 <= 2", "x1 <= 8", "x1 > 5"]
    assert figures(training, "error") == approx([3 / 10, 3 / 14, 2 / 11])
    assert training.test_loss[-1] == 1


@pytest.mark.parametrize(
    ("example", "expected", "errors", "wrong"),
    [
        (
            examples.LI_HANG_EXERCISE,
            ["never", "x2 <= 1.5", "x3 <= 1.5", "x1 > 0.5", "never", "x3 <= 2.5"],
            [1 / 5, 3 / 16, 7 / 26, 5 / 21, 39 / 152, 2273 / 9040],
            [2, 3, 1, 1, 1, 0],
        ),
        (examples.TOY, ["x1 <= 2.5", "x1 <= 8.5", "x2 > 6.5"], [3 / 10, 3 / 14, 3 / 22], [3, 3, 0]),
        (examples.QUIZ, ["always", "x1 <= 2", "x1 > 4"], [1 / 5, 1 / 4, 1 / 6], [1, 1, 0]),
        (examples.HARRINGTON, ["x1 > 1.65", "x2 > 1.05", "always"], [1 / 5, 1 / 8, 1 / 7], [1, 1, 0]),
    ],
)
def test_runs_to_no_training_error(example, expected, errors, wrong):
    training = trained(example.problem, stop_at_error=0)
    assert (rules(training), training.train_loss) == (expected, wrong)
    assert figures(training, "error") == approx(errors, abs=1e-15)


def test_the_quiz_has_a_tie_and_these_final_weights():
    training = trained(examples.QUIZ.problem, rounds=3)
    assert figures(training, "tied") == [False, True, False]
    assert training.weights_after(3) == approx([1 / 4, 3 / 20, 1 / 5, 1 / 4, 3 / 20])


def test_watermelon():
    training = trained(examples.WATERMELON.problem, stop_at_error=0)
    assert rules(training)[:4] == ["x2 > 0.2045", "x1 > 0.3815", "x2 > 0.373", "x1 <= 0.6365"]
    assert figures(training, "error")[:4] == approx([3 / 17, 5 / 28, 29 / 138, 269 / 1090])
    assert len(training.rounds) == 7


def test_li_hang_example_8_2():
    example = examples.LI_HANG_REGRESSION
    training = trained(example.problem, algorithm="residual", rounds=6)
    assert [each.learner.root.split.threshold for each in training.rounds] == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    assert training.train_loss == approx([1.9300, 0.8007, 0.4780, 0.3056, 0.2289, 0.1722], abs=5e-5)
    fitted = np.repeat([5.6300, 5.8183, 6.5516, 6.8197, 8.9502], [2, 1, 1, 2, 4])
    assert training.ensemble().predict(example.X) == approx(fitted, abs=5e-5)
    assert training.targets(2) == approx(example.y - np.repeat([6.2367, 8.9125], [6, 4]), abs=5e-5)


def test_elements_of_statistical_learning_figure_10_2():
    train, test = examples.nested_spheres(2000, 1).problem, examples.nested_spheres(10_000, 2).problem
    discrete = trained(train, test, rounds=400)
    assert 4400 <= discrete.test_loss[0] <= 4800
    assert 1100 <= discrete.test_loss[-1] <= 1400
    real = trained(train, test, algorithm="real", rounds=400)
    assert real.train_loss[-1] == 0
    assert real.test_loss[-1] <= 650
