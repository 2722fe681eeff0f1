"""Small tables and look-ups for the tests that carry the page or its work somewhere else."""

import io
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


def copy_site(folder):
    return shutil.copytree(SITE, folder, ignore=shutil.ignore_patterns(SINGLE_FILE.name))
