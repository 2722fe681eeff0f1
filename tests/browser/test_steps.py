"""The worked steps and the lessons, as a lecturer uses them."""

import gzip
import re

from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, downloaded, go_to, settled


def tab_to(page, control, key="Tab"):
    for _ in range(80):
        if control.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"The Tab key never reached {control}")


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)
    settled(page)


def button(page, name):
    return page.locator(".steps").get_by_role("button", name=name, exact=True)


def expect_formula(page, tex):
    """KaTeX keeps the source of what it has typeset."""
    expect(page.locator(".working .katex annotation").filter(has_text=tex).first).to_be_attached()


def last_column(page):
    return page.locator(".working tbody td:last-child")


def by_group(outer, middle, upper):
    """Example 8.1's weights, for x = 0, 1, 2 and 9; for 3, 4 and 5; and for 6, 7 and 8."""
    return [*3 * [outer], *3 * [middle], *3 * [upper], outer]


def open_steps(page):
    go_to(page, "Worked steps")
    expect(button(page, "Ask the class")).to_be_visible()
    settled(page)


def test_example_8_1_by_keyboard_alone(page):
    tab_to(page, page.get_by_role("tab", name="Rounds"))
    press(page, "ArrowRight")
    expect(last_column(page)).to_have_text(10 * ["1/10"])
    tab_to(page, button(page, "Weights"))

    for error, weights in [
        (r"\frac{3}{10}", by_group("1/14", "1/14", "1/6")),
        (r"\frac{3}{14}", by_group("1/22", "1/6", "7/66")),
        (r"\frac{2}{11}", by_group("1/8", "11/108", "7/108")),
    ]:
        press(page, "ArrowRight", 3)
        expect_formula(page, f"= {error}")
        press(page, "ArrowRight", 2)
        expect(last_column(page)).to_have_text(weights)
        press(page, "ArrowRight", 2)
    expect(page.get_by_text("gets 0 of the 10 training rows wrong")).to_be_visible()

    press(page, "ArrowLeft", 19)
    expect(page.get_by_role("row").filter(has_text="tie")).to_contain_text(["x ≤ 2.5", "x ≤ 8.5"])
    tab_to(page, button(page, "Use: +1 if x ≤ 8.5"))
    press(page, "Enter")
    expect(button(page, "In use: +1 if x ≤ 8.5")).to_be_focused()
    press(page, "ArrowRight", 4)
    expect(last_column(page)).to_have_text(by_group("1/14", "1/6", "1/14"))
    press(page, "ArrowRight", 3)
    expect(page.locator(".working tr.selected")).to_contain_text(re.compile(r"x ≤ 2\.5.*3/14"))
    press(page, "ArrowRight", 7)
    expect(page.locator(".working tr.selected")).to_contain_text(re.compile(r"x > 5\.5.*2/11"))

    tab_to(page, button(page, "Undo your choice in round 1"), "Shift+Tab")
    press(page, "Enter")
    expect(button(page, "In use: +1 if x ≤ 2.5")).to_be_visible()
    assert accessibility_faults(page) == []


def test_the_class_guesses_and_the_run_goes_on_from_any_stump(page):
    open_steps(page)
    button(page, "Ask the class").click()
    expect(page.locator("table.candidates td:nth-child(2)")).to_have_text(11 * ["?"])
    weights = page.get_by_label("Each row’s weight").get_by_role("listitem")
    expect(weights).to_have_text([f"{row} 1/10" for row in range(1, 11)])
    expect(page.get_by_text("No single stump gets")).to_be_hidden()
    expect(page.get_by_text("Which stump is best")).to_be_visible()
    expect(page.locator(".working")).not_to_contain_text(re.compile("3/10|tie|In use"))

    button(page, "Guess: +1 if x ≤ 1.5").click()
    expect(page.get_by_text("scores 2/5. The best is “+1 if x ≤ 2.5”, with 3/10.")).to_be_visible()
    button(page, "Go on with the guess").click()
    expect(button(page, "In use: +1 if x ≤ 1.5")).to_be_visible()

    # A stump exactly at chance leaves no round to look at, and must still be easy to take back.
    page.get_by_text("Another stump").click()
    page.get_by_label("Threshold or category").fill("0.5")
    button(page, "Use").click()
    expect(page.get_by_text("Your stump for round 1 is not in use")).to_be_visible()
    button(page, "Undo your choice in round 1").click()
    expect(button(page, "In use: +1 if x ≤ 2.5")).to_be_visible()

    page.get_by_label("Notation").select_option("esl")
    button(page, "Alpha").click()
    expect_formula(page, r"\approx 0.8473")
    assert rb"\mathrm{err}_{3}" in downloaded(page, button(page, "Download the working as LaTeX"))
    assert b"## Round 3" in downloaded(page, button(page, "Download the working as Markdown"))


