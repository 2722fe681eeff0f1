"""The estimators' parameters, in scikit-learn's words, as the lab's settings and back."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from numbers import Real
from typing import Any

from adaboost_lab.boosting.algorithms import AdaBoost, RealAdaBoost
from adaboost_lab.settings import Settings

AUTOMATIC = "auto"
SETTING_NAMES = {
    "n_estimators": "rounds",
    "max_depth": "depth",
    "min_samples_leaf": "min_leaf",
    "min_weight_fraction_leaf": "min_leaf_weight",
    "subsample": "row_share",
    "colsample_bytree": "column_share",
    "random_state": "seed",
}
# scikit-learn's algorithms, with the stumps that it uses unless it is told otherwise.
SCIKIT_LEARN_ALGORITHMS: dict[str, dict[str, Any]] = {
    "SAMME": {"algorithm": AdaBoost.name, "criterion": "gini", "max_depth": 1},
    "SAMME.R": {"algorithm": RealAdaBoost.name, "max_depth": 1},
}


def settings_from(parameters: Mapping[str, Any], defaults: Mapping[str, Any]) -> Settings:
    parameters = _with_implied(parameters, defaults)
    parameters["random_state"] = _seed_from(parameters["random_state"])

    options, values = Settings.table(), {}
    for parameter, value in parameters.items():
        name = SETTING_NAMES.get(parameter, parameter)
        if name not in options or _is_automatic(value):
            continue
        if value is None and defaults.get(parameter) is not None:
            # scikit-learn's max_depth=None means no limit. As text it is refused, and not read as the default.
            values[name] = options[name].accept(name, "None", parameter)
        else:
            values[name] = options[name].accept(name, value, parameter)
    return Settings(**values)


def _with_implied(parameters: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """With one of scikit-learn's algorithms spelled out, in the parameters that the user left open."""
    implied = SCIKIT_LEARN_ALGORITHMS.get(str(parameters["algorithm"]), {})
    spelled_out = dict(parameters)
    for name, value in implied.items():
        is_open = parameters.get(name) in (AUTOMATIC, defaults.get(name))
        if is_open or name == "algorithm":
            spelled_out[name] = value
    return spelled_out


def parameters_from(settings: Settings, names: Iterable[str]) -> dict[str, Any]:
    """Those of the named parameters to which the settings give a value."""
    values = {name: getattr(settings, SETTING_NAMES.get(name, name), None) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def _seed_from(random_state: Any) -> Any:
    if hasattr(random_state, "randint"):  # numpy's RandomState
        return int(random_state.randint(2**31 - 1))
    return random_state


def takes_one_unnamed_argument(init: Callable[..., None]) -> Callable[..., None]:
    """That argument is a number of rounds or, as in scikit-learn, a weak learner.

    It stays out of the signature, since scikit-learn takes every name there for a parameter.
    """

    @wraps(init)
    def wrapper(self: object, first: Any = None, /, **named: Any) -> None:
        name = "n_estimators" if isinstance(first, Real | str) else "estimator"
        init(self, **({} if first is None else {name: first}), **named)

    return wrapper


def _is_automatic(value: Any) -> bool:
    return isinstance(value, str) and value == AUTOMATIC
