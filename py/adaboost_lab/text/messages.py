"""What the product says: a code with details, put into words by the catalogue that page and command share."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TypeAlias

Detail: TypeAlias = "str | int | float | Message | Sequence[Detail]"
# A sentence, or its "one" and "other" forms, chosen by the detail `count`.
Entry: TypeAlias = str | dict[str, str]

LOCALES = files("adaboost_lab.text") / "locales"


@dataclass(frozen=True)
class Message:
    code: str
    details: Mapping[str, Detail]


def say(code: str, /, **details: Detail) -> Message:
    return Message(code, details)


class LabError(ValueError):
    """A fault in the user's input, as opposed to a bug."""

    def __init__(self, code: str, /, **details: Detail) -> None:
        super().__init__(code)
        self.message = Message(code, details)

    def __str__(self) -> str:
        return render(self.message)


def languages() -> list[str]:
    return sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir())


@cache
def catalogue(language: str) -> dict[str, Entry]:
    areas = (json.loads(area.read_text(encoding="utf-8")) for area in (LOCALES / language).iterdir())
    return {code: entry for area in areas for code, entry in area.items()}


def render(detail: Detail, language: str = "en") -> str:
    """Put a message into words. Details are inserted as they are, never read as templates."""
    if isinstance(detail, str | int | float):
        return str(detail)
    if not isinstance(detail, Message):
        return render(say("list.separator"), language).join(render(item, language) for item in detail)
    entry = catalogue(language)[detail.code]
    if isinstance(entry, dict):
        entry = entry["one" if detail.details["count"] == 1 else "other"]
    return entry.format_map({name: render(value, language) for name, value in detail.details.items()})
