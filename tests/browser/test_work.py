"""What belongs to one piece of work stays with it, and with no other."""

import re

from playwright.sync_api import expect

from tests.browser.carrying import (
    ROWS,
    box,
    button,
    link_of,
    my_work,
    open_lesson,
    paste_over,
    reopen,
    rounds,
    table,
    train_on,
)
from tests.browser.driving import go_to, settled, upload
from tests.browser.tables import noisy_table
from tests.browser.test_worker import engine

THREE_COLUMNS = "hours,sleep,fit,passed\n" + "".join(f"{x},{x * 5 % 7},{'ab'[x % 2]},{y}\n" for x, y in ROWS)


def retype(page, old, new):
    """Select a word in the box and type another over it."""
    start = box(page).input_value().index(old)
    box(page).focus()
    box(page).evaluate("(box, range) => box.setSelectionRange(...range)", [start, start + len(old)])
    page.keyboard.type(new)
    settled(page)


def test_a_table_pasted_over_a_lesson_takes_nothing_from_it(page):
    lesson = page.get_by_label("Lesson", exact=True)
    own = "x1,x2,y\n1,2,1\n2,1,1\n3,4,-1\n4,3,-1\n5,5,1\n6,1,-1\n"
    open_lesson(page, "xor")
    assert box(page).input_value().startswith("x1,x2,y\n")
    paste_over(page, own)
    expect(lesson).to_have_value("")
    go_to(page, "Check my work")
    settled(page)
    page.get_by_role("textbox", name="Round 1 error").fill("1/6")
    button(page, "Check").click()
    expect(page.locator(".check-feedback")).to_contain_text("right so far")
    expect(page.get_by_text("held out")).to_have_count(0)

    go_to(page, "Rounds")
    open_lesson(page, "li-hang-8-2")
    paste_over(page, "x,y\n1,0\n2,1\n3,0\n4,1\n")
    expect(page.locator(".table-summary")).to_contain_text("1 (2) positive")
    open_lesson(page, "toy")
    paste_over(page, table("hours"))
    expect(page.get_by_label("Notation")).to_have_value("li-hang")

    open_lesson(page, "xor")
    page.get_by_text("Generate data").click()
    button(page, "Generate").click()
    expect(lesson).to_have_value("")
    expect(button(page, "Reset")).to_have_count(0)
    reopen(page, "x1,x2,y")
    expect(box(page)).to_have_value(own)
    expect(page.get_by_label("Notation")).to_have_value("li-hang")


def test_the_user_s_own_settings_follow_where_they_suit(page):
    page.get_by_label("Max rounds").fill("7")
    page.get_by_label("Algorithm").select_option("real")
    paste_over(page, table("hours"))
    settled(page)
    expect(page.get_by_label("Algorithm")).to_have_value("real")
    page.get_by_label("Algorithm").select_option("residual")
    paste_over(page, "x,y\n1,0\n2,1\n3,0\n4,1\n")
    expect(page.get_by_text("does not suit this table")).to_be_visible()
    expect(page.locator(".table-summary")).to_contain_text("1 (2) positive")
    expect(page.get_by_label("Max rounds")).to_have_value("7")

    # A test file may be chosen before its training file, but belongs to that table afterwards.
    open_lesson(page, "xor")
    upload(page, "later.csv", table("days").encode(), "Test file")
    expect(page.get_by_text("later.csv")).to_be_visible()
    train_on(page, "study.csv", table("days").encode(), "Test wrong")
    train_on(page, "other.csv", table("days").encode(), "days")
    expect(page.get_by_text("later.csv")).to_have_count(0)


