"""Every view, for every kind of label: accessible, within the screen, and safe from what a table holds."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, go_to, settled, upload

PHONE = {"width": 390, "height": 844}
MARKUP = "<img src=x onerror=alert(1)>"
NAMES = [MARKUP, r"\href{x}{$a_1}%", "=1+1", "{count}__proto__" + "_and_very_long" * 5]
SPILLING = """() => [...document.querySelectorAll("html, .card, .side, dialog")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""


def each_view(page):
    """Open every tab in turn, and every section or step inside it. Gives the part of the page that changed."""
    yield from each_tab(page, ".details", ".details [role=tab]")
    for workspace in page.locator(".workspaces a").all():
        workspace.click()
        yield from each_tab(page, ".panels", ".panels-heading [role=tab]")
    go_to(page, "Rounds")


def each_tab(page, part, tabs):
    for tab in page.locator(tabs).all():
        tab.click()
        settled(page)
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        yield part
        for section in page.locator("#panel [role=tab], .stepper button").all()[1:]:
            section.click()
            settled(page)
            yield part


def assert_sound(page, part="html"):
    assert accessibility_faults(page, part) == []
    assert page.evaluate(SPILLING) == []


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
    assert_sound(page)
    for part in each_view(page):
        assert_sound(page, part)

    for fold in page.locator(".side summary").all():
        fold.click()
    page.locator(".header-actions [aria-haspopup=dialog]").nth(1).click()
    page.locator("dialog summary").click()
    assert_sound(page, "dialog")
    page.keyboard.press("Escape")
    page.locator("textarea").fill("x,y\n1,a\n2,a")
    expect(page.get_by_role("alert")).to_be_visible()
    assert_sound(page, ".side")
    page.locator(".header-actions [aria-haspopup=dialog]").first.click()
    expect(page.locator(".my-work li")).to_have_count(1)
    assert_sound(page, "dialog")
    page.keyboard.press("Escape")
    page.locator("#present").click()
    expect(page.locator(".side")).to_be_hidden()
    assert_sound(page)

    page.goto(f"{visitor.site}?embed=plots,rounds")
    settled(page)
    expect(page.get_by_role("table").first).to_be_visible()
    assert_sound(page)


@pytest.mark.parametrize(
    "labels", [NAMES[:2], NAMES, [f"{value / 7:.2f}" for value in range(99)]], ids=["two", "many", "quantity"]
)
def test_awkward_names_stay_text_and_fit_a_phone_in_every_view(page, labels):
    page.set_viewport_size(PHONE)
    upload(page, f"{MARKUP}.csv", awkward_table(labels))
    page.get_by_label("Label", exact=True).select_option(index=3)
    settled(page)
    for _ in each_view(page):
        expect(page.locator(".app").locator("img, .katex-error, .katex a, [role=alert]")).to_have_count(0)
        assert not re.search(r"undefined|NaN|\[object", page.locator(".app").inner_text())
        assert page.evaluate(SPILLING) == []
    go_to(page, "Data")
    expect(page.get_by_role("tabpanel", name="Data")).to_contain_text(MARKUP)
    go_to(page, "Evaluate")
    page.get_by_role("tab", name="Scores").click()
    expect(page.get_by_role("table", name="Scores beside a baseline")).to_be_visible()
    assert_sound(page, ".panels")


def test_the_keyboard_never_loses_its_place(page):
    page.get_by_role("button", name="Keep going").press("Enter")
    expect(page.get_by_role("status").filter(has_text="Round 50 of 50")).to_be_visible()
    expect(page.get_by_role("slider", name="Round")).to_be_focused()
    page.get_by_role("button", name="Reset", exact=True).press("Enter")
    expect(page.get_by_label("Max rounds")).to_be_focused()

    go_to(page, "Worked steps")
    page.get_by_role("button", name="Present").press("Enter")
    expect(page.locator("[aria-current=step]")).to_have_text("Weights")
    page.keyboard.press("ArrowRight")
    expect(page.locator("[aria-current=step]")).to_have_text("Candidates")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Present", exact=True)).to_be_focused()
