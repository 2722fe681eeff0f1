"""Write the page's TypeScript types from the annotations of the calls and of the manifest."""

import inspect
import json
import pkgutil
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from importlib import import_module
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

import numpy as np

from adaboost_lab import page
from adaboost_lab.page.manifest import Manifest
from adaboost_lab.page.wire import alternatives
from adaboost_lab.settings.options import Options, OptionValue, OptionValues
from adaboost_lab.teaching.programs.runner import ProgramReport
from adaboost_lab.text.messages import Detail

PREAMBLE = """// Written by the build from py/adaboost_lab/page/. Do not edit.

/** A typed array from the worker, or a plain one from the build. */
export type Numbers = ArrayLike<number> & Iterable<number>;
export type Detail = string | number | Message | Detail[];
export type OptionValues = Record<string, OptionValue>;
"""
# Bytes are only ever sent to Python, which is given the Blob's content.
NAMED: list[tuple[object, str]] = [
    (str, "string"),
    (int, "number"),
    (float, "number"),
    (bool, "boolean"),
    (bytes, "Blob"),
    (object, "unknown"),
    (Any, "any"),
    (None, "undefined"),
    (NoneType, "undefined"),
    (Detail, "Detail"),
    (OptionValues, "OptionValues"),
]


def calls() -> Iterator[tuple[str, Callable[..., object]]]:
    for found in pkgutil.iter_modules(page.__path__):
        module = import_module(f"{page.__name__}.{found.name}")
        for name in getattr(module, "__all__", ()):
            yield f"{found.name}.{name}", getattr(module, name)


class Writer:
    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.interfaces: list[str] = []

    def text(self, annotation: Any, module: str) -> str:
        """`module` is where a name in quotes is looked up."""
        for known, name in NAMED:
            if annotation == known:
                return name
        if isinstance(annotation, str):
            return self.text(getattr(sys.modules[module], annotation), module)
        if isinstance(annotation, TypeVar):
            return annotation.__name__
        if len(members := alternatives(annotation)) > 1:
            return " | ".join(dict.fromkeys(self.text(member, module) for member in members))
        origin = get_origin(annotation) or annotation
        if origin is Literal:
            return " | ".join(map(json.dumps, get_args(annotation)))
        # In newer versions of numpy, NDArray is an alias that stands for its value.
        if origin is np.ndarray or get_origin(getattr(origin, "__value__", None)) is np.ndarray:
            return "Numbers"
        parts = [self.text(each, module) for each in get_args(annotation) if each is not ...]
        if is_dataclass(origin) and isinstance(origin, type):
            if issubclass(origin, Options):
                return "OptionValues"
            self.declare(origin)
            return origin.__name__ + _in_brackets(parts)
        if not parts:
            raise TypeError(f"{annotation} cannot cross to the page")
        if issubclass(origin, Mapping):
            return f"Record{_in_brackets(parts)}"
        if origin is tuple and ... not in get_args(annotation):
            return f"[{', '.join(parts)}]"
        return f"Array{_in_brackets(parts)}"

    def declare(self, dataclass: Any) -> None:
        name = dataclass.__name__
        if name in self.classes:
            if self.classes[name] is not dataclass:
                raise TypeError(f"{dataclass} and {self.classes[name]} need different names")
            return
        self.classes[name] = dataclass
        parameters = [each.__name__ for each in getattr(dataclass, "__parameters__", ())]
        lines = [f"export interface {name}{_in_brackets(parameters)} {{"]
        for field in fields(dataclass):
            is_optional = NoneType in alternatives(field.type)
            lines.append(f"  {self.member(field.name, field.type, is_optional, dataclass.__module__)};")
        self.interfaces.append("\n".join([*lines, "}"]))

    def member(self, name: str, annotation: Any, is_optional: bool, module: str) -> str:
        return f"{name}{'?' if is_optional else ''}: {self.text(annotation, module)}"

    def call(self, function: Callable[..., object]) -> str:
        signature, module = inspect.signature(function), function.__module__
        _session, *parameters = signature.parameters.values()
        members = []
        for each in parameters:
            has_default = each.default is not each.empty
            members.append(self.member(each.name, each.annotation, has_default, module))
        arguments = f"{{ {'; '.join(members)} }}" if members else "Record<string, never>"
        return f"{{ arguments: {arguments}; reply: {self.text(signature.return_annotation, module)} }}"


def _in_brackets(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


def typescript() -> str:
    writer = Writer()
    writer.declare(Manifest)
    writer.declare(ProgramReport)  # It comes from a worker of its own, and from no call.
    option_value = f"export type OptionValue = {writer.text(OptionValue, Options.__module__)};"
    lines = [f'  "{name}": {writer.call(function)};' for name, function in calls()]
    return "\n".join([PREAMBLE + option_value, *writer.interfaces, "export interface Calls {", *lines, "}\n"])