def test_an_edit_keeps_the_choices_and_undo_takes_back_one_change_at_a_time(page):
    label, summary = page.get_by_label("Label", exact=True), page.locator(".table-summary")
    paste_over(page, THREE_COLUMNS)
    settled(page)
    label.select_option("fit")
    expect(summary).to_contain_text("b (4) positive")
    button(page, "Swap the positive class").click()
    expect(summary).to_contain_text("a (4) positive")
    retype(page, "sleep", "rest")
    expect(label).to_have_value("fit")
    expect(summary).to_contain_text("a (4) positive")
    assert my_work(page) == ["hours,rest,fit,passed"]
    button(page, "Close").click()

    train_on(page, "study.csv", THREE_COLUMNS.encode(), "if")
    go_to(page, "Evaluate")
    threshold = page.get_by_label("Decision threshold")
    threshold.fill("15")
    page.get_by_label("Max rounds").press_sequentially("1")
    go_to(page, "Data")
    page.get_by_label("Role of sleep").select_option("ignore")
    expect(summary).to_contain_text("2 features")
    go_to(page, "Evaluate")
    expect(threshold).to_have_value("15")

    button(page, "Undo").click()
    expect(summary).to_contain_text("3 features")
    expect(page.locator(".source-loaded")).to_contain_text("study.csv")
    box(page).press("ControlOrMeta+z")
    expect(page.get_by_label("Max rounds")).to_have_value("")
    button(page, "Undo").click()
    expect(threshold).to_have_value("50")
    button(page, "Redo").click()
    expect(threshold).to_have_value("15")
    upload(page, "alike.csv", THREE_COLUMNS.encode())
    expect(page.locator(".source-loaded")).to_contain_text("alike.csv")
    expect(threshold).to_have_value("50")


def test_a_pin_is_its_table_s_and_train_on_all_keeps_the_round(page):
    paste_over(page, table("hours"))
    settled(page)
    button(page, "Pin this run").click()
    page.get_by_label("Tree depth").fill("2")
    page.reload()
    expect(button(page, "Unpin")).to_be_visible()
    retype(page, "8", "9")
    expect(button(page, "Pin this run")).to_be_visible()
    button(page, "Undo").click()
    expect(button(page, "Unpin")).to_be_visible()
    paste_over(page, table("days"))
    expect(button(page, "Pin this run")).to_be_visible()

    upload(page, "noisy.csv", noisy_table(200))
    expect(page.get_by_text("Round 50 of 50")).to_be_visible()
    go_to(page, "Evaluate")
    page.get_by_label("Preset").select_option("textbook")
    page.get_by_role("tab", name="Cross-validation").click()
    button(page, "Cross-validate").click()
    use = page.get_by_role("button", name="Use round")
    picked = int(use.inner_text().split()[-1])
    assert picked < 50
    use.click()
    button(page, "Train on all").click()
    settled(page)
    expect(page.get_by_text(f"Round {picked} of 50")).to_be_visible()


def test_settings_show_where_they_serve_and_a_refused_file_shows_no_other_score(page):
    share = page.get_by_label("Share of rows")
    page.get_by_text("More settings").click()
    expect(page.get_by_label("Grid spacing")).to_be_visible()
    expect(share).to_have_count(0)
    go_to(page, "Model")
    expect(page.get_by_label("Grid spacing")).to_have_count(0)
    share.fill("0.9")
    go_to(page, "Rounds")  # a lesson has one model in every workspace
    share.fill("")
    expect(share).to_be_focused()

    upload(page, "ragged.csv", b"size,kind\n1,cat\n2,cat,extra\n3,dog\n4,dog")
    expect(page.get_by_role("alert")).to_contain_text("ine 3")
    expect(page.get_by_role("table", name="Rounds")).to_have_count(0)
    button(page, "Undo").click()
    expect(page.get_by_text("Round 3 of 3")).to_be_visible()


