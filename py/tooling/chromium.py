"""The browser that tests and benchmarks drive."""

import os
import platform
import shutil
import sys
from pathlib import Path

from tooling.workspace import PYTHON, run

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
]


def find_chromium() -> str | None:
    """$CHROMIUM or an installed browser. None means Playwright's own."""
    found = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES), *(p for p in PLACES if Path(p).exists())]
    return next(filter(None, found), None)


def _is_root_on_debian() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"


def install_chromium() -> None:
    if find_chromium():
        return
    print("No Chrome or Chromium was found, so one is being installed", flush=True)
    if _is_root_on_debian():
        # A bare Debian container lacks the libraries that Playwright's download needs; the package brings them.
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", "chromium")
    else:
        run(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium")
