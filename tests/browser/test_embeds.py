"""Frames on a course page of another origin."""

from playwright.sync_api import expect

from tests.browser.carrying import rounds, table
from tests.browser.driving import settled, wait_for_engine


def embed_code(page, *toggled):
    page.get_by_role("button", name="Share").click()
    page.get_by_text("Embed in a course page").click()
    for panel in toggled:
        page.get_by_role("dialog").get_by_role("checkbox", name=panel).click()
    expect(page.get_by_role("button", name="Copy code")).to_be_enabled()
    code = page.get_by_label("Embed code").input_value()
    page.keyboard.press("Escape")
    return code


def test_three_embeds_start_when_seen_and_keep_their_work_apart(page, visitor, tmp_path):
    example = embed_code(page, "Settings")
    page.get_by_label("Paste data").fill(table("hours"))
    own = embed_code(page, "Plots")
    gap = '<div style="height: 900px"></div>'
    course = f'<!doctype html><link rel="icon" href="data:,">{example}{gap}{example}{gap}{own}'
    (tmp_path / "index.html").write_text(course)

    url = visitor.host(tmp_path)
    page.goto(url)
    first, second, third = (page.frame_locator("iframe").nth(index) for index in range(3))
    settled(first)
    assert len(page.workers) == 2  # one Python and its sentinel
    expect(first.get_by_label("Paste data")).to_have_count(0)
    first.get_by_label("Max rounds").fill("2")
    expect(first.get_by_text("Round 2 of 2")).to_be_visible()

    page.reload()
    expect(first.get_by_text("Round 2 of 2")).to_be_visible()
    first.get_by_role("button", name="Start again").click()
    expect(first.get_by_text("Round 3 of 3")).to_be_visible()
    first.get_by_label("Max rounds").fill("1")
    expect(first.get_by_text("Round 1 of 1")).to_be_visible()

    page.locator("iframe").nth(1).scroll_into_view_if_needed()
    wait_for_engine(second)
    expect(second.get_by_text("Round 3 of 3")).to_be_visible()
    page.locator("iframe").nth(2).scroll_into_view_if_needed()
    expect(rounds(third)).to_contain_text("hours")
    expect(third.locator("canvas")).to_have_count(0)
    visitor.forgive(f"Request to another origin: {url}")  # the course page itself
