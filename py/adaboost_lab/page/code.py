"""The Code tab's table and downloads, and the verdict on a pasted table of rounds. No call here runs a user's code."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from adaboost_lab.data import Dataset
from adaboost_lab.data.splits import hold_out
from adaboost_lab.page.downloads import FilePart, first_part
from adaboost_lab.page.session import Session
from adaboost_lab.runs.run import DEFAULT_HOLDOUT, Run
from adaboost_lab.teaching.programs import files
from adaboost_lab.teaching.programs.checking import Checker, RunCurves
from adaboost_lab.teaching.programs.printed import read_printed
from adaboost_lab.teaching.programs.runner import MOST_ROUNDS, ProgramTable
from adaboost_lab.teaching.programs.verdict import ProgramVerdict
from adaboost_lab.text.messages import LabError, Message, say
from adaboost_lab.text.numbers import grouped

__all__ = ["about", "download", "printed", "table"]

MOST_NAMES_SHOWN = 8
# Judging a printed round reads every cell, and the page's other calls wait meanwhile.
MOST_CELLS_READ = 50_000_000
FEWEST_PRINTED_ROUNDS = 10


@dataclass
class PrintedVerdict:
    verdict: ProgramVerdict
    # The figures as they were read.
    read: RunCurves
    note: Message


def about(session: Session, holds_out: bool) -> list[Message]:
    """What a program finds in its variables."""
    train, test = _rows(session.run, holds_out)
    features, (negative, positive) = train.schema.features, train.schema.classes
    names = [column.name for column in features[:MOST_NAMES_SHOWN]] + ["…"] * (len(features) > MOST_NAMES_SHOWN)
    said = [
        say("code.about.X", rows=grouped(len(train)), count=len(features), names=names),
        say("code.about.y", label=train.schema.label, positive=positive, negative=negative),
    ]
    if test is not None:
        said.append(say("code.about.test", rows=grouped(len(test))))
    kinds = {column.kind for column in features} - {"number"}
    kinds_said = [*sorted(kinds), *(["missing"] if np.isnan(train.X).any() else [])]
    said += [say(f"code.about.{kind}") for kind in kinds_said]
    return said if train.weights is None else [*said, say("code.about.weights")]


def table(session: Session, holds_out: bool) -> ProgramTable:
    train, test = _rows(session.run, holds_out)
    if test is None:
        return ProgramTable(train.X, _signs(train))
    return ProgramTable(train.X, _signs(train), test.X, _signs(test))


def download(
    session: Session, source: str, form: Literal["script", "notebook"], holds_out: bool, language: str
) -> FilePart:
    write = files.script if form == "script" else files.notebook
    return first_part(session, write(source, table(session, holds_out), session.run.schema, language))


def printed(session: Session, text: str) -> PrintedVerdict:
    train, _ = _rows(session.run, holds_out=False)
    rounds = read_printed(text, len(train))
    most = min(max(MOST_CELLS_READ // train.X.size, FEWEST_PRINTED_ROUNDS), MOST_ROUNDS)
    checker = Checker(train.X, _signs(train))
    for recorded in rounds[:most]:
        checker.add(recorded)
    checker.finish()
    note = say("code.printed.first" if len(rounds) > most else "code.printed.rows", rows=grouped(len(train)), most=most)
    return PrintedVerdict(checker.verdict, checker.curves, note)


def _rows(run: Run, holds_out: bool) -> tuple[Dataset, Dataset | None]:
    """Homework trains on every row, so a hold-out counts only when it is asked for."""
    if len(run.schema.classes) != 2:
        raise LabError("code.not-two-classes")
    if run.test_origin == "file":
        return run.dataset, run.test
    if not holds_out:
        return run.dataset, None
    kept, held = hold_out(run.dataset, run.holdout or DEFAULT_HOLDOUT, run.settings.seed)
    return run.dataset.take(kept), run.dataset.take(held) if len(held) else None


def _signs(rows: Dataset) -> np.ndarray:
    return np.where(rows.y == 1, 1.0, -1.0)
