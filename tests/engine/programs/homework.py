"""AdaBoost as students write it: right programs in different styles, and one plain program with bugs planted in it."""

import numpy as np

from adaboost_lab.teaching.programs.runner import ProgramTable, allow_star_import_of_numpy, run_program
from tests.engine.examples import LI_HANG, nested_spheres

ROUNDS = 4


def table_of(X, y):
    return ProgramTable(X, 2 * y - 1)


def _thousands():
    X = nested_spheres(2400, seed=1).X[:, :3]
    # Rounded, so that programs with slow searches have few thresholds to try.
    return table_of(X.round(1), ((X**2).sum(axis=1) + X[:, 0] > 2.4).astype(int))


TABLES = {"example 8.1": table_of(LI_HANG.X, LI_HANG.y), "2,400 rows": _thousands()}


def run(source, table=TABLES["example 8.1"]):
    """The report, and what was printed."""
    printed = []
    report = run_program(f"ROUNDS = {ROUNDS}\n{source}", table, printed.append, lambda report: None)
    return report, "".join(printed)


def rounds_of(source, table):
    """What the program records, as `check_rounds` takes it."""
    rounds = []

    def record(**entries):
        rounds.append({name: np.array(value) for name, value in entries.items()})

    allow_star_import_of_numpy()
    exec(source, {"__name__": "__main__", "ROUNDS": ROUNDS, "np": np, "record": record, **table.variables()})
    return rounds


PLAIN = """
def search(w):
    best = (np.inf,)
    for j in range(X.shape[1]):
        for t in np.unique(X[:, j]):
            for s in (1, -1):
                e = w[np.where(X[:, j] < t, s, -s) != y].sum()
                if e < best[0] - 1e-12:
                    best = (e, j, t, s)
    return best

w = np.ones(len(y)) / len(y)
f = np.zeros(len(y))
for m in range(ROUNDS):
    e, j, t, s = search(w)
    h = np.where(X[:, j] < t, s, -s)
    a = 0.5 * np.log((1 - e) / e)
    f += a * h
    w = w * np.exp(-a * y * h)
    w /= w.sum()
    record(votes=h, error=e, alpha=a, weights=w)
"""

