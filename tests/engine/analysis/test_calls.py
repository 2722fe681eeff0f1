"""The calls behind the Evaluate and Predict tabs, made as the worker makes them."""

import numpy as np
import pytest
from pytest import approx

from adaboost_lab.analysis import metrics
from adaboost_lab.page import app
from adaboost_lab.page.session import Session
from tests.engine.model import messy
from tests.engine.page.test_page_calls import ask, downloaded, fresh_worker, table_of, train  # noqa: F401


def file(text):
    return {"source": {"name": "rows.csv", "content": text}, "options": {}}


def scores(**arguments):
    return ask("evaluate.scores", **{"m": 99, "on_training": False, "threshold": 0.5, "positive": 0} | arguments)


def finished(name, **arguments):
    while "result" not in (reply := ask(name, **arguments)):
        assert 0 <= reply["fraction"] <= 1
    return reply["result"]


def refusal(name, **arguments):
    return app.call(name, arguments, lambda fraction: None)["error"]["code"]


@pytest.mark.parametrize("task", [2, 3])
def test_scores_are_of_the_held_out_rows_at_the_selected_round(task):
    progress = train(messy.table(1, 200, task), rounds=10)
    for m in (1, 4, 10):
        held, fitted = scores(m=m), scores(m=m, on_training=True)
        assert (held["part"], held["rows"], fitted["part"], fitted["rows"]) == ("holdout", 40, "train", 160)
        assert held["classification"]["model"]["accuracy"] == approx(1 - progress["test_error"][m - 1])
        assert fitted["classification"]["model"]["accuracy"] == approx(1 - progress["train_error"][m - 1])


def test_a_small_table_is_scored_as_training_rows():
    train(messy.table(1, 99, 2), rounds=2)
    assert scores()["part"] == "train"


def test_the_baseline_is_learned_from_the_training_rows_alone():
    progress = train(messy.table(1, 200, 0), rounds=3)
    run, found = app.session.run, scores()["regression"]
    assert found["model"]["rmse"] ** 2 == approx(progress["test_error"][-1])
    assert found["baseline"]["mae"] == approx(np.abs(run.test.y - run.train.y.mean()).mean())


def test_the_threshold_moves_the_predictions_and_not_the_auc():
    train(messy.table(1, 200, 2), rounds=10)
    ensemble, test = app.session.run.training.ensemble(), app.session.run.test
    probability = 1 / (1 + np.exp(-2 * ensemble.scores(test.X)))
    found = {threshold: scores(threshold=threshold)["classification"] for threshold in (0.1, 0.5, 0.9)}
    for threshold, each in found.items():
        assert each["model"]["confusion"][1::2].sum() == np.count_nonzero(probability > threshold)
    assert len({each["model"]["confusion"].tobytes() for each in found.values()}) == 3
    assert len({each["roc"]["auc"] for each in found.values()}) == 1


def test_a_long_roc_curve_is_thinned_without_changing_its_shape():
    train(messy.table(1, 4000, 2), rounds=25, algorithm="gentle", holdout=0)
    run, drawn = app.session.run, scores()["classification"]["roc"]
    whole = metrics.roc(run.train.y == 1, run.training.scores_after(25))
    assert len(drawn["true_positive_rate"]) < len(whole.true_positive_rate)
    assert np.trapezoid(drawn["true_positive_rate"], drawn["false_positive_rate"]) == approx(whole.auc, abs=1e-4)


def test_suspects_carry_the_lines_of_the_file_and_leave_the_model_alone():
    rows = [f"{x},{'ab'[(x >= 60) != (x in (7, 101))]}" for x in range(120)]
    lines = ["# a comment", "x,y", *rows[:50], "", "3,", *rows[50:]]
    train("\n".join(lines), rounds=3)
    before = downloaded("predict.model_json", model={"m": 3, "threshold": 0.5})
    top = finished("evaluate.suspects")["rows"][:2]
    assert {lines[row["line"] - 1] for row in top} == {"7,b", "101,a"}
    saved = table_of(downloaded("evaluate.suspects_csv", language="en"))
    assert {(row["Line"], row["x"], row["y"]) for row in saved[:2]} == {("10", "7", "b"), ("106", "101", "a")}
    assert downloaded("predict.model_json", model={"m": 3, "threshold": 0.5}) == before


