"""Frames on a course page of another origin."""

import re

from playwright.sync_api import expect

from tests.browser.carrying import button, fragment, packed, pasted, rounds, table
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


def test_a_reader_s_answers_leave_an_embed_and_survive_starting_again(visitor, site, tmp_path):
    homework = fragment(packed({"source": pasted(table("hours")), "tab": "check"}))
    (tmp_path / "index.html").write_text(
        f'<link rel="icon" href="data:,"><iframe src="{site}?embed=check{homework}" width="900" height="700"></iframe>'
    )
    url = visitor.host(tmp_path)
    page = visitor.open("about:blank", ready=False)
    page.goto(url)
    frame = page.frame_locator("iframe")
    answer = frame.get_by_role("textbox", name="Round 1 error")
    answer.fill("3/8")
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in AdaBoost Lab").click()
    expect(opened.value.get_by_role("textbox", name="Round 1 error")).to_have_value("3/8")
    opened.value.close()

    button(frame, "Start again").click()
    expect(answer).to_have_value("")
    button(frame, "Undo").click()
    expect(answer).to_have_value("3/8")

    def point_at(address):
        page.locator("iframe").evaluate("(frame, address) => { frame.src = address }", address)

    point_at(f"{site}?embed=check" + fragment(packed({"source": pasted(table("days"))})))
    expect(frame.locator(".check-lines")).to_contain_text("days")
    expect(answer).to_have_value("")
    point_at(f"{site}?embed=check{homework}")
    button(frame, "Continue").click()
    expect(answer).to_have_value("3/8")

    point_at(f"{site}?embed=plots{homework}")
    expect(frame.get_by_text(re.compile(r"Round (\d+) of \1"))).to_be_visible()
    expect(frame.get_by_role("slider", name="Round")).to_be_enabled()
    visitor.forgive(f"Request to another origin: {url}")
    visitor.forgive(f"Request to another origin: {site}")
