"""The calls behind the rounds tab and the plots, made as the worker makes them."""

import csv
import io
import random
from unittest.mock import Mock

import numpy as np
import pytest

from adaboost_lab.page import app, session
from adaboost_lab.page.session import Session
from tests.engine.test_run import EXAMPLE

TOY = "a,b,y\n1,5,+\n2,2,+\n3,1,-\n4,6,-\n6,8,+\n6,5,-\n7,9,+\n8,7,+\n9,8,-\n10,2,-"


@pytest.fixture(autouse=True)
def fresh_worker(monkeypatch):
    monkeypatch.setattr(app, "session", Session())


def ask(name, **arguments):
    reply = app.call(name, arguments, lambda fraction: None)
    assert "error" not in reply
    return reply["value"]


def downloaded(name, **arguments):
    return rest_of(ask(name, **arguments))


def rest_of(part):
    text = part["text"]
    while "rest" in part:
        part = ask("downloads.next_part", rest=part["rest"])
        text += part["text"]
    return text


def train(text, **settings):
    ask("run.give", role="train", source={"name": "", "content": text})
    ask("run.read", options={"label": "y"}, algorithm=settings.get("algorithm"))
    progress = ask("run.start", settings=settings, chosen={})["progress"]
    while not progress["done"]:
        progress = ask("run.advance")
    return progress


def test_going_back_to_the_settings_before_trains_nothing():
    def run_with(last=None, **settings):
        ask("run.start", settings=settings, chosen={}, last=last)
        while not ask("run.advance", last=last)["done"] and len(app.session.run.rounds) != last:
            pass
        return app.session.run

    train(TOY)
    stumps, trees = app.session.run, run_with(depth=2)
    assert run_with() is stumps
    assert run_with(depth=2) is trees
    assert len(run_with(last=1).rounds) == 1
    deeper = run_with(depth=3)
    ask("run.give", role="test", source={"name": "", "content": "a,b\n1,5"})  # with no labels, and so not used
    assert run_with(depth=3) is deeper
    ask("run.give", role="test", source={"name": "", "content": TOY})
    assert len(run_with(depth=2).test) == 10
    train(EXAMPLE)
    assert app.session.spare_runs == {}


@pytest.mark.parametrize(("room", "is_kept"), [(2, True), (1, True), (0, False)])
def test_an_unfinished_run_waits_for_its_workspace(monkeypatch, room, is_kept):
    monkeypatch.setattr(session, "MOST_SPARE_CELLS", room * 20)
    analysis = {"settings": {"stop_at_error": "never"}, "chosen": {}, "owner": "analyse"}
    train(TOY)
    ask("run.start", **analysis, last=2)
    unfinished = app.session.run
    for rounds in (1, 2, 3):
        ask("run.start", settings={"rounds": rounds}, chosen={})
    ask("run.start", **analysis, last=2)
    assert (app.session.run is unfinished) == is_kept


def test_a_run_that_failed_is_not_taken_up_again(monkeypatch):
    train(TOY)
    ask("run.start", settings={}, chosen={}, owner="analyse", last=1)
    failed = app.session.run
    monkeypatch.setattr(failed, "advance", Mock(side_effect=MemoryError))
    with pytest.raises(MemoryError):
        ask("run.advance")
    ask("run.start", settings={"rounds": 1}, chosen={})
    ask("run.start", settings={}, chosen={}, owner="analyse")
    assert app.session.run is not failed


def table_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_only_listed_functions_can_be_called():
    with pytest.raises(LookupError):
        ask("run.Run")


@pytest.mark.parametrize("last", [0, 1, 18])
def test_a_run_goes_no_further_than_where_it_was_stopped(last):
    train(EXAMPLE)
    ask("run.start", settings={"stop_at_error": "never"}, chosen={}, last=last)
    for _ in range(last + 1):
        progress = ask("run.advance", last=last)
    assert (progress["rounds"], progress["done"], progress["stop"]["code"]) == (last, False, "stop.by-user")


def test_bad_data_leaves_the_last_run_in_place():
    train(EXAMPLE)
    ask("run.give", role="train", source={"name": "", "content": "x,y\n1,a\n2,a"})
    assert "error" in app.call("run.read", {"options": {}}, print)
    assert ask("rounds.table", first=0, last=100, notation="li-hang", fractions=False)["keys"] == [1, 2, 3]


