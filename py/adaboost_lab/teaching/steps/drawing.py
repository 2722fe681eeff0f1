"""A figure for a handout, and the same as TikZ or as SVG. Lengths are in millimetres, and y runs upwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from adaboost_lab.text.messages import Message

Point: TypeAlias = tuple[float, float]
# Puts words into the document's language. For TikZ it must also escape them.
Spell: TypeAlias = Callable[[str | Message], str]

# The page's light theme.
CLASS_COLOURS = ("DD7A00", "0072B2", "009E73", "C4609C", "45A6DD", "A08F00", "C43E00", "555555")
COLOURS = {
    "ink": "1B2230",
    "muted": "5A6475",
    "accent": "1A5FC8",
    "danger": "B3261E",
    **{f"class{index}": colour for index, colour in enumerate(CLASS_COLOURS)},
}
TEXT_SIZE = 2.8
XML_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def class_colour(index: int) -> str:
    return f"class{index % len(CLASS_COLOURS)}"


@dataclass(frozen=True)
class Patch:
    corners: Sequence[Point]
    colour: str
    # In per cent. The rest is white.
    strength: int = 100


@dataclass(frozen=True)
class Stroke:
    points: Sequence[Point]
    colour: str = "ink"
    width: float = 0.2
    is_dashed: bool = False


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float
    colour: str
    is_filled: bool = True


@dataclass(frozen=True)
class Label:
    at: Point
    words: str | Message
    align: Literal["start", "middle", "end"] = "middle"
    colour: str = "ink"
    is_upright: bool = False


Shape: TypeAlias = Patch | Stroke | Circle | Label


@dataclass(frozen=True)
class Drawing:
    """It reaches from (0, 0) to (width, height)."""

    width: float
    height: float
    shapes: Sequence[Shape]
    caption: Message


def tikz(drawing: Drawing, spell: Spell) -> str:
    """The preamble must define `COLOURS`."""

    def path(points: Sequence[Point]) -> str:
        return " -- ".join(f"({x:.2f},{y:.2f})" for x, y in points)

    def command(shape: Shape) -> str:
        match shape:
            case Patch(corners, colour, strength):
                return rf"\fill[{colour}!{strength}] {path(corners)} -- cycle;"
            case Stroke(points, colour, width, is_dashed):
                return rf"\draw[{colour}, line width={width}mm{', dashed' if is_dashed else ''}] {path(points)};"
            case Circle(centre, radius, colour, is_filled):
                return rf"\{'fill' if is_filled else 'draw'}[{colour}] {path([centre])} circle ({radius:.2f}mm);"
            case Label(at, words, align, colour, is_upright):
                anchor = {"start": "west", "middle": "center", "end": "east"}[align]
                turn = ", rotate=90" if is_upright else ""
                return rf"\node[{colour}, anchor={anchor}{turn}] at {path([at])} {{{spell(words)}}};"

    start = r"\begin{tikzpicture}[x=1mm, y=1mm, inner sep=0pt, font=\footnotesize]"
    return "\n".join([start, *map(command, drawing.shapes), r"\end{tikzpicture}"])


def svg(drawing: Drawing, spell: Spell) -> str:
    width, height = drawing.width, drawing.height

    def path(points: Sequence[Point]) -> str:
        return " ".join(f"{x:.2f},{height - y:.2f}" for x, y in points)

    def pen(colour: str, line_width: float) -> str:
        return f'fill="none" stroke="#{COLOURS[colour]}" stroke-width="{line_width}"'

    def element(shape: Shape) -> str:
        match shape:
            case Patch(corners, colour, strength):
                return f'<polygon points="{path(corners)}" fill="#{_tint(colour, strength)}"/>'
            case Stroke(points, colour, line_width, is_dashed):
                dashes = ' stroke-dasharray="1.2 0.9"' if is_dashed else ""
                return f'<polyline points="{path(points)}" {pen(colour, line_width)}{dashes}/>'
            case Circle((x, y), radius, colour, is_filled):
                paint = f'fill="#{COLOURS[colour]}"' if is_filled else pen(colour, 0.2)
                return f'<circle cx="{x:.2f}" cy="{height - y:.2f}" r="{radius:.2f}" {paint}/>'
            case Label(at, words, align, colour, is_upright):
                place = f"translate({path([at])})" + (" rotate(-90)" if is_upright else "")
                look = f'dy="0.35em" text-anchor="{align}" fill="#{COLOURS[colour]}"'
                return f'<text transform="{place}" {look}>{spell(words).translate(XML_ESCAPES)}</text>'

    size = f'width="{width:.0f}mm" height="{height:.0f}mm" viewBox="0 0 {width:.0f} {height:.0f}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="{TEXT_SIZE}">'
    paper = '<rect width="100%" height="100%" fill="#fff"/>'
    return "".join([start, paper, *map(element, drawing.shapes), "</svg>"])


def _tint(colour: str, strength: int) -> str:
    return bytes(255 - (255 - channel) * strength // 100 for channel in bytes.fromhex(COLOURS[colour])).hex()
