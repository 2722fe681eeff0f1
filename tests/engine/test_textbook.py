"""textbook.py is a second copy of the algorithm, so it must give what the engine gives."""

import random

import numpy as np
import pytest

from adaboost_lab import textbook
from adaboost_lab.boosting import Problem, Recipe, Training


@pytest.mark.parametrize("seed", range(60))
def test_it_equals_the_engine_round_by_round(seed):
    """Few distinct values make many ties, constant stumps, perfect stumps and dead ends."""
    draw = random.Random(seed)
    rows, columns, values = draw.randint(2, 25), draw.randint(1, 3), draw.choice([1, 2, 4, 1000])
    X = np.array([[draw.randrange(values) for _ in range(columns)] for _ in range(rows)], float)
    y = np.array([-1, 1, *draw.choices([-1, 1], k=rows - 2)])
    new_rows = np.vstack([X, X + 0.4, X - 0.6])

    model = textbook.train(X, y, rounds=8)
    training = Training(Problem(X, y > 0, n_classes=2), Recipe(rounds=8))

    for (alpha, stump), engine in zip(model, list(training), strict=True):
        assert alpha == pytest.approx(engine.alpha)
        assert (textbook.stump_votes(new_rows, stump) == 2 * engine.learner.predict(new_rows) - 1).all()
    assert (textbook.predict(new_rows, model) == 2 * training.ensemble().predict(new_rows) - 1).all()
