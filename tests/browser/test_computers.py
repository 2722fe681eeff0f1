"""The page on other people's computers: an old browser, a spreadsheet's clipboard, a phone, and strict settings."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.carrying import box, button, fragment, packed, paste_over, pasted, rounds, table
from tests.browser.driving import EXAMPLE, PROFILE, downloaded, go_to, settled, swipe, wait_for_engine
from tooling.chromium import find_chromium
from tooling.workspace import SINGLE_FILE

AS_CHROME_109 = """
for (const kind of [Array, Object.getPrototypeOf(Int8Array)])
    for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete kind.prototype[name];
for (const name of ["union", "intersection", "difference"]) delete Set.prototype[name];
delete Object.groupBy, delete Map.groupBy, delete Array.fromAsync, delete Promise.withResolvers, delete Promise.try;
delete String.prototype.toWellFormed, delete URL.canParse, delete AbortSignal.any, delete window.Iterator;
window.chrome ??= {};  // which only the headless build lacks
"""
COPY_AS_EXCEL = """text => navigator.clipboard.write([new ClipboardItem({
    "text/plain": new Blob([text], { type: "text/plain" }),
    "text/html": new Blob(["<table><tr><td>unread</td></tr></table>"], { type: "text/html" }),
})])"""


def test_chrome_109_shows_every_tab_and_an_older_browser_is_told_so(visitor, site):
    page = visitor.open()  # so that the lesson has opened, and outlasts the reload
    page.add_init_script(AS_CHROME_109)
    page.reload()
    settled(page)
    for tab in ("Worked steps", "Check my work", "Data", "Model", "Evaluate", "Predict"):
        go_to(page, tab)
        settled(page)
    expect(page.get_by_text("too old")).to_be_hidden()

    page.add_init_script("delete window.MathMLElement")
    for url in (site, SINGLE_FILE.as_uri()):
        page.goto(url)
        expect(page.get_by_text("This browser is too old")).to_be_visible()
    visitor.forgive("Request to another origin: file:")


def test_cells_copied_from_a_spreadsheet_are_trained_on_and_predicted(page):
    page.evaluate(COPY_AS_EXCEL, 'size\tnote\tripe\r\n1,5\t"two\nlines"\tno\r\n2,5\t\tno\r\n3,5\t\tyes\r\n')
    box(page).press("ControlOrMeta+a")
    box(page).press("ControlOrMeta+v")
    expect(rounds(page)).to_contain_text("size > 3")

    go_to(page, "Predict")
    page.evaluate(COPY_AS_EXCEL, "size\r\n1,25\r\n\r\n3,75\r\n")
    page.get_by_label("Or paste rows here").press("ControlOrMeta+v")
    expect(page.get_by_text("3 rows predicted")).to_be_visible()


def test_a_finger_scrolls_a_wide_table_sideways_and_the_page_past_it(visitor, site):
    wide = "".join(",".join(f"{row * column % 7}" for column in range(8)) + f",{'ab'[row % 2]}\n" for row in range(9))
    work = fragment(packed({"source": pasted(wide), "tab": "data"}))
    page = visitor.open(site + work, viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    settled(page)
    preview = page.get_by_role("region", name="Preview")

    def swipe_table(right, down):
        preview.get_by_role("row").nth(5).get_by_role("rowheader").scroll_into_view_if_needed()
        y = preview.get_by_role("row").nth(5).bounding_box()["y"] + 5
        swipe(page, [(300 + step * right, y + step * down) for step in range(6)])

    swipe_table(0, -30)
    page.wait_for_function("() => scrollY > 50")
    swipe_table(-40, 0)
    page.wait_for_function("table => table.scrollLeft > 50", arg=preview.element_handle())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(button(page, "Undo my corrections")).to_have_count(0)


def test_a_sandboxed_frame_trains_or_says_what_it_needs(visitor, site, tmp_path):
    address = f"{site}?embed=rounds" + fragment(packed({"source": pasted(table("hours"))}))
    allowed = ["allow-scripts allow-same-origin allow-downloads", "allow-scripts"]
    frames = (f'<iframe src="{address}" sandbox="{each}" width="900" height="350"></iframe>' for each in allowed)
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{"".join(frames)}')
    page = visitor.open(visitor.host(tmp_path), ready=False)
    lenient, strict = (page.locator("iframe").nth(at).content_frame for at in range(2))
    wait_for_engine(lenient)
    expect(rounds(lenient)).to_contain_text("hours")
    assert b"hours" in downloaded(page, lenient.locator(".rounds .table-tools > button").last)
    expect(strict.get_by_role("alert")).to_contain_text("allow-same-origin")
    visitor.forgive(site)
    visitor.forgive("ERR_FAILED")


@pytest.fixture
def without_storage(browser, tmp_path):
    """A profile with Chromium's own setting "Don't allow sites to save data"."""
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=find_chromium(), **PROFILE | {"service_workers": "allow"}) as context:
        yield context


@pytest.mark.skipif(find_chromium() is None, reason="Playwright's headless shell has no settings")
def test_with_storage_blocked_the_page_trains_and_warns(without_storage, site):
    faults = []
    without_storage.on("weberror", lambda fault: faults.append(fault.error.message))
    page = without_storage.new_page()
    page.goto(site + EXAMPLE)
    wait_for_engine(page)
    assert page.evaluate("() => { try { sessionStorage } catch (error) { return error.name } }") == "SecurityError"
    paste_over(page, table("hours"))
    expect(rounds(page)).to_contain_text("hours")
    expect(page.get_by_text("does not let the page store your work")).to_be_visible()
    button(page, "Share").click()
    assert downloaded(page, button(page, "Save work"))
    assert faults == []
