"""A program's output, failures and curves."""

import sys

import numpy as np
import pytest

from adaboost_lab.teaching.programs import runner
from adaboost_lab.teaching.programs.runner import ProgramTable, run_program
from tests.engine.programs.homework import BUGS, PLAIN, TABLES, planted, run


def test_a_right_run_is_drawn_like_the_engine_s():
    report, _ = run(PLAIN, TABLES["2,400 rows"])
    assert report.verdict.confirmed == 4
    for curve in "error", "alpha", "train_error":
        assert getattr(report.own, curve) == pytest.approx(getattr(report.engine, curve))


def test_a_wrong_run_is_drawn_to_its_end():
    report, _ = run(BUGS["weights never updated"][0])
    assert report.own.error == pytest.approx([0.3] * 4)
    assert report.engine.error[:3] == pytest.approx([3 / 10, 3 / 14, 2 / 11])


def test_a_round_may_be_recorded_in_several_calls():
    source = planted(("record(votes=h, error=e, alpha=a, weights=w)", "record(error=e); record(weights=w); w *= 1"))
    assert run(source)[0].verdict.confirmed == 4


def test_only_the_last_of_several_trainings_is_drawn():
    for first in 1, 3:
        report, _ = run(PLAIN.replace("ROUNDS", str(first)) + PLAIN)
        assert report.own.train_error[:3] == [0.3, 0.3, 0]
        assert len(report.own.error) == 4


OWN_ROWS = "X, y = X[:1:-1], y[:1:-1]\n"


@pytest.mark.parametrize(
    "source",
    [
        OWN_ROWS + planted(("record(", "record(X=X, y=y, ")),
        OWN_ROWS + "record(X=X.tolist(), y=y > 0)" + PLAIN,
        PLAIN.replace("votes=h, ", "") + OWN_ROWS + "record(X=X, y=y)" + PLAIN,
    ],
    ids=["in every round", "once", "after another training"],
)
def test_a_program_may_train_on_rows_of_its_own(source):
    report, _ = run(source)
    assert (report.failure, report.verdict.ok, report.verdict.confirmed) == (None, True, 4)
    assert report.own.error == pytest.approx(report.engine.error)
    assert report.own.error[0] == 2 / 8


def test_a_program_with_other_rows_is_told_how_to_give_them():
    assert "add X=…, y=… to record" in str(run(OWN_ROWS + PLAIN)[0].verdict)
    failure = run("record(X=X, y=y + 2)")[0].failure
    assert (failure.line, failure.hint.code) == (2, "code.bad-labels")


def test_the_program_gets_its_own_copy_of_the_table():
    table = ProgramTable(np.arange(6.0), np.array([1, -1, 1]), np.arange(2.0), np.array([-1]))
    source = "print(X.shape, y, X_test, y_test); y[:] = 1; record(votes=[1, 1, 1], error=1 / 3)"
    report, printed = run(source, table)
    assert printed == "(3, 2) [ 1 -1  1] [[0. 1.]] [-1]\n"
    assert report.verdict.ok


def test_a_traceback_has_only_the_program_s_frames():
    report, printed = run("def f():\n    return np.ones(2).reshape(3)\nprint('before')\nrecord(error=0.3)\nf()")
    assert (printed, report.failure.line, report.failure.hint, report.verdict.ok) == ("before\n", 3, None, True)
    assert report.failure.traceback.count("File ") == 2
    assert "return np.ones(2).reshape(3)" in report.failure.traceback
    assert report.failure.traceback.endswith("ValueError: cannot reshape array of size 2 into shape (3,)\n")


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("print 'e =', 1", "print"),
        ("xrange(3)", "xrange"),
        ("np.mat(X)", "mat"),
        ("mat(X)", "mat"),
        ("import sklearn.tree", "sklearn"),
        ("import pandas as pd", "pandas"),
        ("import matplotlib.pyplot as plt", "matplotlib"),
        ("import torch", "module"),
        ("open('horseColicTraining2.txt')", "file"),
        ("np.loadtxt('data.txt')", "file"),
        ("X_test", "no-test"),
        ("record(0.3)", "record"),
        ("record(err=0.3)", "record"),
        ("print（1）", "full-width"),
        ("np.ones((2**30, 2**30))", "memory"),
    ],
)
def test_a_common_failure_gets_a_hint(source, hint, monkeypatch):
    class Absent:
        def find_spec(self, name, *_):
            if name in ("sklearn", "pandas", "matplotlib", "torch"):
                raise ModuleNotFoundError(f"No module named {name!r}")

    for name in "sklearn", "sklearn.tree", "pandas":
        monkeypatch.delitem(sys.modules, name, raising=False)
    monkeypatch.setattr("sys.meta_path", [Absent(), *sys.meta_path])
    failure = run(source)[0].failure
    assert (failure.hint.code, failure.line) == (f"code.hint.{hint}", 2)


def test_a_flood_of_output_is_ended_even_if_the_program_catches_exceptions():
    report, printed = run("while True:\n    try: print('x' * 999)\n    except Exception: pass")
    assert (report.failure.hint.code, len(printed)) == ("code.too-much-output", runner.MOST_CHARACTERS)


def test_an_endless_loop_of_rounds_tells_its_mistake_at_once_and_is_ended(monkeypatch):
    monkeypatch.setattr(runner, "MOST_ROUNDS", 30)
    source = BUGS["weights never updated"][0].replace("for m in range(ROUNDS)", "while True")
    told = []
    report = run_program(
        source, TABLES["example 8.1"], print, lambda each: told.append((len(each.own.error), each.verdict))
    )
    assert next(rounds for rounds, verdict in told if verdict is not None) == 2
    assert (report.verdict.round, report.failure.hint.code) == (1, "code.too-many-rounds")


def test_a_step_left_blank_is_named_and_exit_is_no_failure():
    assert run("raise NotImplementedError('alpha')")[0].failure.blank == "alpha"
    report, printed = run("import sys; sys.exit('done')")
    assert (report.failure, report.verdict, printed) == (None, None, "done\n")


def test_a_star_import_of_numpy_leaves_record_alone_and_skips_what_is_not_shipped(monkeypatch):
    monkeypatch.setattr(np, "__all__", [*np.__all__, "record", "not_shipped"])
    assert run("from numpy import *\nrecord(error=0.3)")[0].verdict.confirmed == 1


@pytest.mark.parametrize(
    "change", ["sys.stdout.reconfigure(encoding='utf-8')", "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')"]
)
def test_a_program_may_set_the_encoding_of_its_output(change):
    report, printed = run(f"import io, sys\n{change}\nprint('误差')")
    assert (report.failure, printed) == (None, "误差\n")
