"""Every view, for every kind of label: accessible, within the screen, and safe from what a table holds."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, settled, upload

PHONE = {"width": 390, "height": 844}
MARKUP = "<img src=x onerror=alert(1)>"
NAMES = [MARKUP, r"\href{x}{$a_1}%", "=1+1", "{count}__proto__"]


def each_view(page):
    """Open every tab in turn, and every section or step inside it."""
    for tab in [*page.locator(".details [role=tab]").all(), *page.locator(".panels-heading [role=tab]").all()]:
        tab.click()
        settled(page)
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        yield
        inner = page.locator("#panel [role=tab], .stepper button")
        for section in range(1, inner.count()):
            inner.nth(section).click()
            settled(page)
            yield


def awkward_table(labels):
    draw = random.Random(2)
    rows = [f"{draw.random():.2f},{draw.randrange(9)},{draw.choice(NAMES)},{draw.choice(labels)}" for _ in range(40)]
    return "\n".join([",".join(NAMES), *rows]).encode()


@pytest.mark.parametrize(
    "profile", [{}, {"viewport": PHONE, "locale": "zh-CN", "color_scheme": "dark"}], ids=["desk", "phone-zh-dark"]
)
def test_every_view_is_accessible_and_fits_the_screen(visitor, profile):
    page = visitor.open(**profile)
    settled(page)
    for _ in each_view(page):
        assert accessibility_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
    for fold in page.locator(".side summary").all():
        fold.click()
    page.locator("textarea").fill("x,y\n1,a\n2,a")
    expect(page.get_by_role("alert")).to_be_visible()
    assert accessibility_faults(page) == []
    page.locator("[aria-haspopup=dialog]").click()
    assert accessibility_faults(page) == []


@pytest.mark.parametrize(
    "labels", [NAMES[:2], NAMES, [f"{value / 7:.2f}" for value in range(99)]], ids=["two", "many", "quantity"]
)
def test_names_that_look_like_code_stay_text_in_every_view(page, labels):
    upload(page, f"{MARKUP}.csv", awkward_table(labels))
    page.get_by_label("Label", exact=True).select_option(index=3)
    settled(page)
    for _ in each_view(page):
        expect(page.locator("img, .katex-error, .katex a, [role=alert]")).to_have_count(0)
        assert not re.search(r"undefined|NaN|\[object", page.locator(".app").inner_text())
    expect(page.get_by_role("tabpanel", name="Data")).to_contain_text(MARKUP)
