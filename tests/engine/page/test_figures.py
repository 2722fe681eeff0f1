"""The numbers behind the figures that lectures use."""

import math
from random import Random

import numpy as np
import pytest

from adaboost_lab.page.terms import MOST_TERMS, rounds_shown
from tests.engine.page.test_page_calls import TOY, ask, fresh_worker, train  # noqa: F401
from tests.engine.test_run import EXAMPLE


def at_centres(tile, sides):
    """What a tile says in the middle of each of another picture's cells."""
    centres = np.meshgrid(*((side["edges"][:-1] + side["edges"][1:]) / 2 for side in sides))
    places = [np.searchsorted(own["edges"], at.ravel()) - 1 for own, at in zip(tile["sides"], centres, strict=True)]
    across = len(tile["sides"][0]["edges"]) - 1
    return tile["predicted"][places[0] + across * sum(places[1:])]


def test_the_sum_has_the_published_terms_and_adds_up_to_its_vote():
    train(TOY)
    whole = ask("terms.sum_of_learners", m=3, rounds=3, notation="freund-schapire")
    terms = sorted(whole["terms"], key=lambda term: term["m"])
    assert [term["alpha"] for term in terms] == pytest.approx([0.42, 0.65, 0.92], abs=0.005)
    errors = [term["tile"]["weights"][term["tile"]["wrong"]].sum() / 10 for term in terms]
    assert errors == pytest.approx([3 / 10, 3 / 14, 3 / 22])

    vote = whole["vote"]
    scores = sum(term["alpha"] * (2 * at_centres(term["tile"], vote["sides"]) - 1) for term in terms)
    assert vote["predicted"].tolist() == (scores > 0).tolist()
    assert vote["strength"] == pytest.approx(abs(scores) / abs(scores).max())
    assert vote["wrong"].size == 0


def test_later_terms_are_shown_but_have_no_vote():
    train(EXAMPLE)
    first = ask("terms.sum_of_learners", m=1, rounds=3, notation="esl")
    assert [term["m"] for term in first["terms"]] == [1, 2, 3]
    assert first["terms"][0]["alpha"] == pytest.approx(math.log(7 / 3))
    assert first["vote"]["wrong"].tolist() == [6, 7, 8]
    assert ask("terms.sum_of_learners", m=0, rounds=0, notation="esl")["terms"] == []


def test_a_boosting_trees_terms_show_the_residuals_that_they_were_fitted_to():
    train("x,y\n1,1.5\n2,2.5\n3,7.5\n4,9.5", algorithm="residual", rounds=2, depth=1, learning_rate=1)
    second, _ = ask("terms.sum_of_learners", m=2, rounds=2, notation="li-hang")["terms"]
    assert second["tile"]["label"] == pytest.approx([-0.5, 0.5, -1, 1])


@pytest.mark.parametrize("rounds", [0, 1, 5, MOST_TERMS, 30])
def test_any_round_is_shown_first_and_with_its_neighbours(rounds):
    for m in range(rounds + 1):
        shown = rounds_shown(m, rounds)
        assert len(set(shown)) == len(shown) == min(rounds, MOST_TERMS)
        assert {m, 1, m - 1, m + 1} & set(range(1, rounds + 1)) <= set(shown[:4])


def test_a_cut_favours_the_class_of_its_sign():
    train(EXAMPLE, algorithm="real", rounds=1)
    picture = ask("plane.picture", m=1, voted=1, notation="li-hang")
    assert picture["cut_classes"].tolist() == [1, 0]


def test_points_of_a_small_table_carry_their_names_or_numbers():
    def names(text):
        train(text, rounds=1)
        return ask("plane.picture", m=1, voted=1, notation="li-hang")["points"].get("names")

    assert names("A = (1, 5, +)\nB = (2, 2, -)\nC = (3, 1, -)") == ["A", "B", "C"]
    assert names(TOY) == [str(number) for number in range(1, 11)]
    assert names("x,y\n" + "\n".join(f"{x / 2},{'ab'[x < 9]}" for x in range(40))) is None


def test_the_rows_table_shows_the_names_of_points():
    train("A = (1, 5, +)\nB = (2, 2, -)\nC = (3, 1, -)")
    fields = ask("rounds.rows", m=1, first=1, last=3, heaviest=False, notation="esl", fractions=False)["fields"]
    assert ["B", "C"] in [list(field["cells"]) for field in fields]


def test_the_mean_exponential_loss_is_the_published_bound():
    train(EXAMPLE)
    views = [ask("steps.losses", m=m, notation="esl")["view"] for m in range(4)]
    assert [view["curves"][0]["mean"] for view in views] == pytest.approx([1, 0.9165, 0.7521, 0.5802], abs=1e-4)
    assert [view["error"] for view in views[1:]] == pytest.approx([0.3, 0.3, 0])


def test_logitboosts_rows_stand_on_the_logistic_loss():
    train(EXAMPLE, algorithm="logit", rounds=2)
    rows = ask("steps.losses", m=2, notation="li-hang")["view"]["rows"]
    assert rows["losses"] == pytest.approx(np.log2(1 + np.exp(-2 * rows["margins"])))


def hidden_cause_table(kind):
    """The label follows the column `hidden`, which `u` and `v` only hint at."""
    draw = Random(3)
    lines = ["hidden,u,v,y"]
    for row in range(300):
        group = row % 3
        hidden = "pqr"[group] if kind == "category" else 10 * group + draw.random()
        u, v = draw.gauss(group, 0.15), 1000 * draw.gauss(group % 2, 0.3)
        lines.append(f"{hidden},{u:.3f},{v:.1f},{'abc'[group]}")
    return "\n".join(lines)


@pytest.mark.parametrize("kind", ["number", "category"])
def test_the_shading_agrees_with_a_vote_that_rests_on_a_column_that_is_not_plotted(kind):
    train(hidden_cause_table(kind), rounds=1, depth=2)
    picture = ask("plane.picture", m=1, voted=1, notation="esl", columns=["u", "v"])
    assert (picture["unseen_split"], picture.get("cut")) == ("hidden", None)

    points, sides = picture["points"], picture["sides"]
    across, up = (np.digitize(at, side["edges"][1:-1]) for at, side in zip(points["at"], sides, strict=True))
    shaded = picture["vote"]["predicted"].reshape(len(sides[1]["edges"]) - 1, -1)[up, across]
    assert np.mean(shaded == points["label"]) > 0.95
