"""Chromium on the built page, with nothing mocked. Run `python build.py` first, or use `python build.py test`."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import Visitor
from tooling.chromium import find_chromium
from tooling.server import hosting
from tooling.workspace import SITE


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture(scope="session")
def site():
    """The built site's URL."""
    with hosting(SITE) as url:
        yield url


@pytest.fixture
def visitor(browser, site):
    """Opens pages in fresh profiles. The test fails if one logs an error or asks another origin for anything."""
    visitor = Visitor(browser, site)
    yield visitor
    visitor.leave()
    assert visitor.faults == []


@pytest.fixture
def page(visitor):
    """The site at 1366×768, in English, with Python ready."""
    return visitor.open()
