"""The first screen, the workspaces, the course of lessons and present mode."""

import re

from playwright.sync_api import expect

from tests.browser.carrying import box, button, fragment, packed, pasted, rounds, table
from tests.browser.driving import accessibility_faults, go_to, settled, upload
from tests.browser.tables import noisy_table

PHONE = {"width": 390, "height": 844}
CONTROLS_IN_VIEW = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary, [tabindex]")]
  .map((control) => control.getBoundingClientRect())
  .filter(({ width, top }) => width > 0 && top < innerHeight).length"""
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("main *:not(.katex *, option, optgroup)")]
  .filter((each) => each.offsetWidth > 1 && (each.matches("canvas, .katex") || each.firstChild instanceof Text))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def without_python(visitor, address="", **profile):
    page = visitor.open(f"{visitor.site}licences.txt", ready=False, **profile)
    page.route("**/wasm-*.bin", lambda route: None)  # It is never answered.
    page.goto(visitor.site + address)
    visitor.forgive("404")  # the icon that a browser wants for a text file
    return page


def current_workspace(page):
    return page.locator(".workspaces [aria-current=page]")


def test_the_first_screen_tells_its_whole_story_without_python(visitor):
    page = without_python(visitor, reduced_motion="reduce")
    story, cut = page.locator(".introduction-stage"), page.get_by_role("slider", name="Your cut")
    expect(story).to_contain_text("Round 0")
    assert page.evaluate(CONTROLS_IN_VIEW) <= 15
    assert accessibility_faults(page) == []

    page.locator(".cut-handle > g").hover()
    page.mouse.down()
    plane = cut.bounding_box()
    page.mouse.move(plane["x"] + plane["width"] * 2.4 / 11, plane["y"] + plane["height"] / 2, steps=3)
    page.mouse.up()
    expect(story).to_contain_text("“Pass if studied over 2.5 hours” gets 4 wrong, and no cut does better")
    cut.press("ArrowUp")
    expect(story).to_contain_text("“Pass if slept over 6.5 hours” gets 7 wrong")
    expect(page.locator(".rule-board .board-ring")).to_have_count(7)

    button(page, "Add a rule").click()
    expect(story).to_contain_text("gets 4 wrong (20% of the weight), so its say is 0.69")
    expect(page.locator(".vote-board .board-ring")).to_have_count(4)
    assert page.evaluate("document.getAnimations().length") == 0
    for _ in range(4):
        assert page.evaluate(CONTROLS_IN_VIEW) <= 15
        button(page, "Add a rule").press("Enter")
    expect(story).to_contain_text("the vote gets 20 of 20 right")
    expect(story).to_contain_text("No rule alone gets more than 16 right")
    expect(page.locator(".vote-board .board-ring")).to_have_count(0)
    assert accessibility_faults(page) == []

    page.clock.install(time=0)
    page.clock.pause_at(3600)
    button(page, "Play").click()
    expect(story).to_contain_text("Round 0")
    page.clock.run_for(4000)
    expect(story.locator(".story-round")).to_have_text("Round 1")
    button(page, "Pause").click()
    page.clock.resume()
    button(page, "Use your own data").click()
    expect(box(page)).to_be_focused()
    expect(rounds(page)).to_contain_text("pass if studied > 2.5")


def test_own_data_is_a_click_or_a_paste_away_and_the_user_stays_in_learn(visitor):
    page = visitor.open(start="")
    page.evaluate("text => navigator.clipboard.writeText(text)", table("hours"))
    page.locator("body").press("ControlOrMeta+v")
    expect(rounds(page).locator("tbody tr").last).to_have_attribute("aria-current", "true")
    expect(rounds(page)).to_contain_text("hours")
    button(page, "Undo").click()

    button(page, "Use your own data").click()
    page.keyboard.insert_text(table("days"))
    expect(box(page)).to_have_value(table("days"))
    expect(button(page, "Analyse this table")).to_have_count(0)
    upload(page, "large.csv", noisy_table(300))
    expect(page.get_by_text("Round 50 of 50")).to_be_visible()
    expect(current_workspace(page)).to_have_text("Learn")
    button(page, "Analyse this table").click()
    expect(current_workspace(page)).to_have_text("Analyse")
    expect(page.get_by_role("table", name="Runs")).to_be_visible()
    go_to(page, "Rounds")
    settled(page)
    expect(button(page, "Analyse this table")).to_have_count(0)


def test_a_link_lands_in_the_workspace_of_its_tab(visitor, site):
    page = without_python(visitor, "#analyse")
    expect(current_workspace(page)).to_have_text("Analyse")
    for tab, workspace in [("check", "Practise"), ("predict", "Analyse"), ("steps", "Learn")]:
        page.goto(site + fragment(packed({"source": pasted(table(tab)), "tab": tab}, version=1), version=1))
        expect(current_workspace(page)).to_have_text(workspace)


def test_lessons_make_a_course_and_symbols_explain_themselves(page):
    button(page, "All lessons").click()
    assert accessibility_faults(page, "dialog") == []
    page.get_by_role("button", name="One wrong label").click()
    expect(page.get_by_role("tab", name="History")).to_have_attribute("aria-selected", "true")
    button(page, "Next").click()
    expect(page.get_by_label("Lesson", exact=True)).to_have_value("margins")
    expect(page.get_by_role("tab", name="Margins")).to_have_attribute("aria-selected", "true")

    settled(page)
    rounds(page).get_by_text("α").focus()
    expect(page.get_by_role("tooltip")).to_contain_text("say in the vote")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_have_count(0)
    go_to(page, "Worked steps")
    button(page, "Update").click()
    page.locator(".working .katex-html").get_by_text("Z", exact=True).first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("divided by")


def test_the_position_and_the_settings_say_what_they_mean(page):
    playback = page.get_by_role("region", name="Playback")
    expect(playback).to_contain_text("Round 3 of 3 · stopped: no training errors")
    button(page, "To the start").click()
    expect(playback).to_have_text("Round 1 of 3")
    expect(page.get_by_label("Algorithm").locator(":checked")).to_have_text("Auto: Discrete AdaBoost")
    page.get_by_text("More settings").click()
    page.get_by_label("Learning rate").press_sequentially("0,5")
    expect(rounds(page).locator("tbody tr").first).to_contain_text("0.2118")  # half of 0.4236

    button(page, "Edit points").click()
    page.get_by_role("application").dblclick(position={"x": 60, "y": 140})
    settled(page)
    assert len(box(page).input_value().split()) == 12


def test_present_mode_is_a_slide_that_the_arrow_keys_always_move(page):
    go_to(page, "Worked steps")
    button(page, "Present").click()
    expect(page.get_by_role("tab")).to_have_count(0)
    expect(button(page, "Share")).to_have_count(0)
    page.locator(".working tbody tr").nth(3).hover()
    expect(page.locator(".working tr.selected")).to_have_count(1)
    for step in ["Candidates", "Choice", "Error", "Alpha", "Update", "Vote"]:
        page.get_by_role("slider", name="Round").press("ArrowRight")
        settled(page)
        expect(page.locator("[aria-current=step]")).to_have_text(step)
        expect(page.locator(".working:not(.candidates) tr.selected")).to_have_count(0)
        assert page.evaluate(SMALLEST_TYPE) >= 22
    assert accessibility_faults(page) == []

    page.get_by_label("Beside the data, show").select_option("error")
    page.get_by_label("Bound").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".round-figures")).to_contain_text(re.compile("x ≤ 8.5.*3/14.*0.6496"))
    place = button(page, "Next").bounding_box()["x"]
    button(page, "Next").click()
    expect(page.get_by_label("Lesson", exact=True)).to_have_value("quiz")
    assert button(page, "Next").bounding_box()["x"] == place
    page.keyboard.press("Escape")
    expect(button(page, "Present")).to_be_focused()


def test_on_a_phone_the_transport_and_the_settings_are_within_reach(visitor):
    page = visitor.open(viewport=PHONE, has_touch=True)
    page.get_by_role("table", name="Rows", exact=True).scroll_into_view_if_needed()
    expect(button(page, "Step back")).to_be_in_viewport()
    expect(page.locator(".rows .scroller")).to_have_attribute("data-more", "")
    page.evaluate("scrollTo(0, 0)")
    button(page, "Data and settings").tap()
    expect(page.get_by_label("Max rounds")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("figure", name="Data and vote")).to_be_in_viewport()
    button(page, "Data and settings").tap()
    go_to(page, "Check my work")
    page.get_by_role("textbox", name="Round 1 error").fill("0.3")
    page.evaluate("scrollTo(0, 0)")
    clear, lifter = (button(page, name).bounding_box() for name in ("Clear", "Data and settings"))
    assert clear["y"] + clear["height"] <= lifter["y"]
    go_to(page, "Model")
    button(page, "Data and settings").tap()
    expect(page.get_by_label("Training file")).to_be_in_viewport(ratio=1)


def test_a_long_rule_is_whole_on_a_slide(page):
    column = "hours spent on the weekly problem sheets"
    box(page).fill(table(column))
    button(page, "Present").click()
    rule = page.locator(".round-figures h2")
    expect(rule).to_contain_text(column)
    assert rule.evaluate("rule => rule.scrollWidth <= rule.clientWidth")


def test_help_opens_on_the_guide_to_what_is_on_show(visitor):
    page = without_python(visitor, viewport=PHONE, color_scheme="dark")
    expect(button(page, "Add a rule")).to_be_in_viewport(ratio=1)
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    guide = page.get_by_role("dialog", name="Help").get_by_role("tabpanel")
    button(page, "Help").click()
    expect(guide).to_contain_text("Twenty students took an exam")
    guide.get_by_role("link", name="Learn").click()
    guide.get_by_role("link", name="glossary").click()
    expect(guide.get_by_role("row", name="Stump A tree of depth 1")).to_be_attached()
    assert accessibility_faults(page, "dialog") == []
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Practise").click()
    button(page, "中文").click()
    button(page, "帮助").click()
    expect(page.get_by_role("dialog").get_by_role("heading", level=1)).to_have_text("练习")
