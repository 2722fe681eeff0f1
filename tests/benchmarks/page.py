"""The built site in Chromium, worked through its own controls."""

import time
from itertools import count
from pathlib import Path

from tests.benchmarks.figure import best
from tests.browser.driving import EXAMPLE, wait_for_engine

PROBE = Path(__file__).with_name("probe.js")


class Page:
    def __init__(self, visitor):
        self.tab = visitor.open("about:blank", ready=False)
        self.tab.set_default_timeout(300_000)
        self.tab.add_init_script(path=PROBE)

    def open(self, url):
        self.tab.goto(url + EXAMPLE)
        self.tab.locator('html[data-engine="ready"]').wait_for()
        self.tab.locator("section[aria-labelledby=settings-title] summary").click()
        self.tab.get_by_label("Never stop early").check()
        self.set("Hold-out share", 0)
        return self

    def probe(self, call):
        return self.tab.evaluate(f"probe.{call}")

    def field(self, label):
        return self.tab.get_by_label(label, exact=True)

    def set(self, label, value):
        self.field(label).fill(str(value))
        self.probe("idle()")

    def measure(self, control, act):
        """Time what follows from `act`. The control is found first, since the search runs on the page's thread."""
        element = control.element_handle()
        self.probe("begin()")
        act(element)
        return self.probe("finish()")

    def upload(self, path, rounds=1):
        self.set("Max rounds", rounds)
        return self.measure(self.field("Training file"), lambda element: element.set_input_files(path))

    def train(self, rounds):
        self.set("Max rounds", 1)
        return self.measure(self.field("Max rounds"), lambda element: element.fill(str(rounds)))

    def training_seconds(self, rounds, algorithm="discrete", depth=1, rate=1):
        """From the table, already read, to the last round: set-up and the page's own views included."""
        self.set("Max rounds", 1)
        self.field("Algorithm").select_option(algorithm)
        self.set("Tree depth", depth)
        self.set("Learning rate", rate)

        # The worker keeps a finished run, and would answer the same request again without training.
        asked = count(rounds)

        def once():
            run = self.train(next(asked))
            return run["training"] * rounds / run["rounds"]

        return best(once)

    def tuning_seconds(self, site, path):
        """From the press of the button to the answer, the start of the pool's workers included."""
        self.tab.goto(site + "#analyse")
        wait_for_engine(self.tab)
        self.measure(self.field("Training file"), lambda element: element.set_input_files(path))
        start = time.perf_counter()
        self.tab.get_by_role("button", name="Find better settings").click()
        self.tab.locator(".search-status .notice").wait_for()
        return time.perf_counter() - start

    def memory_mb(self):
        sizes = (worker.evaluate("globalThis.wasmMemory?.buffer.byteLength ?? 0") for worker in self.tab.workers)
        return max(sizes) / 1e6
