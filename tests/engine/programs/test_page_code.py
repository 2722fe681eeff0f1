"""The Code tab's table and downloads, and printed rounds pasted into Check my work."""

import json

import numpy as np
import pytest

from adaboost_lab import LabError
from adaboost_lab.data import Source
from adaboost_lab.page import code, downloads, run
from adaboost_lab.page.session import Session
from adaboost_lab.settings import Settings
from adaboost_lab.teaching.programs.printed import read_printed
from tests.engine.examples import LI_HANG, LI_HANG_TEST, Example, nested_spheres
from tests.engine.programs.homework import BUGS, PLAIN, TABLES, planted

LARGE = Example(TABLES["2,400 rows"].X, (TABLES["2,400 rows"].y > 0).astype(int))


def opened(text, test=None):
    session = Session()
    run.give(session, "train", Source("", text))
    if test:
        run.give(session, "test", Source("", test))
    run.start(session, Settings(rounds=1), {})
    return session


def test_a_program_gets_every_row_unless_the_hold_out_is_asked_for():
    session = opened(LARGE.csv)
    every, held = (code.table(session, holds_out).variables() for holds_out in (False, True))
    assert every.keys() == {"X", "y"}
    assert np.array_equal(every["X"], LARGE.X) and np.array_equal(every["y"], 2 * LARGE.y - 1)
    assert (len(held["y"]), len(held["y_test"])) == (1920, 480)
    assert np.array_equal(held["X_test"], session.run.test.X)
    assert len(code.table(opened(LI_HANG.csv), True).y_test) == 2
    with_file = code.table(opened(LI_HANG.csv, LI_HANG_TEST.csv), False).variables()
    assert with_file["y_test"].tolist() == [1, -1, 1, -1, 1]


def test_three_classes_are_refused():
    with pytest.raises(LabError, match="two classes"):
        code.about(opened("x,y\n1,a\n2,b\n3,c\n4,a\n5,b\n6,c"), False)


def saved(session, source, form):
    part = code.download(session, source, form, False, "en")
    text = part.text
    while part.rest:
        part = downloads.next_part(session, part.rest)
        text += part.text
    return text


@pytest.mark.parametrize("form", ["script", "notebook"])
def test_a_download_runs_by_itself_and_gives_the_same_verdict(form, capsys):
    odd_name = "a'''\"\"\"\\n); raise SystemExit #"
    quoted = odd_name.replace('"', '""')
    rows = (f"{x * 1.5},{'ab'[x % 2] if x else ''},{label}" for x, label in enumerate(2 * LI_HANG.y - 1))
    session = opened("\n".join([f'"{quoted}",kind,y', *rows]))
    source = f"from __future__ import annotations\nfrom numpy import *\nROUNDS = 3\n{BUGS['the whole vote'][0]}"
    text = saved(session, source, form)
    cells = [text]
    if form == "notebook":
        cells = ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    namespace = {}
    for cell in cells:
        exec(cell, namespace)
    assert capsys.readouterr().out.startswith("The first mistake is in round 2: weights.")
    assert namespace["COLUMNS"] == [odd_name, "kind"]
    assert np.array_equal(namespace["X"], code.table(session, False).X, equal_nan=True)


def test_a_download_checks_a_program_on_its_own_rows(capsys):
    source = f"ROUNDS = 3\nX, y = X[:1:-1], y[:1:-1]\nrecord(X=X, y=y){PLAIN}"
    exec(saved(opened(LI_HANG.csv), source, "script"), {})
    assert capsys.readouterr().out.startswith("All 3 rounds are right.")


