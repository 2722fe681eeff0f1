"""Chromium on the built page, with nothing mocked. Run `python build.py` first, or use `python build.py test`."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import Visitor
from tooling.chromium import find_chromium
from tooling.server import hosting
from tooling.workspace import SITE

# Most pages live for a few seconds, and these halve the cost of opening one. Each new window would start processes for
# its own toolbar, and the optimising compiler would spend longer on Python's interpreter than it could win back.
CHEAP_START = [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
    "--js-flags=--wasm-tiering-budget=1000000000",
]


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHEAP_START)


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
