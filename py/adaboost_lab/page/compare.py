"""The tab Compare: one tree, bagging and boosting side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from adaboost_lab.boosting import Floats
from adaboost_lab.page.plane import Picture, Plane
from adaboost_lab.page.run import SLICE_SECONDS
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.teaching.comparison import Method, runs_to_compare

__all__ = ["curves", "pictures"]


@dataclass
class ErrorCurves:
    method: Method
    # The share of rows wrong after each round so far.
    train_error: Floats
    test_error: Floats


@dataclass
class Compared:
    methods: list[ErrorCurves]
    # Until it is, ask again.
    done: bool


@dataclass
class Voted:
    picture: Picture
    depth: int
    # The share of rows wrong. None before round 1, and for test rows if there are none.
    train_error: float | None
    test_error: float | None


def curves(session: Session, is_grown: bool, rounds: int, slice: int = 0) -> Compared:
    """Train for one slice of time, towards so many rounds. `slice` only tells the page's calls apart."""
    runs = session.keep(runs_to_compare, session.run, is_grown)
    rounds = session.round(rounds)

    def unfinished() -> list[Run]:
        return [run for run in runs.values() if not run.stop and len(run.rounds) < rounds]

    for run in unfinished():
        run.advance(SLICE_SECONDS, rounds)
    return Compared([_curves(method, run, rounds) for method, run in runs.items()], not unfinished())


def pictures(session: Session, is_grown: bool, m: int, columns: Sequence[str] = (), stage: int = 0) -> list[Voted]:
    """Each method's vote after round m, or its latest, on the same two columns. `stage` only tells calls apart."""
    runs = session.keep(runs_to_compare, session.run, is_grown)
    planes = session.keep(_planes, session.run, tuple(runs.values()), columns)
    return [_voted(plane, min(m, len(plane.run.rounds))) for plane in planes]


def _planes(open_run: Run, runs: Sequence[Run], columns: Sequence[str]) -> list[Plane]:
    names = [open_run.schema.features[column].name for column in Plane(open_run, columns).columns]
    return [Plane(run, names) for run in runs]


def _voted(plane: Plane, m: int) -> Voted:
    run = plane.run
    return Voted(
        picture=plane.picture(m),
        depth=run.recipe.depth,
        train_error=run.training.train_loss[m - 1] / len(run.train) if m else None,
        test_error=run.training.test_loss[m - 1] / len(run.test) if m and run.test else None,
    )


def _curves(method: Method, run: Run, rounds: int) -> ErrorCurves:
    return ErrorCurves(method, run.train_errors[:rounds], run.test_errors[:rounds])
