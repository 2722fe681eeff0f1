"""Run a student's program on a table, judging the rounds as it records them.

Nothing here confines the program. The page runs this in a worker that has nothing to lose: see web/src/worker/.
"""

import io
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import islice
from typing import Any

import numpy as np

from adaboost_lab.boosting import Floats, Problem, Recipe, Training
from adaboost_lab.teaching.programs.checking import Checker, RunCurves, read_rows
from adaboost_lab.teaching.programs.failures import FILE_NAME, Failure, TooMuch, compiled, failure_of
from adaboost_lab.teaching.programs.recorded import ENTRIES, read_round
from adaboost_lab.teaching.programs.verdict import ProgramVerdict
from adaboost_lab.text.messages import say
from adaboost_lab.text.numbers import grouped

MOST_CHARACTERS = 200_000
MOST_ROUNDS = 5_000
# A program may hang at any time, so its first rounds are each reported at once.
ROUNDS_REPORTED_AT_ONCE = 20
SECONDS_BETWEEN_REPORTS = 0.2


@dataclass
class ProgramTable:
    """The variables that a program starts with. Labels are −1 and +1, and rows may be laid end to end."""

    X: Floats
    y: Floats
    X_test: Floats | None = None
    y_test: Floats | None = None

    def variables(self) -> dict[str, np.ndarray]:
        """Fresh copies, for a program may change them."""
        found = {}
        for suffix, X, y in ("", self.X, self.y), ("_test", self.X_test, self.y_test):
            if X is not None and y is not None:
                found[f"X{suffix}"] = np.array(X, dtype=np.float64).reshape(len(y), -1)
                found[f"y{suffix}"] = np.array(y).astype(int)
        return found


@dataclass
class ProgramReport:
    # None until a round has been judged.
    verdict: ProgramVerdict | None
    own: RunCurves
    # The engine's on the same table, for as many rounds unless it stops sooner.
    engine: RunCurves
    failure: Failure | None = None


class Output(io.RawIOBase):
    """It takes bytes, so that `sys.stdout` is the usual kind of file, with `buffer` and `reconfigure`."""

    name = "<stdout>"

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show = show
        self._room = MOST_CHARACTERS

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        text = bytes(data).decode(errors="replace")
        if shown := text[: max(self._room, 0)]:
            self._show(shown)
        self._room -= len(text)
        if self._room < 0:
            raise TooMuch(say("code.too-much-output", most=grouped(MOST_CHARACTERS)))
        return len(data)


class Recorder:
    def __init__(self, X: Floats, y: Floats, on_progress: Callable[[ProgramReport], object]) -> None:
        self._begin_on(X, y)
        self._on_progress = on_progress
        self._round: dict[str, Any] = {}
        self._count = 0
        self._next_report = 0.0
        self._was_right = True

    def record(
        self,
        *,
        votes: Any = None,
        error: Any = None,
        alpha: Any = None,
        weights: Any = None,
        X: Any = None,
        y: Any = None,
    ) -> None:
        """Hand in one round. Its entries may also come in several calls: one that comes again begins the next round.

        `X` and `y` are the rows that the program trains on from now, if they are not the open table's.
        """
        values = votes, error, alpha, weights
        given = {entry: _frozen(value) for entry, value in zip(ENTRIES, values, strict=True) if value is not None}
        if self._round and (not given or given.keys() & self._round.keys()):
            self._end_round()
        if X is not None or y is not None:
            self._train_on(*read_rows(X, y))
        self._round.update(given.items())
        if len(self._round) == len(ENTRIES):
            self._end_round()
        if self._count >= MOST_ROUNDS:
            raise TooMuch(say("code.too-many-rounds", most=grouped(MOST_ROUNDS)))

    def finish(self) -> ProgramReport:
        if self._round:
            self._end_round()
        self._checker.finish()
        return self._report()

    def _train_on(self, X: Floats, y: Floats) -> None:
        if not (np.array_equal(X, self._X, equal_nan=True) and np.array_equal(y, self._y)):
            self._begin_on(X, y)

    def _begin_on(self, X: Floats, y: Floats) -> None:
        self._X, self._y = X, y
        self._checker = Checker(X, y)
        self._engine = Training(Problem(X, y > 0, 2), Recipe(rounds=MOST_ROUNDS))

    def _end_round(self) -> None:
        self._checker.add(read_round(self._round, len(self._y)))
        self._round = {}
        self._count += 1
        # The program may never end, so a mistake is told at once.
        is_right = self._checker.verdict.ok
        is_due = self._count <= ROUNDS_REPORTED_AT_ONCE or time.perf_counter() >= self._next_report
        if is_due or is_right != self._was_right:
            self._on_progress(self._report())
            self._next_report = time.perf_counter() + SECONDS_BETWEEN_REPORTS
        self._was_right = is_right

    def _report(self) -> ProgramReport:
        checker = self._checker
        return ProgramReport(checker.verdict if checker.rounds else None, checker.curves, self._engine_curves())

    def _engine_curves(self) -> RunCurves:
        wanted, engine = self._checker.rounds, self._engine
        list(islice(engine, max(wanted - len(engine.rounds), 0)))
        rounds = engine.rounds[:wanted]
        shares = [wrong / len(self._y) for wrong in engine.train_loss[:wanted]]
        return RunCurves([each.error for each in rounds], [each.alpha for each in rounds], shares)


def run_program(
    source: str, table: ProgramTable, on_output: Callable[[str], object], on_progress: Callable[[ProgramReport], object]
) -> ProgramReport:
    given = table.variables()
    X, y = given["X"], given["y"].astype(np.float64)
    recorder = Recorder(X, y, on_progress)
    namespace = {"__name__": "__main__", "__file__": FILE_NAME, "np": np, "record": recorder.record}
    namespace |= table.variables()
    allow_star_import_of_numpy()
    output = io.TextIOWrapper(Output(on_output), "utf-8", "replace", newline="\n", write_through=True)
    failure = None
    try:
        with redirect_stdout(output), redirect_stderr(output):
            exec(compiled(source), namespace)
    except SystemExit as end:
        if isinstance(end.code, str):
            on_output(f"{end.code}\n")
    except BaseException as fault:
        if isinstance(fault, MemoryError):  # Saying so takes memory too.
            namespace.clear()
            traceback.clear_frames(fault.__traceback__)
        failure = failure_of(fault)
    return replace(recorder.finish(), failure=failure)


def allow_star_import_of_numpy() -> None:
    """Many programs begin with `from numpy import *`.

    That would put numpy's own `record` in place of ours, and fail on the parts of numpy that the page does not ship.
    """
    present = [name for name in np.__all__ if name in vars(np) or find_spec(f"numpy.{name}")]
    np.__all__[:] = [name for name in present if name != "record"]


def _frozen(value: Any) -> Any:
    """The round may be read later, when the program has changed its arrays in place."""
    return value.copy() if hasattr(value, "copy") else value
