"""What the build exports to the page, so that words, options and lessons are defined only in Python."""

from collections.abc import Iterator
from dataclasses import dataclass

from adaboost_lab.data import ReadOptions, Source
from adaboost_lab.data.limits import MAX_BYTES, TOO_LARGE
from adaboost_lab.page import run
from adaboost_lab.page.app import find
from adaboost_lab.page.introduction import Introduction, introduction
from adaboost_lab.page.plane import Plane
from adaboost_lab.page.session import Session
from adaboost_lab.page.sketches import Sketch, sketch
from adaboost_lab.page.wire import typed_arguments
from adaboost_lab.runs.run import Run, read_for
from adaboost_lab.settings import Settings
from adaboost_lab.settings.options import Option
from adaboost_lab.teaching.checker.problems import ProblemOptions
from adaboost_lab.teaching.generators import GeneratorOptions
from adaboost_lab.teaching.lessons import Lesson, lessons
from adaboost_lab.teaching.notation import NOTATIONS
from adaboost_lab.text.messages import Entry, Message, catalogue, languages

# How the codes begin that only the command and the library say.
OTHER_INTERFACES_CODES = ("command.", "library.")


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
class BuiltReply:
    name: str
    arguments: object
    reply: object


@dataclass
class Opening:
    """The first lesson's plots and tables, made during the build so that they show before Python has loaded."""

    text: str
    summary: run.RunSummary
    progress: run.RunProgress
    replies: list[BuiltReply]


@dataclass
class Manifest:
    # Language -> code -> words.
    catalogue: dict[str, dict[str, Entry]]
    options: OptionTables
    largest_file: FileLimit
    notations: list[str]
    # Notation -> symbol -> its meaning.
    symbols: dict[str, dict[str, Message]]
    lessons: list[Lesson]
    # By lesson.
    thumbnails: dict[str, Sketch]
    introduction: Introduction
    # By language.
    openings: dict[str, Opening]


def manifest(penguins_csv: str) -> Manifest:
    all_lessons = lessons(penguins_csv)
    first = all_lessons[0]
    runs = {lesson.id: trained(lesson) for lesson in all_lessons}
    return Manifest(
        catalogue={language: _page_catalogue(language) for language in languages()},
        options=OptionTables(Settings.table(), ReadOptions.table(), GeneratorOptions.table(), ProblemOptions.table()),
        largest_file=FileLimit(MAX_BYTES, TOO_LARGE),
        notations=list(NOTATIONS),
        symbols={name: notation.meanings() for name, notation in NOTATIONS.items()},
        lessons=all_lessons,
        thumbnails={name: sketch(Plane(each), len(each.rounds)) for name, each in runs.items()},
        introduction=introduction(runs[first.id]),
        openings={language: _opening(first.translated_data.get(language, first.data)) for language in languages()},
    )


def _page_catalogue(language: str) -> dict[str, Entry]:
    return {code: words for code, words in catalogue(language).items() if not code.startswith(OTHER_INTERFACES_CODES)}


def trained(lesson: Lesson) -> Run:
    settings = Settings.parse(lesson.settings)
    reading = read_for(settings, Source("", lesson.data), ReadOptions.parse(lesson.options))
    lesson_run = Run(reading.dataset, settings)
    lesson_run.finish()
    return lesson_run


def _opening(text: str) -> Opening:
    """From the same calls that the page will make once Python has loaded."""
    session = Session()
    run.give(session, "train", Source("", text))
    summary = run.start(session, Settings(), {}).summary
    session.run.finish()
    replies = []
    for name, arguments in _opening_calls(len(session.run.rounds)):
        function = find(name)
        replies.append(BuiltReply(name, arguments, function(session, **typed_arguments(function, arguments))))
    return Opening(text, summary, run.advance(session), replies)


def _opening_calls(rounds: int) -> Iterator[tuple[str, dict[str, object]]]:
    """In every round. The page finds a reply by the JSON of its arguments, so their order counts."""
    notation = next(iter(NOTATIONS))
    style = {"notation": notation, "fractions": True}
    yield "table.summary", {}
    yield "rounds.table", {"first": 0, "last": rounds, **style}
    for m in range(1, rounds + 1):
        yield "plane.picture", {"m": m, "voted": m, "notation": notation, "columns": []}
        yield "terms.sum_of_learners", {"m": m, "rounds": rounds, "notation": notation, "columns": []}
