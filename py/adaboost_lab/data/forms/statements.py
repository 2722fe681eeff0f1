"""Data as a textbook or a program states it: `x = 1..5; y = a b a b a`, `X = np.array(…)`, or `A = (1, 5, +)`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from adaboost_lab.data.forms.expressions import QUOTED, Evaluator, NotUnderstood
from adaboost_lab.data.forms.latex import without_mathematics
from adaboost_lab.data.forms.points import NAME, POINT, cells_of, open_points
from adaboost_lab.data.forms.variables import Variable, open_variables
from adaboost_lab.data.grid import Grid, is_blank
from adaboost_lab.data.limits import check_spelled_out
from adaboost_lab.data.source import line_list
from adaboost_lab.data.values import tidy
from adaboost_lab.text.messages import LabError, say

# Quoted text, a comment, a bracket, or what ends a statement. A % after a digit is a percent sign.
TOKEN = re.compile(rf'(?P<comment>"""(?s:.*?)"""|(?:#|(?<!\d)%).*)|{QUOTED}|[][(){{}}]|(?P<end>[\n;]|,(?= ?{NAME} ?=))')
# The name may be a data frame's column. A colon without a space is a time or a ratio within a cell.
ASSIGNMENT = re.compile(
    r"""(?:\w+\$|\w+\[['"])?(?P<name>[^\W\d][\w .]{0,40}?)(?:['"]\])? ?"""
    r"(?:=|<-|(?P<colon>: |(?<![\d,]):(?=[-+\d\[]|[^,]*$))) ?(?P<value>.+)",
    re.DOTALL,
)
# Statements that leave the data alone: imports, showing things, and making or fitting a model.
IDLE = re.compile(
    r"(?:import|from \S+ import|def|return) [\w(]|(?:clear|clc|close)(?: all)?$"
    r"|(?:library|print|disp|plot|head|str|plt\.\w+|\w+\.(?:head|info|describe|fit|predict|score))\("
    r"|\w+ ?= ?[\w.]*(?:Classifier|Regressor|Boost)\w*\("
)
# A loop, a call, or brackets after an equals sign: no table has these.
CODE = re.compile(
    rf"(?:for|while|if) .*:$|[\w.$, ]+(?:\[.*\])? ?(?:[-+*/]?=|<-) ?[\w.]*[\[({{]|{NAME}\(.*\)$|\{{'", re.DOTALL
)
RANGE = re.compile(r"(-?\d{1,9})\.\.\.?(-?\d{1,9})")
CURLY_QUOTES = str.maketrans("‘“”", '\'""')


class Statement(NamedTuple):
    line: int
    text: str


def may_be_statements(opening: str) -> bool:
    """A quick look at a text's start, which spares nearly every table the rest."""
    return any(_may_be_statement(each.text) for each in islice(_statements(opening), 2))


def _may_be_statement(text: str) -> bool:
    return text[0] in "([{" or any(pattern.match(text) for pattern in (ASSIGNMENT, IDLE, CODE, POINT))


def open_statements(text: str) -> Grid | None:
    """None if the text is a table. Code that is not understood is refused, since as a table it would be nonsense."""
    statements = list(_statements(text))
    line, first = statements[0]
    # A sentence may introduce the data. A header has separators, and its rows have no = after their first word.
    is_title = (
        not _may_be_statement(first)
        and "," not in first
        and all("=" in text or "(" in text for _, text in statements[1:])
    )
    if not is_title:
        return _open(statements)
    grid = _open(statements[1:]) if len(statements) > 1 else None
    return grid and replace(grid, notes=[say("data.skipped-title", line=line)])


def _open(statements: list[Statement]) -> Grid | None:
    said = [each for each in statements if not IDLE.match(each.text)]
    if not said:
        raise _refusal({each.line for each in statements})
    if grid := open_points(said):
        return grid

    assignments = [ASSIGNMENT.fullmatch(each.text) for each in said]
    code_lines = sum(bool(CODE.match(each.text)) for each in said) + len(statements) - len(said)
    equations = sum(bool(found and not found["colon"]) for found in assignments)
    is_code = code_lines and 2 * max(code_lines, equations) >= len(statements)
    return open_variables(_variables(said)) if is_code or all(assignments) else None


def _statements(text: str) -> Iterator[Statement]:
    """A statement ends with its line or at a semicolon, unless a bracket is still open."""
    text = "\n".join(map(_plain, text.split("\n"))) + "\n"
    line, depth, start, parts = 1, 0, 0, []
    for token in TOKEN.finditer(text):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        ends = token["end"] and (depth <= 0 or token.end() == len(text))
        if token["comment"] or ends:
            parts += [text[start : token.start()], "\n" * token[0].count("\n")]
            start = token.end()
        if ends:
            statement = "".join(parts)
            if statement.strip():
                yield Statement(line, statement.strip())
            line += statement.count("\n")
            depth, parts = 0, []


def _plain(line: str) -> str:
    """Without the prompt of a console, and with the punctuation of a Chinese keyboard made plain."""
    line = tidy(without_mathematics(line).replace("：", ": ")).replace("、", ",").translate(CURLY_QUOTES)
    for prompt in (">>> ", "... ", "> "):
        line = line.removeprefix(prompt)
    return "" if is_blank([line]) else line


def _variables(statements: list[Statement]) -> list[Variable]:
    evaluator = Evaluator()
    variables: dict[str, Variable] = {}
    refused = set()
    for line, text in statements:
        found = ASSIGNMENT.fullmatch(text)
        name, expression = (found["name"], found["value"]) if found else ("x", text)
        try:
            if not found and len(statements) > 1:
                raise NotUnderstood
            evaluator.known[name] = _value(expression, evaluator)
        except NotUnderstood:
            refused.add(line)
            continue
        # A value that is made of earlier variables stands for them.
        while evaluator.used:
            variables.pop(evaluator.used.pop(), None)
        variables[name] = Variable(name, line, evaluator.known[name])
    if refused:
        raise _refusal(refused)
    return list(variables.values())


def _refusal(lines: set[int]) -> LabError:
    return LabError("data.is-code", line=min(lines), lines=line_list(lines) or "")


def _value(expression: str, evaluator: Evaluator) -> Any:
    """A program's expression, or else a textbook's list of words: `1 2 3`, `+, −, +` or `0..9`."""
    inside = expression.rstrip(",.")
    is_bracketed = inside[:1] + inside[-1:] in ("[]", "()", "{}")
    inside = inside[1:-1] if is_bracketed else inside
    is_words = not any(mark in inside for mark in "[](){}=*")
    if is_bracketed or not is_words or not any(mark in inside for mark in " ,"):
        with suppress(NotUnderstood):
            return evaluator.evaluate(expression.replace(") (", "),("))
    evaluator.used.clear()

    cells = cells_of(inside)
    # `y = x > 3` and `[1 for v in x]` are no lists of words, but `y = a b a` is one even beside a variable a.
    words = re.findall(r"\w+", inside)
    uses_variable = not evaluator.known.keys().isdisjoint(words) and len(set(cells)) == len(cells)
    if not is_words or not cells or uses_variable or "for" in words:
        raise NotUnderstood
    spelled = list(map(_spelled_out, cells))
    check_spelled_out(sum(map(len, spelled)))
    values = evaluator.counted([value for each in spelled for value in each])
    return values if len(values) > 1 or is_bracketed else next(iter(values), None)


def _spelled_out(cell: str) -> range | list[str]:
    found = RANGE.fullmatch(cell)
    return range(int(found[1]), int(found[2]) + 1) if found else [cell]
