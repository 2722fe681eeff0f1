"""Kinds of input that have broken other boosting tools, through the library and the command."""

import re

import numpy as np
import pytest

from adaboost_lab import AdaBoostClassifier, LabError
from tests.native.command import LI_HANG_X, LI_HANG_Y, command, csv_file

S = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]


def column(x):
    return np.array(x, dtype=float)[:, None]


def fitted(x, y, weights=None, **params):
    return AdaBoostClassifier(**params).fit(column(x), list(y), weights)


@pytest.fixture
def train(tmp_path):
    def run(x, y, *flags, **more):
        return command("train", csv_file(tmp_path / "a.csv", x=x, **more, y=y), "--label", "y", "--json", *flags)

    return run


@pytest.fixture(scope="module")
def long_run():
    return fitted(LI_HANG_X, LI_HANG_Y, n_estimators=10_000)


@pytest.mark.parametrize("algorithm", ["discrete", "real", "gentle", "logit"])
def test_a_large_learning_rate_stays_finite(algorithm, train):
    model = fitted(*S, learning_rate=5, algorithm=algorithm)
    assert all(0 <= each.error <= 1 and np.isfinite(each.alpha) for each in model.rounds_)
    assert np.isfinite(model.predict_proba(column(S[0]))).all()
    assert model.weights_after(len(model.rounds_)).sum() == pytest.approx(1)
    assert model.stop_ in ("round-limit", "chance", "underflow")
    result = train(*S, "--learning-rate", 5, "--algorithm", algorithm).json
    assert all(each["error"] > 0 for each in result["rounds"])


def test_a_huge_learning_rate_is_refused_with_the_range(train):
    with pytest.raises(LabError, match=r"learning_rate cannot be “1000”.* to 10"):
        fitted(*S, learning_rate=1000)
    assert " to 10" in train(*S, "--learning-rate", 1000).error


def test_ten_thousand_rounds_keep_proper_weights(long_run):
    weights = long_run.weights_after(10_000)
    assert np.isfinite(weights).all()
    assert weights.sum() == pytest.approx(1)


def test_the_weights_of_a_middle_round_can_be_seen(long_run):
    # Round 5,001 was rated on these weights, and round 5,000's learner is left exactly at chance by them.
    weights = long_run.weights_after(5000)
    wrong = [each.learner.predict(column(LI_HANG_X)) != LI_HANG_Y for each in long_run.rounds_[4999:5001]]
    assert [weights @ rows for rows in wrong] == pytest.approx([0.5, long_run.rounds_[5000].error])


def test_a_perfect_first_round_is_a_whole_model(tmp_path):
    model = fitted([1, 2, 3, 4], "aabb")
    assert (len(model.rounds_), model.rounds_[0].alpha, model.stop_) == (1, 0.5, "perfect")
    model.save(tmp_path / "model.json")
    assert AdaBoostClassifier.load(tmp_path / "model.json").predict([[0], [9]]).tolist() == ["a", "b"]


def test_a_second_round_at_chance_keeps_the_first(train):
    model = fitted([1, 1, 1], "aab")
    assert ([each.error for each in model.rounds_], model.stop_) == ([pytest.approx(1 / 3)], "chance")
    result = train([1, 1, 1], "aab").json
    assert (len(result["rounds"]), result["stop"]) == (1, "chance")


def test_xor_needs_depth_two(train, tmp_path):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    with pytest.raises(LabError, match="no single split helps; try depth 2"):
        AdaBoostClassifier().fit(X, y)
    assert AdaBoostClassifier(max_depth=2).fit(X, y).score(X, y) == 1
    result = train([0, 0, 1, 1], y, z=[0, 1, 0, 1]).json
    assert (result["rounds"], result["stop"]) == ([], "no-split")
    assert "depth 2" in train([0, 0, 1, 1], y, "--save", tmp_path / "model.json", z=[0, 1, 0, 1]).error


def test_one_class_names_the_label(train):
    with pytest.raises(LabError, match="label y has only one class"):
        fitted([1, 2, 3], "aaa")
    with pytest.raises(LabError, match="label y has only one class"):
        fitted([1, 2, 3], "aab", [1, 1, 0])
    assert "label y has only one class" in train([1, 2, 4], "aaa").error