def test_every_step_fits_a_projector_and_is_typeset(visitor):
    page = visitor.open(viewport={"width": 1920, "height": 1080})
    open_steps(page)
    page.get_by_role("button", name="Present").click()
    for position in range(14):
        expect(page.get_by_text(f"Round {position // 7 + 1}, step {position % 7 + 1}")).to_be_attached()
        expect(page.locator(".working .katex").first).to_be_visible()
        expect(page.locator(".working")).to_be_in_viewport(ratio=1)
        expect(page.locator(".katex-error")).to_have_count(0)
        press(page, "PageDown")


def test_a_clicker_asks_the_class_and_a_lesson_is_tried_without_the_side_panel(page):
    open_steps(page)
    page.get_by_role("button", name="Present").click()
    press(page, ".")
    expect(page.get_by_text("Which stump is best")).to_be_visible()
    press(page, "PageDown")
    expect(button(page, "In use: +1 if x ≤ 2.5")).to_be_visible()
    press(page, "PageDown")
    expect(page.get_by_text("Round 1, step 3")).to_be_attached()

    page.get_by_label("Lesson", exact=True).select_option("watermelon")
    page.get_by_role("button", name="Notes", exact=True).click()
    expect(page.get_by_text("Round 1 of 7")).to_be_visible()
    page.get_by_role("button", name="Change it for me").click()
    expect(page.get_by_text("Round 1 of 7")).to_have_count(0)
    page.get_by_role("button", name="Change it back").click()
    expect(page.get_by_text("Round 1 of 7")).to_be_visible()
    press(page, "Escape")
    expect(page.get_by_label("Tree depth")).to_have_value("")


def test_lessons_set_the_users_data_aside_and_speak_both_languages(page):
    own = "size,kind\n1,a\n2,b\n3,a\n"
    page.get_by_label("Paste data").fill(own)
    picker = page.get_by_label("Lesson", exact=True)
    expect(picker).to_have_value("")
    picker.select_option("penguins")
    expect(page.get_by_text("Round 50 of 50")).to_be_visible()
    page.get_by_text("Generate data").click()
    page.get_by_role("button", name="Generate", exact=True).click()
    expect(picker).to_have_value("")
    expect(page.get_by_role("button", name="Back to my data")).to_be_visible()
    picker.select_option("watermelon")
    expect(page.get_by_text("Round 7 of 7")).to_be_visible()

    expect(page.get_by_text("Your own data is in My work")).to_be_visible()
    page.reload()
    settled(page)
    page.get_by_role("button", name="Share").click()
    work = gzip.decompress(downloaded(page, page.get_by_role("button", name="Save work")))
    page.keyboard.press("Escape")
    assert b"density,sugar" in work
    assert b"size,kind" not in work

    open_steps(page)
    page.get_by_role("button", name="中文").click()
    expect(page.get_by_text("初始权值分布是均匀的")).to_be_visible()
    expect(page.get_by_text("根据密度和含糖率判断是不是好瓜。")).to_be_visible()
    expect(page.get_by_role("textbox").first).to_have_value(re.compile("^密度,含糖率,好瓜"))
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="返回我的数据").click()
    expect(page.get_by_role("textbox").first).to_have_value(own)
