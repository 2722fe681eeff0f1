import operator
import random

import numpy as np
import pytest

from adaboost_lab.data import ReadOptions, Source
from adaboost_lab.runs.run import Run, read_for
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import render


def trained(text, **settings):
    chosen = Settings(**settings)
    run = Run(read_for(chosen, Source("", text), ReadOptions(label="y")).dataset, chosen)
    run.finish()
    return run


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("x,y\n1,1\n2,1\n3,-1", "+1 if x ≤ 2.5"),
        ("x,y\n1,0\n2,0\n3,1", "1 if x > 2.5"),
        ("x,y\n0.198,a\n0.211,b", "b if x > 0.2045"),
        ("x,y\n0.1234561,a\n0.1234569,b", "b if x > 0.1234565"),
        ("x,y\n20240131,a\n20240131,a\n20240132,b\n20240132,b", "b if x > 20240131.5"),
        ("x,y\n2024-01-30,a\n2024-01-31,a\n2024-03-01,b", "b if x > 2024-01-31"),
        ("x,y\n1,a\n1,a\n1,b", "always a"),
        ("x,y\n1,a\n2,a\n,b\n7,b", "b if x > 4.5 or missing"),
        ("x,y\n1,a\n2,a\n,a\n7,b", "b if x > 4.5 and not missing"),
        ("x,y\n1,a\n,b\n7,a\n,b", "b if x is missing"),
        ("x,y\nred,b\nblue,a\ngreen,a\nred,b\nblue,a\ngreen,a", "b if x = red"),
        ("x,y\nred,a\nblue,b\ngreen,b\nred,a\nblue,b\ngreen,b", "b if x ≠ red"),
        ("x,y\n1,a\n2,a\n3,b\n4,b\n5,c", "a if x ≤ 2.5, else b"),
    ],
)
def test_first_rule_in_words(text, rule):
    assert render(trained(text).rule(1)) == rule


@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_applying_a_printed_rule_gives_its_error(scale):
    draw = random.Random(5)
    rows = [((1 + draw.random() * 1e-6) * scale, draw.choice("ab")) for _ in range(40)]
    run = trained("x,y\n" + "\n".join(f"{x!r},{y}" for x, y in rows), rounds=30)
    x, is_b = np.array([row[0] for row in rows]), np.array([row[1] == "b" for row in rows])
    assert len(run.rounds) == 30
    for m, each in enumerate(run.rounds, 1):
        match render(run.rule(m)).split():
            case ["always", label]:
                says_b = np.full(len(x), label == "b")
            case [_, _, _, sign, threshold]:
                says_b = {"≤": operator.le, ">": operator.gt}[sign](x, float(threshold))
        assert run.training.weights_after(m - 1)[says_b != is_b].sum() == pytest.approx(each.error)
