import math
import re
from fractions import Fraction

import pytest

from adaboost_lab.boosting import Branch, Leaf, Split, Tree
from adaboost_lab.teaching.notation import NOTATIONS
from adaboost_lab.teaching.steps import STEPS, Style, working_for
from adaboost_lab.teaching.steps.candidates import best_stumps, own_stump
from adaboost_lab.text.messages import LabError, render
from tests.engine.examples import FOUR_POINTS, LI_HANG, LI_HANG_REGRESSION, WATERMELON
from tests.engine.teaching.runs import trained

# Five rows, so that no sum is abridged.
CLASSES = "x,y\n1,a\n2,b\n3,a\n4,a\n5,b\n"
VALUES = "x,y\n1,2.5\n2,-1\n3,4\n4,4.5\n5,9\n"
WEIGHTED = {"weight": "w"}
BACKWARDS = Tree(Branch(Split(0, 4.5), Leaf(1), Leaf(0)))
RUNS = {
    "discrete": lambda: trained(CLASSES),
    "slow": lambda: trained(CLASSES, learning_rate=0.3, rounds=3),
    "samme": lambda: trained("x,y\n1,a\n2,b\n3,c\n4,a\n5,c\n", rounds=3),
    "slow samme": lambda: trained("x,y\n1,a\n2,b\n3,c\n4,a\n5,c\n", learning_rate=0.5, rounds=3),
    "deeper": lambda: trained(CLASSES, depth=2, rounds=2),
    "perfect": lambda: trained("x,y\n1,a\n2,a\n3,b\n"),
    "worse than chance": lambda: trained(CLASSES, chosen={1: BACKWARDS}, rounds=2),
    "all wrong": lambda: trained("x,y\n1,a\n2,a\n5,b\n", chosen={1: BACKWARDS}),
    "real": lambda: trained("x,y\n1,a\n1,a\n1,b\n2,b\n3,a\n", algorithm="real", rounds=3, learning_rate=0.5),
    "gentle": lambda: trained(CLASSES, algorithm="gentle", rounds=3, learning_rate=0.5),
    "logit": lambda: trained(CLASSES, algorithm="logit", rounds=3),
    "pool": lambda: trained(FOUR_POINTS, choose="furthest", rounds=4),
    "resampled": lambda: trained(CLASSES, resample=True, rounds=3),
    "drawn table": lambda: trained(CLASSES, resample=True, reset_weights=True, criterion="gini", rounds=4),
    "resampled real": lambda: trained(CLASSES, algorithm="real", resample=True, rounds=2, learning_rate=0.1),
    "resampled logit": lambda: trained(CLASSES, algorithm="logit", resample=True, rounds=2),
    "resampled residual": lambda: trained(VALUES, depth=1, resample=True, rounds=2, learning_rate=0.5),
    "bagging": lambda: trained(CLASSES, algorithm="bagging", rounds=1, depth=1, drawn_rows="1 1 1 2 2"),
    "r2": lambda: trained(VALUES, algorithm="r2", depth=2, rounds=3, learning_rate=0.5),
    "r2 square": lambda: trained(VALUES, algorithm="r2", depth=1, rounds=3, loss="square"),
    "r2 exponential": lambda: trained(VALUES, algorithm="r2", depth=1, rounds=3, loss="exponential"),
    "r2 perfect": lambda: trained(VALUES, algorithm="r2", depth=5),
    "residual": lambda: trained(VALUES, algorithm="residual", depth=1, rounds=3, learning_rate=0.5),
    "weighted residual": lambda: trained(
        "x,w,y\n1,1,2.5\n2,3,-1\n3,1,4\n4,2,9\n", WEIGHTED, algorithm="residual", depth=1, rounds=2, learning_rate=0.2
    ),
}


def value_of(tex):
    """What a term comes to, worked out afresh; None if it still holds a symbol."""
    text = re.sub(r"\\left|\\right|\\,", "", tex).replace(r"\frac12", r"\frac{1}{2}")
    text = re.sub(r"\^\{(-?\d+)\}", r"^(\1)", re.sub(r"\\times|\\cdot\b", "*", text))
    fraction = r"(\\ln )?\\frac\{([^{}]*)\}\{([^{}]*)\}"
    while re.search(fraction, text):
        text = re.sub(fraction, lambda found: f"{found[1] or ''}(({found[2]})/({found[3]}))", text)
    text = re.sub(r"\\ln (\d+)", r"\\ln(\1)", text).replace("^", "**").replace("\\", "")
    text = re.sub(r"(?<=[\d)])\s+(?=[(le])", "*", text)
    if not re.fullmatch(r"(ln|exp|[-+*/(). \d])+", text):
        return None
    return eval(text.strip(), {"ln": math.log, "exp": math.exp})


def step_of(run, m, name, **style):
    return getattr(working_for(run, m, Style(**style)), name)()


