"""How the page feels: start-up, frames, Stop and memory."""

from statistics import median

from tests.benchmarks import startup
from tests.benchmarks.figure import Figure, brief, speed_up

FRAME_MS = 1000 / 60
SLOW_LINK = {"offline": False, "latency": 20, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}


def opening(bench):
    """Time and bytes until the first live result, and what shows before it on a slow link."""
    found = startup.compare(bench.browser)
    yield speed_up(
        "Page: opening until the first live result", found["ours_s"], "stock Pyodide", found["stock_s"], 1.8, 3
    )
    stock = f"stock Pyodide {brief(found['stock_bytes'] / 1e6)} MB"
    yield Figure("Page: bytes fetched before that result", found["ours_bytes"] / 1e6, " MB", 8, 6.5, beside=stock)
    with bench.page(opened=False) as page:
        network = page.tab.context.new_cdp_session(page.tab)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_LINK)
        page.tab.goto(bench.site, wait_until="commit")
        page.tab.wait_for_load_state("domcontentloaded")
        shown, ready = page.probe("opening()")
    yield speed_up("Page: the first screen at 10 Mbit/s", shown, "Python ready", ready, 1)


def frames(bench):
    """Scrubbing, the longest block of the page's thread, and Stop."""

    def block(what, found):
        return Figure(f"Page: longest block, {what}", found["longestBlock"], " ms", 6 * FRAME_MS)

    with bench.page() as page:
        classroom = bench.sample("noisy linear", 200, 2)
        page.upload(classroom.csv(bench.folder), rounds=50)
        rate = page.probe("scrub(180)")["rate"]
        yield Figure(f"Page: scrubbing 50 rounds; {classroom}", rate, " frames/s", 55, more_is_better=True)
        yield block("training 10,000 rounds", page.train(10_000))
        yield block("scrubbing 10,000 rounds", page.probe("scrub(60)"))

        page.set("Max rounds", 50)
        pasted = bench.sample("spheres", 30_000, 20).csv(bench.folder).read_text()
        page.tab.evaluate("text => navigator.clipboard.writeText(text)", pasted)
        page.field("Paste data").focus()
        found = page.measure(page.field("Paste data"), lambda box: box.press("ControlOrMeta+v"))
        yield block(f"pasting {len(pasted) / 1e6:.0f} MB", found)

        large = bench.sample("spheres", 100_000, 20)
        found = page.upload(large.csv(bench.folder), rounds=200)
        yield Figure(f"Page: from choosing the file to 200 stumps drawn; {large}", found["whole"], " s")
        yield block(f"loading and training {large.rows:,} rows", found)
        yield block(f"scrubbing {large.rows:,} rows", page.probe("scrub(60)"))
        page.probe("begin()")
        page.field("Max rounds").fill("10000")
        yield Figure(f"Page: Stop, while training {large.rows:,} rows", page.probe("stop(500)"), " ms", 500)


def dragging(bench):
    """From a move of a dragged point until the retrained model is drawn."""
    sample = bench.sample("noisy linear", 200, 2)
    with bench.page() as page:
        page.upload(sample.csv(bench.folder), rounds=50)
        page.tab.get_by_role("button", name="Edit points").click()
        plot = page.tab.get_by_role("application").bounding_box()
        # A tap on an empty corner adds the point to drag.
        x, y = plot["x"] + 8, plot["y"] + 8
        page.tab.mouse.click(x, y)
        page.probe("idle()")
        page.tab.mouse.down()
        waits = []
        for step in range(1, 31):
            page.probe("begin()")
            page.tab.mouse.move(x + 8 * step, y + 5 * step)
            waits.append(page.probe("followed()"))
    yield Figure(f"Page: a dragged point, 50 rounds, median; {sample}", median(waits), " ms", 3 * FRAME_MS)


def memory(bench):
    """WebAssembly memory and Stop at 1,000,000 × 20; memory over many rounds, and over 200 retrains."""
    with bench.page() as page:
        largest = bench.sample("spheres", 1_000_000, 20, decimals=4)
        seconds = page.upload(largest.csv(bench.folder), rounds=50)["whole"]
        yield Figure(f"Page: memory, 50 stumps; {largest}", page.memory_mb(), " MB", 1500, here=f"{brief(seconds)} s")
        for stage, depth, wait_ms in [("the first sort", 19, 0), ("a tree of depth 20", 20, 10_000)]:
            page.field("Tree depth").fill(str(depth))
            yield Figure(f"Page: Stop, during {stage}; {largest}", page.probe(f"stop({wait_ms})"), " ms", 500)
    with bench.page() as page:
        sample = bench.sample("spheres", 20_000, 10)
        page.upload(sample.csv(bench.folder), rounds=200)
        for rounds in range(10, 20):
            page.set("Max rounds", rounds)
        before = page.memory_mb()
        for retrain in range(200):
            page.set("Max rounds", 10 + retrain % 2)
        yield _growth(f"200 retrains; {sample}", before, before := page.memory_mb())
        page.train(5000)
        yield _growth(f"from 200 to 5,000 rounds; {sample}", before, page.memory_mb())


def _growth(what, before, after):
    # WebAssembly memory is handed out in steps of a fifth, so one step is noise.
    return Figure(
        f"Page: memory growth, {what}", after / before, "×", 1.25, 1, f"{brief(after)} MB", f"{brief(before)} MB"
    )
