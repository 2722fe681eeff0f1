import math
import random

import pytest

from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError, render
from tests.engine.test_rules import trained

EXAMPLE = "x,y\n" + "\n".join(f"{x},{y}" for x, y in enumerate([1, 1, 1, -1, -1, -1, 1, 1, 1, -1]))
XOR = "a,b,y\n0,0,n\n0,1,p\n1,0,p\n1,1,n"


def mixed_rows(rows):
    """One row in five is rare, and no few cuts can tell which."""
    return "x,y\n" + "\n".join(f"{row * 37 % 101 / 7},{'rare' if row % 5 == 0 else 'usual'}" for row in range(rows))


@pytest.mark.parametrize(
    ("text", "settings", "rounds", "why"),
    [
        (EXAMPLE, {}, 3, "no training errors"),
        (EXAMPLE, {"stop_at_error": "never"}, 50, "reached the round limit"),
        (EXAMPLE, {"stop_at_error": 0.3}, 1, "reached the target training error"),
        ("x,y\n1,a\n2,a\n3,b\n4,b", {}, 1, "α is ∞ in theory"),
        ("x,y\n1,a\n1,a\n1,b", {}, 1, "no better than chance"),
        (XOR, {}, 0, "no single split helps; try depth 2"),
        (XOR, {"depth": 2}, 1, "makes no mistakes"),
    ],
)
def test_every_run_says_why_it_stopped(text, settings, rounds, why):
    run = trained(text, **settings)
    assert len(run.rounds) == rounds
    assert why in render(run.stop_message())


def test_the_bound_is_the_product_of_the_published_zs():
    assert trained(EXAMPLE).bounds == pytest.approx([0.916515, 0.752140, 0.580193], abs=1e-6)


def test_rows_are_held_out_from_a_hundred_up():
    assert trained(mixed_rows(99), rounds=1).test is None
    assert trained(mixed_rows(100), rounds=1, holdout=0).test is None
    run = trained(mixed_rows(100), rounds=1)
    assert (len(run.train), len(run.test), run.test_origin) == (80, 20, "holdout")
    assert sorted([*run.train_rows, *run.test_rows]) == list(range(100))
    assert (run.test.y == run.schema.classes.index("rare")).sum() == 4


def test_balanced_classes_start_with_equal_weight():
    run = trained(mixed_rows(50), rounds=1, balanced=True)
    assert run.training.weights_after(0)[run.train.y == 0].sum() == pytest.approx(0.5)


def test_a_named_algorithm_decides_the_task():
    assert trained(EXAMPLE, algorithm="residual").schema.classes == ()


def test_the_automatic_regressor_does_not_chase_noise():
    """A sine under skewed noise of variance 1, which is the least mean squared error that any model can have."""
    draw = random.Random(0)
    places = [draw.uniform(0, 6) for _ in range(1500)]
    text = "x,y\n" + "\n".join(f"{x},{2 * math.sin(x) + draw.expovariate(1)}" for x in places)
    automatic, named = (trained(text, algorithm=name) for name in (None, "r2"))
    assert automatic.training.test_loss[-1] / 300 < 1.25 < named.training.test_loss[-1] / 300
    assert named.recipe.learning_rate == 1


def test_two_class_algorithms_point_to_samme():
    with pytest.raises(LabError, match="SAMME"):
        trained("x,y\n1,a\n2,b\n3,c\n4,c", algorithm="real")


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"rounds": 10_001}, "from 1 to 10000"),
        ({"rounds": 2.5}, "whole number"),
        ({"rounds": True}, "whole number"),
        ({"learning_rate": float("nan")}, "Learning rate"),
        ({"learning_rate": 1000}, "to 10"),
        ({"algorithm": "xgboost"}, "discrete, real"),
        ({"stop_at_error": "soon"}, "never"),
        ({"grid_steps": 5, "grid_step": 0.1}, "not both"),
        ({"colour": "red"}, "Unknown option: colour"),
    ],
)
def test_unfit_settings_are_refused_with_what_is_allowed(values, words):
    with pytest.raises(LabError, match=words):
        Settings.parse(values)
