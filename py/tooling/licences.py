"""The licence notices of everything in the page, taken from the packages themselves where they carry one."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tooling.packs import files_under
from tooling.runtime import wheels
from tooling.workspace import ROOT, WEB

Notice = tuple[str, str]


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def npm_notices() -> Iterator[Notice]:
    for folder, package in json.loads(read(WEB / "package-lock.json"))["packages"].items():
        if folder and not package.get("dev"):
            for path in (WEB / folder).glob("LICENSE*"):
                yield f"{folder.removeprefix('node_modules/')} {package['version']}", read(path)


def wheel_notices() -> Iterator[Notice]:
    for info in sorted(wheels().glob("*.dist-info")):
        for name, path in files_under(info / "licenses").items():
            if not name.startswith("numpy/fft"):  # not shipped
                yield f"{info.stem}: {name}", read(path)
        for path in info.glob("sboms/*.json"):
            crates = (crate for crate in json.loads(read(path))["components"] if crate["scope"] == "required")
            yield f"{info.stem}: Rust libraries compiled in", "\n".join(map(crate_line, crates))


def crate_line(crate: dict[str, Any]) -> str:
    authors = crate.get("author", f"the {crate['name']} authors")
    return f"{crate['name']} {crate['version']} ({crate['licenses'][0]['expression']}), copyright {authors}"


def notices() -> str:
    pyodide = json.loads(read(WEB / "package.json"))["dependencies"]["pyodide"]
    kept = [(path.stem, read(path).replace("{pyodide}", pyodide)) for path in files_under(WEB / "licences").values()]
    everything = [("AdaBoost Lab", read(ROOT / "LICENSE")), *kept, *wheel_notices(), *npm_notices()]
    return "\n\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in everything)
