"""The wheel works away from the checkout."""

import os
import shutil
import subprocess
import sys

from tests.native.command import LI_HANG_X, LI_HANG_Y, csv_file
from tests.native.test_docs import examples
from tooling.workspace import ROOT


def test_the_installed_command_and_library_run(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    # A copy, because setuptools leaves its build folders beside the source.
    shutil.copytree(ROOT / "py", source / "py", ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--disable-pip-version-check", "--no-compile"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", installed, source], check=True)
    shutil.rmtree(source)

    def output(*line):
        environment = os.environ | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
        return subprocess.run(line, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, check=True).stdout.decode()

    program = shutil.which("adaboost-lab", path=installed / "bin")
    [metadata] = installed.glob("adaboost_lab-*.dist-info")
    assert metadata.stem == f"adaboost_lab-{output(program, '--version').strip()}"
    data = csv_file(tmp_path / "a.csv", x=LI_HANG_X, y=LI_HANG_Y)
    assert "100% (10 / 10)" in output(program, "train", data, "--language", "zh", "--export", "exported.py")
    assert output(sys.executable, "-S", "-c", "import exported; print(exported.predict([4.3]))").strip() == "-1"
    script = "".join(examples("README.md")) + "\nimport adaboost_lab; print(adaboost_lab.__file__)"
    assert str(installed) in output(sys.executable, "-c", script)
    assert not (installed / "tooling").exists()
