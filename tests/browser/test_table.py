"""What the page says about a table, and putting it right."""

from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, go_to, settled, upload
from tests.engine.data.files import workbook

PASSENGERS = "id,survived,name,age,port\n" + "".join(
    f"{row + 1},{('no', 'yes')[row % 3 == 0]},Person {row},{20 + row * 7 % 40},{'SCQ'[row % 4 % 3]}\n"
    for row in range(24)
)


def paste(page, text):
    page.get_by_label("Paste data").fill(text)
    settled(page)


def choose(page, name, words):
    page.get_by_label(name, exact=True).select_option(label=words)
    settled(page)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)


def test_guesses_are_shown_and_can_be_overruled(page):
    summary = page.locator(".table-summary")
    paste(page, PASSENGERS)
    expect(summary).to_contain_text("24 rows · 2 features")
    expect(summary).to_contain_text("yes (8) positive")
    expect(summary).to_contain_text("Not used: id.")
    expect(summary).to_contain_text("Took name as the rows’ names")
    click(page, "Swap the positive class")
    expect(summary).to_contain_text("no (16) positive")

    click(page, "Use port")
    expect(page.get_by_label("Label", exact=True)).to_have_value("port")
    expect(summary).to_contain_text("S (12)")

    click(page, "Review")
    preview = page.get_by_role("region", name="Preview")
    expect(preview).to_contain_text("row numbers")
    expect(preview.get_by_role("row", name="Use line 2")).to_contain_text("Person 0")
    assert accessibility_faults(page) == []
    choose(page, "Role of id", "Feature")
    expect(summary).to_contain_text("3 features")
    choose(page, "Role of age", "Label")
    expect(summary).to_contain_text("regression")
    choose(page, "Kind of age", "Category")
    expect(summary).to_contain_text("and 18 more")
    click(page, "Undo my corrections")
    expect(page.get_by_label("Label", exact=True)).to_have_value("survived")


def test_each_error_has_a_way_out(page):
    summary, alert = page.locator(".table-summary"), page.get_by_role("alert")
    paste(page, "x,y\n1,a\n2,a\n<b>3,b\n4,b")
    expect(alert).to_contain_text("“<b>3” (line 4, column 1)")
    click(page, "Read as missing")
    expect(alert).to_have_count(0)
    expect(summary).to_contain_text("4 rows")

    upload(page, "test.csv", b"x,y\n1,A\n4,b\n5,c", "Test file")
    expect(alert).to_contain_text("never saw the labels “A”, “c”")
    expect(page.get_by_label("Read “A” as")).to_have_value("a")
    assert accessibility_faults(page) == []
    page.get_by_label("Read “c” as").select_option(label="Leave its rows out")
    click(page, "Match labels")
    expect(alert).to_have_count(0)
    expect(summary).to_contain_text("Test file: Left out one row without a label (line 4).")

    paste(page, "p;q,y\n1;2,a\n3;4;5,b\n1;2,b")
    go_to(page, "Data")
    choose(page, "Separator", "Semicolon")
    expect(alert).to_contain_text("Line 3 has 3 columns")
    expect(page.get_by_role("region", name="Preview")).to_contain_text("5,b")
    choose(page, "Separator", "Comma")
    expect(summary).to_contain_text("3 rows · 1 feature")


def test_encodings_and_sheets_are_named_and_can_be_changed(page):
    summary = page.locator(".table-summary")
    upload(page, "melons.csv", "色泽,密度,好瓜\n青绿,0.697,是\n乌黑,0.774,否\n青绿,0.634,是\n".encode("gbk"))
    expect(summary).to_contain_text("Read as GBK (Simplified Chinese) text, as in “色泽”.")
    go_to(page, "Data")
    choose(page, "Encoding", "UTF-8")
    expect(page.get_by_role("alert")).to_contain_text("not valid UTF-8 text")
    choose(page, "Encoding", "Automatic")
    expect(summary).to_contain_text("是 (2) positive")

    sheets = {"May": [["x", "y"], [1, 0], [2, 1]], "June": [["x", "y"], [1, 0], [2, 1], [3, 1]]}
    upload(page, "months.xlsx", workbook(sheets))
    expect(summary).to_contain_text("2 rows")
    summary.get_by_label("Sheet").select_option("June")
    expect(summary).to_contain_text("3 rows")
