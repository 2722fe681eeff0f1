"""AdaBoost on one screen. X has a row for each example, and y holds their labels, each −1 or +1."""

import numpy as np

Stump = tuple[int, float, int]  # a column, a threshold, and the vote for values up to the threshold


def stump_votes(X: np.ndarray, stump: Stump) -> np.ndarray:
    column, threshold, sign = stump
    return np.where(X[:, column] <= threshold, sign, -sign)


def best_stump(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Stump:
    """Try every stump, and keep the first whose wrong rows weigh least."""
    stumps = []
    for column in range(X.shape[1]):
        values = np.unique(X[:, column])
        midpoints = (values[:-1] + values[1:]) / 2
        stumps += [(column, threshold, sign) for threshold in midpoints for sign in (-1, 1)]
    stumps += [(0, np.inf, -1), (0, np.inf, 1)]  # the same vote for every row

    errors = np.array([weights[stump_votes(X, stump) != y].sum() for stump in stumps])
    is_best = errors <= errors.min() + 1e-12  # Rounding must not break a tie.
    return stumps[int(is_best.argmax())]


def train(X: np.ndarray, y: np.ndarray, rounds: int) -> list[tuple[float, Stump]]:
    weights = np.full(len(y), 1 / len(y))  # At first, every row counts the same.
    model = []
    for _ in range(rounds):
        stump = best_stump(X, y, weights)
        votes = stump_votes(X, stump)
        error = weights[votes != y].sum()
        if error == 0:
            return [(0.5, stump)]  # It needs no help, and its alpha would be infinite.
        if error >= 0.5 - 1e-12:
            break  # It is no better than tossing a coin.
        alpha = 0.5 * np.log((1 - error) / error)  # The lower its error, the more say it gets.
        weights = weights * np.exp(-alpha * y * votes)  # Wrong rows gain weight, and right rows lose it.
        weights = weights / weights.sum()
        model.append((alpha, stump))
    return model


def predict(X: np.ndarray, model: list[tuple[float, Stump]]) -> np.ndarray:
    scores = np.zeros(len(X))
    for alpha, stump in model:
        scores += alpha * stump_votes(X, stump)
    return np.where(scores > 1e-12, 1, -1)  # A tied vote goes to −1.
