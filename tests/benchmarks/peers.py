"""The peers: native, on one thread, with the same rounds and depth, and timed from arrays to a model."""

from lightgbm import LGBMClassifier
from sklearn import ensemble, tree
from sklearn.model_selection import GridSearchCV
from xgboost import XGBClassifier

from tests.benchmarks.figure import timed


def scikit_learn(algorithm, depth, rounds, rate=1.0):
    """Its nearest to each algorithm."""
    if algorithm == "r2":
        return ensemble.AdaBoostRegressor(
            tree.DecisionTreeRegressor(max_depth=depth), n_estimators=rounds, random_state=1
        )
    if algorithm in ("logit", "residual"):
        kind = ensemble.GradientBoostingClassifier if algorithm == "logit" else ensemble.GradientBoostingRegressor
        return kind(n_estimators=rounds, max_depth=depth, learning_rate=rate, random_state=1)
    if algorithm == "bagging":
        return ensemble.BaggingClassifier(tree.DecisionTreeClassifier(max_depth=depth), rounds, random_state=1)
    return ensemble.AdaBoostClassifier(
        tree.DecisionTreeClassifier(max_depth=depth), n_estimators=rounds, random_state=1
    )


def histogram_booster(algorithm, depth, rounds, rate):
    classifies = algorithm == "logit"
    kind = ensemble.HistGradientBoostingClassifier if classifies else ensemble.HistGradientBoostingRegressor
    return kind(max_iter=rounds, max_depth=depth, learning_rate=rate, max_leaf_nodes=None, early_stopping=False)


def grid_search(tuning):
    """The same candidates, rounds and folds."""
    grid = [
        {
            "n_estimators": tuning.round_counts,
            "max_depth": [each.depth],
            "learning_rate": [each.learning_rate],
            "min_samples_leaf": [each.min_leaf],
            "subsample": [each.row_share],
            "max_features": [each.column_share],
        }
        for each in tuning.candidates
    ]
    return GridSearchCV(ensemble.GradientBoostingClassifier(random_state=1), grid, cv=tuning.folds)


def stump_boosters(rounds):
    same = {"n_estimators": rounds, "max_depth": 1, "learning_rate": 1.0, "n_jobs": 1}
    return {
        "XGBoost hist": XGBClassifier(tree_method="hist", **same),
        "LightGBM": LGBMClassifier(num_leaves=2, verbose=-1, **same),
    }


def fit_seconds(model, sample):
    return timed(lambda: model.fit(*sample.arrays))


def scikit_learn_seconds(sample, algorithm, depth, rounds, rate=1.0):
    """Its rounds all cost about the same, and slowly, so a quarter of them is timed and scaled up."""
    model = scikit_learn(algorithm, depth, rounds // 4, rate)
    return fit_seconds(model, sample) * rounds / len(model.estimators_)
