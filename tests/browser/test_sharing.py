"""Links, work files and reloads."""

import base64
import gzip
import json
import random
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.carrying import rounds, table, train_on, workbook
from tests.browser.driving import accessibility_faults, downloaded, upload

VERSION_1 = Path(__file__).with_name("version-1")


def packed(inputs, files=(), version=1):
    """The format as docs/hosting.md gives it."""
    header = json.dumps({"inputs": inputs, "files": files}).encode()
    return gzip.compress(f"adaboost-lab work {version} {len(header)}\n".encode() + header)


def fragment(content):
    return "#v1=" + base64.urlsafe_b64encode(content).decode().rstrip("=")


def noise(rows, width=10):
    draw = random.Random(0).random
    lines = (",".join(f"{draw():.15f}" for _ in range(width)) + f",{row % 2}" for row in range(rows))
    return "\n".join([",".join(f"signal{column}" for column in range(width)) + ",y", *lines]).encode()


def test_a_link_carries_the_work_and_leaves_the_address_bar(page, visitor, site):
    train_on(page, "study.xlsx", workbook("hours"), "hours")
    upload(page, "later.csv", table("hours").encode(), "Test file")
    page.get_by_label("Max rounds").fill("4")
    expect(page.get_by_text("Round 4 of 4")).to_be_visible()
    page.get_by_role("button", name="Step back").click()
    page.get_by_role("button", name="中文").click()
    page.get_by_role("button", name="分享").click()
    page.get_by_role("button", name="复制链接").click()
    expect(page.get_by_text("已复制")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    page.get_by_text("嵌入课程网页").click()
    assert accessibility_faults(page) == []
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="分享")).to_be_focused()
    assert page.url == site

    shown = page.get_by_role("main").inner_text()
    other = visitor.open(link)
    expect(other.get_by_role("main")).to_have_text(shown, use_inner_text=True)
    assert other.url == site
    other.reload()
    expect(other.get_by_role("main")).to_have_text(shown, use_inner_text=True)
    assert other.evaluate("async () => [localStorage.length, document.cookie, await indexedDB.databases()]") == [
        0,
        "",
        [],
    ]


def test_a_test_file_left_from_other_work_is_not_shared(page):
    upload(page, "patients.csv", b"dose,age,cured\n1,40,no\n", "Test file")
    train_on(page, "study.csv", table("hours").encode(), "hours")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("unused columns too: study.csv")
    link = page.get_by_role("textbox", name="Link")
    expect(link).not_to_be_empty()
    linked = base64.urlsafe_b64decode(link.input_value().partition("#v1=")[2] + "==")
    for work in map(gzip.decompress, [linked, downloaded(page, page.get_by_role("button", name="Save work"))]):
        assert b"hours" in work
        assert b"dose" not in work


def test_a_bad_link_or_file_is_refused_and_changes_nothing(page, site):
    page.get_by_label("Paste data").fill(table("hours"))
    good = fragment(packed({"source": {"name": "", "content": table("days")}}))
    refusals = [
        (good[:-9], "damaged"),
        ("#v2=AAAA", "newer version"),
        (good[:40] + good[40:44].swapcase() + good[44:], "damaged"),
        ("#v1=" + "A" * 70_000, "more than a link may"),
        (fragment(packed({"source": 3})), "damaged"),
        (fragment(packed({"source": {"name": "", "content": "1" * 20_000_000}})), "more than a link may"),
        (fragment(packed({}, [{"input": "source", "name": "a.csv", "size": 9}])), "damaged"),
        (fragment(packed(None)), "damaged"),
        ("#v1=%E4%B8%AD", "damaged"),
    ]
    for bad, words in refusals:
        page.goto(site + bad)
        expect(page.get_by_role("alert")).to_contain_text(words)
        page.get_by_role("button", name="Dismiss").click()
    for content, words in [(b"x,y\n1,2\n", "not an AdaBoost Lab work file"), (packed({}, version=2), "newer version")]:
        page.get_by_role("button", name="Share").click()
        upload(page, "work.adaboost", content, "Open work")
        expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_label("Paste data")).to_have_value(table("hours"))

    page.goto(site + good)
    expect(rounds(page)).to_contain_text("days")
    page.get_by_role("button", name="Undo").click()
    expect(rounds(page)).to_contain_text("hours")


def test_large_work_travels_as_a_file_and_is_asked_for_after_a_reload(page):
    content = noise(30_000)
    page.get_by_label("Max rounds").fill("2")
    train_on(page, "survey.csv", content, "signal")
    before = rounds(page).inner_text()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("too large for a link")).to_be_visible()
    work = downloaded(page, page.get_by_role("button", name="Save work"))

    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.reload()
    expect(page.get_by_text("“survey.csv” was too large to keep")).to_be_visible()
    assert asked == ["beforeunload"]
    expect(rounds(page)).to_have_count(0)
    upload(page, "survey.csv", content, "Choose the file")
    expect(rounds(page)).to_have_text(before, use_inner_text=True)
    expect(page.get_by_text("was too large to keep")).to_have_count(0)

    page.get_by_label("Max rounds").fill("1")
    train_on(page, "study.csv", table("hours").encode(), "hours")
    page.get_by_role("button", name="Share").click()
    upload(page, "survey.adaboost", work, "Open work")
    expect(rounds(page)).to_have_text(before, use_inner_text=True)


def test_a_reload_keeps_the_last_keystroke_and_a_new_tab_knows_nothing(page, site):
    page.on("dialog", lambda dialog: dialog.dismiss())
    page.get_by_label("Paste data").fill(table("hours"))
    page.reload()
    expect(page.get_by_label("Paste data")).to_have_value(table("hours"))
    tab = page.context.new_page()
    tab.goto(site)
    expect(tab.get_by_text("Round 3 of 3")).to_be_visible()
    expect(tab.get_by_label("Paste data")).not_to_have_value(table("hours"))


def test_work_from_version_1_still_opens(visitor, site):
    """These fixtures were saved by the page. Never remake them: people keep such links and files."""
    page = visitor.open(site + (VERSION_1 / "link.txt").read_text().strip())
    expect(page.get_by_text("第 1 轮，共 2 轮")).to_be_visible()
    # The chosen stump, +1 if x ≤ 1.5, is wrong on four of Li Hang's ten rows; the best is wrong on three.
    expect(page.get_by_text("的 4 个样本")).to_be_visible()

    page.get_by_role("button", name="分享").click()
    upload(page, "study.adaboost", (VERSION_1 / "study.adaboost").read_bytes(), "打开工作")
    expect(page.get_by_text("Round 2 of 2")).to_be_visible()
    expect(rounds(page)).to_contain_text("no if hours ≤ 1.5")
    expect(page.get_by_text("later.csv")).to_be_visible()
