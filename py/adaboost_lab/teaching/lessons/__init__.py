"""Lessons: one TOML file each, in the order of their groups and then their names. The build puts them into the page."""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

from adaboost_lab.settings.options import OptionValues
from adaboost_lab.teaching.generators import GeneratorOptions, generate
from adaboost_lab.text.messages import languages

GROUPS = ["basics", "ideas", "textbook"]


@dataclass(frozen=True)
class Lesson:
    id: str
    group: str
    data: str
    # By language, for those in which the columns and classes have other names.
    translated_data: dict[str, str]
    settings: OptionValues
    options: OptionValues
    # The settings that its thing to try asks for.
    trial: OptionValues | None
    notation: str | None
    # What makes its point, if not the sum of learners: "error", a small plot such as "margins", or a tab of Learn.
    plot: str | None
    # By language.
    words: dict[str, dict[Literal["title", "summary", "text", "try", "source"], str]]


def lessons(penguins_csv: str) -> list[Lesson]:
    """Every lesson with its data as text. The page opens on the first."""
    paths = sorted((path for path in files(__name__).iterdir() if path.name.endswith(".toml")), key=str)
    found = [_lesson(path.name, tomllib.loads(path.read_text(encoding="utf-8")), penguins_csv) for path in paths]
    return sorted(found, key=lambda lesson: GROUPS.index(lesson.group))


def _lesson(file_name: str, lesson: dict[str, Any], penguins_csv: str) -> Lesson:
    if "generate" in lesson:
        data = generate(GeneratorOptions.parse(lesson["generate"]))
    else:
        data = penguins_csv if lesson.get("penguins") else lesson["data"]
    names = lesson.get("names", {})
    return Lesson(
        id=file_name.removesuffix(".toml").partition("-")[2],
        group=lesson["group"],
        data=data,
        translated_data={language: _renamed(data, names[language]) for language in names},
        settings=lesson.get("settings", {}),
        options=lesson.get("options", {}),
        trial=lesson.get("trial"),
        notation=lesson.get("notation"),
        plot=lesson.get("plot"),
        words={language: lesson[language] for language in languages()},
    )


def _renamed(data: str, names: dict[str, str]) -> str:
    return re.sub(r"[^,\n]+", lambda cell: names.get(cell[0], cell[0]), data)
