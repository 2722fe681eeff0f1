"""Parsed JSON as typed values, or an error that says where it is wrong."""

import re
import sys
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from adaboost_lab.text.messages import LabError

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_fields_of = cache(get_type_hints)


def require(condition: object, place: str) -> None:
    if not condition:
        raise LabError("model.damaged", place=place)


def checked(value: Any, hint: Any, place: str) -> Any:
    """`value` as the type `hint`: a dataclass, tuple[T, ...], a Literal, a plain type, or a union of plain types."""
    origin, inner = get_origin(hint), get_args(hint)
    if isinstance(hint, type) and is_dataclass(hint):
        hints = _fields_of(hint)
        require_keys(value, hints.keys(), place)
        return hint(**{name: checked(value[name], each, f"{place}.{name}") for name, each in hints.items()})
    if origin is tuple:
        require(isinstance(value, list), place)
        return tuple(checked(item, inner[0], f"{place}[{index}]") for index, item in enumerate(value))
    if origin is Literal:
        require(value in inner, place)
    elif hint is not Any:
        require(any(is_a(value, kind) for kind in (inner if origin in (Union, UnionType) else [hint])), place)
    return value


def require_keys(value: Any, keys: Any, place: str) -> None:
    """An unknown key is refused too: it may be a misspelling, or carry a meaning that would be lost."""
    require(isinstance(value, dict), place)
    if value.keys() != keys:
        require(False, f"{place}.{min(value.keys() ^ keys)[:40]}")


def is_a(value: Any, kind: type) -> bool:
    if kind is float:
        return type(value) in (int, float) and abs(value) <= sys.float_info.max
    return type(value) is kind and not (isinstance(value, str) and _HALF_CHARACTER.search(value))
