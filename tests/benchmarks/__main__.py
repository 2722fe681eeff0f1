"""Time page, library and command beside their peers, and print the figures as a Markdown table."""

import argparse
import os
import platform
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

import xgboost
from playwright.sync_api import Browser, sync_playwright

from tests.benchmarks import feel, files, training
from tests.benchmarks.figure import HEADER
from tests.benchmarks.page import Page
from tests.benchmarks.samples import Sample
from tests.browser.driving import Visitor
from tooling.chromium import find_chromium
from tooling.server import hosting
from tooling.workspace import CACHE, SITE

CASES = {
    case.__name__: case
    for case in (
        *(training.stumps, training.trees, training.algorithms, training.shapes, training.tuning, training.scaling),
        *(files.first_model, files.predicting, files.reading, files.command),
        *(feel.opening, feel.frames, feel.dragging, feel.memory),
    )
}
FEWEST_ROWS = 2000

shared_sample = cache(Sample)


@dataclass(frozen=True)
class Bench:
    browser: Browser
    site: str
    folder: Path
    scale: float

    def sample(self, kind, rows, columns, **more):
        return shared_sample(kind, max(round(rows * self.scale), min(rows, FEWEST_ROWS)), columns, **more)

    @contextmanager
    def page(self, opened=True):
        visitor = Visitor(self.browser, self.site)
        page = Page(visitor)
        yield page.open(self.site) if opened else page
        visitor.leave()


def main():
    listing = "\n".join(f"{name:11} {case.__doc__}" for name, case in CASES.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=listing, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", help="the cases to run; all of them by default")
    parser.add_argument("--scale", type=float, default=1, help="a share of the rows, for a quick try")
    chosen = parser.parse_args()
    if unknown := set(chosen.cases) - CASES.keys():
        parser.error(f"no such case: {', '.join(unknown)}")

    # The cache is a folder that Pyodide can see too.
    with sync_playwright() as playwright, hosting(SITE) as site, tempfile.TemporaryDirectory(dir=CACHE) as folder:
        bench = Bench(playwright.chromium.launch(executable_path=find_chromium()), site, Path(folder), chosen.scale)
        libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scikit-learn", "lightgbm"))
        print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores; Chromium {bench.browser.version};")
        print(f"Python {platform.python_version()}, {libraries}, xgboost {xgboost.__version__}.\n\n{HEADER}")
        for name in chosen.cases or CASES:
            for figure in CASES[name](bench):
                print(figure, flush=True)


if __name__ == "__main__":
    main()
