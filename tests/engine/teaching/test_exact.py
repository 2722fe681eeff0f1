from fractions import Fraction

import pytest

from adaboost_lab.teaching.exact import MOST_ROWS, Exact
from tests.engine.examples import LI_HANG, LI_HANG_EXERCISE
from tests.engine.teaching.runs import trained


def test_the_weights_are_those_of_li_hang():
    exact = Exact(trained(LI_HANG.csv))
    weights = [[str(exact.weights_after(m)[row]) for row in (0, 3, 6)] for m in (1, 2, 3)]
    assert weights == [["1/14", "1/14", "1/6"], ["1/22", "1/6", "7/66"], ["1/8", "11/108", "7/108"]]


@pytest.mark.parametrize(
    ("text", "options", "settings"),
    [
        ("x,y\n1,a\n2,b\n3,c\n4,a\n5,c\n6,b\n7,b\n", {}, {"rounds": 3}),
        (LI_HANG_EXERCISE.csv, {}, {"balanced": True, "rounds": 3}),
        (LI_HANG.csv, {}, {"depth": 2, "rounds": 2}),
        ("x,w,y\n1,0.1,a\n2,0.7,b\n3,0,a\n4,2,a\n5,1,b\n", {"weight": "w"}, {"rounds": 2}),
        ("x,y\n1,a\n2,a\n3,b\n", {}, {}),
    ],
    ids=["three classes", "balanced", "deeper", "starting weights", "perfect"],
)
def test_fractions_equal_the_engines_floats(text, options, settings):
    run = trained(text, options, **settings)
    exact = Exact(run)
    for m, each in enumerate(run.rounds, 1):
        assert exact.error(m) == pytest.approx(each.error)
        assert exact.weights_after(m) == pytest.approx(run.training.weights_after(m).tolist())
        assert sum(exact.weights_after(m)) == 1


def test_long_fractions_are_given_up():
    exact = Exact(trained(LI_HANG.csv, rounds=200, stop_at_error="never"))
    assert exact.error(200) is None
    assert exact.weights_after(200) is None
    assert exact.error(3) == Fraction(2, 11)


@pytest.mark.parametrize(
    ("text", "options", "settings"),
    [
        (LI_HANG.csv, {}, {"learning_rate": 0.5}),
        (LI_HANG.csv, {}, {"algorithm": "gentle"}),
        ("x,w,y\n1,3.14159265,a\n2,1,b\n3,1,a\n", {"weight": "w"}, {}),
        ("x,y\n" + "1,a\n1,b\n2,b\n" * MOST_ROWS, {}, {}),
    ],
    ids=["learning rate", "gentle", "long starting weights", "many rows"],
)
def test_no_fraction_is_made_up(text, options, settings):
    assert Exact(trained(text, options, rounds=1, **settings)).weights_after(1) is None
