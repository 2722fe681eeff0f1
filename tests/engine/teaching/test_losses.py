"""Why this alpha, and the losses that boosting lowers."""

import math

import numpy as np
import pytest

from adaboost_lab.boosting import Branch, Leaf, Split, Tree
from adaboost_lab.teaching.losses import loss_view
from adaboost_lab.teaching.rounds_table import rounds_table, unmeasured_note
from adaboost_lab.teaching.steps import Style, working_for
from adaboost_lab.text.messages import render
from tests.engine.examples import LI_HANG
from tests.engine.teaching.runs import trained
from tests.engine.teaching.test_steps import RUNS, step_of


def curve_of(run, m=1, notation="li-hang"):
    return working_for(run, m, Style(notation)).alpha_curve()


def test_z_against_alpha_is_the_sum_of_the_reweighted_rows():
    run = trained(LI_HANG.csv)
    curve = curve_of(run, 2)
    agreement = np.where(run.tree(2).predict(run.train.X) == run.train.y, 1, -1)
    reweighted = run.training.weights_after(1) * np.exp(-np.outer(curve.alphas, agreement))
    assert curve.loss == pytest.approx(reweighted.sum(axis=1))
    assert curve.error_after == pytest.approx(reweighted[:, agreement < 0].sum(axis=1) / curve.loss)
    assert (curve.alphas[curve.best], curve.loss[curve.best]) == pytest.approx((0.6496, 0.8207), abs=1e-4)


@pytest.mark.parametrize("kind", ["discrete", "slow", "samme", "slow samme", "worse than chance"])
@pytest.mark.parametrize(("notation", "factor"), [("li-hang", 1), ("esl", 2)])
def test_the_least_loss_is_at_the_rounds_alpha_and_leaves_the_learner_at_chance(kind, notation, factor):
    run = RUNS[kind]()
    curve, alpha = curve_of(run, notation=notation), run.rounds[0].alpha * factor
    assert curve.best == curve.loss.argmin()
    assert curve.alphas[curve.used] == pytest.approx(alpha)
    assert curve.alphas[curve.best] * run.recipe.learning_rate == pytest.approx(alpha)
    assert curve.error_after[curve.best] == pytest.approx(1 - 1 / len(run.schema.classes))
    is_wrong = run.tree(1).predict(run.train.X) != run.train.y
    assert curve.error_after[curve.used] == pytest.approx(run.training.weights_after(1) @ is_wrong)


@pytest.mark.parametrize("kind", ["perfect", "all wrong", "gentle", "r2"])
def test_there_is_no_curve_where_no_alpha_is_chosen(kind):
    assert curve_of(RUNS[kind]()) is None


@pytest.mark.parametrize(
    ("kind", "words", "result"),
    [("discrete", "exactly ½", r"= \frac{1}{2}"), ("samme", "a random guess", r"= \frac{2}{3}")],
)
def test_the_update_ends_on_the_learners_new_error(kind, words, result):
    lines = step_of(RUNS[kind](), 1, "update").lines
    [at] = [at for at, line in enumerate(lines) if line.terms[-1:] == [result]]
    assert words in render(lines[at - 1].words)


def test_with_a_negative_alpha_the_right_rows_gain_weight():
    run = RUNS["worse than chance"]()
    is_right = run.tree(1).predict(run.train.X) == run.train.y
    assert (run.training.weights_after(1)[is_right] > 1 / 5).all()
    assert "the right rows gain weight" in render(step_of(run, 1, "update").lines[0].words)


def test_a_chosen_stump_at_chance_is_named_as_the_reason_to_stop():
    run = trained(LI_HANG.csv, chosen={1: Tree(Branch(Split(0, 4.5), Leaf(1), Leaf(0)))})
    assert render(run.stop_message()).startswith("your stump for round 1 is no better than chance")


def test_only_discrete_adaboost_has_esls_form_of_the_bound():
    def heading(algorithm):
        return rounds_table(trained(LI_HANG.csv, algorithm=algorithm), range(1, 2), "esl")["bound"].heading

    assert (heading("discrete"), heading("real")) == ("∏Z·exp(−α/2)", "∏Z")


def test_rounds_whose_error_was_not_measured_are_explained():
    table = "x,y\n" + "".join(f"{x},{math.sin(x / 40):.3f}\n" for x in range(600))
    run = trained(table, algorithm="r2", rounds=10, holdout=0)
    assert unmeasured_note(run, range(1, 3)) is None
    assert "not measured" in render(unmeasured_note(run, range(1, 11)))


def test_the_three_losses_on_rows_worked_by_hand():
    margins = np.array([-math.log(2), math.log(2), math.log(2), 0])
    view = loss_view(margins, margins < 0, np.full(4, 0.25), "exponential")
    exponential, logistic = view.curves
    assert exponential.mean == pytest.approx((2 + 0.5 + 0.5 + 1) / 4)
    assert logistic.mean == pytest.approx((math.log2(5) + 2 * math.log2(1.25) + 1) / 4)
    assert view.error == 0.25
    assert exponential.values == pytest.approx(np.exp(-view.margins))
    assert view.rows.losses == pytest.approx([2, 1, 0.5])
    assert (view.rows.counts.tolist(), view.rows.is_right.tolist()) == ([1, 1, 2], [False, False, True])
