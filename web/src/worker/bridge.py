"""The worker's Python half: it runs one of the page's calls and turns whatever happens into a plain reply."""

import importlib
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js

from adaboost_lab.app import call


class ExtrasNeeded(BaseException):
    """Not an Exception, or code that forgives a missing module would carry on without it."""


class Extras:
    """The last import finder. It knows the modules that ship with the page but have not been fetched yet."""

    def __init__(self) -> None:
        self.modules = set(Path(__file__).with_name("extras.txt").read_text().split())
        sys.meta_path.append(self)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in self.modules:
            raise ExtrasNeeded

    def arrived(self) -> None:
        sys.meta_path.remove(self)
        importlib.invalidate_caches()


def answer(name: str, arguments: Any, report: Callable[[float], None]) -> Any:
    try:
        reply = call(name, arguments.to_py(), report)
    except ExtrasNeeded:
        return None
    except MemoryError:
        reply = {"error": {"code": "engine.out-of-memory", "details": {}}}
    except Exception as fault:
        traceback.print_exc()
        reply = {"error": {"code": "engine.bug", "details": {"cause": f"{type(fault).__name__}: {fault}"}}}
    return to_js(reply, create_pyproxies=False)
