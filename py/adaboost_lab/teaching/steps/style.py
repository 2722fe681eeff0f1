"""Numbers in the working, as plain text for tables and as TeX for formulas."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from adaboost_lab.text.numbers import decimal

MOST_TERMS = 5


@dataclass(frozen=True)
class Style:
    """How the reader wants the working written. A figure is a float, with its exact fraction if it has a short one."""

    notation: str = "li-hang"
    fractions: bool = True
    places: int = 4

    def text(self, value: float, fraction: Fraction | None = None) -> str:
        return (decimal(value, self.places) if fraction is None else str(fraction)).replace("-", "−")

    def tex(self, value: float, fraction: Fraction | None = None) -> str:
        if fraction is not None:
            return str(fraction) if fraction.denominator == 1 else over(fraction.numerator, fraction.denominator)
        digits, _, power = decimal(value, self.places).partition("e")
        return rf"{digits} \times 10^{{{power}}}" if power else digits

    def operand(self, value: float) -> str:
        """In brackets if it could not otherwise follow an operator or take a power."""
        tex = self.tex(value)
        return f"({tex})" if tex.startswith("-") or "^" in tex else tex

    def result(self, value: float, fraction: Fraction | None = None) -> str:
        """The end of a chain, such as "= 3/14 ≈ 0.2143"."""
        is_rounded = not math.isclose(float(decimal(value, self.places)), value, rel_tol=1e-12)
        figure = (r"\approx " if is_rounded else "= ") + self.tex(value)
        if fraction is None:
            return figure
        return f"= {fraction}" if fraction.denominator == 1 else f"= {self.tex(value, fraction)} {figure}"


def over(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def abridged(items: Sequence[int], term: Callable[[int], str], operator: str = "+", most: int = MOST_TERMS) -> str:
    """The items' terms in a row, with dots for the middle of a long one."""
    if len(items) <= most:
        terms = [term(item) for item in items]
    else:
        terms = [term(items[0]), term(items[1]), r"\cdots", term(items[-1])]
    return f" {operator} ".join(terms).replace("+ -", "- ")
