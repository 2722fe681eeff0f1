"""Starting Python, losing it, and what it may fetch."""

import socket

import pytest
from playwright.sync_api import expect

from tests.browser.carrying import copy_site, rounds, table, train_on, workbook
from tests.browser.driving import go_to, settled, upload, wait_for_engine


def engine(page):
    [worker] = (worker for worker in page.workers if worker.evaluate("'sentinel' in globalThis"))
    return worker


def test_a_dead_worker_is_replaced_but_not_for_ever(page, visitor):
    train_on(page, "study.csv", table("hours").encode(), "hours")
    before = rounds(page).inner_text()

    with page.expect_worker():
        engine(page).evaluate("setTimeout(close, 50)")
    settled(page)
    assert rounds(page).inner_text() == before
    # This time it dies with a call on its way, as it would if Python crashed.
    engine(page).evaluate("MessagePort.prototype.postMessage = () => reportError(new Error('on purpose')); 0")
    page.get_by_label("Max rounds").fill("2")
    expect(page.get_by_text("Round 2 of 2")).to_be_visible()

    engine(page).evaluate("setTimeout(() => { throw new Error('on purpose') })")
    expect(page.get_by_role("alert")).to_contain_text("stopped several times")
    page.get_by_label("Max rounds").fill("50")
    page.get_by_role("button", name="Retry").click()
    expect(rounds(page)).to_have_text(before, use_inner_text=True)
    visitor.forgive("on purpose")


@pytest.mark.parametrize(
    ("asset", "damage", "cause"),
    [
        ("core", lambda path: path.unlink(), "core: HTTP 404"),
        ("wasm", lambda path: path.write_bytes(path.read_bytes()[:-1000] + bytes(1000)), "wasm: gzip"),
        ("wasm", lambda path: path.write_bytes(next(path.parent.glob("app-*")).read_bytes()), "WebAssembly"),
    ],
    ids=["missing", "corrupt", "not WebAssembly"],
)
def test_a_bad_runtime_file_is_named_and_can_be_retried(visitor, tmp_path, asset, damage, cause):
    [path] = copy_site(tmp_path / "site").glob(f"assets/{asset}-*.bin")
    whole = path.read_bytes()
    damage(path)
    url = visitor.host(tmp_path / "site")
    page = visitor.open(url, ready=False, start="")
    expect(page.get_by_role("alert")).to_contain_text(cause)
    page.get_by_role("button", name="Use your own data").click()
    expect(page.get_by_text("Round 5 of 5")).to_be_visible()  # the build's own result needs no Python
    path.write_bytes(whole)
    page.get_by_role("button", name="Retry").click()
    wait_for_engine(page)
    visitor.forgive("404")


def test_pasted_data_needs_no_extras_and_a_failed_fetch_can_be_repeated(visitor):
    page = visitor.open()
    settled(page)
    fetched = "performance.getEntries().map((entry) => [entry.name, entry.encodedBodySize ?? 0])"
    assert sum(size for _, size in page.evaluate(fetched)) < 8e6

    page.get_by_label("Paste data").fill(table("学时"))
    expect(rounds(page)).to_contain_text("学时")
    for tab in ["Data", "Model", "Evaluate", "Predict", "Check my work", "Worked steps", "Rounds"]:
        go_to(page, tab)
        settled(page)
    assert not [url for url, _ in page.evaluate(fetched) if "extras" in url]

    page.context.set_offline(True)
    upload(page, "study.xlsx", workbook("sessions"))
    expect(page.get_by_role("alert").first).to_contain_text("could not be downloaded")
    page.context.set_offline(False)
    train_on(page, "study.xlsx", workbook("sessions"), "sessions")
    visitor.forgive("ERR_INTERNET_DISCONNECTED")


def test_the_policy_keeps_page_and_worker_from_other_origins(page, visitor):
    with socket.create_server(("127.0.0.1", 0)) as elsewhere:
        url = f"http://127.0.0.1:{elsewhere.getsockname()[1]}/"
        send = "(url) => { const request = new XMLHttpRequest(); request.open('GET', url); request.send() }"
        refused = f"""(url) => new Promise((resolve) => {{
            addEventListener("securitypolicyviolation", (event) => resolve(event.blockedURI));
            setTimeout(resolve, 10000);
            ({send})(url);
        }})"""
        assert [place.evaluate(refused, url) for place in (page, engine(page))] == [url, url]
        elsewhere.setblocking(False)
        with pytest.raises(BlockingIOError):
            elsewhere.accept()
    visitor.forgive(url)
