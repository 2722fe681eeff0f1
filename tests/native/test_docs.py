"""The manual's Python examples run. Those of one page share a namespace and an empty folder."""

import re

import pytest

from tooling.workspace import ROOT

PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def examples(page):
    """Each block, padded so that a traceback gives its line in the page."""
    blocks = re.finditer(r"^```python\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)
    return ["\n" * PAGES[page].count("\n", 0, block.start(1)) + block[1] for block in blocks]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    namespace = {"__name__": "__main__"}
    for example in examples(page):
        exec(compile(example, page, "exec"), namespace)


def test_the_readme_shows_the_textbook_algorithm_as_it_is():
    assert (ROOT / "py/adaboost_lab/textbook.py").read_text(encoding="utf-8") in PAGES["README.md"]
