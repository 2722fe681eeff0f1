from fractions import Fraction
from itertools import product
from random import Random

import pytest

from adaboost_lab.teaching.checker.problems import ProblemOptions, new_problem
from adaboost_lab.teaching.checker.verdict import check, uncovered
from adaboost_lab.teaching.steps import Style
from adaboost_lab.text.messages import render
from tests.engine.examples import LI_HANG, LI_HANG_EXERCISE
from tests.engine.teaching.right_sheets import marked_sheets
from tests.engine.teaching.runs import trained
from tests.engine.teaching.student import FIELDS, only, rows_of, stumps_of, work, work_unevenly

EXAMPLE, EXERCISE = LI_HANG.csv, LI_HANG_EXERCISE.csv
SLIPS = "half log10 log2 upside-down counted reversed not-best sign unnormalised alpha-twice alpha-doubled whole-vote"


def checked(rounds, text=EXAMPLE, notation="li-hang"):
    return check(trained(text), rounds, Style(notation))


def statuses(verdict):
    return {(mark.round, mark.field): mark.status for mark in verdict.marks}


def mistake(verdict):
    return next((place for place, status in statuses(verdict).items() if status == "wrong"), None)


def causes(verdict):
    return {cause.details.get("cause", cause).code.removeprefix("check.cause.") for cause in verdict.causes}


def problem(seed):
    return new_problem(ProblemOptions(problem_number=seed, problem_columns=1 + seed % 2))


BOOK = [
    {"stump": "2.5", "error": "0.3", "alpha": "0.4236", "weights": "0.0715, 0.1666"},
    {"stump": "8.5", "error": "0.2143", "alpha": "0.6496", "weights": "0.0455, 0.1667, 0.1060"},
    {"stump": "5.5", "relation": ">", "error": "0.1820", "alpha": "0.7514", "weights": "0.125, 0.102, 0.065"},
]


@pytest.mark.parametrize("fields", [FIELDS, ("error", "alpha"), ("alpha",)])
def test_the_books_figures_pass_with_a_remark_on_rounding(fields):
    verdict = checked(only(BOOK, fields))
    assert verdict.summary.code == "check.summary.solved"
    assert (statuses(verdict)[2, "alpha"], statuses(verdict)[3, "alpha"]) == ("right", "rounded")
    assert any("rounding" in (remark := render(mark.remark or "")) and "0.7520" in remark for mark in verdict.marks)


def test_the_solutions_manual_is_stopped_at_round_2():
    verdict = checked([{"alpha": alpha} for alpha in ("0.6931", "0.6133", "0.4032", "0.4681", "0.3736")], EXERCISE)
    assert statuses(verdict) == {(1, "alpha"): "right", (2, "alpha"): "wrong"}
    assert "alpha applied twice" in render(verdict.causes)


@pytest.mark.parametrize(
    ("rounds", "place", "named"),
    [
        ([{"alpha": "0.4242"}], (1, "alpha"), set()),
        ([{"alpha": "lg(7/3)"}], (1, "alpha"), {"half", "log10"}),
        ([{"error": "0.7"}], (1, "error"), {"reversed"}),
        ([{"alpha": "0.4"}], (1, "alpha"), {"coarse"}),
        ([{"stump": "2.5", "relation": ">"}], (1, "stump"), {"reversed"}),
        ([{"stump": "2", "relation": "<"}], (1, "stump"), {"not-best"}),
        ([{"weights": "0.0508, 0.2150"}], (1, "weights"), set()),
        ([{"weights": "0.1 " * 10}], (1, "weights"), {"not-updated"}),
        ([{"error": "0.03"}], (1, "error"), {"divided-by-n"}),
        ([{"alpha": "1.738"}], (1, "alpha"), {"divided-by-n"}),
        ([{"z": "1"}], (1, "z"), {"half", "alpha-doubled"}),
        ([{"alpha": "0.4236", "z": "1"}], (1, "z"), {"alpha-doubled"}),
        ([{"stump": "2.5", "weights": "1/14 " * 3 + "1/6 " * 3 + "1/14 " * 4}], (1, "weights"), set()),
    ],
)
def test_names_every_cause_that_fits_and_no_other(rounds, place, named):
    verdict = checked(rounds)
    assert (mistake(verdict), causes(verdict)) == (place, named)
    assert render(verdict.findings[-1]).startswith("None of the usual slips") == (not named)


@pytest.mark.parametrize(
    ("relation", "threshold"), [("<=", "8"), ("<", "9"), ("<=", "8.99"), ("<", "17/2"), (">", "x1 ＜ 9")]
)
def test_goes_on_from_a_tied_stump_anywhere_in_its_gap(relation, threshold):
    first = {"stump": threshold, "relation": relation, "weights": "1/14 " * 3 + "1/6 " * 3 + "1/14 " * 4}
    verdict = checked([first, {"stump": "2.5", "error": "3/14"}])
    assert set(statuses(verdict).values()) == {"right"}
    assert verdict.marks[0].remark.code == "check.remark.tied"
    assert mistake(checked([first, {"stump": "8.5"}])) == (2, "stump")