def column_of(step, index):
    return [render(row[index]) for row in step.table.rows]


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("kind", RUNS)
def test_the_numbers_filled_in_give_the_result_shown(kind, notation):
    run, compared = RUNS[kind](), 0
    for m in range(1, len(run.rounds) + 1):
        for name in STEPS:
            for line in step_of(run, m, name, notation=notation, places=12).lines:
                chain = " ".join(line.terms)
                terms = [] if r"\to" in chain else re.split(r"=|\\approx", chain)[1:]
                values = [value for value in map(value_of, terms) if value is not None]
                assert values == pytest.approx(values[:1] * len(values), abs=1e-8), chain
                compared += len(values) > 1
    assert compared >= (1 if run.algorithm.vote.is_head_count else 2) * len(run.rounds)


def test_li_hangs_second_round_reads_as_in_the_book():
    run = trained(LI_HANG.csv)
    assert step_of(run, 2, "error").lines[0].terms[2:] == [
        "= w_{2,4} + w_{2,5} + w_{2,6}",
        r"= \frac{1}{14} + \frac{1}{14} + \frac{1}{14}",
        r"= \frac{3}{14} \approx 0.2143",
    ]
    assert column_of(step_of(run, 2, "update"), -1) == 3 * ["1/22"] + 3 * ["1/6"] + 3 * ["7/66"] + ["1/22"]
    assert column_of(step_of(run, 2, "update", fractions=False, places=3), -1)[:4] == 3 * ["0.045"] + ["0.167"]
    assert step_of(run, 2, "vote").lines[1].terms[1] == r"= 0.4236 \, G_{1}(x) + 0.6496 \, G_{2}(x)"


def test_esl_doubles_alpha_and_the_score_but_keeps_the_weights():
    run = trained(LI_HANG.csv)
    assert step_of(run, 1, "alpha", notation="esl").lines[0].terms[-1] == r"\approx 0.8473"
    update = step_of(run, 1, "update", notation="esl")
    assert update.lines[1].terms[-1] == "= 1.4000"
    assert column_of(update, -1) == column_of(step_of(run, 1, "update"), -1)
    assert column_of(step_of(run, 1, "vote", notation="esl"), 3)[0] == "0.8473"


def test_candidates_have_the_errors_and_ties_found_by_hand():
    stumps, total = best_stumps(working_for(trained(LI_HANG.csv), 1, Style()))
    found = [(render(each.rule), each.figure, each.tied, each.used) for each in stumps]
    assert total == len(found) == 11
    assert found[:2] == [("+1 if x1 ≤ 2.5", "3/10", True, True), ("+1 if x1 ≤ 8.5", "3/10", True, False)]
    assert all(Fraction(figure) > Fraction(3, 10) and not tied and not used for _, figure, tied, used in found[2:])


def test_regression_candidates_are_summed_squares_as_in_li_hangs_table():
    run = trained(LI_HANG_REGRESSION.csv, algorithm="residual", depth=1, rounds=2)
    stumps, _ = best_stumps(working_for(run, 1, Style(places=2)))
    assert [each.figure for each in stumps[:3]] == ["1.93", "3.91", "5.78"]
    # The first tree leaves residuals of mean zero, which must not be shown as 3e-16.
    stumps, _ = best_stumps(working_for(run, 2, Style()))
    assert [render(each.rule) for each in stumps[-2:]] == ["0.0000 if x1 ≤ 6.5, else 0.0000", "always 0.0000"]


def test_a_long_error_counts_its_equal_weights():
    line = step_of(trained(WATERMELON.csv), 3, "error").lines[0]
    assert line.terms[-2:] == [r"= \frac{7}{69} + 5 \times \frac{1}{46}", r"= \frac{29}{138} \approx 0.2101"]


def test_a_stump_of_ones_own_is_scored_like_any_other():
    working = working_for(trained(LI_HANG.csv), 1, Style())
    scored = [own_stump(working, 0, *stump) for stump in [("8.1", 1, 0), ("2.5", 0, 1), ("4", 0, 0)]]
    assert [(each.figure, each.is_best) for each in scored] == [("3/10", True), ("7/10", False), ("3/5", False)]

    working = working_for(trained("c,y\nred,a\nred,a\nblue,b\ngrey,b\n,b\nblue,a\n"), 1, Style())
    assert own_stump(working, 0, "red", 0, 1).figure == "1/6"
    for typed in ("", "green"):
        with pytest.raises(LabError, match="“c”"):
            own_stump(working, 0, typed, 0, 1)


def test_large_data_shows_the_heaviest_rows_and_the_best_candidates():
    run = trained("x,y\n" + "".join(f"{x},{int(x > 300 or x == 70)}\n" for x in range(600)), holdout=0, rounds=2)
    table = step_of(run, 2, "weights").table
    assert (table.indices[0], table.rows[0][-1], len(table.rows)) == (70, "1/2", 10)
    assert render(table.caption) == "The 10 heaviest of 600 rows."
    assert [step_of(run, 1, name).table.indices[0] for name in ("error", "update")] == [70, 70]
    stumps, total = best_stumps(working_for(run, 2, Style()))
    assert len(stumps) < total == 601
