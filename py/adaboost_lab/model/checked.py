"""Parsed JSON as typed values, or an error that says where it is wrong.

A `place` is the path to a value in the file, such as "model.schema.features[2].kind".
"""

import re
import sys
from collections.abc import Set
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from adaboost_lab.settings.options import Options
from adaboost_lab.text.messages import LabError

LONGEST_KEY_SHOWN = 40

# JSON can spell half of a UTF-16 pair, which is no character and cannot be written out again.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_field_types = cache(get_type_hints)


class Damaged(LabError):
    def __init__(self, place: str) -> None:
        super().__init__("model.damaged", place=place)
        self.place = place


def require(condition: object, place: str) -> None:
    if not condition:
        raise Damaged(place)


def require_keys(value: dict[str, Any], keys: Set[str], place: str) -> None:
    """An unknown key is refused too: it may be a misspelling, or carry a meaning that would be lost."""
    if wrong := value.keys() ^ keys:
        raise Damaged(f"{place}.{min(wrong)[:LONGEST_KEY_SHOWN]}")


def is_a(value: Any, kind: type) -> bool:
    """Stricter than `isinstance`: true is not an int, and a float is any finite number."""
    if kind is float:
        return type(value) in (int, float) and abs(value) <= sys.float_info.max
    if kind is str:
        return type(value) is str and not _LONE_SURROGATE.search(value)
    return type(value) is kind


def checked(value: Any, hint: Any, place: str) -> Any:
    """`value` as the type `hint`: a dataclass, tuple[T, ...], a Literal, a plain type, or a union of these."""
    origin = get_origin(hint)
    if origin in (Union, UnionType):
        return _one_of(value, get_args(hint), place)
    if origin is tuple:
        return _tuple(value, get_args(hint)[0], place)
    if origin is Literal:
        require(value in get_args(hint), place)
        return value
    if issubclass(hint, Options):
        return _options(value, hint, place)
    if is_dataclass(hint):
        return _dataclass(value, hint, place)
    require(is_a(value, hint), place)
    return value


def _one_of(value: Any, hints: tuple[Any, ...], place: str) -> Any:
    failures = []
    for hint in hints:
        try:
            return checked(value, hint, place)
        except Damaged as failure:
            failures.append(failure)
    raise failures[0]


def _tuple(value: Any, item_hint: Any, place: str) -> tuple[Any, ...]:
    require(isinstance(value, list), place)
    return tuple(checked(item, item_hint, f"{place}[{index}]") for index, item in enumerate(value))


def _options(value: Any, kind: type[Options], place: str) -> Options:
    """Options check themselves. One that is left out, as a newer one is in an older file, takes its default."""
    require(isinstance(value, dict), place)
    require(all(is_a(each, str) for each in value.values() if isinstance(each, str)), place)
    try:
        return kind.parse(value)
    except LabError:
        raise Damaged(place) from None


def _dataclass(value: Any, kind: Any, place: str) -> Any:
    hints = _field_types(kind)
    require(isinstance(value, dict), place)
    require_keys(value, hints.keys(), place)
    fields = {name: checked(value[name], hint, f"{place}.{name}") for name, hint in hints.items()}
    return kind(**fields)