def test_a_tie_that_was_left_empty_may_have_gone_either_way():
    assert [mistake(checked([{}, {"stump": cut}])) for cut in ("2.5", "8.5", "4.5")] == [None, None, (2, "stump")]


@pytest.mark.parametrize("weights", ["1/14, 1/6", "0.1, 0.2333"])
def test_esl_has_no_half_and_need_not_normalise(weights):
    rounds = [{"alpha": "ln(7/3)", "z": "1.4", "weights": weights}, {"error": "0.2143", "alpha": "1.2993"}]
    assert set(statuses(checked(rounds, notation="esl")).values()) == {"right"}
    assert causes(checked(rounds)) == {"half"}
    assert causes(checked([{"alpha": "0.4236"}], notation="esl")) == {"extra-half"}


def test_help_keeps_the_answer_for_its_last_step():
    help = checked([{"stump": "8.5"}, {"alpha": "0.5"}]).help
    assert (help.round, help.field, render(help.answer)) == (2, "alpha", "The answer: 0.6496")
    assert r"\frac{3}{14}" in help.formulas[0].terms[2]
    assert "0.6496" not in render([help.hint, *help.formulas[0].terms])


def test_help_moves_on_to_the_next_entry_after_the_students_own_stump():
    assert render(checked([]).help.answer).startswith("The answer: +1 if x1 ≤ 2.5")
    assert render(checked([{"stump": "8.5"}]).help.answer) == "The answer: 3/10 (0.3000)"
    answer = checked([{"stump": "8.5", "z": "0.9165"}]).help.answer
    assert answer.details["answer"] == ["1/14"] * 3 + ["1/6"] * 3 + ["1/14"] * 4


def test_an_unreadable_entry_is_passed_over():
    verdict = checked([{"error": "three", "alpha": "0.4236"}, {"column": "7", "stump": "1"}])
    assert statuses(verdict) == {(1, "error"): "unreadable", (1, "alpha"): "right", (2, "stump"): "unreadable"}


@pytest.mark.filterwarnings("error")
def test_categories_and_starting_weights():
    text = "colour,y,weight\nred,a,0\nred,a,1\nred,b,3\nblue,a,2\ngreen,b,2\n"
    rounds = [{"relation": ">", "stump": "blue", "error": "1/8"}]
    assert set(statuses(checked(rounds, text)).values()) == {"right"}
    assert mistake(checked([{"stump": "red"}], text)) == (1, "stump")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("x = 1..4; y = a a b b", {"error": "0", "alpha": "∞"}),
        ("x = 1..4; y = a a b b", {"error": "0", "alpha": "0.5"}),
        ("x = 1 1 2 2; y = a b a b", {"error": "1/2", "alpha": "0"}),
    ],
)
def test_checking_ends_where_adaboost_does(text, first):
    verdict = checked([first, {"error": "0.1"}], text)
    assert (verdict.summary.code, set(statuses(verdict).values())) == ("check.summary.ended", {"right"})


@pytest.mark.parametrize(
    ("text", "settings", "reason"),
    [
        ("x = 1..6; y = a a b b c c", {}, "classes"),
        ("x,y\n" + "1,a\n2,b\n" * 51, {}, "rows"),
        ("x,y\n1,a\n,b\n3,b\n", {}, "missing"),
        (EXAMPLE, {"algorithm": "real"}, "settings"),
        (EXAMPLE, {"learning_rate": 0.5}, "settings"),
    ],
    ids=range(5),
)
def test_says_what_it_does_not_cover(text, settings, reason):
    assert uncovered(trained(text, **settings)).code == f"check.uncovered.{reason}"


@pytest.mark.parametrize("seed", range(1, 21))
def test_a_new_problem_suits_hand_work(seed):
    rows = rows_of(problem(seed))
    assert problem(seed) == problem(seed) != problem(seed + 2)
    assert (6 <= len(rows) <= 10, len(rows[0])) == (True, 2 + seed % 2)
    weights, odds, rounds = [Fraction(1, len(rows))] * len(rows), [Fraction(1)] * len(rows), 0
    while min(odds) <= 1:
        misses = [[vote != row[-1] for vote, row in zip(votes, rows, strict=True)] for _, votes in stumps_of(rows)]
        (error, wrong), (runner_up, _), *_ = sorted(
            (sum(map(Fraction.__mul__, weights, each)), each) for each in misses
        )
        weights = [weight / (2 * (error if bad else 1 - error)) for weight, bad in zip(weights, wrong, strict=True)]
        odds = [each * (1 / error - 1) ** (-1 if bad else 1) for each, bad in zip(odds, wrong, strict=True)]
        rounds += 1
        assert error < runner_up
        assert max(each.denominator for each in (error, *weights)) <= 150
        if rounds >= 3 and min(odds) == 1:
            break
    assert rounds in (3, 4)


