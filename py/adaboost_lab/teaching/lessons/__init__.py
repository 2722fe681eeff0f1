"""Lessons: one TOML file each, in the order of their names. The build puts them into the page."""

import tomllib
from importlib.resources import files
from typing import Any

from adaboost_lab.teaching.generators import GeneratorOptions, generate
from adaboost_lab.text.messages import languages


def lessons(penguins_csv: str) -> list[dict[str, Any]]:
    """Every lesson with its data as text. The page opens on the first."""
    paths = sorted((path for path in files(__name__).iterdir() if path.name.endswith(".toml")), key=str)
    return [_lesson(path.name, tomllib.loads(path.read_text(encoding="utf-8")), penguins_csv) for path in paths]


def _lesson(file_name: str, lesson: dict[str, Any], penguins_csv: str) -> dict[str, Any]:
    if "generate" in lesson:
        data = generate(GeneratorOptions.parse(lesson["generate"]))
    else:
        data = penguins_csv if lesson.get("penguins") else lesson["data"]
    return {
        "id": file_name.removesuffix(".toml").partition("-")[2],
        "group": lesson["group"],
        "data": data,
        "settings": lesson.get("settings", {}),
        "options": lesson.get("options", {}),
        "trial": lesson.get("trial"),
        "notation": lesson.get("notation"),
        "words": {language: lesson[language] for language in languages()},
    }
