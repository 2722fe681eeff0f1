import re

import pytest
from playwright.sync_api import expect

from adaboost_lab.teaching.checker.problems import ProblemOptions, new_problem
from adaboost_lab.text.messages import render, say
from tests.browser.driving import accessibility_faults, go_to, settled
from tests.engine.teaching.student import rows_of, work


def open_checker(page):
    go_to(page, "Check my work")
    expect(page.get_by_role("textbox", name="Round 1 error")).to_be_visible()


@pytest.mark.parametrize(("locale", "language"), [("en-US", "en"), ("zh-CN", "zh")])
def test_solving_a_new_problem_with_one_mistake(visitor, locale, language):
    page = visitor.open(locale=locale)

    def words(code, **details):
        return render(say(code, **details), language)

    def press(code):
        page.get_by_role("button", name=words(code), exact=True).click()

    def entry(m, field):
        return page.get_by_label(words("check.entry", m=m, field=say(f"check.field.{field}")), exact=True)

    go_to(page, "Check my work")
    page.get_by_label(words("option.problem_columns"), exact=True).fill("2")
    press("check.new-problem")
    expect(page.get_by_label(words("source.paste"))).to_have_value(re.compile("^x1,x2,y"))
    # That one was picked at random; the rest must be the same on every run.
    page.get_by_label(words("option.problem_number")).fill("2500")
    press("check.load-problem")
    problem = new_problem(ProblemOptions(2500, 2))
    expect(page.get_by_label(words("source.paste"))).to_have_value(problem)
    settled(page)

    feedback = page.locator(".check-feedback")
    for m, entries in enumerate(work(rows_of(problem), 3, places=4), 1):
        for field in ("column", "relation"):
            entry(m, field).select_option(entries[field])
        for field in ("stump", "error", "z", "weights"):
            entry(m, field).fill(entries[field])
        if m == 2:
            entry(m, "alpha").fill(f"ln((1-{entries['error']})/{entries['error']})")
            press("check.check")
            expect(feedback).to_contain_text(words("check.cause.half"))
            expect(feedback).to_be_in_viewport(ratio=1)
            expect(page.locator("[aria-invalid=true]")).to_be_in_viewport()
            expect(entry(m, "alpha")).to_have_attribute("aria-invalid", "true")
            for step in ("hint", "formula", "answer"):
                expect(feedback).not_to_contain_text(words("check.answer", answer=""))
                press(f"check.help.{step}")
            expect(feedback.get_by_text(words("check.answer", answer=entries["alpha"][:4]))).to_be_in_viewport()
            assert accessibility_faults(page) == []
        entry(m, "alpha").fill(entries["alpha"])
        entry(m, "alpha").press("Enter")
        expect(entry(m, "alpha")).to_have_attribute("aria-invalid", "false")
        expect(feedback).to_contain_text(words("check.summary.right" if m < 3 else "check.summary.solved", m=m))


def test_answers_stay_hidden_and_entries_stay_put(page):
    def plots():
        settled(page)
        # A plot that the layout has resized is drawn again in the next frame.
        page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        return page.eval_on_selector_all("canvas", "all => all.map(canvas => canvas.toDataURL())")

    open_checker(page)
    page.get_by_role("textbox", name="Round 1 alpha").fill("0.4236")
    settled(page)
    assert not any(figure in page.locator("main").inner_text() for figure in ("0.6496", "3/14", "2.5", "100%"))
    expect(page.get_by_text("Three of them")).to_be_hidden()
    of_three_rounds = plots()
    page.get_by_label("Max rounds").fill("1")
    assert plots() == of_three_rounds

    assert len(of_three_rounds) == 1  # the data, and no plot of the run

    page.get_by_role("button", name="Show them anyway").click()
    expect(page.get_by_text("Three of them")).to_be_visible()
    go_to(page, "Rounds")
    expect(page.get_by_role("table", name="Rounds")).to_contain_text("0.4236")
    open_checker(page)
    page.get_by_role("button", name="Clear").click()
    page.get_by_role("button", name="Bring my entries back").click()
    page.reload()
    expect(page.get_by_role("textbox", name="Round 1 alpha")).to_have_value("0.4236")


def test_entries_and_their_verdict_do_not_follow_into_another_lesson(page):
    open_checker(page)
    page.get_by_role("textbox", name="Round 1 error").fill("0.3")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".check-feedback")).to_contain_text("right so far")
    page.get_by_label("Lesson", exact=True).select_option("quiz")
    expect(page.locator(".check-feedback")).to_be_hidden()
    expect(page.get_by_text("three rounds get every point right")).to_be_hidden()
    expect(page.get_by_role("textbox", name="Round 1 error")).to_have_value("")
    expect(page.get_by_role("button", name="Bring my entries back")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("textbox", name="Round 1 error")).to_have_value("0.3")


def test_other_settings_have_a_way_on_and_the_key_prints_apart(page):
    # The worksheet is taken away after printing, which a browser with no dialogue may end at any moment.
    page.evaluate("() => { print = () => {}; }")
    page.get_by_label("Tree depth").fill("2")
    go_to(page, "Check my work")
    page.get_by_role("button", name="Use the textbook’s settings").click()
    settled(page)
    paper = page.locator(".worksheet")
    page.get_by_role("button", name="Print worksheet").click()
    expect(paper).to_contain_text("Run 3 rounds")
    expect(paper).not_to_contain_text("3/14")
    page.get_by_role("button", name="Print key").click()
    expect(paper).to_contain_text("11/108")
    page.emulate_media(media="print")
    expect(paper).to_be_visible()
    expect(page.locator(".app")).to_be_hidden()


def test_the_sheet_names_its_problem_and_rows_and_keeps_fractions_whole(page):
    page.evaluate("() => { print = () => {}; }")
    page.get_by_label("Lesson", exact=True).select_option("watermelon")
    page.get_by_text("More settings").click()
    page.get_by_label("Hold-out share").fill("0.3")
    open_checker(page)
    expect(page.get_by_text("Only the 12 training rows below are checked")).to_be_visible()
    page.get_by_role("button", name="Use every row").click()
    expect(page.get_by_text("training rows below")).to_be_hidden()

    page.get_by_label("Lesson", exact=True).select_option("li-hang-exercise-8-1")
    settled(page)
    page.get_by_role("button", name="Print key").click()
    paper = page.locator(".worksheet")
    expect(paper).to_contain_text("exercise 8.1")
    expect(paper).to_contain_text("α = ½ ln((1−e)/e)")
    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    lines_of = "cell => { const all = new Range(); all.selectNodeContents(cell); return all.getClientRects().length; }"
    assert paper.get_by_text("91/1216").first.evaluate(lines_of) == 1
    assert paper.evaluate("paper => paper.scrollWidth <= paper.clientWidth")
