"""Arithmetic as students type it. It is parsed and worked out in floats, never run as code."""

import math
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from adaboost_lab.text.messages import LabError

MAX_CHARACTERS = 300
# Also bounds the parser's recursion.
MAX_TOKENS = 80

FUNCTIONS: dict[str, Callable[[float], float]] = {
    "ln": math.log,
    "log": math.log,  # as in Li Hang's book and ESL
    "lg": math.log10,
    "log10": math.log10,
    "log2": math.log2,
    "exp": math.exp,
    "sqrt": math.sqrt,
}
CONSTANTS = {"e": math.e, "inf": math.inf}
SYMBOLS = str.maketrans("−–—×·⋅∙∗÷⁄∕[{【]}】。≈、", "---*****///((())).=,")
SPELLINGS = (
    (r"\\[dt]?frac\s*(\([^()]*\)|\d)\s*(\([^()]*\)|\d)", r"(\1/\2)"),
    (r"\\(cdot|times)", "*"),
    (r"\\(left|right|,)|\\|\$|_", ""),
    (r"√|根号", "sqrt"),
    (r"∞|infinity|infty|无穷大?", "inf"),
    (r"\*\*", "^"),
    (r"(?<=[\d)\s])x", "*"),
)
# "log2" names a base only before a bracket: alone it is the logarithm of 2.
TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|log(?:10|2)(?=\s*\()|ln|log|lg|exp|sqrt|inf|\S")
FRACTION_AND_DECIMAL = re.compile(r"\s*(?P<top>[0-9]+)/(?P<bottom>[0-9]+)\s*\((?P<decimal>0?\.[0-9]+)\)")


@dataclass(frozen=True)
class Figure:
    """A typed number. "ln 9/2" may be ln(9/2) or half of ln 9, so there can be two readings."""

    readings: tuple[float, ...]
    # The most decimal places of any number in it; 0 if it has only whole numbers, and so is exact.
    places: int
    is_decimal: bool
    # Of a weight: how many rows are said to have it.
    count: int | None = None

    def nearest(self, target: float) -> float:
        return min(self.readings, key=lambda reading: abs(reading - target))


def read_figure(text: str) -> Figure:
    """Read one entry. Of a chain such as "e = 3/14 ≈ 0.2143" the last link is the answer."""
    if len(text) > MAX_CHARACTERS:
        raise LabError("check.too-long")
    answer = re.sub(r"(?<=\d),(?=\d)", ".", plain(text).rpartition("=")[2])
    tokens = TOKEN.findall(_without_fraction(answer.rstrip(" .,;")))
    if len(tokens) > MAX_TOKENS:
        raise LabError("check.too-long")
    readings = []
    for greedy in (True, False):
        with suppress(ArithmeticError, _OutOfDomainError):
            readings.append(_Parser(tokens, greedy).whole())
    if not readings:
        raise LabError("check.no-value")
    numbers = [at for at, token in enumerate(tokens) if _is_number(token)]
    before_percent = {at - 1 for at, token in enumerate(tokens) if token == "%"}
    places = max((_places(tokens[at]) + 2 * (at in before_percent) for at in numbers), default=0)
    is_decimal = len(numbers) == 1 and all(_is_number(token) or token in "+-%" for token in tokens)
    return Figure(tuple(dict.fromkeys(readings)), max(places, 0), is_decimal)


def plain(text: str) -> str:
    """In lower case, with one spelling for each symbol."""
    # Normalising alone would run 2½ together as 21/2, and 3² as 32.
    text = re.sub(r"[¼-¾⅐-⅞]", lambda vulgar: f"({vulgar[0]})", text)
    text = re.sub(r"[⁻⁰¹²³⁴-⁹]+", lambda power: f"^({power[0]})", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(SYMBOLS)
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def _without_fraction(text: str) -> str:
    """The decimal of "3/14 (0.2143)". In "1/2 (0.8473)" the two are far apart, and are multiplied."""
    both = FRACTION_AND_DECIMAL.fullmatch(text)
    if both and math.isclose(int(both["top"]), float(both["decimal"]) * int(both["bottom"]), rel_tol=0.1):
        return both["decimal"]
    return text


def _is_number(token: str) -> bool:
    return token.lstrip(".")[:1] in tuple("0123456789")


def _places(number: str) -> int:
    digits, _, exponent = number.partition("e")
    return len(digits.partition(".")[2]) - int(exponent or 0)


class _OutOfDomainError(Exception):
    """The expression is well formed but has no value, like ln(-1)."""


def _apply(function: Callable[..., float], *arguments: float) -> float:
    try:
        return function(*arguments)
    except ValueError:
        raise _OutOfDomainError from None


class _Parser:
    """Recursive descent. A greedy parser lets a logarithm take in the fraction after it: ln 7/3 is ln(7/3)."""

    def __init__(self, tokens: list[str], greedy: bool) -> None:
        self.ahead = ["", *reversed(tokens)]
        self.greedy = greedy

    def whole(self) -> float:
        value = self.sum()
        if self.ahead[-1]:
            raise self.unexpected()
        if math.isnan(value):
            raise _OutOfDomainError
        return value

    def take(self, token: str) -> bool:
        found = self.ahead[-1] == token
        if found:
            self.ahead.pop()
        return found

    def unexpected(self) -> LabError:
        return LabError("check.unexpected", text=self.ahead[-1]) if self.ahead[-1] else LabError("check.unfinished")

    def sum(self) -> float:
        value = self.product()
        while self.ahead[-1] in ("+", "-"):
            value += self.product()
        return value

    def product(self) -> float:
        value = self.signed()
        while True:
            if self.take("/"):
                value /= self.signed()
            elif self.take("*") or self.ahead[-1] in ("(", "e", *FUNCTIONS):
                value *= self.signed()
            else:
                return value

    def signed(self) -> float:
        if self.take("-"):
            return -self.signed()
        if self.take("+"):
            return self.signed()
        value = self.atom()
        if self.take("%"):
            value /= 100
        return _apply(math.pow, value, self.signed()) if self.take("^") else value

    def atom(self) -> float:
        token = self.ahead[-1]
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise self.unexpected()
            return value
        if not (token in FUNCTIONS or token in CONSTANTS or _is_number(token)):
            raise self.unexpected()
        self.ahead.pop()
        if token not in FUNCTIONS:
            return CONSTANTS.get(token) or float(token)
        argument = self.atom() if self.ahead[-1] == "(" else self.signed()
        if self.greedy and token.startswith("l") and self.take("/"):
            argument /= self.signed()
        return _apply(FUNCTIONS[token], argument)
