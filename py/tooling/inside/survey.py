"""Compile the package, note which library files it imports, and write its manifest and its types."""

import ast
import importlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from tooling.inside.precompile import precompile

LIBRARY = Path(json.__file__).parents[1]
# Imported from C or on first use, where no import statement of the package shows them.
IMPLICIT = [
    "_pylong",
    "_strptime",
    "encodings.ascii",
    "encodings.latin_1",
    "encodings.utf_8_sig",
    "numpy.ma",
    "numpy.strings",
]


def library_imports(source: Path) -> Iterator[str]:
    """What a file imports from numpy and the standard library, also inside functions."""
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and node.level == 0):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or ""]
            yield from (name for name in names if name.split(".")[0] in {"numpy", *sys.stdlib_module_names})


def survey(folder: Path, penguins: Path) -> None:
    modules = folder / "modules"
    shipped = [source for source in modules.rglob("*.py") if source.parent.name not in ("cli", "estimators")]
    needed = {name for source in shipped for name in library_imports(source)}
    views = [f"adaboost_lab.page.{source.stem}" for source in modules.glob("adaboost_lab/page/[!_]*.py")]
    # The exported Python function is written from these files' source.
    precompile(modules, optimize=2, keep=list(modules.glob("adaboost_lab/data/values/[!_]*.py")))
    sys.path.insert(0, str(modules))
    for name in ["bridge", *needed, *views, *IMPLICIT]:
        importlib.import_module(name)
    manifest = importlib.import_module("adaboost_lab.page.manifest").manifest(penguins.read_text(encoding="utf-8"))
    plain = importlib.import_module("adaboost_lab.page.wire").plain(manifest)
    # Python's JSON is JavaScript, NaN included.
    exported = json.dumps(plain, ensure_ascii=False, default=lambda array: array.tolist())
    (folder / "manifest.js").write_text(f"export default {exported};", encoding="utf-8")
    # Not `__file__`, which also names a file for the modules that are frozen into the interpreter.
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    loaded = {Path(spec.origin) for spec in specs if spec and spec.origin}
    imported = sorted(str(file.relative_to(LIBRARY)) for file in loaded if LIBRARY in file.parents and file.exists())
    (folder / "imported.json").write_text(json.dumps(imported))
    # Last, so that what only this imports is not shipped.
    types = importlib.import_module("tooling.inside.typescript").typescript()
    (folder / "types.ts").write_text(types, encoding="utf-8")


if __name__ == "__main__":
    survey(Path(sys.argv[1]), Path(sys.argv[2]))