@pytest.mark.parametrize(("task", "algorithm", "depth"), messy.EVERY_KIND)
def test_a_row_is_answered_and_explained_alike_typed_or_in_a_file(task, algorithm, depth):
    text = messy.table(1, 60, task)
    model = {"m": train(text, rounds=6, algorithm=algorithm, depth=depth)["rounds"], "threshold": 0.3}
    shown = ask("predict.preview", model=model, file=file(text), first=10, size=5)["rows"]
    for place, row in enumerate(shown, 10):
        cells = dict(zip(messy.NAMES, row["cells"], strict=False))
        typed = ask("predict.typed_row", model=model, cells=cells, first=0)["reasons"]
        in_file = ask("predict.file_row", model=model, file=file(text), row=place, first=0)
        assert typed["answer"]["prediction"] == row["answer"]["prediction"]
        assert typed == in_file == ask("explain.row", **model, line=row["line"], first=0)["reasons"]
        if depth > 1 or algorithm == "r2":
            assert len(typed["votes"]["rounds"]) == model["m"]
        shares = typed["shares"]
        assert shares["start"] + sum(each["share"] for each in shares["columns"]) == approx(shares["score"])


def test_every_kind_of_column_has_a_curve():
    train(messy.table(1, 300, 2), rounds=30, algorithm="gentle")
    columns = ask("explain.importance", m=30)["columns"]
    curves = {each["name"]: ask("explain.curve", m=30, column=each["index"], of_class=0) for each in columns}
    size, colour, day, _, count = (curves[name] for name in messy.NAMES)
    assert sorted(colour["categories"]["names"]) == sorted(messy.COLOURS)
    assert (day["kind"], "missing" in size, "missing" in count) == ("date", True, False)
    assert len(size["steps"]["levels"]) == len(size["steps"]["edges"]) + 1


def test_a_wide_table_asks_only_for_the_columns_in_use_and_its_shares_still_add_up():
    X = np.random.default_rng(0).normal(size=(80, 60)).round(2)
    rows = [[*row, int(row.sum() > 0)] for row in X]
    text = "\n".join(",".join(map(str, row)) for row in [[*(f"c{j}" for j in range(60)), "y"], *rows])
    train(text, rounds=20, stop_at_error="never")
    used = {f"c{branch.split.column}" for each in app.session.run.rounds for branch in each.learner.branches()}
    assert {field["name"] for field in ask("predict.about", model={"m": 20, "threshold": 0.5})["fields"]} == used
    shares = ask("explain.row", m=20, threshold=0.5, first=0)["reasons"]["shares"]
    assert shares["others"] == len(used) - 10 > 0
    assert sum(each["share"] for each in shares["columns"]) + shares["rest"] == approx(
        shares["score"] - shares["start"]
    )


def test_a_saved_model_predicts_in_a_worker_that_has_trained_nothing(monkeypatch):
    train(messy.table(1, 150, 2), rounds=10)
    here, rows = {"m": 7, "threshold": 0.2}, file(messy.table(2, 40, 2))
    expected = downloaded("predict.csv", model=here, file=rows, language="en")
    saved = {"saved": {"name": "m.json", "content": downloaded("predict.model_json", model=here).encode()}}
    monkeypatch.setattr(app, "session", Session())
    assert downloaded("predict.csv", model=saved, file=rows, language="en") == expected
    assert ask("predict.about", model=saved).items() >= {"file": "m.json", "rounds": 7, "threshold": 0.2}.items()
    preview = ask("predict.preview", model=saved, file=rows, first=0, size=10)
    assert preview["labelled"]["correct"] == sum(row["y"] == row["prediction"] for row in table_of(expected))


def test_bad_input_is_refused_by_name():
    train(messy.table(1, 60, 2), rounds=2)
    model = {"m": 2, "threshold": 0.5}
    assert refusal("predict.typed_row", model=model, cells={"密度": "many"}, first=0) == "data.not-a-number"
    assert refusal("explain.row", **model, line=999, first=0) == "explain.no-line"
    unopened = app.call("predict.about", {"model": {"saved": file("x,y")["source"]}}, print)["error"]
    assert (unopened["code"], unopened["details"]["reason"]["code"]) == ("predict.not-opened", "model.not-a-model")
