"""The worker's Python half, which exists only inside Pyodide."""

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


def test_the_heap_is_refused_before_it_reaches_the_addresses_that_pyodide_misreads():
    blocks = []
    with pytest.raises(MemoryError):
        while True:
            blocks.append(np.empty(2**24, np.uint8))
    highest = max(blocks, key=lambda block: block.__array_interface__["data"][0])
    assert 2**31 - 2**27 < highest.__array_interface__["data"][0] + highest.size < 2**31
    highest[-3:] = 1, 2, 3
    assert list(to_js(highest[-3:])) == [1, 2, 3]
