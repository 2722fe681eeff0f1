"""An algorithm is one class. Once it is listed, library, command and page need no word of it."""

import re
import runpy

import numpy as np
import pytest

from adaboost_lab import AdaBoostClassifier, textbook
from adaboost_lab.boosting import ALGORITHMS
from adaboost_lab.boosting.algorithms import AdaBoost
from tests.engine.page.test_page_calls import ask, fresh_worker, train  # noqa: F401
from tests.native.command import LI_HANG_X, LI_HANG_Y, command
from tests.native.toy_algorithm import Doubling
from tooling.workspace import ROOT

X, Y = np.array(LI_HANG_X, float)[:, None], np.array(LI_HANG_Y)
TABLE = "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(LI_HANG_X, LI_HANG_Y, strict=True))
ROUNDS = 7


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, Doubling.name, Doubling)


@pytest.fixture
def scores():
    """The toy's scores, worked out without the engine."""
    weights, total = np.ones(len(Y)), np.zeros(len(Y))
    for _ in range(ROUNDS):
        votes = textbook.stump_votes(X, textbook.best_stump(X, Y, weights))
        weights[votes != Y] *= 2
        total += votes
    assert len(set(np.sign(total))) == 2
    return total


def test_in_the_library(scores, tmp_path):
    model = AdaBoostClassifier(ROUNDS, algorithm="doubling").fit(X, Y)
    assert model.decision_function(X).tolist() == scores.tolist()
    (tmp_path / "exported.py").write_text(model.to_python(), encoding="utf-8")
    exported = runpy.run_path(tmp_path / "exported.py")
    assert [exported["score"](row) for row in X.tolist()] == scores.tolist()


def test_in_the_command(scores, tmp_path):
    table, model = tmp_path / "table.csv", tmp_path / "model.json"
    table.write_text(TABLE)
    flags = "--algorithm", "doubling", "--rounds", ROUNDS, "--stop-at-error", "never", "--save", model
    assert "Algorithm: doubling" in command("train", table, *flags).out
    predictions = command("predict", model, table, "--json").json["predictions"]
    assert list(map(int, predictions)) == np.sign(scores).tolist()


def test_in_the_page(scores):
    train(TABLE, algorithm="doubling", rounds=ROUNDS, stop_at_error="never")
    picture = ask("plane.picture", m=ROUNDS, voted=ROUNDS, notation="esl")
    assert picture["points"]["predicted"].tolist() == (scores > 0).tolist()
    fields = ask("rounds.table", first=0, last=ROUNDS, notation="li-hang", fractions=True)["fields"]
    by_heading = {field["heading"]: field["cells"] for field in fields if isinstance(field["heading"], str)}
    assert list(by_heading) == ["m", "e", "α"]
    assert list(by_heading["α"]) == [1] * ROUNDS


def test_a_renamed_copy_of_adaboost_is_adaboost(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "mine", type("Mine", (AdaBoost,), {"name": "mine"}))
    assert AdaBoostClassifier(3, algorithm="mine").fit(X, Y).predict(X).tolist() == LI_HANG_Y


def test_no_code_compares_an_algorithm_s_name():
    name = f'"({"|".join(ALGORITHMS)})"'
    comparison = re.compile(rf"algorithm\S* (===?|!==?|in|not in) [(\[]?{name}|case {name}")
    sources = [*ROOT.glob("py/**/*.py"), *ROOT.glob("web/src/**/*.ts*")]
    assert comparison.search('run.recipe.algorithm in ("real", "gentle")')
    assert [path.name for path in sources if comparison.search(path.read_text(encoding="utf-8"))] == []