RIGHT = {
    "plain": PLAIN,
    "lists and loops": """
import math

rows, labels = X.tolist(), y.tolist()
n = len(rows)
D = [1 / n] * n
for m in range(ROUNDS):
    best = None
    for j in range(len(rows[0])):
        order = sorted(range(n), key=lambda i: rows[i][j])
        e = sum(D[i] for i in range(n) if labels[i] == 1)
        for i, following in zip(order, order[1:]):
            e -= D[i] * labels[i]
            if rows[i][j] < rows[following][j]:
                for error, sign in (e, 1), (1 - e, -1):
                    if best is None or error <= best[0]:
                        best = error, j, rows[i][j], sign
    error, j, v, sign = best
    G = [sign if row[j] <= v else -sign for row in rows]
    alpha = math.log((1 - error) / error) / 2
    Z = 2 * math.sqrt(error * (1 - error))
    for i in range(n):
        D[i] *= math.exp(-alpha * labels[i] * G[i]) / Z
    record(votes=G, error=error, alpha=alpha, weights=D)
""",
    "matrices, a grid of ten steps and an epsilon": """
from numpy import *

data, labels = asmatrix(X), asmatrix(y).T
D = asmatrix(ones((len(y), 1)) / len(y))
for m in range(ROUNDS):
    least = inf
    for j in range(data.shape[1]):
        low, high = data[:, j].min(), data[:, j].max()
        for step in range(-1, 11):
            for sign in (1.0, -1.0):
                guess = asmatrix(where(data[:, j] <= low + step * (high - low) / 10, -sign, sign))
                e = D.T * (guess != labels)
                if e < least:
                    least, chosen = e, guess
    alpha = 0.5 * log((1 - least) / (least + 1e-10))
    D = multiply(D, exp(multiply(-alpha.item() * labels, chosen)))
    D = D / D.sum()
    record(votes=chosen, error=least, alpha=alpha, weights=D)
""",
    "ESL, with weights of 1 that are never normalised": """
cuts = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1]]
pool = np.array([s * np.where(X[:, j] > t, 1, -1) for j, t in cuts for s in (1, -1)])
w = np.ones(len(y))
for m in range(ROUNDS):
    errors = (pool != y) @ w / w.sum()
    G, err = pool[errors.argmin()], errors.min()
    alpha = np.log((1 - err) / err)
    w *= np.exp(alpha * (G != y))
    record(votes=G, error=err, alpha=alpha, weights=w)
""",
    "classes, with Gini stumps": """
class Stump:
    def fit(self, X, y, w):
        def impurity(side):
            positive, total = w[side & (y > 0)].sum(), w[side].sum()
            return positive * (total - positive) / total

        cuts = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1]]
        self.j, self.t = min(cuts, key=lambda c: impurity(X[:, c[0]] <= c[1]) + impurity(X[:, c[0]] > c[1]))
        left = X[:, self.j] <= self.t
        self.leaves = [1 if w[side] @ y[side] > 0 else -1 for side in (left, ~left)]
        return self

    def predict(self, X):
        return np.where(X[:, self.j] <= self.t, *self.leaves)

class AdaBoost:
    def fit(self, X, y):
        self.w = np.full(len(y), 1 / len(y))
        for _ in range(ROUNDS):
            h = Stump().fit(X, y, self.w).predict(X)
            e = np.average(h != y, weights=self.w)
            self.w = np.where(h != y, self.w / (2 * e), self.w / (2 * (1 - e)))
            record(votes=h, error=e, alpha=np.arctanh(1 - 2 * e), weights=self.w)

if __name__ == "__main__":
    AdaBoost().fit(X, y)
""",
    "Freund and Schapire's beta, on labels 0 and 1": """
y = (y > 0).astype(int)
pool = [(X[:, j] > t) ^ flip for j in range(X.shape[1]) for t in np.unique(X[:, j]) for flip in (False, True)]
w = np.full(len(y), 1 / len(y))
for t in range(ROUNDS):
    p = w / w.sum()
    h = min(pool, key=lambda h: p @ abs(h - y))
    epsilon = p @ abs(h - y)
    beta = epsilon / (1 - epsilon)
    w = w * beta ** (1 - abs(h - y))
    record(votes=h, error=epsilon, alpha=np.log(1 / beta), weights=w)
""",
    "one direction only, so that alpha may be negative": """
pool = [np.where(X[:, j] > t, 1, -1) for j in range(X.shape[1]) for t in np.unique(X[:, j])]
scores = np.zeros(len(y))
D = np.full(len(y), 1 / len(y))
for m in range(ROUNDS):
    h = max(pool, key=lambda h: abs(D @ (h * y)))
    edge = D @ (h * y)
    alpha = 0.5 * np.log((1 + edge) / (1 - edge))
    scores += alpha * h
    D = np.exp(-y * scores) / np.exp(-y * scores).sum()
    record(votes=h, error=(1 - edge) / 2, alpha=alpha, weights=D)
""",
    "32-bit floats and random thresholds": """
generator = np.random.default_rng(3)
w = np.full(len(y), 1 / len(y), np.float32)
for m in range(ROUNDS):
    cuts = zip(generator.integers(X.shape[1], size=15), generator.uniform(X.min(), X.max(), 15))
    pool = [s * np.where(X[:, j] > t, 1, -1).astype(np.float32) for j, t in cuts for s in (1, -1)]
    h = min(pool, key=lambda h: w[h != y].sum())
    e = w[h != y].sum()
    a = np.float32(0.5) * np.log((1 - e) / e)
    w *= np.exp(-a * h * y.astype(np.float32))
    w /= w.sum()
    record(votes=h, error=e, alpha=a, weights=w)
""",
    "a tree of two levels, fitted to drawn rows": """
np.random.seed(1)

def grow(rows, depth, everywhere):
    label = 1 if y[rows].sum() > 0 else -1
    cuts = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[rows, j])[:-1]]
    if not (depth and cuts):
        return np.full(everywhere.sum(), label)
    j, t = max(cuts, key=lambda c: abs((y[rows] - y[rows].mean())[X[rows, c[0]] <= c[1]].sum()))
    votes = np.zeros(len(y))
    for side in X[:, j] <= t, X[:, j] > t:
        votes[everywhere & side] = grow(rows[side[rows]], depth - 1, everywhere & side)
    return votes[everywhere]

w = np.full(len(y), 1 / len(y))
for m in range(ROUNDS):
    h = grow(np.random.choice(len(y), len(y), p=w), 2, np.full(len(y), True))
    e = w[h != y].sum()
    a = 0.5 * np.log((1 - e) / e)
    w = w * np.exp(-a * y * h)
    w /= w.sum()
    record(votes=h, error=e, alpha=a, weights=w)
""",
    "recorded before the update": PLAIN.replace("record(votes=h, error=e, alpha=a, weights=w)", "").replace(
        "f += a * h", "record(votes=h, error=e, alpha=a, weights=w)"
    ),
    "rounded to be shown": PLAIN.replace("e, alpha=a, weights=w", "round(e, 4), alpha=round(a, 3), weights=w.round(6)"),
    "alpha rounded and used so": PLAIN.replace("0.5 * np.log((1 - e) / e)", "round(0.5 * np.log((1 - e) / e), 4)"),
    "a large epsilon": PLAIN.replace("(1 - e) / e", "(1 - e + 1e-5) / (e + 1e-5)"),
}


