"""Tests, linters and benchmarks."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tooling.chromium import install_chromium
from tooling.packs import files_under, pack
from tooling.page import build
from tooling.runtime import build_runtime, pyodide_command
from tooling.workspace import (
    PYTHON,
    ROOT,
    WEB,
    cached,
    digest,
    install_node_modules,
    install_python_tools,
    pins,
    pip_install,
    program,
    run,
)

ENGINE_TESTS = "tests/engine"
# Each test process gets a core, and benchmarks compare one thread with one thread.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def in_shipped_python(*arguments: str) -> list[str | Path]:
    """`python ARGUMENTS` on the files that the page fetches, with pytest and the unshipped modules laid beside them."""

    def fill(folder: Path) -> None:
        pip_install("--no-compile", "--target", folder / "modules", pytest)
        (folder / "pytest.bin").write_bytes(pack(files_under(folder / "modules"), level=0))

    [pytest] = (pin for pin in pins("test") if pin.startswith("pytest=="))
    runtime = build_runtime()
    shipped = [runtime.assets[name] for name in ("core", "app", "extras")]
    return pyodide_command(
        [*shipped, runtime.unshipped, cached("pytest", digest(pytest), fill) / "pytest.bin"], *arguments
    )


def pytest_in_pyodide(*arguments: str) -> list[str | Path]:
    # Without `pythonpath`, the package is the shipped bytecode and not py/. Pyodide cannot redirect file descriptors.
    options = ("-q", "-o", "pythonpath=", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler")
    return in_shipped_python("-m", "pytest", *options, *arguments)


def test(*arguments: str) -> None:
    """[PYTEST ARGUMENTS] Build, then run the tests: all of them, or those named. tests/engine also runs in Pyodide."""
    install_python_tools("test")
    install_chromium()
    build()
    os.environ.update(ONE_THREAD)
    paths = [argument for argument in arguments if argument.startswith("tests")]
    options = [argument for argument in arguments if argument not in paths]
    engine = [path for path in paths if path.startswith(ENGINE_TESTS)] if paths else [ENGINE_TESTS]
    spread = [] if paths else ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
    command = pytest_in_pyodide(*engine, *options) if engine else None
    with ThreadPoolExecutor() as beside:
        pyodide = command and beside.submit(subprocess.run, command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        native = subprocess.run([PYTHON, "-m", "pytest", "-q", *spread, *arguments], cwd=ROOT)
    if pyodide:
        print("\nThe engine's tests again, inside the shipped Pyodide:", flush=True)
        sys.stdout.buffer.write(pyodide.result().stdout)
    sys.exit(native.returncode or (pyodide.result().returncode if pyodide else 0))


def browsers(*arguments: str) -> None:
    """[PYTEST ARGUMENTS] Build, then try the page in an installed Firefox and WebKitGTK (see docs/hosting.md)."""
    install_python_tools("test", "browsers")
    build()
    run(PYTHON, "-m", "pytest", "-q", "-s", "tests/other_browsers/test_firefox_and_webkit.py", *arguments)


def lint() -> None:
    """Run ruff, mypy, Biome and tsc."""
    install_python_tools("test", "lint")
    install_node_modules()
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(program("npm"), "run", "--silent", "lint", cwd=WEB)


def bench(*arguments: str) -> None:
    """[ARGUMENTS] Build, then time page, library and command beside scikit-learn, XGBoost and LightGBM."""
    install_python_tools("test", "bench")
    install_chromium()
    build()
    os.environ.update(ONE_THREAD, PYTHONPATH=str(ROOT / "py"))
    run(PYTHON, "-m", "tests.benchmarks", *arguments)
