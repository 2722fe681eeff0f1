"""The peers: native, on one thread, with the same rounds and depth, and timed from arrays to a model."""

from lightgbm import LGBMClassifier
from sklearn import ensemble, tree
from xgboost import XGBClassifier

from tests.benchmarks.figure import timed


def scikit_learn(algorithm, depth, rounds):
    """Its nearest to each algorithm."""
    if algorithm == "r2":
        return ensemble.AdaBoostRegressor(
            tree.DecisionTreeRegressor(max_depth=depth), n_estimators=rounds, random_state=1
        )
    if algorithm in ("logit", "residual"):
        kind = ensemble.GradientBoostingClassifier if algorithm == "logit" else ensemble.GradientBoostingRegressor
        return kind(n_estimators=rounds, max_depth=depth, learning_rate=1.0, random_state=1)
    return ensemble.AdaBoostClassifier(
        tree.DecisionTreeClassifier(max_depth=depth), n_estimators=rounds, random_state=1
    )


def stump_boosters(rounds):
    same = {"n_estimators": rounds, "max_depth": 1, "learning_rate": 1.0, "n_jobs": 1}
    return {
        "scikit-learn": scikit_learn("discrete", 1, rounds),
        "XGBoost exact": XGBClassifier(tree_method="exact", **same),
        "XGBoost hist": XGBClassifier(tree_method="hist", **same),
        "LightGBM": LGBMClassifier(num_leaves=2, verbose=-1, **same),
    }


def fit_seconds(model, sample):
    """If scikit-learn stops early, its time is scaled up to the rounds asked for."""
    X, y = sample.arrays
    seconds = timed(lambda: model.fit(X, y))
    return seconds * model.n_estimators / len(model.estimators_) if hasattr(model, "estimators_") else seconds