def test_a_split_never_leaves_one_class(train):
    result = train(range(0, 40, 2), "a" * 19 + "b", "--holdout", 0.9).json
    assert result["train"]["correct"] == result["train"]["rows"] == 2 + (result["train"]["rows"] > 2)
    assert result["rounds"][0]["rule"].startswith("b if x >")


def test_probabilities_are_not_squeezed():
    model = fitted(*S, n_estimators=200)
    probabilities = model.predict_proba(column(S[0]))
    assert probabilities.max(axis=1).min() > 0.999
    assert probabilities.argmax(axis=1).tolist() == model.predict(column(S[0])).tolist() == S[1]


def test_an_error_over_a_half_can_beat_chance():
    model = fitted([1, 2, 3, 4, 5], "abcde")
    assert model.rounds_[0].error == pytest.approx(0.6)
    assert model.rounds_[0].alpha == pytest.approx(0.5 * np.log(0.4 / 0.6 * 4))
    assert len(model.rounds_) > 1


def test_tiny_weights_are_equal_weights():
    tiny = fitted(*S, [1e-300] * 6)
    assert tiny.rounds_ == fitted(*S).rounds_
    assert tiny.feature_importances_.tolist() == [1]


def test_weight_zero_is_absent_and_weight_two_is_repeated(train):
    assert fitted([1, 2, 3, 9, 10], "aabbb", [1, 1, 0, 1, 1]).rules_ == ["b if x1 > 5.5"]
    assert (
        train([1, 2, 3, 9, 10], "aabbb", "--weight", "w", w=[1, 1, 0, 1, 1]).json["rounds"][0]["rule"] == "b if x > 5.5"
    )
    doubled, repeated = fitted(*S, [1, 1, 2, 1, 1, 1]), fitted([*S[0], 3], [*S[1], 1])
    assert doubled.rules_ == repeated.rules_
    assert [each.error for each in doubled.rounds_] == pytest.approx([each.error for each in repeated.rounds_])


def test_large_neighbours_are_told_apart(train):
    x = [20240131, 20240131, 20240132, 20240132]
    assert fitted(x, "aabb").predict(column(x)).tolist() == list("aabb")
    assert train(x, "aabb").json["rounds"][0]["rule"] == "b if x > 20240131.5"


@pytest.mark.parametrize(
    ("x", "y"), [([0.1234561, 0.1234569], [-1, 1]), ([1, 2, 3, 4, 5, 6], [1, 1, -1, -1, -1, 1]), (LI_HANG_X, LI_HANG_Y)]
)
def test_a_printed_rule_gives_its_printed_error(x, y, train):
    model = fitted(x, y, stop_at_error=0)
    printed = train(x, y).json["rounds"]
    for m, (each, in_library) in enumerate(zip(printed, model.rules_, strict=True)):
        for rule in (each["rule"], in_library):
            votes = np.full(len(x), -1 if rule == "always -1" else 1)
            if test := re.fullmatch(r"\+1 if x1? ([≤>]) (.+)", rule):
                votes[(np.array(x) <= float(test[2])) != (test[1] == "≤")] = -1
            assert model.weights_after(m) @ (votes != y) == pytest.approx(each["error"])


def test_the_best_stump_may_face_either_way(train):
    first = train([1, 2, 3, 4, 5, 6], "++---+").json["rounds"][0]
    assert (first["rule"], first["error"]) == ("+ if x ≤ 2.5", pytest.approx(1 / 6))


def test_no_threshold_falls_between_equal_values():
    model = fitted([1, 1, 2, 2, 2, 3], "ababbb")
    assert {branch.split.threshold for each in model.rounds_ for branch in each.learner.tree.branches()} <= {1.5, 2.5}
    assert model.rounds_[0].error == pytest.approx(1 / 3)


def test_a_grid_reaches_negative_values(train):
    assert fitted([-4, -3, -2, -1], "aabb", grid_step=0.01).score(column([-4, -3, -2, -1]), list("aabb")) == 1
    assert train([-4, -3, -2, -1], "aabb", "--grid-step", 0.01).json["train"] == {"correct": 4, "rows": 4}


def test_missing_values_drop_no_row(train):
    assert fitted([1, np.nan, 3, 4], "aabb").predict(column([1, np.nan, 3, 4])).tolist() == list("aabb")
    assert train([1, "", 3, 4], "aabb").json["train"] == {"correct": 4, "rows": 4}
    assert fitted([1, 2, 3, 4, 5], "aabbb").predict([[np.nan]]).tolist() == ["b"]