def test_a_stopped_run_stays_stopped(page, visitor):
    status = page.get_by_role("region", name="Playback")
    page.get_by_label("Tree depth").fill("4")
    page.get_by_label("Max rounds").fill("10000")
    upload(page, "noisy.csv", noisy_table(1500))
    expect(page.get_by_text("300 of 1,500 rows are held out")).to_be_visible()
    expect(button(page, "Stop")).to_be_visible()
    status.evaluate("""(status) => {
        window.said = [];
        const note = () => said.push(status.textContent);
        new MutationObserver(note).observe(status, { subtree: true, childList: true, characterData: true });
    }""")
    page.get_by_label("Tree depth").fill("5")
    # The first run has given way, and the second has been through some slices.
    page.wait_for_function(
        "() => /-.*TTT$/.test(said.map((words) => words.includes('Training:') ? 'T' : '-').join(''))"
    )
    assert "at your request" not in "".join(page.evaluate("said"))

    button(page, "Stop").click()
    settled(page)
    stopped = re.search(r"Round (\d+) of \1 · stopped: at your request", status.inner_text())[0]
    button(page, "Keep going").dispatch_event("click", {"detail": 2})  # the second half of a double click on Stop
    with page.expect_worker():
        engine(page).evaluate("setTimeout(close, 50)")
    for each in (page, visitor.open(link_of(page))):
        settled(each)
        expect(each.get_by_text(stopped)).to_be_visible()
    page.get_by_role("link", name="Analyse", exact=True).click()
    expect(page.get_by_text(stopped)).to_have_count(0)
    page.reload()
    page.get_by_role("link", name="Learn", exact=True).click()
    expect(page.get_by_text(stopped)).to_be_visible()

    button(page, "Keep going").click()
    expect(button(page, "Stop")).to_be_visible()
    button(page, "Undo").click()
    settled(page)
    expect(page.get_by_text(stopped)).to_be_visible()


def test_while_python_starts_no_view_shows_another_round_or_table(visitor, site):
    page = visitor.open("about:blank", ready=False)
    held = []
    page.route("**/wasm-*.bin", lambda route: held.append(route))
    page.goto(site)
    button(page, "Use your own data").click()
    plot = page.get_by_role("figure", name="Data and vote").get_by_role("img")
    button(page, "To the start").click()
    for m in range(1, 6):
        expect(page.get_by_text(f"Round {m} of 5")).to_be_visible()
        expect(plot).to_have_attribute("aria-label", re.compile(rf"round {m}\b"))
        expect(page.locator(".details canvas")).to_have_attribute("aria-label", re.compile(rf"round {m}\b"))
        button(page, "Step forward").click(force=True)
    go_to(page, "Check my work")
    expect(plot).to_have_count(0)  # it would give the answer away
    expect(page.locator(".check > .waiting")).to_be_visible()
    go_to(page, "Rounds")

    paste_over(page, table("hours"))
    expect(page.get_by_text("Round 5 of 5")).to_have_count(0)
    expect(page.locator(".table-summary")).to_have_count(0)
    expect(page.locator(".panel")).to_have_css("opacity", "0.4")
    held[0].continue_()
    expect(rounds(page)).to_contain_text("hours")
    expect(page.locator(".panel")).to_have_css("opacity", "1")
    visitor.forgive(f"Request to another origin: {site}")


def test_no_view_of_one_run_is_answered_from_the_next(visitor):
    """The votes of given classifiers make no sense for a quantity, so Python would log an error."""
    page = visitor.open(start="#lesson=given-classifiers")
    go_to(page, "Rounds")
    page.get_by_role("slider", name="Round").evaluate("""(slider) => {
        window.scrubbing = setInterval(() => {
            slider.value = slider.value === "1" ? "2" : "1";
            slider.dispatchEvent(new Event("input"));
        });
    }""")
    paste_over(page, "x,y\n" + "".join(f"{x},{x * x % 97}.5\n" for x in range(500)))
    expect(page.get_by_text(re.compile(r"Round \d of 50"))).to_be_visible()
    page.evaluate("clearInterval(scrubbing)")
    settled(page)
    assert visitor.faults == []


def test_what_failed_once_can_be_tried_again(page, visitor):
    page.route("**/EvaluatePanel-*.js", lambda route: route.abort(), times=1)
    paste_over(page, "a,y\n0,n\n1,p\n")  # too few rows to cross-validate
    go_to(page, "Evaluate")
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    button(page, "Retry").click()
    page.get_by_role("tab", name="Cross-validation").click()
    for _ in range(2):
        settled(page)
        button(page, "Cross-validate").click()
        expect(page.get_by_role("alert")).to_be_visible()
        expect(button(page, "Stop")).to_have_count(0)
    visitor.forgive("ERR_FAILED")
