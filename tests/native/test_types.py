"""The page's TypeScript is checked against the types that Python's calls declare."""

import json
import subprocess

from adaboost_lab.page import details
from tooling.inside.typescript import typescript
from tooling.workspace import NODE_MODULES, WEB, program


def tsc_faults(folder):
    (folder / "types.ts").write_text(typescript(), encoding="utf-8")
    config = {"extends": str(WEB / "tsconfig.json"), "compilerOptions": {"paths": {"lab:types": ["./types.ts"]}}}
    (folder / "tsconfig.json").write_text(json.dumps(config))
    command = program("node"), NODE_MODULES / "typescript/bin/tsc", "--project", folder
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()


def test_renaming_a_field_of_a_reply_fails_the_type_check_where_it_is_used(tmp_path, monkeypatch):
    monkeypatch.setattr(details.Residuals.__dataclass_fields__["fitted"], "name", "estimate")
    faults = tsc_faults(tmp_path)
    assert "Property 'fitted' does not exist" in faults[0]
    assert [fault for fault in faults if "ResidualsPlot.tsx" not in fault] == []
