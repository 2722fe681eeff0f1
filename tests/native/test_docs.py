"""The manual's examples run, its links lead somewhere and its flags exist."""

import re

import pytest

from adaboost_lab import __version__
from adaboost_lab.cli import main
from tooling.workspace import ROOT

PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
MANUAL = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]}


def examples(page):
    """Each block, padded so that a traceback gives its line in the page."""
    blocks = re.finditer(r"^```python\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)
    return ["\n" * PAGES[page].count("\n", 0, block.start(1)) + block[1] for block in blocks]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])
def test_examples_run(page, tmp_path, monkeypatch):
    """Those of one page share a namespace and an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    namespace = {"__name__": "__main__"}
    for example in examples(page):
        exec(compile(example, page, "exec"), namespace)


def test_the_readme_shows_the_textbook_algorithm_as_it_is():
    assert (ROOT / "py/adaboost_lab/textbook.py").read_text(encoding="utf-8") in PAGES["README.md"]


def prose(path):
    return re.sub(r"^```.*?^```", "", MANUAL[path], flags=re.MULTILINE | re.DOTALL)


def anchors(path):
    """The names that GitHub gives to the headings."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(path):
    """(file, anchor) for each link that stays in the repository."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(path))
    return [((path.parent / file).resolve() if file else path, anchor) for file, anchor in found]


def test_every_link_leads_to_a_file_and_its_heading():
    broken = [
        (path.name, target.name, anchor)
        for path in MANUAL
        for target, anchor in links(path)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readme_lists_every_page(readme):
    assert set(ROOT.glob("docs/*.md")) <= {target for target, _ in links(ROOT / readme)}


def test_every_flag_that_the_manual_names_exists(capsys):
    for command in ("train", "predict"):
        with pytest.raises(SystemExit):
            main([command, "--help"])
    flag = r"(?<![\w-])--[a-z][a-z-]*"
    known = set(re.findall(flag, capsys.readouterr().out))
    # That page gives the benchmarks' flags.
    named = set(re.findall(flag, "".join(text for path, text in MANUAL.items() if path.name != "performance.md")))
    assert len(named) > 40
    assert named - known == set()


def test_the_changelog_begins_with_this_version():
    assert re.findall(r"^## (.*)", MANUAL[ROOT / "CHANGELOG.md"], re.MULTILINE)[0] == __version__
