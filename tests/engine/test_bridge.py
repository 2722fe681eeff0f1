"""The worker's Python half, which exists only inside Pyodide."""

import sys

import numpy as np
import pytest

from adaboost_lab.page import app

bridge = pytest.importorskip("bridge")
to_js = pytest.importorskip("pyodide.ffi").to_js


def ask(name="run.advance"):
    return bridge.answer(name, to_js({}), print)


def test_a_bug_becomes_a_message_with_its_cause():
    error = ask("run.no_such_call").to_py()["error"]
    assert error == {"code": "engine.bug", "details": {"cause": "LookupError: run.no_such_call is not a call"}}


def test_running_out_of_memory_becomes_a_message(monkeypatch):
    monkeypatch.setattr(app, "call", lambda *_: [np.empty(2**31 - 1, np.uint8) for _ in range(2)])
    assert ask().to_py()["error"]["code"] == "engine.out-of-memory"


def test_even_an_optional_import_asks_for_the_extras(monkeypatch):
    def optional_import(*_):
        try:
            import colorsys
        except Exception:
            return {"value": "went on without it"}
        return {"value": colorsys.__name__}

    monkeypatch.setattr(app, "call", optional_import)
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    extras = bridge.Extras()
    sys.meta_path.insert(0, sys.meta_path.pop())  # ahead of the files, which tests already have
    try:
        assert ask() is None
    finally:
        extras.arrived()
    assert ask().to_py() == {"value": "colorsys"}


def test_a_postponed_module_loads_on_first_use():
    assert bridge.Postponed("numpy.linalg._umath_linalg").det(np.diag([2.0, 3.0])) == pytest.approx(6)
