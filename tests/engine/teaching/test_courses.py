"""The problems that courses set, pasted as they give them."""

from fractions import Fraction
from math import log
from random import Random

import pytest

from adaboost_lab.boosting import Leaf
from adaboost_lab.teaching.checker.verdict import check
from adaboost_lab.teaching.exact import Exact
from adaboost_lab.teaching.steps import Style, working_for
from adaboost_lab.teaching.steps.candidates import best_stumps, own_stump
from adaboost_lab.text.messages import LabError, render
from tests.engine.examples import FOUR_POINTS, HEART_DISEASE, NAMED_POINTS, QUIZ, SEVEN_POINTS, TAN, TAN_DRAW
from tests.engine.teaching.runs import trained
from tests.engine.teaching.test_checker import causes, mistake, statuses

HEART_DISEASE_TABLE = """\
Chest Pain\tBlocked Arteries\tPatient Weight\tHeart Disease\tSample Weight
Yes\tYes\t205\tYes\t1/8
No\tYes\t180\tYes\t1/8
Yes\tNo\t210\tYes\t1/8
Yes\tYes\t167\tYes\t1/8
No\tYes\t156\tNo\t1/8
No\tYes\t125\tNo\t1/8
Yes\tNo\t168\tNo\t1/8
Yes\tYes\t172\tNo\t1/8
"""


def rules(run):
    return [render(run.rule(m)) for m in range(1, len(run.rounds) + 1)]


def errors(run):
    return " ".join(str(Exact(run).error(m)) for m in range(1, len(run.rounds) + 1))


def alphas(run):
    return [each.alpha for each in run.rounds]


@pytest.mark.parametrize(
    "text",
    [
        SEVEN_POINTS,
        "h1 = {A, B, C}\nh2 = {A, B, D}\nh3 = {A, B, E}\nTraining points: A-G",
        "样本点：A、B、C、D、E、F、G\nh1 分错：ABC\nh2 分错：ABD\nh3 分错：ABE",
        "points: A B C D E F G\nClassifier\tMisclassified points\nh1\tA, B, C\nh2\tA, B, D\nh3\tA, B, E",
        "points: A..G\n| Classifier | Misses |\n|-|-|\n| h1 | A B C |\n| h2 | A B D |\n| h3 | A B E |",
        "points: A..G\n| Classifier | Misses |\n|---|---|\n| $h_1$ | A B C |\n| h2 | A B D |\n| h3 | A, B and E |",
        "point,h1,h2,h3,y\nA,-1,-1,-1,+1\nB,1,1,1,-1\nC,-1,1,1,1\nD,-1,1,-1,-1\nE,1,1,-1,1\nF,-1,-1,-1,-1\nG,1,1,1,1",
        "h1 - - - + + + +\nh2 - - + - + + +\nh3 - - + + - + +\ny + + + + + + +",
        "point A B C D E F G\nlabel + - + - + - +\nh1 - + - - + - +\nh2 - + + + + - +\nh3 - + + - - - +",
    ],
    ids=range(9),
)
def test_three_given_classifiers_on_seven_points(text):
    run = trained(text)
    assert [rule.replace("_", "") for rule in rules(run)] == ["h1", "h2", "h3"]
    assert errors(run) == "3/7 11/24 137/286"
    assert alphas(run) == pytest.approx([0.14384, 0.08353, 0.04198], abs=5e-6)


def test_the_least_error_stops_at_one_half():
    run = trained(FOUR_POINTS)
    assert (rules(run), errors(run)) == (["h1"], "1/4")
    assert render(run.stop_message()) == "no given classifier has an error below ½"


def test_the_error_furthest_from_one_half_goes_on():
    run = trained(FOUR_POINTS, choose="furthest", rounds=4)
    assert (rules(run), errors(run)) == (["h1", "h3", "h1", "h3"], "1/4 5/6 3/10 9/14")
    assert alphas(run) == pytest.approx([log(3) / 2, -log(5) / 2, log(7 / 3) / 2, -log(9 / 5) / 2])
    assert run.rounds[0].tied


