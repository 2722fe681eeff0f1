"""What the page fetches at start is all that pasted text needs."""

import subprocess

from tests.engine.page.test_every_call import CALLS, CHAINED
from tooling.inside.typescript import calls
from tooling.runtime import build_runtime, pyodide_command
from tooling.workspace import install_node_modules


def test_no_call_on_pasted_text_needs_the_extras():
    assert {name for name, _ in calls()} == {name for name, _ in CALLS} | CHAINED
    install_node_modules()
    assets = build_runtime().assets
    command = pyodide_command([assets["core"], assets["app"]], "tests/engine/page/test_every_call.py")
    finished = subprocess.run(command, capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (0, "")
