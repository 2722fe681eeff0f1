"""Build, serve, test, lint or benchmark AdaBoost Lab. Needs Python 3.11+ and Node 20+, and fetches the rest."""

import argparse
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))

from tooling import checks, page, server

COMMANDS: dict[str, Callable[..., None]] = {
    "build": page.build,
    "serve": server.serve,
    "test": checks.test,
    "quick": checks.quick,
    "browsers": checks.browsers,
    "lint": checks.lint,
    "bench": checks.bench,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:9} {command.__doc__}" for name, command in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", nargs="?", default="build", choices=COMMANDS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    chosen = parser.parse_args()
    try:
        COMMANDS[chosen.command](*chosen.arguments)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"Failed: {' '.join(map(str, failure.cmd))}")
    except KeyboardInterrupt:
        sys.exit(130)
