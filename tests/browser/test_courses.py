"""Each course's problem, pasted as the course gives it."""

from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, go_to, settled
from tests.engine.examples import FOUR_POINTS, HEART_DISEASE, NAMED_POINTS, SEVEN_POINTS, TAN, TAN_DRAW


def paste(page, text):
    page.get_by_label("Paste data").fill(text)
    settled(page)


def expect_rounds(page, *figures):
    go_to(page, "Rounds")
    rows = page.get_by_role("table", name="Rounds").locator("tbody tr")
    for at, words in enumerate(figures):
        for word in words.split("|"):
            expect(rows.nth(at)).to_contain_text(word)


def test_given_classifiers_from_pasting_to_checking(page):
    paste(page, NAMED_POINTS)
    expect_rounds(page, "1/4", "1/6", "1/10")
    paste(page, SEVEN_POINTS)
    expect_rounds(page, "h1|3/7|0.1438", "h2|11/24|0.0835", "h3|137/286|0.0420")
    paste(page, FOUR_POINTS)
    expect(page.get_by_text("no given classifier has an error below ½")).to_be_visible()
    page.get_by_label("Choose by").select_option("furthest")
    expect_rounds(page, "h1|1/4", "h3|5/6|−0.8047", "h1|3/10", "h3|9/14")

    go_to(page, "Worked steps")
    page.get_by_role("button", name="Update").click()
    expect(page.get_by_role("row", name="α ½ ln 3")).to_be_visible()
    expect(page.get_by_label("Votes by point").get_by_role("row").nth(1)).to_contain_text("1/2")
    assert accessibility_faults(page, "main") == []

    go_to(page, "Check my work")
    page.get_by_label("Round 2 classifier").select_option("h3")
    page.get_by_label("Round 2 alpha").fill("1/2 ln 5")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".check-feedback")).to_contain_text("The ratio is upside down")


def test_resampling_with_a_book_s_draw(page):
    paste(page, TAN)
    page.get_by_text("More settings").click()
    page.get_by_label("Resample the rows").check()
    go_to(page, "Worked steps")
    draw = page.get_by_label("Rows drawn for round 1")
    draw.fill("0.1 0.45")
    draw.press("Enter")
    expect(page.locator(".drawn-rows").get_by_role("alert")).to_contain_text("“0.45”")
    draw.fill(TAN_DRAW)
    draw.press("Enter")
    expect(page.get_by_text("as given: 1, 4, 5, 6, 6, 7, 7, 7, 8, 10")).to_be_visible()
    expect_rounds(page, "x > 0.75|3/10|0.4236")

    go_to(page, "Check my work")
    expect(draw).to_have_value(TAN_DRAW)
    page.get_by_label("Round 1 alpha").fill("1.738")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".check-feedback")).to_contain_text("divided by the number of rows")

    # Resampling follows to the next table, but the draw does not.
    go_to(page, "Rounds")
    page.get_by_label("Paste data").select_text()
    page.evaluate("text => navigator.clipboard.writeText(text)", HEART_DISEASE)
    page.keyboard.press("ControlOrMeta+V")
    page.get_by_label("Split criterion").select_option("gini")
    page.get_by_label("Go on with the drawn table").check()
    expect_rounds(page, "weight > 176|1/8|0.9730")


def test_one_tree_bagging_and_boosting_side_by_side(visitor):
    page = visitor.open(start="#lesson=bagging")
    notes = page.locator(".compare-pictures figcaption")
    expect(notes).to_contain_text(["test 33%", "40 stumps", "test 1%"])
    assert accessibility_faults(page, ".compare") == []
    page.get_by_role("button", name="To the start").click()
    expect(notes).to_contain_text(["One stump", "One stump", "One stump"])
    page.get_by_label("Grow the single tree").check()
    expect(notes).to_contain_text(["training 0%", "One tree of depth", "One stump"])
    paste(page, SEVEN_POINTS)
    go_to(page, "Compare")
    expect(page.get_by_text("here the classifiers are given")).to_be_visible()