@pytest.mark.parametrize("seed", range(1, 9))
def test_never_faults_correct_work(seed):
    text, random = problem(seed), Random(seed)
    run = trained(text)
    for places, carries in product((2, 3, 4), (True, False)):
        sheet = work(rows_of(text), len(run.rounds), places, carries)
        for fields in (FIELDS, random.sample(FIELDS, random.randint(1, 3))):
            verdict = check(run, only(sheet, fields), Style())
            assert verdict.marks
            assert mistake(verdict) is None, (places, carries, fields)


@pytest.mark.parametrize("seed", range(1, 9))
def test_never_faults_correct_work_of_mixed_precision(seed):
    text, random = problem(seed), Random(seed)
    run = trained(text)
    for _ in range(3):
        sheet = work_unevenly(rows_of(text), len(run.rounds), random)
        assert set(statuses(check(run, sheet, Style())).values()) <= {"right", "rounded"}
        assert mistake(check(run, only(sheet, random.sample(FIELDS, 2)), Style())) is None


@pytest.mark.parametrize("number", [5, 28, 61, 77, 89])
def test_never_faults_correct_work_however_it_is_rounded_and_typed(number):
    assert [sheet for sheet, mark in marked_sheets(number) if mark in ("wrong", "unreadable")] == []


@pytest.mark.parametrize(
    ("field", "text", "status"),
    [
        ("weights", ".0714, .1667", "right"),
        ("weights", "1/14 ×7, 1/6 ×3", "right"),
        ("weights", "1/14 ×3, 1/6 ×3, 1/14 ×4", "right"),
        ("weights", "1/14 ×3, 1/6 ×7", "wrong"),
        ("weights", "1/14 ×6, 1/6 ×3", "unreadable"),
        ("error", "3/10 (0.3000)", "right"),
        ("stump", "2-3", "right"),
    ],
)
def test_entries_mean_what_the_student_meant(field, text, status):
    assert statuses(checked([{field: text}])) == {(1, field): status}


def test_a_whole_number_may_have_dropped_its_zeros():
    # e = 6/13 gives Z = 0.9970.
    text = "x = 1..13; y = a b a b a b a b a b a b a"
    assert statuses(checked([{"alpha": "0.0771", "z": "1"}], text))[1, "z"] == "right"


def test_a_figure_far_off_passes_only_if_the_rounding_behind_it_is_shown():
    alone = {alpha: checked([{}, {}, {"alpha": alpha}]) for alpha in ("0.76", "0.69", "0.90", "0.7300")}
    assert [statuses(verdict)[3, "alpha"] for verdict in alone.values()] == ["rounded", "unsure", "wrong", "wrong"]
    assert (alone["0.69"].summary.code, alone["0.69"].help.field) == ("check.summary.unsure", "alpha")
    shown = checked([{}, {"weights": "0.05, 0.17, 0.11"}, {"alpha": "0.69"}])
    assert (statuses(shown)[3, "alpha"], shown.summary.code) == ("rounded", "check.summary.solved")


def test_an_error_rounded_to_two_places_need_not_be_shown():
    # 1/8 becomes 0.12, and alpha 1.00 in place of 0.97.
    assert statuses(checked([{"alpha": "1.00"}], "x = 1..8; y = a b a a b b b b")) == {(1, "alpha"): "rounded"}


def first_difference(right, slipped, fields):
    """The first entry that the slip changes at all, if it changes it by far more than rounding could."""
    for m, (ours, theirs) in enumerate(zip(only(right, fields), only(slipped, fields), strict=False), 1):
        for field in (field for field in FIELDS if field in fields):
            if field == "stump":
                if any(ours.get(part) != theirs.get(part) for part in ("column", "relation", "stump")):
                    return m, field
            elif ours[field] != theirs[field]:
                pairs = zip(ours[field].split(","), theirs[field].split(","), strict=True)
                return (m, field) if max(abs(float(a) - float(b)) for a, b in pairs) > 0.005 else None
    return None


@pytest.mark.parametrize("slip", SLIPS.split())
def test_names_a_planted_slip(slip):
    random, planted = Random(slip), 0
    while planted < 3:
        text, fields = problem(random.randint(1, 9999)), random.sample(FIELDS, random.randint(2, 5))
        right, slipped = (work(rows_of(text), 3, 4, False, made, random.randint(1, 2)) for made in (None, slip))
        if place := first_difference(right, slipped, fields):
            verdict = checked(only(slipped, fields), text)
            assert (mistake(verdict), slip in causes(verdict)) == (place, True), (text, fields)
            planted += 1
