"""The verdict, the scores in a saved model, and the trials that the pool shares, by the calls that the page makes."""

import itertools
import json
import math
import random
from contextlib import contextmanager

import numpy as np
import pytest
from pytest import approx

from adaboost_lab.analysis import jobs, metrics
from adaboost_lab.analysis.effects import effects_of
from adaboost_lab.analysis.importance import importances_of
from adaboost_lab.analysis.shapley import shapley_shares
from adaboost_lab.analysis.tuning import Tuning
from adaboost_lab.model import Model
from adaboost_lab.page import app
from adaboost_lab.page.session import Session
from adaboost_lab.text.messages import LabError
from tests.engine.analysis import tables
from tests.engine.analysis.test_calls import finished
from tests.engine.model import messy
from tests.engine.page.test_page_calls import ask, downloaded, fresh_worker, table_of, train  # noqa: F401

MODEL = {"m": 99, "threshold": 0.5}


def verdict(others=(), **model):
    return ask("verdict.trained", **MODEL | model, others=list(others))


def warnings():
    return [warning["code"] for warning in verdict()["verdict"]["warnings"]]


def customers(label, header="id,noise,amount,y"):
    """200 rows, whose label is made from the amount and a random number."""
    draw = random.Random(3)
    rows = []
    for row in range(200):
        amount = draw.gauss(0, 1)
        rows.append(f"C-{row * 7919 % 1000:03},{draw.random():.3f},{amount:.3f},{label(amount, draw.gauss(0, 1))}")
    return "\n".join([header, *rows]).strip()


@contextmanager
def another_worker():
    own, app.session = app.session, Session()
    yield
    app.session = own


def on_pool(study, gathering, size):
    results = {}
    for worker in range(size):
        with another_worker():
            ask("trials.take", parcel=study["parcel"])
            for trial in reversed(range(worker, study["trials"], size)):
                results[trial] = finished("trials.advance", trial=trial)
    with another_worker():
        ask("trials.take", parcel=study["parcel"])
        return ask(gathering, results=[results[trial] for trial in range(study["trials"])])


def test_a_column_that_gives_the_label_away_is_named_by_the_key_that_leaves_it_out():
    train(customers(lambda amount, noise: "yes" if amount > 0 else "no"), rounds=5)
    assert verdict()["leaks"] == [{"name": "amount", "key": "amount"}]
    assert warnings() == ["verdict.leak"]

    headless = customers(lambda amount, noise: "yes" if amount > 0 else "no", header="")
    ask("run.give", role="train", source={"name": "", "content": headless})
    ask("run.read", options={})
    ask("run.start", settings={"rounds": 2}, chosen={})
    [leak] = verdict()["leaks"]
    ask("run.read", options={"roles": {leak["key"]: "ignore"}})
    ask("run.start", settings={"rounds": 2}, chosen={})
    assert warnings() == ["verdict.no-better"]


@pytest.mark.parametrize("threshold", [0.5, 0.2])
def test_the_score_is_that_of_the_held_out_rows_at_the_threshold(threshold):
    train(customers(lambda amount, noise: "yes" if amount + noise / 2 > 0 else "no"), rounds=5)
    run, score = app.session.run, verdict(threshold=threshold)["verdict"]["score"]
    positive = 1 / (1 + np.exp(-2 * run.training.ensemble().scores(run.test.X))) > threshold
    assert (score["method"], score["rows"], score["value"]) == ("holdout", 40, approx(np.mean(positive == run.test.y)))
    assert score["low"] < score["value"] < score["high"]
    fields = ask("rounds.table", first=0, last=5, notation="esl", fractions=False, brief=True)["fields"]
    assert (len(fields), fields[-1]["cells"][-1]) == (4, verdict()["verdict"]["figure"])


def test_a_model_that_finds_a_rare_class_is_not_said_to_have_learnt_nothing():
    train(customers(lambda amount, noise: "yes" if amount + noise / 2 > 1.2 else "no"), rounds=5)
    found = verdict(threshold=0.1)["verdict"]
    assert [warning["code"] for warning in found["warnings"]] == ["verdict.no-more-accurate"]
    assert found["scores"][0]["details"]["measure"]["details"]["threshold"] == "10%"


def test_the_interval_of_an_error_is_that_of_the_mean_squared_error():
    train(customers(lambda amount, noise: round(amount + noise / 2, 3)), rounds=10)
    run, score = app.session.run, verdict()["verdict"]["score"]
    squares = (run.training.ensemble().scores(run.test.X) - run.test.y) ** 2
    reach = 1.96 * squares.std() / math.sqrt(40)
    expected = [squares.mean() - reach, squares.mean(), squares.mean() + reach]
    assert [score[name] ** 2 for name in ("low", "value", "high")] == approx(expected, rel=1e-3)


def test_a_model_trained_on_all_rows_is_saved_and_opened_with_its_earlier_score():
    text = customers(lambda amount, noise: "yes" if amount + noise / 2 > 0 else "no")
    train(text, rounds=5)
    earlier = verdict()["verdict"]["score"] | {"method": "earlier-holdout"}
    train(text, rounds=5, holdout=0)
    assert verdict()["verdict"]["score"]["method"] == "training"
    shown = verdict([earlier])["verdict"]
    assert shown["score"] == earlier
    saved = downloaded("predict.model_json", model=MODEL, others=[earlier])

    train(messy.table(1, 60, 0), rounds=2)
    assert ask("predict.about", model={"saved": {"name": "m.json", "content": saved}})["verdict"] == shown


