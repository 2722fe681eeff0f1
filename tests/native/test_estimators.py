import io
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import adaboost_lab
from adaboost_lab import AdaBoostClassifier, AdaBoostRegressor, LabError
from tests.engine.model.messy import table
from tests.native.command import LI_HANG_X, LI_HANG_Y, command, csv_file

X = np.array(LI_HANG_X, dtype=float)[:, None]


def frame(seed, task):
    rows = pd.read_csv(io.StringIO(table(seed, 150, task)), na_values="?", parse_dates=["day"])
    return rows.drop(columns="y"), rows["y"]


class HomeworkStump:
    """As a student would write it: it answers ±1 whatever the labels are."""

    def fit(self, X, y, sample_weight):
        stumps = [(threshold, sign) for threshold in np.arange(0.5, 9) for sign in (1, -1)]
        errors = [sample_weight @ (np.where(X[:, 0] <= threshold, sign, -sign) != y) for threshold, sign in stumps]
        self.threshold, self.sign = stumps[np.argmin(np.round(errors, 12))]

    def predict(self, X):
        return np.where(X[:, 0] <= self.threshold, self.sign, -self.sign)


def test_the_textbook_example():
    model = AdaBoostClassifier(stop_at_error=0).fit(X, LI_HANG_Y)
    assert model.rules_ == ["+1 if x1 ≤ 2.5", "+1 if x1 ≤ 8.5", "+1 if x1 > 5.5"]
    assert [each.alpha for each in model.rounds_] == pytest.approx([0.423649, 0.649641, 0.752039], abs=1e-6)
    assert model.weights_after(0) == pytest.approx([0.1] * 10)
    assert model.weights_after(1) == pytest.approx([1 / 14] * 6 + [1 / 6] * 3 + [1 / 14])
    assert model.rounds_[0].learner.predict([[2], [3]]).tolist() == [1, -1]
    assert list(model.staged_score(X, LI_HANG_Y)) == [0.7, 0.7, 1]
    assert (model.predict([[4.3]]).tolist(), model.stop_reason_) == ([-1], "no training errors")


def test_the_default_has_no_target_error():
    assert len(AdaBoostClassifier().fit(X, LI_HANG_Y).rounds_) == 50


def test_stages_end_at_the_whole_model():
    features, y = frame(1, 3)
    model = AdaBoostClassifier(n_estimators=8).fit(features, y)
    shorter = AdaBoostClassifier(n_estimators=3).fit(features, y)
    assert np.allclose(list(model.staged_predict_proba(features))[2], shorter.predict_proba(features))
    assert np.allclose(list(model.staged_decision_function(features))[-1], model.decision_function(features))


def test_your_own_learner_gets_your_own_labels():
    model = AdaBoostClassifier(3, estimator=HomeworkStump()).fit(X, LI_HANG_Y)
    assert [each.learner.threshold for each in model.rounds_] == [2.5, 8.5, 5.5]
    assert [each.error for each in model.rounds_] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert model.weights_after(2)[3] == pytest.approx(1 / 6)
    with pytest.raises(LabError, match="Pickle it"):
        model.to_python()
    with pytest.raises(LabError, match="not one of the classes"):
        model.fit(X, np.array(LI_HANG_Y) + 1)


@pytest.mark.parametrize("task", [2, 3, 0])
def test_a_frame_trains_as_its_file_does(task, tmp_path):
    kind = AdaBoostClassifier if task else AdaBoostRegressor
    (tmp_path / "a.csv").write_text(table(1, 150, task), encoding="utf-8", newline="")
    (tmp_path / "b.csv").write_text(table(2, 150, task), encoding="utf-8", newline="")
    flags = ("--rounds", 9, "--algorithm", kind().algorithm)
    assert command("train", tmp_path / "a.csv", *flags, "--save", tmp_path / "command.json").code == 0
    model, new = kind(9).fit(*frame(1, task)), frame(2, task)[0]
    model.save(tmp_path / "library.json")
    expected = model.predict(new).tolist() if task else pytest.approx(model.predict(new))
    for saved in (tmp_path / "command.json", tmp_path / "library.json"):
        assert kind.load(saved).predict(new).tolist() == expected
        assert command("predict", saved, tmp_path / "b.csv", "--json").json["predictions"] == expected


