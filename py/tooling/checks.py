"""Tests, linters and benchmarks."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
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

ENGINE_TESTS = Path("tests/engine")
NO_TESTS = 5  # pytest's exit code
SPREAD = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
# These run Node, TeX or pip.
NEED_OTHER_TOOLS = ["test_runtime.py", "test_types.py", "test_write_up.py", "test_install.py", "test_tooling.py"]
# Each test process gets a core, and benchmarks compare one thread with one thread.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def in_shipped_python(*arguments: str) -> list[str | Path]:
    """`python ARGUMENTS` on the files that the page fetches, with pytest and the unshipped modules laid beside them."""

    def fill(folder: Path) -> None:
        pip_install("--no-compile", "--target", folder / "modules", pytest)
        (folder / "pytest.bin").write_bytes(pack(files_under(folder / "modules"), level=0))

    [pytest] = (pin for pin in pins("test") if pin.startswith("pytest=="))
    runtime = build_runtime()
    shipped = [runtime.assets[name] for name in ("core", "app", "extras", "programs")]
    return pyodide_command(
        [*shipped, *runtime.unshipped, cached("pytest", digest(pytest), fill) / "pytest.bin"], *arguments
    )


def pytest_in_pyodide(*arguments: str) -> list[str | Path]:
    # Without `pythonpath`, the package is the shipped bytecode and not py/. Pyodide cannot redirect file descriptors.
    options = ("-q", "-o", "pythonpath=", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler")
    return in_shipped_python("-m", "pytest", *options, *arguments)


def engine_tests(paths: Iterable[Path]) -> list[str]:
    """The part of the chosen tests that lies in tests/engine."""
    narrowed = (ENGINE_TESTS if ENGINE_TESTS.is_relative_to(path) else path for path in paths)
    return [path.as_posix() for path in narrowed if path.is_relative_to(ENGINE_TESTS)]


def test(*arguments: str) -> None:
    """[PYTEST ARGUMENTS] Build, then run the tests: all of them, or those named. tests/engine also runs in Pyodide."""
    install_python_tools("test")
    install_chromium()
    build()
    os.environ.update(ONE_THREAD)
    paths = [argument for argument in arguments if Path(argument).parts[:1] == ("tests",)]
    options = [argument for argument in arguments if argument not in paths]
    spread = [] if paths else SPREAD
    with tempfile.TemporaryFile() as log:
        engine = engine_tests(map(Path, paths or ["tests"]))
        # Pyodide has one thread and no subprocesses, so its run goes on beside the native one.
        pyodide = subprocess.Popen(pytest_in_pyodide(*engine, *options), stdout=log, stderr=log) if engine else None
        codes = [subprocess.run([PYTHON, "-m", "pytest", "-q", *spread, *arguments], cwd=ROOT).returncode]
        if pyodide:
            codes.append(pyodide.wait())
            print("\nThe engine's tests again, inside the shipped Pyodide:", flush=True)
            log.seek(0)
            sys.stdout.buffer.write(log.read())
    # A chosen test may exist on only one side.
    ran = [code for code in codes if code != NO_TESTS] if arguments else codes
    sys.exit(any(ran) or not ran)


def quick(*arguments: str) -> None:
    """[PYTEST ARGUMENTS] Test the engine, the library and the command, in under a minute. It needs no Node."""
    install_python_tools("test")
    os.environ.update(ONE_THREAD)
    left_out = (f"--ignore=tests/native/{name}" for name in NEED_OTHER_TOOLS)
    run(PYTHON, "-m", "pytest", "-q", *SPREAD, ENGINE_TESTS, "tests/native", *left_out, *arguments)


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
    build_runtime()  # which writes the calls' types
    run(program("npm"), "run", "--silent", "lint", cwd=WEB)


def bench(*arguments: str) -> None:
    """[ARGUMENTS] Build, then time page, library and command beside scikit-learn, XGBoost and LightGBM."""
    install_python_tools("test", "bench")
    install_chromium()
    build()
    os.environ.update(ONE_THREAD, PYTHONPATH=str(ROOT / "py"))
    run(PYTHON, "-m", "tests.benchmarks", *arguments)
