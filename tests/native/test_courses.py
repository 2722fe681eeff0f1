"""Given classifiers, resampling and bagging in the library and the command."""

import runpy

import numpy as np
import pytest
from sklearn import datasets, ensemble
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from adaboost_lab import AdaBoostClassifier, AdaBoostRegressor
from tests.engine.examples import FOUR_POINTS, QUIZ, TAN, TAN_DRAW
from tests.native.command import command


def errors_of(tmp_path, text, *flags):
    (tmp_path / "problem.txt").write_text(text, encoding="utf-8")
    return [each["error"] for each in command("train", tmp_path / "problem.txt", "--json", *flags).json["rounds"]]


def test_the_command_takes_each_course_s_problem(tmp_path):
    assert errors_of(tmp_path, FOUR_POINTS) == [1 / 4]
    furthest = errors_of(tmp_path, FOUR_POINTS, "--choose", "furthest", "--rounds", 4)
    assert furthest == pytest.approx([1 / 4, 5 / 6, 3 / 10, 9 / 14])
    assert errors_of(tmp_path, TAN, "--resample", "--drawn-rows", TAN_DRAW)[0] == pytest.approx(0.3)
    printed = command("train", tmp_path / "problem.txt", "--resample", "--drawn-rows", TAN_DRAW).out
    assert "1 4 5 6 6 7 7 7 8 10" in printed
    assert errors_of(tmp_path, QUIZ.csv, "--no-constant")[0] == pytest.approx(2 / 5)
    assert len(errors_of(tmp_path, TAN, "--algorithm", "bagging", "--rounds", 10)) == 10


def test_a_pool_of_votes_is_saved_and_predicts(tmp_path):
    y = np.array([1, -1, 1, -1])
    votes = y[:, None] * np.array([[-1, 1, -1], [1, -1, -1], [1, -1, -1], [1, -1, 1]])
    model = AdaBoostClassifier(4, pool=True, choose="furthest").fit(votes, y)
    assert model.estimator_errors_ == pytest.approx([1 / 4, 5 / 6, 3 / 10, 9 / 14])
    assert model.rules_ == ["x1", "x3", "x1", "x3"]
    model.save(tmp_path / "model.json")
    loaded = AdaBoostClassifier.load(tmp_path / "model.json")
    assert (loaded.pool, loaded.choose) == (True, "furthest")
    scores = votes[:, [0, 2, 0, 2]] @ [each.alpha for each in model.rounds_]
    assert loaded.decision_function(votes) == pytest.approx(scores)


@pytest.mark.parametrize("learner", [KNeighborsClassifier(), make_pipeline(StandardScaler(), KNeighborsClassifier())])
def test_a_learner_that_takes_no_weights_is_boosted_by_resampling(learner):
    X, y = datasets.make_moons(300, noise=0.25, random_state=0)
    model = AdaBoostClassifier(learner, n_estimators=10).fit(X[:200], y[:200])
    assert len(model.rounds_) == 10
    drawn = model.estimators_samples_[3]
    assert model.estimators_[3].predict(X).tolist() == learner.fit(X[drawn], y[drawn]).predict(X).tolist()
    assert model.score(X[:200], y[:200]) > learner.fit(X[:200], y[:200]).score(X[:200], y[:200])
    assert model.score(X[200:], y[200:]) > 0.85
    with pytest.raises(ValueError, match="takes no sample_weight"):
        AdaBoostClassifier(learner, resample=False).fit(X, y)


@pytest.mark.parametrize("learner", [{"estimator": DecisionTreeRegressor()}, {"max_depth": 50}], ids=["own", "ours"])
def test_unpruned_trees_under_r2_do_as_well_as_scikit_learn_s(learner):
    X, y = datasets.load_diabetes(return_X_y=True)
    theirs = ensemble.AdaBoostRegressor(DecisionTreeRegressor(), n_estimators=15, random_state=0)
    ours = AdaBoostRegressor(n_estimators=15, random_state=0, **learner)
    assert cross_val_score(ours, X, y, cv=3).mean() > cross_val_score(theirs, X, y, cv=3).mean() - 0.05 > 0.2


@pytest.mark.parametrize("load", [datasets.load_breast_cancer, datasets.load_wine])
def test_bagging_gives_shares_of_votes_wherever_it_goes(load, tmp_path):
    X, y = load(return_X_y=True)
    model = AdaBoostClassifier(7, algorithm="bagging").fit(X[::2], y[::2])
    assert model.score(X[1::2], y[1::2]) > 0.9
    votes = np.array([tree.predict(X) for tree in model.estimators_])[:, :, None] == model.classes_
    for m, shares in enumerate(model.staged_predict_proba(X), 1):
        assert shares == pytest.approx(votes[:m].mean(axis=0))

    model.save(tmp_path / "model.json")
    assert AdaBoostClassifier.load(tmp_path / "model.json").predict_proba(X) == pytest.approx(votes.mean(axis=0))
    (tmp_path / "exported.py").write_text(model.to_python(), encoding="utf-8")
    exported = runpy.run_path(tmp_path / "exported.py")["probabilities"]
    assert np.array([list(exported(row).values()) for row in X[:60].tolist()]) == pytest.approx(votes.mean(axis=0)[:60])