def test_the_working_is_the_exam_s_table():
    def table(m, step):
        shown = getattr(working_for(trained(FOUR_POINTS, choose="furthest"), m, Style()), step)().table
        return [" | ".join(map(render, cells)) for cells in shown.rows]

    assert table(2, "update") == [
        "w(A) | 1/4 | 1/2 | 3/10",
        "w(B) | 1/4 | 1/6 | 1/10",
        "w(C) | 1/4 | 1/6 | 1/10",
        "w(D) | 1/4 | 1/6 | 1/2",
        "e(h1) | 1/4 | 1/2 | ",
        "e(h2) | 3/4 | 1/2 | ",
        "e(h3) | 3/4 | 5/6 | ",
        "Chosen | h1 | h3 | ",
        "e | 1/4 | 5/6 | ",
        "α | ½ ln 3 | −½ ln 5 | ",
    ]
    assert table(2, "weights")[3:5] == ["w(D) | 1/4 | 1/6", "e(h1) | 1/4 | "]


def test_a_classifier_may_be_named_by_its_test_and_may_miss_nothing():
    run = trained("points: A B C\nx >= 2: A\nx<4: none")
    assert (rules(run), run.stop) == (["x<4"], "perfect")


def test_a_classifier_that_misses_every_point_is_turned_round_only_by_its_alpha():
    text = "points: A B\nh1: A B"
    assert (rules(trained(text)), alphas(trained(text, choose="furthest"))) == ([], [-0.5])


def test_settings_for_trees_leave_a_pool_alone():
    run = trained(SEVEN_POINTS, preset="recommended", depth=3, criterion="gini", resample=True, drawn_rows="Z")
    assert errors(run) == "3/7 11/24 137/286"


def test_columns_are_classifiers_only_if_named_so_or_said_to_be():
    text = "first,second,y\n1,-1,1\n1,1,1\n-1,-1,1\n1,1,-1\n-1,1,-1\n"
    assert rules(trained(text))[0] == "+1 if second ≤ 0"
    assert rules(trained(text, {"pool": True}))[0] == "first"
    assert rules(trained(text.replace("first,second", "h1,h2"), {"pool": False}))[0] == "+1 if h2 ≤ 0"
    assert not trained("G1,G2,y\n12,14,1\n9,8,0\n1,0,1\n").schema.is_pool
    assert not trained("points scored,team\n10,A\n12,B\n7,A\n").schema.is_pool
    assert not trained("Test\tMissed\n1\tY\n2\tN\n3\tY\n").schema.is_pool
    assert not trained("points: 1 2 3 4\nx: 4 3 2 1\ny: 1 2 1 2").schema.is_pool


@pytest.mark.parametrize(
    ("text", "options", "settings", "words"),
    [
        ("h1: A B C\nh2: A D", {}, {}, "points: A B C D"),
        ("points: A B C\nh1: A\nh2: B X", {}, {}, "line 3, h2 gets “X” wrong"),
        ("h1,h2,y\n1,2,1\n0,1,0\n", {"pool": True}, {}, "h2 has the vote “2”"),
        (SEVEN_POINTS, {}, {"algorithm": "real"}, "discrete AdaBoost"),
        (TAN, {}, {"resample": True, "drawn_rows": "1 2; 3 11"}, "“11”"),
        (HEART_DISEASE, {}, {"resample": True, "drawn_rows": "205 180 Y"}, "“Y”"),
        ("x,y,weight\n1,a,0\n2,b,1\n3,a,1\n", {}, {"resample": True, "drawn_rows": "1 2"}, "Row 1 has a starting"),
    ],
    ids=range(7),
)
def test_a_fault_in_the_problem_is_named(text, options, settings, words):
    with pytest.raises(LabError, match=words):
        trained(text, options, **settings)


def test_eight_named_points():
    run = trained(NAMED_POINTS)
    assert (errors(run), run.training.train_loss[-1]) == ("1/4 1/6 1/10", 0)


