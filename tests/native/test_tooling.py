"""The build's own tools, after the mishaps of a first try."""

import subprocess
import venv

import pytest

from tooling.server import hosting
from tooling.workspace import PYTHON, VENV, complete_venv


def test_a_venv_that_was_left_without_pip_is_completed(tmp_path):
    python = tmp_path / PYTHON.relative_to(VENV)
    venv.create(tmp_path, with_pip=False, symlinks=PYTHON.is_symlink())
    complete_venv(python)
    assert subprocess.run([python, "-m", "pip", "--version"], capture_output=True).returncode == 0


def test_a_second_server_does_not_share_the_port(tmp_path):
    with hosting(tmp_path) as url, pytest.raises(OSError), hosting(tmp_path, int(url.rstrip("/").rpartition(":")[2])):
        pass