def test_columns_are_matched_by_name():
    features, y = frame(1, 2)
    model = AdaBoostClassifier(9).fit(features, y)
    assert model.feature_names_in_.tolist() == list(features)
    assert (model.predict(features.iloc[:, ::-1].assign(extra=1)) == model.predict(features)).all()
    assert (model.predict(features.to_numpy()) == model.predict(features)).all()
    with pytest.raises(LabError, match=r"lacks columns.*day"):
        model.predict(features.drop(columns="day"))


@pytest.mark.parametrize("dtype", ["category", "string", object])
def test_categories_split_as_sets(dtype):
    values = [1, 2, 3, 4, None] if dtype == "category" else ["a", "NA", "c", "d", None]
    features, y = pd.DataFrame({"c": pd.Series(values * 2, dtype=dtype)}), [0, 1, 0, 1, 1] * 2
    model = AdaBoostClassifier().fit(features, y)
    assert (len(model.rounds_), model.score(features, y)) == (1, 1)


@pytest.mark.parametrize("dtype", ["Int64", "Float32", object, "string"])
def test_numbers_stay_numbers_in_any_container(dtype):
    features = pd.DataFrame({"n": pd.Series([1, 2, None, 10, 20], dtype="Int64").astype(dtype)})
    assert AdaBoostClassifier().fit(features, list("aabbb")).rules_ == ["b if n > 6 or missing"]


def test_truth_values_may_come_back_as_numbers_or_words(tmp_path):
    model = AdaBoostClassifier().fit(pd.DataFrame({"paid": [True, False, True]}), ["a", "b", "a"])
    assert model.predict([[0.0], [1.0]]).tolist() == ["b", "a"]
    model.save(tmp_path / "model.json")
    later = csv_file(tmp_path / "later.csv", paid=["FALSE", "TRUE"])
    assert command("predict", tmp_path / "model.json", later, "--json").json["predictions"] == ["b", "a"]


@pytest.mark.parametrize(
    ("values", "rule"),
    [
        (["1%", "2%", "4%", "9%"], "v > 0.03"),
        (["1,125", "1,5", "2,5", "2,750"], "v > 2"),
        (["01/02/2024", "13/02/2024", "15/02/2024", "01/03/2024"], "v > 2024-02-14"),
        (["1st", "1st", "2nd", "3rd"], "v ≠ 1st"),
        ([True, True, None, False], "v = False or missing"),
        (pd.to_timedelta([1, 2, 30, 40], "h"), "v > 16"),
    ],
)
def test_a_column_means_the_same_in_a_frame_and_in_its_file(values, rule, tmp_path):
    features = pd.DataFrame({"v": values, "w": 0})
    model = AdaBoostClassifier().fit(features, list("aabb"))
    assert model.rules_ == [f"b if {rule}"]
    model.save(tmp_path / "model.json")
    features.to_csv(tmp_path / "a.csv", index=False)
    assert command("predict", tmp_path / "model.json", tmp_path / "a.csv", "--json").json["predictions"] == list("aabb")


def test_names_that_look_like_missing_values_are_categories():
    names = pd.DataFrame({"who": ["Na", "Nat", "Nan", None] * 2})
    assert AdaBoostClassifier(max_depth=2).fit(names, list("abcd") * 2).predict(names).tolist() == list("abcd") * 2


def test_a_list_may_mix_text_and_numbers():
    rows = [["red", 1.0], ["blue", np.nan], ["red", 3.0], [None, 10.0]]
    assert AdaBoostClassifier().fit(rows, [0, 0, 1, 1]).rules_ == ["1 if x2 > 2 and not missing"]


def test_a_stray_word_does_not_turn_numbers_into_categories():
    with pytest.raises(LabError, match="unknown"):
        AdaBoostClassifier().fit([[value] for value in [*range(39), "unknown"]], [0] * 20 + [1] * 20)


