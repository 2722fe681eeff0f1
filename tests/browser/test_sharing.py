"""Links, work files and reloads."""

import gzip
import io
import json
import random
import re
import zipfile
from pathlib import Path

from openpyxl import Workbook
from playwright.sync_api import expect

from tests.browser.carrying import (
    ROWS,
    box,
    button,
    fragment,
    link_of,
    my_work,
    open_lesson,
    packed,
    pasted,
    reopen,
    rounds,
    table,
    train_on,
    unpacked,
    workbook,
)
from tests.browser.driving import accessibility_faults, downloaded, go_to, settled, upload
from tooling.workspace import ROOT

VERSION_1 = Path(__file__).with_name("version-1")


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

    settled(page)
    shown = page.get_by_role("main").inner_text()
    other = visitor.open(link)
    expect(other.get_by_role("main")).to_have_text(shown, use_inner_text=True)
    assert other.url == site
    other.reload()
    expect(other.get_by_role("main")).to_have_text(shown, use_inner_text=True)


def test_a_test_file_left_from_other_work_is_not_shared(page):
    upload(page, "patients.csv", b"dose,age,cured\n1,40,no\n", "Test file")
    train_on(page, "study.csv", table("hours").encode(), "hours")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("unused columns: study.csv.")
    link = page.get_by_role("textbox", name="Link")
    expect(link).not_to_be_empty()
    saved = downloaded(page, page.get_by_role("button", name="Save work"))
    for work in (unpacked(link.input_value()), gzip.decompress(saved)):
        assert b"hours" in work
        assert b"dose" not in work


def test_a_bad_link_or_file_is_refused_and_changes_nothing(page, site):
    page.get_by_label("Paste data").fill(table("hours"))
    good = fragment(packed({"source": {"name": "", "content": table("days")}}))
    refusals = [
        (good[:-9], "damaged"),
        ("#v3=AAAA", "newer version"),
        (good[:40] + good[40:44].swapcase() + good[44:], "damaged"),
        ("#v1=" + "A" * 70_000, "more than a link may"),
        (fragment(packed({"source": 3})), "damaged"),
        (fragment(packed({"source": {"name": "", "content": "1" * 20_000_000}})), "more than a link may"),
        (fragment(packed({}, [{"input": "source", "name": "a.csv", "size": 9}])), "damaged"),
        (fragment(packed({"chosen": {"first": 1}})), "damaged"),
        (fragment(packed(None)), "damaged"),
        ("#v1=%E4%B8%AD", "damaged"),
    ]
    for bad, words in refusals:
        page.goto(site + bad)
        expect(page.get_by_role("alert")).to_contain_text(words)
        page.get_by_role("button", name="Dismiss").click()
    for content, words in [(b"x,y\n1,2\n", "not an AdaBoost Lab work file"), (packed({}, version=3), "newer version")]:
        page.get_by_role("button", name="Share").click()
        upload(page, "work.adaboost", content, "Open work")
        expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_label("Paste data")).to_have_value(table("hours"))

    page.goto(f"{site}{good}).")  # as it is copied from the end of a sentence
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
    expect(page.get_by_text("needs the file “survey.csv”")).to_be_visible()
    assert asked == ["beforeunload"]
    expect(rounds(page)).to_have_count(0)
    button(page, "Dismiss").click()
    expect(page.get_by_text("needs the file")).to_have_count(0)
    page.reload()
    upload(page, "survey.csv", content, "Choose the file")
    expect(rounds(page)).to_have_text(before, use_inner_text=True)
    expect(page.get_by_text("needs the file")).to_have_count(0)

    page.get_by_label("Max rounds").fill("1")
    train_on(page, "study.csv", table("hours").encode(), "hours")
    page.get_by_role("button", name="Share").click()
    upload(page, "survey.adaboost", work, "Open work")
    expect(rounds(page)).to_have_text(before, use_inner_text=True)


