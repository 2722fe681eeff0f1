"""The worker's only entry: a call by name, from plain values to plain values."""

from collections.abc import Callable, Mapping
from importlib import import_module

from adaboost_lab.page.session import Session
from adaboost_lab.page.wire import plain, typed_arguments
from adaboost_lab.text.messages import LabError

session = Session()


def call(name: str, arguments: Mapping[str, object], report: Callable[[float], None]) -> dict[str, object]:
    """Run the call "MODULE.FUNCTION", and give its "value" or its "error"."""
    function = find(name)
    session.report = report
    try:
        return {"value": plain(function(session, **typed_arguments(function, arguments)))}
    except LabError as error:
        return {"error": plain(error.message)}


def find(name: str) -> Callable[..., object]:
    """A module is imported on first use, which keeps start-up short."""
    module_name, _, function_name = name.partition(".")
    module = import_module(f"adaboost_lab.page.{module_name}")
    if function_name not in module.__all__:
        raise LookupError(f"{name} is not a call")
    function: Callable[..., object] = getattr(module, function_name)
    return function
