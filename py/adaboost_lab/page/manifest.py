"""What the build exports to the page, so that words, options and lessons are defined only in Python."""

from dataclasses import dataclass

from adaboost_lab.data import ReadOptions, Source
from adaboost_lab.data.limits import MAX_BYTES, TOO_LARGE
from adaboost_lab.page import details, plane, rounds, run, table
from adaboost_lab.page.session import Session
from adaboost_lab.settings import Settings
from adaboost_lab.settings.options import Option
from adaboost_lab.teaching.checker.problems import ProblemOptions
from adaboost_lab.teaching.generators import GeneratorOptions
from adaboost_lab.teaching.lessons import Lesson, lessons
from adaboost_lab.teaching.notation import NOTATIONS
from adaboost_lab.text.messages import Entry, Message, catalogue, languages


@dataclass
class OptionTables:
    settings: dict[str, Option]
    reading: dict[str, Option]
    generator: dict[str, Option]
    problem: dict[str, Option]


@dataclass
class FileLimit:
    bytes: int
    refusal: Message


@dataclass
class Opening:
    """The first screen, trained during the build so that it shows before Python has loaded."""

    lesson: str
    text: str
    summary: run.RunSummary
    progress: run.RunProgress
    # The replies of the first screen's calls, by name.
    views: dict[str, object]


@dataclass
class Manifest:
    # Language -> code -> words.
    catalogue: dict[str, dict[str, Entry]]
    options: OptionTables
    largest_file: FileLimit
    notations: list[str]
    lessons: list[Lesson]
    opening: Opening


def manifest(penguins_csv: str) -> Manifest:
    all_lessons = lessons(penguins_csv)
    return Manifest(
        catalogue={language: catalogue(language) for language in languages()},
        options=OptionTables(Settings.table(), ReadOptions.table(), GeneratorOptions.table(), ProblemOptions.table()),
        largest_file=FileLimit(MAX_BYTES, TOO_LARGE),
        notations=list(NOTATIONS),
        lessons=all_lessons,
        opening=_opening(all_lessons[0]),
    )


def _opening(lesson: Lesson) -> Opening:
    """From the same calls that the page will make once Python has loaded."""
    session = Session()
    run.give(session, "train", Source("", lesson.data))
    summary = run.start(session, Settings(), {}).summary
    session.run.finish()
    m, notation = len(session.run.rounds), next(iter(NOTATIONS))
    views = {
        "rounds.table": rounds.table(session, 0, m, notation, fractions=True),
        "rounds.rows": rounds.rows(session, m, 0, len(session.run.train), False, notation, fractions=True),
        "plane.picture": plane.picture(session, m, m, notation),
        "table.summary": table.summary(session),
        "details.weights": details.weights(session, m),
    }
    return Opening(lesson.id, lesson.data, summary, run.advance(session), views)
