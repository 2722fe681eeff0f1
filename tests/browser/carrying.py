"""Small tables and look-ups for the tests that carry the page or its work somewhere else."""

import base64
import gzip
import io
import json
import shutil

from openpyxl import Workbook
from playwright.sync_api import expect

from tests.browser.driving import settled, upload
from tooling.workspace import SINGLE_FILE, SITE

# No stump separates these, so training goes on for several rounds.
ROWS = [(1, "no"), (2, "yes"), (3, "yes"), (4, "no"), (5, "yes"), (6, "no"), (7, "no"), (8, "yes")]


def table(column):
    return f"{column},passed\n" + "".join(f"{x},{label}\n" for x, label in ROWS)


def workbook(column):
    book, content = Workbook(), io.BytesIO()
    for row in [(column, "passed"), *ROWS]:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def rounds(page):
    return page.get_by_role("table", name="Rounds", exact=True)


def train_on(page, name, content, column):
    upload(page, name, content)
    expect(rounds(page)).to_contain_text(column)
    settled(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page):
    return page.get_by_label("Paste data")


def paste_over(page, text):
    """Select all and paste, with the keyboard."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    box(page).press("ControlOrMeta+a")
    box(page).press("ControlOrMeta+v")


def open_lesson(page, name):
    if page.locator(".workspaces [aria-current]").inner_text() == "Analyse":
        page.evaluate("name => { location.hash = `lesson=${name}` }", name)  # It has no list of lessons.
        page.wait_for_function("() => !location.hash")
    else:
        page.get_by_label("Lesson", exact=True).select_option(name)
    settled(page)


def my_work(page):
    """Open the list, and give the names in it."""
    button(page, "My work").click()
    expect(page.locator(".my-work")).to_have_attribute("aria-busy", "false")
    return page.locator(".my-work-name").all_inner_texts()


def reopen(page, name):
    my_work(page)
    button(page.get_by_role("dialog"), name).first.click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def link_of(page):
    button(page, "Share").click()
    link = page.get_by_role("textbox", name="Link")
    expect(link).not_to_be_empty()
    address = link.input_value()
    button(page, "Close").click()
    return address


def unpacked(link):
    return gzip.decompress(base64.urlsafe_b64decode(link.partition("#v2=")[2] + "=="))


def packed(inputs, files=(), version=2):
    """The format as docs/hosting.md gives it."""
    header = json.dumps({"inputs": inputs, "files": files}).encode()
    return gzip.compress(f"adaboost-lab work {version} {len(header)}\n".encode() + header)


def fragment(content, version=2):
    return f"#v{version}=" + base64.urlsafe_b64encode(content).decode().rstrip("=")


def pasted(text):
    return {"name": "", "content": text}


def copy_site(folder):
    return shutil.copytree(SITE, folder, ignore=shutil.ignore_patterns(SINGLE_FILE.name))
