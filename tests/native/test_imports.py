"""Imports run one way."""

import ast
import sys
from importlib.util import resolve_name

from tooling.workspace import ROOT

PACKAGE = ROOT / "py/adaboost_lab"
# Each part may import only from the layers above it.
LAYERS = [
    "__version__ textbook boosting text",
    "settings",
    "data",
    "model",
    "runs",
    "analysis teaching",
    "report",
    "page cli estimators",
    "__main__ __init__",
]
LAYER_OF = {part: index for index, layer in enumerate(LAYERS) for part in layer.split()}


def imports():
    """(part, the words of a name that it imports) for every import in the package, lazy ones too."""
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).with_suffix("").parts[0]
        package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((part, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((part, [*module.split("."), alias.name]) for alias in node.names)


def test_each_part_imports_only_from_earlier_layers():
    links = {(part, words[1]) for part, words in imports() if words[0] == "adaboost_lab" and words[1] != part}
    assert ("runs", "boosting") in links
    assert {(part, used) for part, used in links if LAYER_OF[used] >= LAYER_OF[part]} == set()


def test_each_outside_library_stays_where_it_belongs():
    everywhere = {*sys.stdlib_module_names, "adaboost_lab", "numpy"}
    outside = {(part, words[0]) for part, words in imports() if words[0] not in everywhere}
    allowed = {"data": ["chardet", "python_calamine"], "analysis": ["joblib"], "estimators": ["sklearn"]}
    assert outside == {(part, library) for part, libraries in allowed.items() for library in libraries}
