"""What a preset chooses, and what the sampling and calibration that it turns on really do."""

import numpy as np
import pytest

from adaboost_lab.boosting import Problem, Recipe
from adaboost_lab.boosting.sampling import Categories, Moments, Sampler
from adaboost_lab.model import Model
from adaboost_lab.model.export import python_function
from adaboost_lab.runs.presets import Shape, filled_in
from adaboost_lab.settings import Settings
from tests.engine.analysis.tables import dataset, trained
from tests.engine.boosting import runs


@pytest.mark.parametrize(
    ("preset", "shape", "depth"),
    [
        ("textbook", Shape(5000, 2), 1),
        ("textbook", Shape(99, 3), 1),
        ("textbook", Shape(100, 3), 2),
        ("textbook", Shape(20_000, 26), 8),
        ("classic", Shape(20_000, 26), 1),
    ],
)
def test_depth_grows_with_the_classes_except_in_homework(preset, shape, depth):
    assert filled_in(Settings(preset=preset), shape).depth == depth


def test_a_setting_overrides_the_preset_and_changes_no_other():
    shape = Shape(1000, 0)
    usual = filled_in(Settings(preset="recommended"), shape).chosen()
    assert filled_in(Settings(preset="recommended", algorithm="r2"), shape).chosen() == {**usual, "algorithm": "r2"}


@pytest.mark.parametrize("depth", [1, 3])
def test_a_sampled_tree_is_the_tree_of_its_rows_and_columns(depth):
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 6))
    problem = Problem(X, X.sum(axis=1), 0)
    recipe = {"algorithm": "r2", "rounds": 1, "depth": depth}
    shares = {"row_share": 0.5, "column_share": 0.5}
    sampler = Sampler(problem, Recipe(**shares), slice(None))
    rows, columns = sampler.rows(1, np.ones(300)), sampler.columns(1, problem.y, problem.starting_weights(), 0)
    assert (len(rows), len(columns)) == (pytest.approx(150, abs=25), 3)

    [sampled] = runs.trained(problem, **recipe, **shares).rounds
    [direct] = runs.trained(Problem(X[rows][:, columns], problem.y[rows], 0), **recipe).rounds
    assert sampled.learner.predict(X[rows]) == pytest.approx(direct.learner.predict(X[rows][:, columns]))


def test_meaningless_categories_give_standard_normal_evidence():
    random = np.random.default_rng(0)
    found = [
        Categories(random.integers(60, size=400)).evidence(Moments(random.normal(size=(1, 400)))) for _ in range(300)
    ]
    assert (np.mean(found), np.std(found)) == pytest.approx((0, 1), abs=0.15)


@pytest.mark.parametrize(("effect", "is_used"), [(0, False), (2, True)])
def test_many_codes_are_used_only_if_they_tell_something(effect, is_used):
    random = np.random.default_rng(0)
    codes, x = random.integers(100, size=800), random.normal(size=800)
    y = x + effect * (codes % 2 - 0.5) + random.normal(size=800) > 0
    problem = Problem(np.column_stack([codes, x]), y, 2, categorical=(0,))
    rounds = runs.trained(problem, rounds=5, screen_categories=True).rounds
    assert any(branch.split.column == 0 for each in rounds for branch in each.learner.branches()) == is_used


@pytest.fixture(scope="module")
def blobs():
    """Four overlapping classes, whose true probabilities are known."""
    random = np.random.default_rng(0)
    centres = np.array([[0, 0], [2, 0], [0, 2], [2, 2]])
    y = np.arange(1600) % 4
    X = centres[y] + random.normal(size=(1600, 2))
    density = np.exp(-np.square(X[:, None] - centres).sum(axis=2) / 2)
    run = trained(dataset(X, y, 4), preset="recommended", rounds=40, holdout=0.5)
    return run, (density / density.sum(axis=1, keepdims=True))[run.test_rows]


def test_many_class_probabilities_come_near_the_true_ones(blobs):
    run, true = blobs

    def log_loss(probabilities):
        return -np.log(probabilities[np.arange(len(run.test)), run.test.y]).mean()

    vote, raw = run.model().ensemble, run.training.ensemble()
    scores = vote.scores(run.test.X)
    assert log_loss(vote.probabilities(scores)) < 1.2 * log_loss(true) < log_loss(raw.probabilities(scores))


def test_the_saved_model_and_the_function_keep_the_calibration(blobs):
    model, row = blobs[0].model(), np.array([[0.5, 1.5]])
    expected = model.ensemble.probabilities(model.ensemble.scores(row))[0]
    assert Model.from_json(model.to_json()).ensemble.sharpness == model.ensemble.sharpness != 1
    function = {"__name__": __name__}
    exec(python_function(model), function)
    assert list(function["probabilities"]({"x0": 0.5, "x1": 1.5}).values()) == pytest.approx(expected)