def test_a_link_holds_no_name_from_other_work_and_no_other_sheet(page, visitor):
    private = "salary,tenure,rating,fired\n" + "".join(f"{x},{x * 5 % 7},{x % 3},{y}fired\n" for x, y in ROWS)
    train_on(page, "staff.csv", private.encode(), "fired")
    page.get_by_label("Horizontal column").select_option("rating")
    button(page, "Pin this run").click()
    go_to(page, "Evaluate")
    page.get_by_label("Decision threshold").fill("15")
    names = re.compile(rb"salary|tenure|rating|fired|staff")
    assert set(names.findall(unpacked(link_of(page)))) == {b"salary", b"tenure", b"rating", b"fired", b"staff"}
    open_lesson(page, "watermelon")
    assert names.findall(unpacked(link_of(page))) == []

    book, content = Workbook(), io.BytesIO()
    book.properties.creator = "secret author"
    for name, column in [("secret pay", "secret"), ("May", "secret too"), ("June", "hours"), ("test", "hours")]:
        sheet = book.create_sheet(name)
        for row in [(column, "passed"), *(ROWS[:5] if name == "test" else ROWS)]:
            sheet.append(row)
    book["secret pay"].sheet_state = "hidden"
    book.save(content)
    go_to(page, "Rounds")
    upload(page, "study.xlsx", content.getvalue())
    expect(rounds(page)).to_contain_text("secret too")
    settled(page)
    button(page, "Pin this run").click()
    page.get_by_label("Sheet", exact=True).select_option("June")
    upload(page, "study.xlsx", content.getvalue(), "Test file")
    expect(rounds(page)).to_contain_text("Test wrong / 5")
    settled(page)
    expect(button(page, "Unpin")).to_have_count(0)
    link = link_of(page)
    parts = list(parts_of(unpacked(link)))
    assert sum(b"hours" in part for part in parts) == 2
    assert [part for part in parts if b"secret" in part] == []
    expect(rounds(visitor.open(link))).to_have_text(rounds(page).inner_text(), use_inner_text=True)


def parts_of(work):
    """The header, and every part of each attached workbook."""
    first_line, _, rest = work.partition(b"\n")
    content = io.BytesIO(rest)
    header = content.read(int(first_line.split()[-1]))
    yield header
    for file in json.loads(header)["files"]:
        archive = zipfile.ZipFile(io.BytesIO(content.read(file["size"])))
        yield from map(archive.read, archive.namelist())


def test_a_link_or_a_dropped_work_file_leaves_answers_and_own_data_within_reach(page, site):
    box(page).fill(table("hours"))
    go_to(page, "Check my work")
    page.get_by_role("textbox", name="Round 1 error").fill("3/8")
    page.goto(site + fragment(packed({"source": pasted(table("days")), "tab": "check"})))
    expect(box(page)).to_have_value(table("days"))
    expect(page.get_by_role("textbox", name="Round 1 error")).to_have_value("")
    page.get_by_role("textbox", name="Round 1 error").fill("1/4")
    upload(page, "weeks.adaboost", packed({"source": pasted(table("weeks"))}))
    expect(rounds(page)).to_contain_text("weeks")

    open_lesson(page, "xor")
    button(page, "Back to my data").click()
    expect(box(page)).to_have_value(table("hours"))
    expect(page.get_by_role("textbox", name="Round 1 error")).to_have_value("3/8")
    reopen(page, "days,passed")
    expect(page.get_by_role("textbox", name="Round 1 error")).to_have_value("1/4")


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

    threshold = {"at": 0.15, "task": '["passed",["no","yes"],1,8]'}
    old = {"source": pasted(table("days")), "lesson": "", "lentSettings": {}, "threshold": threshold, "tab": "evaluate"}
    page.goto(site + fragment(packed(old, version=1), version=1))
    expect(page.get_by_label("Decision threshold")).to_have_value("15")
    expect(page.get_by_text(re.compile(r"Discrete AdaBoost / SAMME: \d+ stumps?, learning rate 1\."))).to_be_visible()


def test_the_manual_s_script_writes_a_link_and_so_does_that_of_version_1(page, site, capsys):
    [script] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)
    for each in (script, (VERSION_1 / "script.txt").read_text()):
        open_lesson(page, "xor")
        exec(each, {})
        page.goto(capsys.readouterr().out.strip().replace("https://example.org/adaboost/", site))
        expect(rounds(page)).to_contain_text("hours")
        expect(page.get_by_label("Max rounds")).to_have_value("5")
        expect(page.get_by_label("Lesson", exact=True)).to_have_value("")


def test_a_tab_that_is_updated_from_version_1_keeps_its_work(visitor, site):
    page = visitor.open(f"{site}licences.txt", ready=False)
    file = {"name": "study.csv", "gzipped": fragment(gzip.compress(table("hours").encode())).partition("=")[2]}
    stored = {"asideSource": file, "aside": {"value": {"lesson": ""}}, "settings": {"value": {"rounds": 2}}}
    for name, entry in stored.items():
        page.evaluate("entry => sessionStorage.setItem(...entry)", [f"adaboost-lab /  {name}", json.dumps(entry)])
    page.goto(site)
    expect(page.get_by_text("Round 2 of 2")).to_be_visible()
    button(page, "Back to my data").click()
    expect(rounds(page)).to_contain_text("hours")
    assert len(my_work(page)) == 2
    visitor.forgive("404")  # a text file has no icon