@pytest.mark.parametrize("text", [HEART_DISEASE, HEART_DISEASE.replace("; ", "\n"), HEART_DISEASE_TABLE], ids=range(3))
def test_statquest_goes_on_with_the_drawn_table(text):
    draw = "156 167 125 167 167 172 205 167"
    run = trained(text, criterion="gini", resample=True, reset_weights=True, drawn_rows=draw, rounds=2)
    assert rules(run)[0].lower().endswith("weight > 176")
    assert (run.training.drawn_rows(1), round(run.rounds[0].alpha, 4)) == (None, 0.9730)
    assert Exact(run).weights_after(1) == [Fraction(1, 2 if row == 3 else 14) for row in range(8)]
    assert (run.training.weights_before(2) * 8).tolist() == [1, 0, 0, 4, 1, 1, 0, 1]
    # Of the drawn table only the last patient is then wrong.
    assert (errors(run), Exact(run).weights_after(2)[7]) == ("1/8 1/8", Fraction(1, 2))


@pytest.mark.parametrize("draw", [TAN_DRAW, f"x = {TAN_DRAW}", "1, 4, 5, 6, 6, 7, 7, 7, 8, 10"])
def test_tan_rates_the_drawn_stump_on_all_rows(draw):
    run = trained(TAN, resample=True, drawn_rows=draw, rounds=1)
    assert (rules(run), errors(run), round(run.rounds[0].alpha, 4)) == (["+ if x > 0.75"], "3/10", 0.4236)
    working = working_for(run, 1, Style())
    assert "1, 4, 5, 6, 6, 7, 7, 7, 8, 10" in render([line.words for line in working.weights().lines])
    assert [each.figure for each in best_stumps(working, 2)[0]] == ["1/10", "1/5"]


def test_a_made_up_stump_is_scored_by_gini_where_the_run_is():
    # Chest pain: 5/8 × 12/25 + 3/8 × 4/9. Weight: 5/8 × 8/25.
    working = working_for(trained(HEART_DISEASE, criterion="gini"), 1, Style(places=2))
    by_pain, by_weight = own_stump(working, 0, "Y", 1, 0), own_stump(working, 2, "176", 0, 1)
    assert (by_pain.figure, by_pain.is_best, by_weight.figure, by_weight.is_best) == ("0.47", False, "0.20", True)


def checked(text, rounds, **settings):
    return check(trained(text, **settings), rounds, Style())


def is_all_right(verdict):
    return set(statuses(verdict).values()) == {"right"} and verdict.summary.code != "check.summary.ended"


def test_checking_an_exam_with_given_classifiers():
    rounds = [
        {"stump": "h1", "error": "1/4", "alpha": "1/2 ln 3", "weights": "1/2, 1/6, 1/6, 1/6"},
        {"stump": "h3", "error": "5/6", "alpha": "-1/2 ln 5", "weights": "3/10, 1/10, 1/10, 1/2"},
        {"stump": "h1", "error": "0.3", "alpha": "0.4236"},
        {"stump": "h3", "error": "9/14", "alpha": "-0.2938"},
    ]
    assert {*statuses(checked(FOUR_POINTS, rounds, choose="furthest")).values()} == {"right", "rounded"}
    assert is_all_right(checked(FOUR_POINTS, [{"stump": "h2", "alpha": "-0.5493"}], choose="furthest"))
    by_least = checked(FOUR_POINTS, rounds)
    assert (mistake(by_least), "by-furthest" in causes(by_least)) == ((2, "stump"), True)
    assert render(by_least.summary) == "The first mistake is in round 2: classifier."
    assert statuses(checked(FOUR_POINTS, [{"stump": "h9"}])) == {(1, "stump"): "unreadable"}
    assert "in row B." in render(checked(SEVEN_POINTS, [{"weights": "1/6 1/8 1/6" + " 1/8" * 4}]).findings)


@pytest.mark.parametrize(
    "weights", ["1/14, 1/2", "1/14 ×7, 1/2", "1/14 1/14 1/14 1/14 1/14 1/2 1/14 1/14", "1/14 0 0 2/7 1/14 1/14 0 1/2"]
)
def test_checking_statquest_on_the_drawn_table(weights):
    rounds = [
        {"column": "2", "relation": ">", "stump": "176", "error": "1/8", "alpha": "0.97", "weights": "0.07, 0.49"},
        {"column": "2", "relation": ">", "stump": "161.5", "error": "1/8", "weights": weights},
    ]
    settings = {"criterion": "gini", "resample": True, "reset_weights": True, "drawn_rows": "5 4 6 4 4 8 1 4"}
    assert set(statuses(checked(HEART_DISEASE, rounds, **settings)).values()) <= {"right", "rounded"}
    assert mistake(checked(HEART_DISEASE, [rounds[0], {"error": "1/7"}], **settings)) == (2, "error")


