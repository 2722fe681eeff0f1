"""Read the rounds that a program in any language has printed: as a table, or as figures after their names."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from itertools import permutations
from typing import Any

import numpy as np

from adaboost_lab.teaching.programs.causes import causes_that
from adaboost_lab.teaching.programs.recorded import Number, Recorded
from adaboost_lab.teaching.programs.working import alpha_fits
from adaboost_lab.text.messages import LabError
from adaboost_lab.text.numbers import grouped

MOST_CHARACTERS = 1_000_000
LONGEST_NAME = 40
# C++ prints 0.300000 as 0.3. Beside longer figures, a short one is taken to have at least this many places.
USUAL_PLACES = 4

NUMBER = re.compile(r"(?<![a-z\d_.])[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?%?|(?:inf(?:inity)?|nan)\b)")
# The 1 of "e1 =", "alpha_1:" and "D[1] =".
SUBSCRIPT = re.compile(r"(?<=[a-zαε])(?:_?\d+|\[\d+\]|\(\d+\))(?=[ \t]*[=:])")
MATLAB_HEADING = re.compile(r"columns? \d+(?: (?:through|and) \d+)?|列 \d+(?: 至 \d+)?")
SEPARATORS = (r"[\t|]", r"[,;]", r"\s{2,}", r"\s+")
# What a name stands for. The first that matches counts, so the error of the whole vote is passed over.
NAMES = (
    ("other", r"train|test|total|ensemble|overall|final|strong|agg|训练|测试|总|集成|最终"),
    ("alpha", r"alpha|α|系数|\bsay\b|(classifier|learner|stump) ?weight|分类器的?权|^a ?[mt]?$"),
    ("error", r"err|eps|ε|误差|错误率|^e ?[mt]?$"),
    ("threshold", r"thr|theta|θ|split|cut|rule|阈值|[<>≤≥]|^v$"),
    ("weights", r"weight|权值|权重|^[dw] ?[mt]?$"),
)

Figures = dict[str, list[str]]


def read_printed(text: str, rows: int) -> list[Recorded]:
    if len(text) > MOST_CHARACTERS:
        raise LabError("code.printed.too-long", most=grouped(MOST_CHARACTERS))
    text = unicodedata.normalize("NFKC", text).lower().replace("−", "-")
    text = MATLAB_HEADING.sub("", text)
    lines = [line.strip() for line in text.splitlines() if re.search(r"\w", line)]
    rounds = _under_headings(lines) or _after_names(SUBSCRIPT.sub("", text), rows) or _bare_columns(lines)
    if not any({"error", "alpha"} & each.keys() for each in rounds):
        raise LabError("code.printed.unreadable")
    places = {name: _places_in(rounds, name) for name in ("error", "alpha", "threshold")}
    return [_recorded(each, places) for each in rounds]


def _last_phrase(name: str) -> str:
    """The plain words that end the text before a figure, or a heading."""
    phrases = re.findall(r"[^,;|\n]*[\w<>≤≥][^,;|\n]*", name[-LONGEST_NAME:]) or [""]
    return re.sub(r"[\W_]+", " ", re.sub(r"[<>≤≥]", " cut ", phrases[-1])).strip()


def _meaning(name: str) -> str:
    words = _last_phrase(name)
    return next((meaning for meaning, pattern in NAMES if re.search(pattern, words)), "other")


def _meanings(names: list[str]) -> list[str]:
    """If the first name for an error comes once for each alpha, an error under another name is the whole vote's."""
    meanings = [_meaning(name) for name in names]
    errors = {at: _last_phrase(names[at]) for at, meaning in enumerate(meanings) if meaning == "error"}
    first = next(iter(errors.values()), "")
    if [*errors.values()].count(first) != meanings.count("alpha"):
        return meanings
    return [meaning if errors.get(at, first) == first else "other" for at, meaning in enumerate(meanings)]


