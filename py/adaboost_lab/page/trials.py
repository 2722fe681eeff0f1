"""Cross-validation and the search for settings, whose trials a pool of other workers shares.

The page's worker packs a study with its training rows. Each worker of the pool takes a copy and runs some of the
trials, and one of them gathers the results. The parcels are pickles, which only ever pass between these workers.
"""

import pickle
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from adaboost_lab.analysis.cross_validation import CrossValidation, Validation
from adaboost_lab.analysis.jobs import Job
from adaboost_lab.analysis.tuning import SEARCHED, Outcome, Tuning
from adaboost_lab.analysis.verdict import score_from
from adaboost_lab.model.scorecard import ModelScore
from adaboost_lab.page.evaluate import Slice
from adaboost_lab.page.run import SLICE_SECONDS
from adaboost_lab.page.session import Session
from adaboost_lab.runs import Run
from adaboost_lab.settings import Settings
from adaboost_lab.settings.options import OptionValues

__all__ = ["advance", "found", "search", "take", "validated", "validation"]


@dataclass
class PackedStudy:
    parcel: object
    bytes: int
    trials: int


@dataclass
class TriedSettings:
    # As the user would give them, and with the preset's choices filled in.
    settings: OptionValues
    filled: Settings
    score: ModelScore
    is_best: bool


class _Search(Tuning):
    """It remembers what the page needs to turn an outcome back into settings."""

    def __init__(self, run: Run) -> None:
        opened: dict[str, Any] = dict.fromkeys(SEARCHED)
        self.given = replace(run.settings, preset="recommended", **opened)
        self.is_regression = not run.schema.classes
        super().__init__(run.train, self.given, table_rows=len(run.dataset))

    def tried(self, outcome: Outcome, is_best: bool) -> TriedSettings:
        values = {name: getattr(outcome.settings, name) for name in SEARCHED}
        changes = {name: value for name, value in values.items() if value != getattr(self.recommended, name)}
        score = score_from(outcome.score, "cross-validation", self.is_regression)
        return TriedSettings(replace(self.given, **changes).chosen(), outcome.settings, score, is_best)


class _Bench:
    """A study in a worker of the pool, and the trial that it is working on."""

    def __init__(self) -> None:
        self.study: Any = None
        self.trials: dict[int, Job[object]] = {}


def validation(session: Session, settings: Settings, k: int | None = None) -> PackedStudy:
    """Of any settings, on the table of the run."""
    return _packed(Validation(session.run.with_settings(settings), k))


def search(session: Session) -> PackedStudy:
    """It tries its own values of the settings that it searches, and keeps the run's other settings."""
    return _packed(_Search(session.run))


def take(session: Session, parcel: object) -> None:
    session.forget(_Bench)
    session.keep(_Bench).study = _unpacked(parcel)


def advance(session: Session, trial: int) -> Slice[object]:
    bench = session.keep(_Bench)
    if trial not in bench.trials:
        bench.trials = {trial: Job(bench.study.trial(trial))}
    result = bench.trials[trial].advance(SLICE_SECONDS)
    return Slice(bench.trials[trial].fraction, None if result is None else pickle.dumps(result))


def validated(session: Session, results: list[object]) -> CrossValidation:
    study: Validation = session.keep(_Bench).study
    return study.gather(list(map(_unpacked, results)))


def found(session: Session, results: list[object]) -> list[TriedSettings]:
    """The recommended settings, and then each candidate with its best number of rounds."""
    study: _Search = session.keep(_Bench).study
    choice = study.choose(list(map(_unpacked, results)))
    by_candidate = groupby(choice.outcomes, key=lambda outcome: replace(outcome.settings, rounds=None))
    bests = [min(outcomes, key=lambda outcome: outcome.penalty) for _, outcomes in by_candidate]
    shown = [choice.recommended, *(outcome for outcome in bests if outcome is not choice.recommended)]
    return [study.tried(outcome, is_best=outcome is choice.best) for outcome in shown]


def _packed(study: Validation | Tuning) -> PackedStudy:
    n_trials = study.n_trials  # first, so that the folds are drawn once and packed too
    parcel = pickle.dumps(study)
    return PackedStudy(parcel, len(parcel), n_trials)


def _unpacked(parcel: Any) -> Any:
    return pickle.loads(parcel)