PRINTED = {
    "C++": "Round 1: threshold=2.5 error=0.3 alpha=0.423649\nRound 2: threshold=8.5 error=0.214286 alpha=0.649641",
    "Java": "t = 1, weightedError = 3.0E-1, alpha = 0.42364893\nt = 2, weightedError = 0.21428571, alpha = 0.64964149",
    "a table": "iter  thresh  e  alpha  train error\n---\n1  2.5  0.3000  0.4236  0.3\n2  8.5  0.2143  0.6496  0.3",
    "CSV": "round,error,alpha\r\n1,0.3,0.4236\r\n2,0.2143,0.6496\r\nDone in 3 ms",
    "Markdown": "| m | rule | ε | α |\n|-|-|-|-|\n| 1 | x < 2.5 | 30% | 0.4236 |\n|2|x < 8.5|21.43%|0.6496|",
    "MATLAB, each round": "err =\n\n  0.3000\n\nalpha =\n\n  0.4236\n\nerr =\n\n  0.2143\n\nalpha =\n\n  0.6496\n",
    "MATLAB, vectors": "errors =\n  Columns 1 through 2\n   0.3000    0.2143\nalphas =\n   0.4236    0.6496",
    "no names": "1 2.5 0.3000 0.4236\n2 8.5 0.2143 0.6496",
    "subscripts": "e1 = 0.3, a1 = 0.4236, Z1 = 0.9165\ne2 = 0.2143, a2 = 0.6496, Z2 = 0.8207",
    "Chinese": "第1轮：阈值2.5，分类误差率：0.3，系数：0.4236，训练误差：0.3\n第2轮：误差0.2143，α=0.6496",
    "the vote's error too": "e=0.3 alpha=0.4236 当前错误率=0.3\ne=0.2143 alpha=0.6496 当前错误率=0.3",
    "the vote's on its own line": "eps 0.3, alpha 0.4236\nerror rate 0.3\neps 0.2143, alpha 0.6496\nerror rate 0.3",
    "with weights": "error: 0.3 alpha: 0.4236\nD: ["
    + "0.0714, " * 6
    + "0.1667, " * 3
    + "0.0714]\nerror: 0.2143 alpha: 0.6496",
}


@pytest.mark.parametrize("form", PRINTED)
def test_printed_rounds_are_read_as_programs_print_them(form):
    reply = code.printed(opened(LI_HANG.csv), PRINTED[form])
    assert reply.read.error == pytest.approx([3 / 10, 3 / 14], abs=5e-5)
    assert reply.read.alpha == pytest.approx([0.4236, 0.6496], abs=5e-5)
    assert (reply.verdict.ok, reply.verdict.confirmed, reply.verdict.remarks) == (True, 2, [])


@pytest.mark.parametrize("text", ["", "hello", "1 2 3\n4 5 6", "error alpha", "9" * 500, "e" * 1_000_001])
def test_text_with_no_rounds_is_refused(text):
    with pytest.raises(LabError):
        read_printed(text, 10)


def printed_by(source, example, line, rounds=12):
    lines = []
    source = source.replace("record(votes=h, error=e, alpha=a, weights=w)", f"show(f'{line}')")
    exec(source, {"X": example.X, "y": 2 * example.y - 1, "np": np, "ROUNDS": rounds, "show": lines.append})
    return code.printed(opened(example.csv), "\n".join(lines)).verdict


FIGURES = "error {e:.4f} alpha {a:.4f}"
ON_A_GRID = planted(("np.unique(X[:, j])", "np.linspace(X[:, j].min(), X[:, j].max(), 11)"))


def test_a_large_table_is_followed_from_four_decimal_places():
    assert printed_by(PLAIN, LARGE, FIGURES).confirmed == 12


def test_a_grid_is_followed_by_its_thresholds_and_not_faulted_without_them():
    spheres = nested_spheres(1000, seed=2)
    assert printed_by(ON_A_GRID, spheres, "threshold {t:.4f} " + FIGURES).confirmed == 12
    assert printed_by(ON_A_GRID, spheres, FIGURES).ok


@pytest.mark.parametrize(
    ("bug", "m", "entry"),
    [
        ("log10", 1, "alpha"),
        ("alpha twice", 2, "error"),
        ("weights not normalised", 2, "error"),
        ("the whole vote", 3, "error"),
    ],
)
def test_a_bug_is_named_from_printed_rounds(bug, m, entry):
    verdict = printed_by(BUGS[bug][0], LARGE, FIGURES, rounds=4)
    assert (verdict.round, verdict.entry) == (m, entry)
    assert any(cause.code.endswith(BUGS[bug][3]) for cause in verdict.causes)
