"""Each algorithm against a naive version from its paper's formulas, and against scikit-learn."""

import numpy as np
import pytest
from pytest import approx

from adaboost_lab.boosting import Problem
from tests.engine.boosting.runs import figures, noisy, trained

ROUNDS = 12


def best_stump(X, targets, weights):
    """The outputs of the stump with the least weighted squared error."""

    def fitted(left):
        return np.where(left, *(np.average(targets[side], weights=weights[side]) for side in (left, ~left)))

    return min(
        (fitted(column <= value) for column in X.T for value in sorted(column)[:-1]),
        key=lambda outputs: weights @ (targets - outputs) ** 2,
    )


@pytest.mark.parametrize("algorithm", ["real", "gentle"])
def test_real_and_gentle(algorithm):
    data = noisy(40, 2, 2)
    y, f = 2.0 * data.y - 1, np.zeros(40)
    training = trained(data, algorithm=algorithm, rounds=ROUNDS, learning_rate=0.5)
    for m in range(1, ROUNDS + 1):
        outputs = best_stump(data.X, y, np.exp(-y * f))
        if algorithm == "real":
            p = (1 + outputs) / 2
            outputs = 0.5 * np.log((p + 5e-7) / (1 - p + 5e-7))
        f += 0.5 * outputs
        assert training.scores_after(m) == approx(f)
    assert np.prod(figures(training, "z")) == approx(np.exp(-y * f).mean())


def test_logit():
    data = noisy(40, 2, 2)
    f, training = np.zeros(40), trained(data, algorithm="logit", rounds=ROUNDS)
    for m in range(1, ROUNDS + 1):
        p = np.exp(f) / (np.exp(f) + np.exp(-f))
        response = np.clip((data.y - p) / (p * (1 - p)), -4, 4)
        f += 0.5 * best_stump(data.X, response, p * (1 - p))
        assert training.targets(m) == approx(response)
        assert training.scores_after(m) == approx(f)


@pytest.mark.parametrize("loss", ["linear", "square", "exponential"])
def test_r2(loss):
    data = noisy(40, 2, 0, seed=3)
    training = trained(data, data, algorithm="r2", loss=loss, rounds=ROUNDS)
    weights, outputs, alphas, medians = np.full(40, 1 / 40), [], [], []
    while len(alphas) < ROUNDS:
        fitted = best_stump(data.X, data.y, weights)
        miss = abs(fitted - data.y) / abs(fitted - data.y).max()
        losses = {"linear": miss, "square": miss**2, "exponential": 1 - np.exp(-miss)}[loss]
        if (error := weights @ losses) >= 0.5:
            break
        beta = error / (1 - error)
        weights = weights * beta ** (1 - losses) / (weights @ beta ** (1 - losses))
        outputs, alphas = [*outputs, fitted], [*alphas, np.log(1 / beta)]
        rows = np.transpose(outputs)
        medians.append([min(value for value in row if (row <= value) @ alphas >= sum(alphas) / 2) for row in rows])
    assert len(alphas) > 3
    assert figures(training, "alpha") == approx(alphas)
    assert np.array(list(training.ensemble().staged_scores(data.X))) == approx(np.array(medians))
    assert training.train_loss == training.test_loss == approx(((data.y - medians) ** 2).sum(axis=1).tolist())


@pytest.mark.parametrize("n_classes", [2, 5])
@pytest.mark.parametrize("depth", [1, 3])
def test_gini_agrees_with_scikit_learn(n_classes, depth):
    ensemble, tree = pytest.importorskip("sklearn.ensemble"), pytest.importorskip("sklearn.tree")
    data = noisy(500, 5, n_classes)
    theirs = ensemble.AdaBoostClassifier(tree.DecisionTreeClassifier(max_depth=depth), n_estimators=30, random_state=0)
    theirs.fit(data.X, data.y)
    ours = trained(data, criterion="gini", depth=depth, rounds=30)
    assert figures(ours, "error") == approx(theirs.estimator_errors_.tolist(), abs=1e-12)
    assert figures(ours, "alpha") == approx((theirs.estimator_weights_ / 2).tolist())
    assert (ours.ensemble().predict(data.X) == theirs.predict(data.X)).all()


@pytest.mark.parametrize("rate", [0.2, 1])
def test_residual_agrees_with_scikit_learn_far_from_zero(rate):
    ensemble = pytest.importorskip("sklearn.ensemble")
    data, weights = noisy(300, 4, 0), 1.0 + np.arange(300) % 3
    theirs = ensemble.GradientBoostingRegressor(n_estimators=10, learning_rate=rate, max_depth=3, random_state=0)
    theirs.fit(data.X, data.y + 2000, weights)
    problem = Problem(data.X, data.y + 2000, 0, weights=weights)
    ours = trained(problem, algorithm="residual", depth=3, rounds=10, learning_rate=rate)
    expected = approx(np.array(list(theirs.staged_predict(data.X))), abs=1e-8)
    assert np.array(list(ours.ensemble().staged_scores(data.X))) == expected
    assert np.array([ours.scores_after(m) for m in range(1, 11)]) == expected


@pytest.mark.parametrize("algorithm", ["r2", "residual"])
def test_some_rows_have_the_scores_that_they_have_among_all(algorithm):
    training, rows = trained(noisy(40, 2, 0, seed=3), algorithm=algorithm, rounds=3), np.array([31, 2, 17])
    assert training.scores_after(2, rows).tolist() == training.scores_after(2)[rows].tolist()
