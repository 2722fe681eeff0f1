"""HTML and SVG as values. Whatever is not an `Element` is text, and is escaped, so no name can become markup."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from adaboost_lab.text.messages import Message, render

Content: TypeAlias = "Element | Message | str | None"

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_NEGATIVE_NUMBER = re.compile(r"^-(?=[\d.,]+(e[+-]?\d+)?$)")


@dataclass(frozen=True)
class Element:
    name: str
    attributes: dict[str, Message | str | float]
    children: Sequence[Content]


def tag(name: str, /, *children: Content, **attributes: Message | str | float) -> Element:
    """An attribute's underscores stand for hyphens, and `class_` for class."""
    return Element(name, {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()}, children)


def table(
    headings: Sequence[Content], rows: Iterable[Sequence[Content]], numbers: Collection[int] = (), look: str = ""
) -> Element:
    """Each row is headed by its first cell. The columns at the places in `numbers` hold figures."""

    def cell(name: str, place: int, content: Content, **scope: str) -> Element:
        return tag(name, content, **scope, **({"class_": "number"} if place in numbers else {}))

    def line(row: Sequence[Content]) -> Element:
        others = (cell("td", place, content) for place, content in enumerate(row[1:], 1))
        return tag("tr", cell("th", 0, row[0], scope="row"), *others)

    head = tag("tr", *(cell("th", place, heading, scope="col") for place, heading in enumerate(headings)))
    return tag("table", tag("thead", head) if headings else None, tag("tbody", *map(line, rows)), class_=look)


def written(content: Content, language: str) -> str:
    if content is None:
        return ""
    if not isinstance(content, Element):
        return _NEGATIVE_NUMBER.sub("−", _escaped(content, language))
    attributes = "".join(
        f' {name}="{_escaped(round(value, 1) if isinstance(value, float) else value, language)}"'
        for name, value in content.attributes.items()
        if value != ""
    )
    children = "".join(written(child, language) for child in content.children)
    return f"<{content.name}{attributes}>{children}</{content.name}>"


def _escaped(text: Message | str | float, language: str) -> str:
    return _CONTROL.sub(" ", render(text, language)).translate(_ESCAPES)
