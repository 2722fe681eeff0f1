"""The worker's Python half: it runs one of the page's calls and turns whatever happens into a plain reply."""

import dataclasses
import gc
import importlib
import marshal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from pyodide.ffi import to_js

# Importing numpy loads these, though the page uses neither LAPACK nor help texts: 400 kB and a twentieth of a second.
POSTPONED = ["numpy.linalg._umath_linalg", "numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"]
# The build fills this, by importing the whole package once.
GENERATED: dict[str, CodeType] = marshal.loads(Path(__file__).with_name("generated.bin").read_bytes())


class Postponed(ModuleType):
    """Holds a module's place, and imports it when something in it is first used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), name)


def run_generated(source: str, *namespaces: dict[str, Any]) -> None:
    """`exec` for the methods that `dataclass` writes as text. Compiling them would take a tenth of a second."""
    if source not in GENERATED:
        GENERATED[source] = compile(source, "<string>", "exec")
    exec(GENERATED[source], *namespaces)


def import_package() -> None:
    vars(dataclasses)["exec"] = run_generated
    sys.modules.update({name: Postponed(name) for name in POSTPONED})
    # Modules live as long as the worker does, so looking for garbage among them is wasted time, now and later.
    gc.disable()
    importlib.import_module("adaboost_lab.page.app")
    gc.freeze()
    gc.enable()


class ExtrasNeeded(BaseException):
    """Not an Exception, or code that forgives a missing module would carry on without it."""


class Extras:
    """The last import finder. It knows the modules that ship with the page but have not been fetched yet."""

    def __init__(self) -> None:
        self.modules = set(Path(__file__).with_name("extras.txt").read_text().split())
        sys.meta_path.append(self)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in self.modules:
            raise ExtrasNeeded(name)

    def arrived(self) -> None:
        sys.meta_path.remove(self)
        sys.path_importer_cache.clear()  # importlib.invalidate_caches would import the email package


def answer(name: str, arguments: Any, report: Callable[[float], None]) -> Any:
    from adaboost_lab.page.app import call

    try:
        reply = call(name, arguments.to_py(), report)
    except ExtrasNeeded as module:
        print(f"Fetching the extras for {module}")
        return None
    except MemoryError:
        reply = {"error": {"code": "engine.out-of-memory", "details": {}}}
    except Exception as fault:
        traceback.print_exc()
        reply = {"error": {"code": "engine.bug", "details": {"cause": f"{type(fault).__name__}: {fault}"}}}
    return to_js(reply, create_pyproxies=False)