@pytest.mark.parametrize("damage", [{"value": 1.5}, {"rows": 0}, {"method": "guess"}, {"low": None}])
def test_a_damaged_score_is_refused_by_its_place(damage):
    train(messy.table(1, 60, 2), rounds=2)
    document = json.loads(downloaded("predict.model_json", model=MODEL))
    document["scorecard"]["scores"][0] |= damage
    with pytest.raises(LabError, match=r"model\.scorecard\.scores\[0\]"):
        Model.from_json(json.dumps(document))


def test_the_suspects_keep_the_column_of_ids():
    text = customers(lambda amount, noise: "yes" if amount + noise / 2 > 0 else "no")
    train(text, rounds=2)
    assert "id" not in [column.name for column in app.session.run.schema.features]
    lines, listed = text.split("\n"), finished("evaluate.suspects")
    assert listed["columns"][0] == "id"
    assert all(lines[row["line"] - 1].startswith(row["cells"][0]) for row in listed["rows"])
    saved = table_of(downloaded("evaluate.suspects_csv", language="en"))
    assert len(saved) > 10
    assert all(lines[int(row["Line"]) - 1] == ",".join(list(row.values())[3:]) for row in saved)


def test_the_pool_finds_what_the_command_does_whatever_its_size(monkeypatch):
    monkeypatch.setattr("adaboost_lab.runs.presets._recommended", lambda textbook, shape: textbook)
    monkeypatch.setattr("adaboost_lab.analysis.tuning.ROUND_FACTORS", (0.2, 1))
    train(messy.table(1, 120, 2), preset="recommended", rounds=2, depth=5, seed=4)
    run, study = app.session.run, ask("trials.search")
    found = on_pool(study, "trials.found", 3)
    assert found == on_pool(study, "trials.found", 1)

    tuning = Tuning(run.train, type(run.settings)(seed=4), len(run.dataset))
    choice = tuning.choose(jobs.finished(jobs.one_by_one(tuning.trial, tuning.n_trials)))
    [best] = [each for each in found if each["is_best"]]
    assert best["score"]["value"] == approx(1 - choice.best.score.loss / len(run.train))
    assert found[0]["settings"] == {"preset": "recommended", "seed": 4}
    # A row's settings give that row's score again.
    again = on_pool(ask("trials.validation", settings=found[-1]["settings"]), "trials.validated", 2)
    assert again["score"] == found[-1]["score"]


def test_probabilities_that_come_true_lie_on_the_diagonal():
    draw = np.random.default_rng(0)
    probabilities = draw.dirichlet([1, 1, 1], 20_000)
    y = (draw.random((20_000, 1)) > probabilities.cumsum(axis=1)).sum(axis=1)
    honest = metrics.reliability(y, probabilities)
    assert honest.rows.sum() == 20_000
    assert honest.observed == approx(honest.claimed, abs=0.05)
    boastful = probabilities**4 / (probabilities**4).sum(axis=1, keepdims=True)
    assert honest.gap < 0.02 < 0.15 < metrics.reliability(y, boastful).gap


def test_reliability_and_log_loss_by_hand():
    positive = np.array([0.12, 0.18, 1.0, 0.9])
    probabilities, y = np.column_stack([1 - positive, positive]), np.array([0, 1, 1, 1])
    found = metrics.reliability(y, probabilities)
    assert (found.claimed.tolist(), found.observed.tolist()) == (approx([0.15, 0.95]), [0.5, 1])
    assert found.gap == approx(0.2)
    assert metrics.log_loss(y, probabilities) == approx(-math.log(0.88 * 0.18 * 0.9) / 4)


@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_an_effect_is_the_mean_prediction_with_one_column_fixed(n_classes):
    run = tables.trained(tables.messy(n_classes), depth=3, rounds=5)
    model = run.model()
    first, category, constant = effects_of(model, run.train, [0, 2, 3])
    assert constant is None
    assert sorted(category.values) == [0, 1, 2, 3]
    for column, effect in (0, first), (2, category):
        for value, means in zip(effect.values, effect.means, strict=True):
            X = run.train.X.copy()
            X[:, column] = value
            votes = model.ensemble.scores(X)
            assert means == approx((model.ensemble.probabilities(votes) if n_classes else votes).mean(axis=0))


def test_importance_follows_the_true_effects_and_not_the_number_of_splits():
    draw = np.random.default_rng(0)
    X = np.column_stack([draw.random(600), draw.integers(2, size=600), draw.integers(2, size=600), np.ones(600)])
    y = 3 * X[:, 1] + 6 * X[:, 2] + draw.normal(0, 0.3, 600)
    run = tables.trained(tables.dataset(X, y, 0), algorithm="r2", depth=5, holdout=0)
    found = importances_of(run.model(), run.train)
    assert found.columns == [2, 1, 0]
    assert found.shares == approx([36 / 45, 9 / 45, 0], abs=0.04)


def test_a_rows_shares_are_near_the_exact_shapley_values():
    run = tables.trained(tables.messy(0, rows=90), depth=3)
    ensemble, row = run.model().ensemble, np.array([1.5, -1.5, 1, 1])
    exact = np.zeros(4)
    for order in itertools.permutations(range(4)):
        X = run.train.X.copy()
        for column in order:
            before = ensemble.scores(X).mean()
            X[:, column] = row[column]
            exact[column] += (ensemble.scores(X).mean() - before) / 24
    found = shapley_shares(ensemble, run.train, row)
    assert np.abs(exact).max() > 0.5
    assert found.shares == approx(exact[found.columns], abs=0.06)
