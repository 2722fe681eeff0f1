"""The guides are shown inside the page, so they must be whole in every language and lead nowhere else."""

import re

import numpy as np
import pytest

from adaboost_lab import textbook
from adaboost_lab.teaching.lessons import lessons
from adaboost_lab.text.messages import catalogue, languages
from tests.engine.teaching.runs import trained
from tooling.guides import GUIDES
from tooling.workspace import ROOT

NAMES = {"adaboost.md", "learn.md", "practise.md", "analyse.md", "glossary.md"}
pytestmark = pytest.mark.parametrize("language", languages())


def read(language, name):
    return (GUIDES / language / name).read_text(encoding="utf-8")


def test_every_guide_is_there_and_links_only_to_the_others(language):
    assert {path.name for path in (GUIDES / language).iterdir()} == NAMES
    assert {link for name in NAMES for link in re.findall(r"\]\((.*?)\)", read(language, name))} <= NAMES


def test_a_workspace_s_guide_names_controls_as_the_page_does(language):
    words = {entry for entry in catalogue(language).values() if isinstance(entry, str)}
    text = "".join(read(language, name) for name in ("learn.md", "practise.md", "analyse.md"))
    named = {" ".join(name.split()) for name in re.findall(r"\*\*(.*?)\*\*", text, re.DOTALL)}
    assert len(named) > 20
    assert named - words == set()


def test_the_explanation_quotes_the_textbook_algorithm_and_its_figures(language):
    guide = read(language, "adaboost.md")
    source = (ROOT / "py/adaboost_lab/textbook.py").read_text(encoding="utf-8")
    quoted = [line for block in re.findall(r"```python\n(.*?)```", guide, re.DOTALL) for line in block.splitlines()]
    assert quoted
    assert [line for line in quoted if line not in source] == []

    train = trained(lessons("")[0].data).train
    model = textbook.train(train.X, 2 * train.y - 1, 5)
    terms = [(alpha, stump[1], textbook.stump_votes(np.array([[6, 4]]), stump)[0]) for alpha, stump in model]
    table = re.findall(r"(\d\.5) \w+ \| (0\.\d\d) \| ([+−]1) \|", guide)
    assert table == [(str(at), f"{alpha:.2f}", "+1" if vote > 0 else "−1") for alpha, at, vote in terms]
    assert f"−{-sum(round(alpha, 2) * vote for alpha, _, vote in terms):.2f}" in guide
