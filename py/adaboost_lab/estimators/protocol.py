"""What scikit-learn asks of any estimator, met without importing it."""

import inspect
import sys
from typing import Any, Self

from adaboost_lab.text.messages import LabError


class NotFittedError(ValueError, AttributeError):
    """The estimator was used before `fit`."""


class DataConversionWarning(UserWarning):
    """The input was not in the shape expected, and was converted."""


def as_scikit_learn(kind: type[Any]) -> Any:
    """scikit-learn's class of the same name if the program uses scikit-learn, so that its handlers catch ours."""
    return getattr(sys.modules.get("sklearn.exceptions"), kind.__name__, kind)


class Parameterised:
    """An object whose parameters are those of its `__init__`, stored unchanged under the same names."""

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        return {name: parameter.default for name, parameter in inspect.signature(cls).parameters.items()}

    def _store(self, arguments: dict[str, Any]) -> None:
        """Called by `__init__` with its `locals()`."""
        for name in self._defaults():
            setattr(self, name, arguments[name])

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = {name: getattr(self, name) for name in self._defaults()}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params") and not isinstance(value, type):
                params |= {f"{name}__{inner}": each for inner, each in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        # Sorted, so that a new `estimator` is in place before any `estimator__name` is set on it.
        for key, value in sorted(params.items()):
            name, _, inner = key.partition("__")
            if name not in self._defaults() or (inner and not hasattr(getattr(self, name), "set_params")):
                raise LabError("option.unknown", names=[key])
            if inner:
                getattr(self, name).set_params(**{inner: value})
            else:
                setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        shown = {name: repr(getattr(self, name)) for name in self._defaults()}
        changed = (f"{name}={shown[name]}" for name, usual in self._defaults().items() if shown[name] != repr(usual))
        return f"{type(self).__name__}({', '.join(changed)})"
