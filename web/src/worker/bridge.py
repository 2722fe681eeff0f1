"""The worker's Python half: it runs one of the page's calls and turns whatever happens into a plain reply."""

import gc
import importlib
import sys
import traceback
from collections.abc import Callable
from typing import Any

from pyodide.ffi import to_js


def import_package() -> None:
    # Modules live as long as the worker does, so looking for garbage among them is wasted time, now and later.
    gc.disable()
    importlib.import_module("adaboost_lab.page.app")
    gc.freeze()
    gc.enable()


def notice_new_modules() -> None:
    sys.path_importer_cache.clear()  # importlib.invalidate_caches would import the email package


def answer(name: str, arguments: Any, report: Callable[[float], None]) -> Any:
    from adaboost_lab.page.app import call

    try:
        return to_js(call(name, arguments.to_py(), report), create_pyproxies=False)
    except MemoryError:
        error = {"code": "engine.out-of-memory", "details": {}}
    except Exception as fault:
        traceback.print_exc()
        error = {"code": "engine.bug", "details": {"cause": f"{type(fault).__name__}: {fault}"}}
    return to_js({"error": error})


def load_runner() -> Callable[..., Any]:
    """For the worker that runs a user's program, and only for that."""
    from adaboost_lab.page.wire import plain
    from adaboost_lab.teaching.programs.runner import ProgramTable, run_program

    def run(source: str, table: Any, on_output: Callable[[str], None], on_report: Callable[[Any], None]) -> Any:
        try:
            given = ProgramTable(**table.to_py())
            report = run_program(source, given, on_output, lambda each: on_report(to_js(plain(each))))
        except MemoryError:
            return to_js({"error": {"code": "engine.out-of-memory", "details": {}}})
        return to_js({"report": plain(report)})

    return run
