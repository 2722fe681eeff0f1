"""A program with its table, as a script or a notebook that runs away from the page."""

import json
import re
from collections.abc import Iterator

import numpy as np

from adaboost_lab.data import Schema
from adaboost_lab.teaching.programs.runner import ProgramTable
from adaboost_lab.text.messages import render, say

FUTURE_IMPORT = re.compile(r"^from __future__ import .*\n?", re.MULTILINE)

RECORD = '''
_rows, _rounds = _table, []


def record(X=None, y=None, **entries):
    """{about}"""
    global _rows, _rounds
    if X is not None:
        rows = np.column_stack([np.asarray(X), np.ravel(y)])
        if not np.array_equal(rows, _rows, equal_nan=True):
            _rows, _rounds = rows, []
    entries = {{name: np.array(value) for name, value in entries.items() if value is not None}}
    if _rounds and not entries.keys() & _rounds[-1].keys():
        _rounds[-1].update(entries)
    elif entries:
        _rounds.append(entries)


# {star}
np.__all__[:] = [name for name in np.__all__ if name != "record"]
'''

CHECK = """try:
    from adaboost_lab import check_rounds
except ImportError:
    print({install!r})
else:
    if _rounds:
        print(check_rounds(_rows[:, :-1], _rows[:, -1], _rounds).text({language!r}))
"""


def script(source: str, table: ProgramTable, schema: Schema, language: str) -> Iterator[str]:
    yield from (line.rstrip() + "\n" for line in FUTURE_IMPORT.findall(source))
    yield f"# {_words('data', language)}\n"
    yield from _set_up(table, schema, language)
    yield f"\n\n# {_words('program', language)}\n\n{FUTURE_IMPORT.sub('', source).rstrip()}\n"
    yield f"\n\n# {_words('check', language)}\n{_check(language)}"


def notebook(source: str, table: ProgramTable, schema: Schema, language: str) -> Iterator[str]:
    def code(lines: object) -> dict[str, object]:
        return {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": [], "source": lines}

    def heading(name: str) -> dict[str, object]:
        return {"cell_type": "markdown", "metadata": {}, "source": f"## {_words(name, language)}"}

    # Each run of the program's cell must start a new list of rounds.
    program = "".join(line.rstrip() + "\n" for line in FUTURE_IMPORT.findall(source))
    program += f"_rows, _rounds = _table, []\n\n{FUTURE_IMPORT.sub('', source).rstrip()}"
    cells = [heading("data"), code(["SET UP"]), heading("program"), code(program)]
    cells += [heading("check"), code(_check(language).rstrip())]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}, "cells": cells}
    # The table may be large, so its lines are put in one at a time.
    before, _, after = json.dumps(document, ensure_ascii=False, indent=1).partition('"SET UP"')
    yield before
    for at, text in enumerate(_set_up(table, schema, language)):
        yield (",\n" if at else "") + json.dumps(text, ensure_ascii=False)
    yield f"{after}\n"


def _set_up(table: ProgramTable, schema: Schema, language: str) -> Iterator[str]:
    """The user's names are written with repr, so they stay text."""
    negative, positive = schema.classes
    yield "import numpy as np\n\n"
    yield f"COLUMNS = {[column.name for column in schema.features]!r}\n"
    yield f"CLASSES = { ({-1: negative, 1: positive})!r}\n"
    if categories := {column.name: list(column.categories) for column in schema.features if column.kind == "category"}:
        yield f"CATEGORIES = {categories!r}\n"
    variables = table.variables()
    for suffix in ("", "_test") if "X_test" in variables else ("",):
        yield f'\n_table{suffix} = np.loadtxt("""\\\n'
        for row in np.column_stack([variables[f"X{suffix}"], variables[f"y{suffix}"]]):
            yield " ".join(repr(value).removesuffix(".0") for value in row.tolist()) + "\n"
        yield '""".splitlines(), ndmin=2)\n'
        yield f"X{suffix}, y{suffix} = _table{suffix}[:, :-1].copy(), _table{suffix}[:, -1].astype(int)\n"
    yield RECORD.format(about=_words("record", language), star=_words("star", language))


def _check(language: str) -> str:
    return CHECK.format(install=_words("install", language), language=language)


def _words(name: str, language: str) -> str:
    return render(say(f"code.file.{name}"), language)
