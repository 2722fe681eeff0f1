"""The search for settings, through the CV estimators and the command."""

import numpy as np
import pytest
from sklearn.datasets import make_classification, make_friedman1
from sklearn.model_selection import KFold, cross_val_score

from adaboost_lab import AdaBoostClassifier, AdaBoostClassifierCV, AdaBoostRegressor, AdaBoostRegressorCV, LabError
from tests.native.command import command, csv_file

CLASSES = make_classification(150, 5, n_informative=4, n_redundant=0, n_classes=3, random_state=1)
NUMBERS = make_friedman1(150, 5, random_state=1)


@pytest.mark.parametrize(
    ("tuned", "plain", "table", "scoring"),
    [
        (AdaBoostClassifierCV, AdaBoostClassifier, CLASSES, "accuracy"),
        (AdaBoostRegressorCV, AdaBoostRegressor, NUMBERS, "neg_mean_squared_error"),
    ],
)
def test_the_results_are_what_the_plain_estimator_gives(tuned, plain, table, scoring):
    X, y = table
    model = tuned(cv=KFold(2), n_estimators=8).fit(X, y)
    results = model.cv_results_
    expected = [cross_val_score(plain(**each), X, y, cv=KFold(2), scoring=scoring).mean() for each in results["params"]]
    assert results["mean_test_score"] == pytest.approx(expected)
    assert len(set(expected)) > 1
    assert set(results["param_n_estimators"]) == {8}
    assert (model.predict(X) == plain(**model.best_params_).fit(X, y).predict(X)).all()


def test_the_number_of_jobs_changes_nothing():
    one, two = (AdaBoostClassifierCV(cv=2, n_estimators=4, n_jobs=jobs).fit(*CLASSES) for jobs in (1, 2))
    assert one.cv_results_["mean_test_score"].tolist() == two.cv_results_["mean_test_score"].tolist()
    assert (one.predict_proba(CLASSES[0]) == two.predict_proba(CLASSES[0])).all()


def test_the_command_gives_the_same_on_one_core_and_on_two(tmp_path, monkeypatch):
    X, y = CLASSES
    words = "train", csv_file(tmp_path / "a.csv", u=X[:, 0], v=X[:, 1], y=y), "--preset", "tuned", "--rounds", 4
    alone = command(*words)
    monkeypatch.setattr("adaboost_lab.cli.train.processes_for", lambda *_: 2)
    assert command(*words) == alone
    assert "Cross-validation" in alone.out


def test_a_clear_gain_is_taken():
    X = np.arange(200.0)[:, None]
    model = AdaBoostRegressorCV(cv=2, n_estimators=10).fit(X, X[:, 0] > 100)
    assert model.best_params_["learning_rate"] == 0.3  # Ten short steps cannot climb a step of 1.


def test_one_fold_is_refused():
    with pytest.raises(LabError, match="cv must be"):
        AdaBoostClassifierCV(cv=1).fit(*CLASSES)


def test_on_noise_the_score_is_at_chance_and_says_so(tmp_path):
    results = []
    for random in map(np.random.default_rng, range(5)):
        columns = {f"x{column}": random.normal(size=400).round(3) for column in range(4)}
        noise = csv_file(tmp_path / "noise.csv", **columns, y=random.permutation(400) % 2)
        results.append(command("train", noise, "--preset", "tuned", "--rounds", 4, "--json").json)
    assert np.mean([each["cross_validated"]["correct"] for each in results]) == pytest.approx(200, abs=12)
    assert all(each["baseline"] == {"correct": 200, "rows": 400} for each in results)
    assert sum("not clearly better" in "".join(each["warnings"]) for each in results) >= 4


def test_the_command_names_a_column_that_gives_the_label_away(tmp_path):
    X, _ = NUMBERS
    table = csv_file(tmp_path / "a.csv", age=X[:, 0], score=X[:, 1], passed=np.where(X[:, 1] > 0.5, "yes", "no"))
    assert command("train", table, "--json").json["leaks"] == ["score"]
    assert "score gives the label away" in command("train", table).out


@pytest.mark.parametrize(("noise", "most_rounds"), [(0, 300), (100, 150)])
def test_twice_the_rounds_are_tried_only_while_more_rounds_help(noise, most_rounds):
    X, y = NUMBERS
    y = y + noise * np.random.default_rng(0).normal(size=len(y))
    model = AdaBoostRegressorCV(cv=2, max_depth=1, learning_rate=0.05, min_samples_leaf=5, colsample_bytree=1)
    assert model.fit(X, y).cv_results_["param_n_estimators"].max() == most_rounds