def _under_headings(lines: list[str]) -> list[Figures]:
    for at, line in enumerate(lines):
        if NUMBER.search(line) or line.endswith("="):
            continue
        for separator in SEPARATORS:
            meanings = [_meaning(cell) for cell in re.split(separator, line.strip("| "))]
            is_heading = len(meanings) > 1 and {"error", "alpha"} & {*meanings}
            if is_heading and (rounds := list(_table_rows(lines, at + 1, separator, meanings))):
                return rounds
    return []


def _table_rows(lines: list[str], first: int, separator: str, meanings: list[str]) -> Iterator[Figures]:
    wanted = {name: meanings.index(name) for name in ("error", "alpha", "threshold") if name in meanings}
    for at in range(first, len(lines)):
        cells = [cell.strip() for cell in re.split(separator, lines[at].strip("| "))]
        if len(cells) != len(meanings):
            return
        if not all(NUMBER.fullmatch(cells[place]) for name, place in wanted.items() if name != "threshold"):
            return
        yield {name: found[-1:] for name, place in wanted.items() if (found := NUMBER.findall(cells[place]))}


def _after_names(text: str, rows: int) -> list[Figures]:
    """A name that comes again begins the next round. One that comes only once may have a figure for each round."""
    named: list[tuple[str, list[str]]] = []
    end = 0
    for number in NUMBER.finditer(text):
        name, end = text[end : number.start()], number.end()
        if re.search(r"[\w<>≤≥]", name) or not named:
            named.append((name, []))
        named[-1][1].append(number[0])
    meanings = _meanings([name for name, _ in named])
    named = [(meaning, found) for meaning, (_, found) in zip(meanings, named, strict=True)]
    named = [(name, found) for name, found in named if name != "other" and (name != "weights" or len(found) == rows)]

    series = {name: found for name, found in named if name != "weights"}
    lengths = {len(found) for found in series.values()}
    if len(series) == len(named) and len(lengths) == 1:
        return [{name: [found[at]] for name, found in series.items()} for at in range(lengths.pop())]
    rounds: list[Figures] = []
    for name, found in named:
        if not rounds or name in rounds[-1]:
            rounds.append({})
        rounds[-1][name] = found
    return rounds


def _bare_columns(lines: list[str]) -> list[Figures]:
    """With no names, the error and alpha are the two columns that agree in the first line, if only through a slip."""
    table = [NUMBER.findall(line) for line in lines]
    if not table or len({len(line) for line in table}) > 1 or len(table[0]) > LONGEST_NAME:
        return []
    first = [_number(figure, USUAL_PLACES) for figure in table[0]]
    for error_at, alpha_at in permutations(range(len(first)), 2):
        if _may_follow(first[alpha_at], first[error_at]):
            return [{"error": [line[error_at]], "alpha": [line[alpha_at]]} for line in table]
    return []


def _may_follow(alpha: Number, error: Number) -> bool:
    errors = error.value - error.rounding, error.value + error.rounding
    if not (0 < errors[0] < errors[1] < 0.5):
        return False
    return alpha_fits(alpha, errors, False) or bool(causes_that(lambda slips: alpha_fits(alpha, errors, False, slips)))


def _places_in(rounds: list[Figures], name: str) -> int:
    decimals = (re.search(r"\.(\d*)", each[name][0]) for each in rounds if name in each)
    return min(max((len(found[1]) for found in decimals if found), default=0), USUAL_PLACES)


def _number(figure: str, fewest_places: int) -> Number:
    digits = figure.rstrip("%")
    number = Number.written(digits if digits == figure else str(Decimal(digits).scaleb(-2)))
    return Number(number.value, min(number.rounding, 0.5 * 10.0**-fewest_places))


def _recorded(figures: Figures, places: dict[str, int]) -> Recorded:
    entries: dict[str, Any] = {name: _number(figures[name][0], places[name]) for name in places if name in figures}
    if "weights" in figures:
        entries["weights"] = np.array([_number(figure, 0).value for figure in figures["weights"]])
    return Recorded(**entries)
