"""The single file, and the site with no server behind it."""

import json
import shutil

from playwright.sync_api import expect

from tests.browser.carrying import copy_site, rounds, table, train_on, workbook
from tests.browser.driving import EXAMPLE, downloaded, go_to, settled, upload
from tooling.page import write_service_worker
from tooling.server import hosting
from tooling.workspace import NODE_MODULES, SINGLE_FILE

PYODIDE = json.loads((NODE_MODULES / "pyodide/package.json").read_bytes())["version"]

BUNDLED = [
    f"under the tag {PYODIDE}.",
    "Mozilla Public License",
    "PYTHON SOFTWARE FOUNDATION LICENSE",
    "numpy-",
    "chardet-",
    "calamine",
    "katex",
    "preact",
]


def use_everything(page):
    go_to(page, "Worked steps")
    expect(page.locator(".katex").first).to_be_visible()
    assert page.evaluate("document.fonts.load('1em KaTeX_Main').then((fonts) => fonts.length)") == 1
    go_to(page, "Rounds")
    page.get_by_role("button", name="Help").click()
    expect(page.get_by_role("dialog")).to_contain_text("Read the plots")
    page.keyboard.press("Escape")
    train_on(page, "study.xlsx", workbook("sessions"), "sessions")
    train_on(page, "study.csv", table("每周学习时间").encode("gbk"), "每周学习时间")


def wait_until_kept(page):
    page.evaluate("""new Promise((resolve) => {
        navigator.serviceWorker.oncontrollerchange = resolve;
        if (navigator.serviceWorker.controller) resolve();
    })""")


def test_the_single_file_works_alone_with_no_network(visitor, tmp_path):
    assert SINGLE_FILE.stat().st_size < 15e6
    shutil.copy(SINGLE_FILE, tmp_path / "课件 1.html")
    page = visitor.open((tmp_path / "课件 1.html").as_uri(), offline=True)
    use_everything(page)
    notices = downloaded(page, page.get_by_role("button", name="Licences")).decode()
    assert [name for name in BUNDLED if name not in notices] == []
    page.reload()
    expect(rounds(page)).to_contain_text("每周学习时间")


def test_the_site_offers_the_single_file_and_its_licences(page):
    assert downloaded(page, page.get_by_role("link", name="Download for offline use")) == SINGLE_FILE.read_bytes()
    notices = page.request.get(page.get_by_role("link", name="Licences").evaluate("(link) => link.href")).text()
    assert [name for name in BUNDLED if name not in notices] == []


def test_the_site_works_under_a_sub_path_after_its_server_stops(visitor, tmp_path):
    copy_site(tmp_path / "courses/ml 101")
    with hosting(tmp_path) as url:
        page = visitor.open(f"{url}courses/ml%20101/", service_workers="allow")
        wait_until_kept(page)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.clearBrowserCache")
    page.reload()
    use_everything(page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [fault for fault in faults if fault["errorId"] != "in-incognito"] == []


def publish_next_build(site):
    [extras] = site.glob("assets/extras-*")
    extras.rename(extras.with_name("extras-next.bin"))
    index = (site / "index.html").read_text(encoding="utf-8").replace(extras.name, "extras-next.bin")
    (site / "index.html").write_text(index.replace("<body>", '<body data-build="next">'), encoding="utf-8")
    write_service_worker(site)


def test_an_update_is_offered_and_keeps_work_and_other_tabs(visitor, tmp_path):
    site = copy_site(tmp_path / "site")
    url = visitor.host(site)
    old_tab = visitor.open(url, service_workers="allow")
    wait_until_kept(old_tab)
    old_tab.evaluate("caches.open('another site on this origin').then(() => {})")
    publish_next_build(site)

    page = old_tab.context.new_page()
    page.goto(url + EXAMPLE)
    train_on(page, "study.csv", table("hours").encode(), "hours")
    update = page.get_by_role("button", name="Reload to update")
    expect(page.get_by_text("Your work is kept when you reload")).to_be_visible()
    upload(page, "large.png", b"\x89PNG" + bytes(7_000_000), "Test file")
    expect(page.get_by_text("Part of your work is not stored")).to_be_visible()
    page.get_by_role("button", name="Remove the test data").click()
    expect(page.locator("body")).not_to_have_attribute("data-build", "next")
    update.click()
    expect(page.locator("body")).to_have_attribute("data-build", "next")
    expect(rounds(page)).to_contain_text("hours")

    # The host no longer has the file that the old build needs for a workbook.
    train_on(old_tab, "study.xlsx", workbook("sessions"), "sessions")
    old_tab.close()
    page.reload()
    settled(page)
    page.evaluate("async () => { while ((await caches.keys()).length > 2 && performance.now() < 30_000); }")
    other, ours = page.evaluate("caches.keys()")
    assert (other, ours.split()[0]) == ("another site on this origin", "adaboost-lab")
