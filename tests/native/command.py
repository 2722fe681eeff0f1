"""Run the command in this process, on files made from text."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from adaboost_lab.cli import main

LI_HANG_X = list(range(10))
LI_HANG_Y = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out, parse_constant=refuse)

    @property
    def error(self):
        """The one line that bad input is allowed to give."""
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


def refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


def command(*words, quiet_seconds=3600):
    """Progress is held back, so that a slow machine gives the same output."""
    with (
        patch("adaboost_lab.cli.terminal.QUIET_SECONDS", quiet_seconds),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
    ):
        try:
            code = main([str(word) for word in words])
        except SystemExit as ended:
            code = ended.code
    return Outcome(code, out.getvalue(), err.getvalue())


def csv_file(path, **columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path