def planted(*changes):
    source = PLAIN
    for old, new in changes:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


UPDATE, NORMALISE = "w = w * np.exp(-a * y * h)", "w /= w.sum()"
PREDICT, ALPHA = "h = np.where(X[:, j] < t, s, -s)", "0.5 * np.log((1 - e) / e)"
# The program, and its first mistake: the round, the entry, and how the cause's code ends.
BUGS = {
    "labels left as 0 and 1": (planted(("-a * y * h", "-a * (y > 0) * h")), 1, "weights", "zero-one"),
    "votes left as 0 and 1": (
        planted((PREDICT, f"{PREDICT} > 0\n    e = w[h != y].sum()")),
        1,
        "error",
        "zero-one",
    ),
    "weights never updated": (planted((UPDATE, "w * np.exp(-a * y * h)")), 1, "weights", "not-updated"),
    "new weights never used": (
        planted(("search(w)\n    h", "search(np.ones(len(y)) / len(y))\n    h")),
        2,
        "error",
        "not-updated",
    ),
    "weights not normalised": (planted((NORMALISE, "")), 2, "error", "unnormalised-error"),
    "error flipped but not the votes": (planted((PREDICT, "h = np.where(X[:, j] < t, -s, s)")), 1, "error", "flipped"),
    "< in the search, <= in prediction": (planted((PREDICT, PREDICT.replace("<", "<="))), 1, "error", "threshold"),
    "rows counted": (planted((PREDICT, f"{PREDICT}\n    e = np.mean(h != y)")), 2, "error", "counted"),
    "no half": (planted((ALPHA, "np.log((1 - e) / e)")), 1, "alpha", "half"),
    "log10": (planted(("np.log(", "np.log10(")), 1, "alpha", "log10"),
    "log2": (planted(("np.log(", "np.log2(")), 1, "alpha", "log2"),
    "ratio upside down": (planted(("(1 - e) / e", "e / (1 - e)")), 1, "alpha", "upside-down"),
    "log10 and no half": (planted((ALPHA, "np.log10((1 - e) / e)")), 1, "alpha", "together"),
    "the exponent's sign": (planted(("-a * y * h", "a * y * h")), 1, "weights", "sign"),
    "alpha twice": (planted(("-a * y * h", "-a * y * (a * h)")), 1, "weights", "alpha-twice"),
    "alpha doubled": (planted(("-a * y * h", "-2 * a * y * h")), 1, "weights", "alpha-doubled"),
    "the whole vote": (planted(("-a * y * h", "-y * f")), 2, "weights", "whole-vote"),
    "old weights forgotten": (planted(("w * np.exp", "np.exp")), 2, "weights", "from-even"),
    "only wrong rows, with the half": (planted(("-a * y * h", "a * (y != h)")), 1, "weights", "wrong-rows-only"),
}