@pytest.mark.parametrize(("notation", "factor"), [("li-hang", 1), ("esl", 2)])
def test_rounds_download_with_the_published_figures(notation, factor):
    train(EXAMPLE)
    rounds = table_of(downloaded("rounds.table_csv", notation=notation, language="en"))
    assert [float(each["α"]) / factor for each in rounds] == pytest.approx([0.423649, 0.649641, 0.752039], abs=1e-6)
    assert [float(each["Train wrong / 10"]) for each in rounds] == [3, 3, 0]


def test_rows_of_round_two_have_the_published_weights():
    train(EXAMPLE)
    rows = table_of(downloaded("rounds.rows_csv", m=2, notation="li-hang", language="en"))
    before = [1 / 14] * 6 + [1 / 6] * 3 + [1 / 14]
    after = [1 / 22] * 3 + [1 / 6] * 3 + [7 / 66] * 3 + [1 / 22]
    assert [float(row["Weight before"]) for row in rows] == pytest.approx(before)
    assert [float(row["Weight after"]) for row in rows] == pytest.approx(after)
    assert [row["x"] for row in rows if row["Result"] == "wrong"] == ["3", "4", "5"]


def test_heaviest_rows_come_first_and_equals_in_the_files_order():
    train(EXAMPLE)
    page = ask("rounds.rows", m=2, first=2, last=7, heaviest=True, notation="li-hang", fractions=False)
    assert page["keys"].tolist() == [5, 6, 7, 8, 0]


def test_the_middle_of_ten_thousand_rounds_can_be_seen_and_exported():
    assert train(EXAMPLE, rounds=10_000, stop_at_error="never")["rounds"] == 10_000
    rows = table_of(downloaded("rounds.rows_csv", m=5000, notation="li-hang", language="en"))
    # After any round, the rows that its learner got wrong hold half the weight.
    missed = [float(row["Weight after"]) for row in rows if row["Learner G(x)"] != row["y"]]
    assert sum(missed) == pytest.approx(0.5)


def test_regions_end_at_the_published_cuts():
    train(TOY)
    picture = ask("plane.picture", m=3, voted=3, notation="li-hang")
    assert [side["edges"][1:-1].tolist() for side in picture["sides"]] == [[2.5, 8.5], [6.5]]
    assert picture["vote"]["predicted"].tolist() == [1, 0, 0, 1, 1, 0]
    assert picture["cut"].tolist() == [0, 0, 0, 1, 1, 1]


def test_the_plot_chooses_the_columns_in_use_except_before_any_round():
    train("a,b,c,y\n" + "\n".join(f"{x * 3 % 7},{x * 5 % 7},{x / 2},{int(x > 3)}" for x in range(7)))
    plotted = [[side["name"] for side in ask("plane.picture", m=m, voted=m, notation="esl")["sides"]] for m in (1, 0)]
    assert plotted == [["a", "c"], ["a", "b"]]


@pytest.mark.parametrize(
    ("labels", "settings"),
    [
        ("ab", {}),
        ("abc", {"depth": 6}),
        ("ab", {"algorithm": "logit"}),
        (range(99), {}),
        (range(99), {"algorithm": "r2"}),
    ],
)
def test_views_of_a_large_messy_table_are_thinned_and_finite(labels, settings):
    draw = random.Random(1)
    cells = (
        (draw.choice([f"{draw.random():.3f}", ""]), draw.choice("pqr"), f"{draw.gauss(0, 1):.3f}", draw.choice(labels))
        for _ in range(2500)
    )
    m = train("u,kind,v,y\n" + "\n".join(",".join(map(str, row)) for row in cells), rounds=4, **settings)["rounds"]
    picture = ask("plane.picture", m=m, voted=m, notation="esl", columns=["kind", "u"])
    assert len(picture["points"]["row"]) == 1500
    assert picture["unplaced"] == np.isnan(picture["points"]["at"][1]).sum() > 0
    assert np.isfinite(picture["vote"]["predicted"]).all()
    weights = ask("details.weights", m=m)
    assert weights["ranks"][-1] == 2000
    assert (np.diff(weights["after"]) <= 0).all()
    assert len(ask("rounds.rows", m=m, first=0, last=25, heaviest=True, notation="esl", fractions=True)["keys"]) == 25
