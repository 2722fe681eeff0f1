"""Opening the page until its first live result, beside stock Pyodide that merely imports numpy in a worker.

Both are served from this computer without compression, to a fresh profile. Run alone with `python -m`.
"""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tooling.chromium import find_chromium
from tooling.packs import compress
from tooling.runtime import PYODIDE, wheels
from tooling.server import hosting
from tooling.workspace import SITE

STOCK_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await wheel, "wheel");
python.runPython("import numpy");
postMessage(0);
"""
STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><body><script>
new Worker("worker.js", { type: "module" }).onmessage = () => document.body.setAttribute("data-done", "");
</script>"""
DONE = "[data-done], [data-engine=ready] .app[data-settled=true]"
WATCH = f"""
window.done = new Promise((resolve) => new MutationObserver(() => {{
  if (!document.querySelector("{DONE}")) return;
  const sizes = performance.getEntries().map((entry) => entry.encodedBodySize ?? 0);
  resolve([performance.now() / 1000, sizes.reduce((sum, size) => sum + size)]);
}}).observe(document, {{ attributes: true, subtree: true }}));
"""


def write_stock(folder):
    """Gives its bytes as a host that gzips would send them, which favours it."""
    for name in STOCK_FILES:
        shutil.copy(PYODIDE / name, folder)
    Path(shutil.make_archive(folder / "numpy", "zip", wheels(), "numpy")).rename(folder / "numpy.whl")
    (folder / "worker.js").write_text(STOCK_WORKER)
    (folder / "index.html").write_text(STOCK_PAGE)
    return sum(len(compress(path.read_bytes(), 6)) for path in folder.iterdir())


def visit(browser, url):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.wait_for_timeout(1000)  # the new window starts processes of its own, which a visitor does not wait for
        page.goto(url)
        return page.evaluate("done")


def compare(browser, visits=5):
    """Medians over visits that take turns, so that a busy moment slows both."""
    with tempfile.TemporaryDirectory() as folder, hosting(SITE) as ours, hosting(Path(folder)) as stock:
        stock_bytes = write_stock(Path(folder))
        turns = [(*visit(browser, ours), visit(browser, stock)[0]) for _ in range(visits)]
    ours_s, ours_bytes, stock_s = map(median, zip(*turns, strict=True))
    return {"ours_s": ours_s, "stock_s": stock_s, "ours_bytes": ours_bytes, "stock_bytes": stock_bytes}


if __name__ == "__main__":
    with sync_playwright() as playwright:
        print(compare(playwright.chromium.launch(executable_path=find_chromium())))
