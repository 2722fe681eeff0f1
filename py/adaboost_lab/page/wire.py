"""Between the calls' typed values and the plain ones that cross to JavaScript."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, Union, get_args, get_origin

import numpy as np

from adaboost_lab.settings.options import Options

# By numpy's letter for the kind of an array. JavaScript has no arrays of booleans, and no plain 64-bit integers.
ARRAY_TYPES = {"b": np.uint8, "i": np.int32, "u": np.int32, "f": np.float64}


def plain(value: Any) -> Any:
    """Dicts, lists, scalars and flat arrays. A key whose value is None is left out."""
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float | bytes):
        return value
    if isinstance(value, np.ndarray):
        return np.ascontiguousarray(value.ravel(), ARRAY_TYPES[value.dtype.kind])
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items() if item is not None}
    return [plain(item) for item in value]


def typed_arguments(function: Callable[..., object], arguments: Mapping[str, object]) -> dict[str, Any]:
    return {name: typed(value, function.__annotations__[name]) for name, value in arguments.items()}


def typed(value: Any, annotation: Any) -> Any:
    """The plain value as the annotation declares it. tsc has checked its shape, and options check their own values."""
    if isinstance(value, memoryview):
        return bytes(value)
    if annotation is object or not isinstance(value, dict | list):
        return value
    wanted = next(each for each in alternatives(annotation) if _can_hold(each, value))
    if isinstance(value, list):
        return [typed(item, get_args(wanted)[0]) for item in value]
    if get_origin(wanted):
        key_type, item_type = get_args(wanted)
        return {key_type(key): typed(item, item_type) for key, item in value.items()}
    if issubclass(wanted, Options):
        return wanted.parse(value)
    types = {field.name: field.type for field in fields(wanted)}
    return wanted(**{name: typed(item, types[name]) for name, item in value.items()})


def alternatives(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _can_hold(annotation: Any, value: dict[str, object] | list[object]) -> bool:
    """The dataclasses of a union are told apart by the names of their fields."""
    if container := get_origin(annotation):
        return isinstance(value, container)
    if not (isinstance(annotation, type) and is_dataclass(annotation) and isinstance(value, dict)):
        return False
    return issubclass(annotation, Options) or value.keys() <= {field.name for field in fields(annotation)}