def test_tan_s_reader_is_told_of_the_division_by_n():
    rounds = [{"relation": ">", "stump": "0.75", "error": "0.03", "alpha": "1.738"}]
    for settings in ({}, {"resample": True, "drawn_rows": TAN_DRAW}):
        verdict = checked(TAN, rounds, **settings)
        assert (mistake(verdict), causes(verdict)) == ((1, "error"), {"divided-by-n"})
        assert "0.03 and α = 1.738 where the usual figures are 3/10 and 0.4236" in render(verdict.causes)
    # This stump is as good on all rows, but not on the drawn ones.
    assert mistake(checked(TAN, [{"stump": "0.35"}], **settings)) == (1, "stump")


def test_another_course_s_rule_for_the_stump_is_named():
    # x1 has the lower error, 18/80 against 20/80. x2 has the lower Gini impurity, 0.333 against 0.349.
    text = "x1,x2,y,weight\n0,0,+,20\n0,1,+,11\n1,1,+,9\n0,1,-,9\n1,1,-,31\n"
    by_error, by_gini = [{"column": "0", "stump": "0.5"}], [{"column": "1", "stump": "0.5"}]
    assert is_all_right(checked(text, by_error))
    assert is_all_right(checked(text, by_gini, criterion="gini"))
    assert causes(checked(text, by_gini)) >= {"not-best", "by-gini"}
    assert causes(checked(text, by_error, criterion="gini")) >= {"check.rule.gini.not-best", "by-error"}
    assert causes(checked(text, [by_gini[0] | {"relation": ">"}], criterion="gini")) >= {"reversed"}
    assert "by-no-constant" in causes(checked(QUIZ.csv, [{"stump": "2"}]))
    assert is_all_right(checked(QUIZ.csv, [{"stump": "2", "error": "2/5"}], no_constant=True))
    assert "by-error" in causes(checked(QUIZ.csv, [{"column": "positive"}], no_constant=True))


@pytest.mark.parametrize(
    "settings",
    [{"criterion": "gini"}, {"no_constant": True}, {"resample": True}, {"resample": True, "reset_weights": True}],
    ids=str,
)
def test_the_engine_s_own_rounds_pass_and_a_changed_figure_does_not(settings):
    random = Random(str(settings))
    for seed in range(3):
        rows = [f"{x},{random.randint(1, 4)},{y}" for x, y in enumerate(random.sample("aaaaabbbbb", 10))]
        run = trained("\n".join(["x1,x2,y", *rows]), rounds=3, seed=seed, **settings)
        rounds = [entries_of(run, m) for m in range(1, len(run.rounds) + 1)]
        assert is_all_right(check(run, rounds, Style())), rows
        assert mistake(check(run, [{"error": each["error"]} for each in rounds], Style())) is None
        rounds[-1]["error"] = "0.49"
        assert mistake(check(run, rounds, Style())) == (len(rounds), "error")


def entries_of(run, m):
    root, figures = run.tree(m).root, run.rounds[m - 1]
    if isinstance(root, Leaf):
        stump = {"column": ("negative", "positive")[root.value]}
    else:
        relation = "<=" if root.left.value else ">"
        stump = {"column": str(root.split.column), "relation": relation, "stump": str(root.split.threshold)}
    weights = ", ".join(f"{weight:.5f}" for weight in run.training.weights_after(m))
    return stump | {"error": f"{figures.error:.5f}", "alpha": f"{figures.alpha:.5f}", "weights": weights}


def test_a_table_that_cannot_be_split_takes_a_constant_even_if_they_are_left_out():
    run = trained("x,y\n1,a\n1,a\n1,b\n2,a\n", no_constant=True, min_leaf=3, criterion="error", rounds=1)
    assert errors(run) == "1/4"
    assert isinstance(run.tree(1).root, Leaf)
