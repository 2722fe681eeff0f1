"""The two analyses that train models of their own: cross-validation and suspect rows."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from adaboost_lab.analysis.cross_validation import Validation
from adaboost_lab.analysis.jobs import Job, finished
from adaboost_lab.analysis.suspects import find_suspects
from adaboost_lab.data.splits import folds
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import LabError
from tests.engine.analysis.tables import dataset, messy, trained


def cross_validate(run, k, rounds):
    """The folds in reverse, since their order must not matter."""
    study = Validation(Run(run.dataset, replace(run.settings, rounds=rounds, stop_at_error="never")), k)
    return study.gather([finished(study.trial(number)) for number in reversed(range(study.n_trials))][::-1])


def left_out_predictions(run, k, m):
    """Each training row's prediction by m rounds trained without its fold."""
    predicted = np.empty(len(run.train))
    for kept, left_out in folds(run.train, k, run.settings.seed):
        settings = {"algorithm": run.recipe.algorithm, "balanced": run.settings.balanced, "stop_at_error": "never"}
        fold = trained(run.train.take(kept), rounds=m, depth=run.recipe.depth, holdout=0, **settings)
        predicted[left_out] = fold.training.ensemble().predict(run.train.X[left_out])
    return predicted


@pytest.mark.parametrize(("algorithm", "n_classes"), [("discrete", 2), ("discrete", 3), ("r2", 0), ("residual", 0)])
def test_the_curve_is_the_error_of_rows_left_out(algorithm, n_classes):
    run = trained(messy(n_classes), algorithm=algorithm, rounds=5)
    found = cross_validate(run, 3, 5)
    misses = [left_out_predictions(run, 3, m) - run.train.y for m in range(1, 6)]
    errors = [np.mean(miss != 0 if n_classes else miss**2) for miss in misses]
    assert found.mean == approx(errors)
    assert found.suggested == np.argmin(errors) + 1
    assert found.score.value == approx(1 - errors[-1] if n_classes else errors[-1] ** 0.5)
    assert (found.low <= found.mean).all()
    assert (found.mean < found.high).any()


def test_with_balanced_classes_the_suggestion_counts_each_class_equally():
    numeric = messy(0, rows=200, seed=0)
    data = dataset(numeric.X, numeric.y > np.quantile(numeric.y, 0.88), 2, {2: 4})
    run = trained(data, rounds=8, balanced=True, holdout=0)
    wrong = [left_out_predictions(run, 3, m) != data.y for m in range(1, 9)]
    balanced = [each[data.y == 0].mean() + each[data.y == 1].mean() for each in wrong]
    found = cross_validate(run, 3, 8)
    assert found.suggested == np.argmin(balanced) + 1 != np.argmin(found.mean) + 1


def test_cross_validation_never_reads_the_held_out_rows():
    data = messy(2)
    run = trained(data)
    spoiled = data.X.copy()
    spoiled[run.test_rows] += 100
    curves = [cross_validate(each, 5, 20).mean for each in (run, trained(replace(data, X=spoiled)))]
    assert curves[0].tolist() == curves[1].tolist()


def test_folds_that_stop_early_keep_their_last_error():
    run = trained(dataset(np.r_[0:6, 20:26][:, None], np.repeat([0, 1], 6), 2))
    found = cross_validate(run, 20, 4)
    assert (found.k, found.mean.tolist(), found.suggested) == (12, [0, 0, 0, 0], 1)


def test_a_fold_goes_in_steps():
    job, fractions = Job(Validation(trained(messy(2), rounds=5), 3).trial(0)), []
    while job.advance(0) is None:
        fractions.append(job.fraction)
    assert len(set(fractions)) >= 5
    assert fractions == sorted(fractions)


def test_one_row_of_each_class_cannot_be_cross_validated():
    with pytest.raises(LabError, match="too few rows"):
        cross_validate(trained(dataset(np.array([[0], [1]]), [0, 1], 2)), 5, 1)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("n_classes", "columns", "depth"), [(2, 2, 1), (2, 10, 1), (2, 5, 8), (3, 4, 2)])
def test_flipped_labels_top_the_suspects(n_classes, columns, depth, seed):
    random = np.random.default_rng(seed)
    y = random.integers(n_classes, size=1000)
    X = random.normal(size=(1000, columns)) + 6 * y[:, None] / columns**0.5
    flipped = random.choice(1000, 50, replace=False)
    y[flipped] = (y[flipped] + 1) % n_classes
    found = finished(find_suspects(dataset(X, y, n_classes), depth))
    assert len(set(found.rows[:50]) & set(flipped)) >= 40


def test_a_mistyped_value_tops_the_suspects_and_a_heavy_row_does_not():
    x = np.linspace(0, 10, 200)
    y, weights = np.sin(x), np.ones(200)
    y[70] *= 10
    weights[[5, 6]] = 20, 0
    found = finished(find_suspects(dataset(x[:, None], y, 0, weights=weights), 3))
    assert found.rows[0] == 70
    assert not {5, 6} & set(found.rows[:10])


def test_no_row_is_suspect_when_one_stump_gets_them_all_right():
    assert len(finished(find_suspects(dataset(np.arange(4)[:, None], [0, 0, 1, 1], 2), 1)).rows) == 0
