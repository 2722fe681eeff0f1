"""What the build exports to the page, so that words, options and lessons are defined only in Python."""

from typing import Any

import numpy as np

from adaboost_lab.data import ReadOptions
from adaboost_lab.data.limits import MAX_BYTES, TOO_LARGE
from adaboost_lab.page import details, plane, rounds, run, table
from adaboost_lab.page.app import plain
from adaboost_lab.page.session import Session
from adaboost_lab.settings import Settings
from adaboost_lab.teaching.checker.problems import ProblemOptions
from adaboost_lab.teaching.generators import GeneratorOptions
from adaboost_lab.teaching.lessons import lessons
from adaboost_lab.teaching.notation import NOTATIONS
from adaboost_lab.text.messages import catalogue, languages


def manifest(penguins_csv: str) -> dict[str, Any]:
    """Plain values only, though a float may be NaN."""
    all_lessons = lessons(penguins_csv)
    options = {
        "settings": Settings.table(),
        "reading": ReadOptions.table(),
        "generator": GeneratorOptions.table(),
        "problem": ProblemOptions.table(),
    }
    exported = {
        "catalogue": {language: catalogue(language) for language in languages()},
        "options": options,
        "largest_file": {"bytes": MAX_BYTES, "refusal": TOO_LARGE},
        "notations": list(NOTATIONS),
        "lessons": all_lessons,
        "opening": _opening(all_lessons[0]),
    }
    return {key: _listed(plain(value)) for key, value in exported.items()}


def _opening(lesson: dict[str, Any]) -> dict[str, Any]:
    """The first screen, from the same calls that the page will make once Python has loaded."""
    session = Session()
    run.give(session, "train", {"name": "", "content": lesson["data"]})
    run.read(session, {})
    summary = run.start(session, {}, {})["summary"]
    session.run.finish()
    m, notation = len(session.run.rounds), next(iter(NOTATIONS))
    views = {
        "rounds.table": rounds.table(session, 0, m, notation, fractions=True),
        "rounds.rows": rounds.rows(session, m, 0, len(session.run.train), False, notation, fractions=True),
        "plane.picture": plane.picture(session, m, m, notation),
        "table.summary": table.summary(session),
        "details.weights": details.weights(session, m),
    }
    progress = run.advance(session)
    return {"lesson": lesson["id"], "text": lesson["data"], "summary": summary, "progress": progress, "views": views}


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _listed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_listed(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray) else value
