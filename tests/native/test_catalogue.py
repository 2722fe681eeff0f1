"""Every sentence exists once in every language, and the code and the catalogue name the same ones."""

import ast
import json
import re
from collections import Counter
from string import Formatter

import pytest

from adaboost_lab.page.manifest import OTHER_INTERFACES_CODES
from adaboost_lab.text.messages import LOCALES, catalogue, languages
from tooling.runtime import OTHER_INTERFACES
from tooling.workspace import ROOT

ENGLISH = catalogue("en")
PYTHON = [
    node
    for path in [*ROOT.glob("py/**/*.py"), *ROOT.glob("web/src/**/*.py")]
    for node in ast.walk(ast.parse(path.read_bytes()))
]
TYPESCRIPT = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob("web/src/**/*.ts*"))
CODE = r"[a-z][\w-]*(?:\.[\w-]+)+"


def placeholders(entry):
    forms = entry.values() if isinstance(entry, dict) else [entry]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name is not None}


def literal_codes(node):
    if isinstance(node, ast.IfExp):
        return literal_codes(node.body) + literal_codes(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def said_in_python():
    """Each code that is written out in a call, with the names of the details given to it."""
    for call in PYTHON:
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("say", "LabError") and call.args:
            yield from ((code, {each.arg for each in call.keywords}) for code in literal_codes(call.args[0]))


def test_languages_have_the_same_sentences_and_placeholders():
    for language in languages():
        other = catalogue(language)
        assert other.keys() ^ ENGLISH.keys() == set()
        assert [code for code in other if placeholders(other[code]) != placeholders(ENGLISH[code])] == []
        assert all(entry.keys() == {"one", "other"} for entry in other.values() if isinstance(entry, dict))


@pytest.mark.parametrize("language", languages())
def test_no_code_is_defined_twice(language):
    areas = (json.loads(area.read_bytes(), object_pairs_hook=list) for area in (LOCALES / language).iterdir())
    assert [code for code, times in Counter(code for area in areas for code, _ in area).items() if times > 1] == []


def test_python_gives_each_sentence_its_details():
    said = list(said_in_python())
    assert len(said) > 100
    assert [code for code, _ in said if code not in ENGLISH] == []
    for code, given in said:
        needed = placeholders(ENGLISH[code]) | ({"count"} if isinstance(ENGLISH[code], dict) else set())
        assert None in given or needed <= given, code


def test_the_page_uses_only_sentences_that_exist():
    first_arguments = re.findall(r"(?:\bt\(|\bwithCause\(|\bcode: )\s*([^,()]*)", TYPESCRIPT)
    codes = {code for argument in first_arguments for code in re.findall(rf'"({CODE})"', argument)}
    assert len(codes) > 50
    assert codes - ENGLISH.keys() == set()


def test_no_sentence_is_unused():
    written = {node.value for node in PYTHON if isinstance(node, ast.Constant)}
    written |= set(re.findall(rf'"({CODE})"', TYPESCRIPT))
    # A code that is put together, such as option.{name}.help, stands for all that it could become.
    templates = [re.sub(r"\$\{.*?\}", "*", text) for text in re.findall(r"`([a-z][\w.-]*\$\{.*?)`", TYPESCRIPT)]
    for node in PYTHON:
        if isinstance(node, ast.JoinedStr):
            templates.append("".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values))
    patterns = [re.escape(each).replace(r"\*", r"[\w-]+") for each in templates if re.match(r"[a-z][\w-]*\.", each)]
    # The command adds the hint CODE.flag wherever CODE is said.
    codes = {code.removesuffix(".flag") for code in ENGLISH}
    assert sorted(code for code in codes - written if not re.fullmatch("|".join(patterns), code)) == []


def test_the_page_says_none_of_the_sentences_that_it_does_not_ship():
    shipped = [
        path.read_text(encoding="utf-8")
        for path in ROOT.glob("py/adaboost_lab/**/*.py")
        if not path.relative_to(ROOT / "py").as_posix().startswith(OTHER_INTERFACES)
    ]
    codes = re.findall(rf'"({CODE})"', "\n".join([TYPESCRIPT, *shipped]))
    assert [code for code in codes if code.startswith(OTHER_INTERFACES_CODES)] == []
