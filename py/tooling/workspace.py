"""The project's folders, its cache, and the tools that are installed on first use."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WEB = ROOT / "web"
NODE_MODULES = WEB / "node_modules"
SCRATCH = WEB / ".build"
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
SITE = DIST / "site"
SINGLE_FILE = DIST / "adaboost-lab.html"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Chrome and Firefox stop at these on Windows 7 and 8.1, which many lecture rooms still have.
OLDEST_BROWSERS = "chrome109,firefox115,safari16.4"

Argument = str | Path


def run(*command: Argument, cwd: Path = ROOT) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} was not found. Install Node.js 20 or later: https://nodejs.org")


def digest(*parts: bytes | str | Path) -> str:
    """A short name that changes whenever one of the parts, or the content of one of the files, does."""
    total = hashlib.sha256()
    for part in parts:
        content = part.read_bytes() if isinstance(part, Path) else part
        total.update(hashlib.sha256(content.encode() if isinstance(content, str) else content).digest())
    return total.hexdigest()[:12]


def cached(name: str, key: str, fill: Callable[[Path], object]) -> Path:
    """A folder that is filled once per key. It appears whole or not at all, even if the build is interrupted."""
    folder = CACHE / f"{name}-{key}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as unfinished:
            fill(Path(unfinished))
            if not folder.exists():
                Path(unfinished).rename(folder)
    return folder


def pins(group: str) -> list[str]:
    return list(tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["dependency-groups"][group])


def complete_venv(python: Path) -> None:
    """Without Debian's python3-venv, making one fails halfway: it leaves a Python that has no pip."""
    if not (python.exists() and python.with_stem("pip").exists()):
        venv.create(python.parents[1], with_pip=True, symlinks=os.name != "nt")


def pip_install(*arguments: Argument) -> None:
    complete_venv(PYTHON)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def install_python_tools(*groups: str) -> None:
    for group in groups:
        stamp = VENV / f"installed-{digest(*pins(group))}"
        if not stamp.exists():
            print(f"Installing the {group} tools into .venv", flush=True)
            pip_install(*pins(group))
            stamp.touch()


def install_node_modules() -> None:
    stamp = NODE_MODULES / f".installed-{digest(WEB / 'package-lock.json')}"
    if not stamp.exists():
        print("Installing the page's libraries into web/node_modules", flush=True)
        run(program("npm"), "ci", "--no-audit", "--no-fund", "--loglevel=error", cwd=WEB)
        stamp.touch()


def esbuild(*arguments: str) -> None:
    common = ("--bundle", "--format=esm", f"--target={OLDEST_BROWSERS}", "--charset=utf8", "--log-level=warning")
    run(next(NODE_MODULES.glob("@esbuild/*/**/esbuild*")), *common, *arguments, cwd=WEB)
