"""The worker's only entry: a call by name, from plain values to plain values."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from importlib import import_module
from typing import Any

import numpy as np

from adaboost_lab.page.session import Session
from adaboost_lab.text.messages import LabError

session = Session()


def call(name: str, arguments: Mapping[str, Any], report: Callable[[float], None]) -> dict[str, Any]:
    """Run "MODULE.FUNCTION" from `views`. A module is imported on first use, which keeps start-up short."""
    module_name, _, function = name.partition(".")
    module = import_module(f"adaboost_lab.page.{module_name}")
    if function not in module.__all__:
        raise LookupError(f"{name} is not a call")
    session.report = report
    try:
        return {"value": plain(getattr(module, function)(session, **arguments))}
    except LabError as error:
        return {"error": plain(error.message)}


def plain(value: Any) -> Any:
    """Dicts, lists, scalars and flat arrays of the types that JavaScript has. A key whose value is None is left out."""
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.ndarray):
        dtype = {"b": np.uint8, "i": np.int32, "u": np.int32}.get(value.dtype.kind, np.float64)
        return np.ascontiguousarray(value.ravel(), dtype)
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items() if item is not None}
    return [plain(item) for item in value]