@pytest.mark.parametrize("labels", [[False, True], [-1, 1], [0.0, 2.0], ["1", "2"], ["否", "是"]])
def test_labels_come_back_as_they_were_given(labels, tmp_path):
    AdaBoostClassifier().fit([[0], [1]], labels).save(tmp_path / "model.json")
    predicted = AdaBoostClassifier.load(tmp_path / "model.json").predict([[0], [1]]).tolist()
    assert list(map(repr, predicted)) == list(map(repr, labels))


def test_a_loaded_model_has_sorted_classes_whichever_was_positive(tmp_path):
    data = csv_file(tmp_path / "a.csv", x=LI_HANG_X, y=LI_HANG_Y)
    assert command("train", data, "--positive", -1, "--save", tmp_path / "model.json").code == 0
    model = AdaBoostClassifier.load(tmp_path / "model.json")
    assert (model.classes_.tolist(), model.predict(X).tolist()) == ([-1, 1], LI_HANG_Y)
    assert np.sign(model.decision_function(X)).tolist() == LI_HANG_Y
    assert model.classes_[model.predict_proba(X).argmax(axis=1)].tolist() == LI_HANG_Y
    with pytest.raises(LabError, match="AdaBoostClassifier"):
        AdaBoostRegressor.load(tmp_path / "model.json")


def test_a_pickle_predicts_and_holds_no_training_rows():
    rows = np.random.default_rng(1).normal(size=(2000, 5))
    model = AdaBoostClassifier(5).fit(rows, rows[:, 0] * rows[:, 1] > 0.2)
    pickled = pickle.dumps(model)
    assert len(pickled) < 5000
    assert np.array_equal(pickle.loads(pickled).predict_proba(rows), model.predict_proba(rows))
    assert pickle.loads(pickled).rounds_ == model.rounds_


def test_changing_the_data_afterwards_changes_nothing():
    rows = X.copy(order="F")
    model = AdaBoostClassifier(5).fit(rows, LI_HANG_Y)
    rows[:] = 0
    assert model.weights_after(2)[3] == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    ("params", "data", "said"),
    [
        ({"n_estimators": 0}, {}, "n_estimators cannot be “0”"),
        ({"max_depth": None}, {}, "max_depth cannot be “None”"),
        ({"algorithm": "r2"}, {}, "predicts a number"),
        ({"algorithm": "real"}, {"y": [0, 1, 2]}, "SAMME"),
        ({"estimator": object()}, {}, "fit method"),
        ({}, {"X": [[1], [np.inf], [3]]}, "infinity"),
        ({}, {"X": [[1], [2, 3], [4]]}, "same number"),
        ({}, {"X": pd.DataFrame([[1, 2]] * 3, columns=["a", "a"])}, "same name"),
        ({}, {"y": ["a", None, "b"]}, "missing"),
        ({}, {"y": ["a", np.nan, "b"]}, "missing"),
        ({}, {"y": ["a", 1, "b"]}, "mix"),
        ({}, {"y": [0, 1]}, "3 rows"),
        ({}, {"sample_weight": [1, -1, 1]}, "negative"),
        ({}, {"sample_weight": [1, np.nan, 1]}, "finite"),
    ],
)
def test_bad_input_is_named(params, data, said):
    with pytest.raises(LabError, match=said):
        AdaBoostClassifier(**params).fit(**{"X": [[1], [2], [3]], "y": [0, 0, 1]} | data)


@pytest.mark.parametrize("value", ["many", 1e200])
def test_a_quantity_must_be_a_number_that_can_be_squared(value):
    with pytest.raises(LabError, match=r"finite numbers, up to 1e\+100"):
        AdaBoostRegressor().fit([[1], [2]], [value, value])


def test_imports_only_what_is_used():
    script = """
import sys, adaboost_lab
assert "numpy" not in sys.modules
model = adaboost_lab.AdaBoostClassifier()
assert not hasattr(model, "classes_")
assert model.fit([[0], [1]], ["a", "b"]).predict([[1]]) == ["b"]
assert not {"sklearn", "pandas", "scipy", "chardet", "python_calamine"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(adaboost_lab.__file__).parents[1], check=True)
