"""Every part of the plan can be changed in the page, and stays through edits, a reload and a link."""

import base64

from playwright.sync_api import expect

from tests.browser.carrying import box, button, link_of, paste_over, unpacked
from tests.browser.driving import accessibility_faults, downloaded, go_to, settled, upload
from tests.browser.test_draw import start_editing
from tests.browser.test_table import choose, click, paste
from tests.browser.test_work import retype
from tests.engine.data.files import workbook

REPORT = """Sales by shop
shop;visits;spent;opened;grew
A;10;1,250;13/02/2020;Yes
B;30;2,5;01/02/2021;No
C;70;-999;03/04/2021;Y
D;20;3,75;05/06/2021;No
E;40;4;07/08/2021;maybe
F;50;5,5;09/10/2021;Yes
"""
SHOP = "age,income,bought\n" + "".join(
    f"{20 + row},{2000 + row * 37 % 50 * 100},{('no', 'yes')[row > 30]}\n" for row in range(60)
)


def enter(page, name, text):
    page.get_by_label(name, exact=True).fill(text)
    page.keyboard.press("Enter")
    settled(page)


def drop(target, name, content):
    files = target.evaluate_handle(
        """(_, [name, base64]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
            return transfer;
        }""",
        [name, base64.b64encode(content).decode()],
    )
    target.dispatch_event("drop", {"dataTransfer": files})


def test_lines_classes_and_columns_can_be_changed(page):
    summary, preview = page.locator(".table-summary"), page.get_by_role("region", name="Preview")
    paste(page, REPORT)
    click(page, "Show it")
    expect(preview).to_contain_text("title Sales by shop")
    expect(preview).not_to_contain_text("13/02/2020")
    page.get_by_label("Show only skipped lines (1)").uncheck()
    page.get_by_label("Use line 4").click()
    expect(summary).to_contain_text("5 rows")
    expect(preview).to_contain_text("skipped by you B;30")
    page.get_by_label("Use line 4").click()
    expect(summary).to_contain_text("6 rows")

    choose(page, "Class “Y”", "Join to “Yes”")
    choose(page, "Class “maybe”", "Leave its rows out")
    expect(summary).to_contain_text("Yes (3) positive")
    choose(page, "Class “Y”", "A class of its own")
    expect(summary).to_contain_text("Y (1)")

    expect(preview).to_contain_text("−999 to 5.5")
    enter(page, "Missing values in spent", "-999")
    expect(preview).to_contain_text("1.25 to 5.5")
    choose(page, "Format of spent", "1,234.5")
    expect(preview).to_contain_text("2.5 to 1250")
    choose(page, "Format of opened", "Month first")
    expect(preview).to_contain_text("2020-02-13 to 2021-09-10")
    expect(page.get_by_label("Role of shop")).to_have_value("name")
    assert accessibility_faults(page, "#panel") == []

    choose(page, "Role of visits", "Starting weight")
    choose(page, "Role of spent", "Starting weight")
    expect(page.get_by_label("Role of visits")).to_have_value("feature")


def test_each_question_has_an_answer_in_one_click(page):
    go_to(page, "Data")
    for text, answer, shown in [
        ("v,y\n01/02/2024,a\n13/02/2024,b\n02/14/2024,a", "Month first (01/31)", "2024-01-02 to 2024-02-14"),
        ("v,y\n15/06/35,a\n16/06/85,b", "1935", "1935-06-15 to 1985-06-16"),
        ("v,y\n12%,a\n0.5,b\n30%,a", "A share of 1 (0.5 is 50%)", "12% to 50%"),
        ("v,y\n1,a\n2,b\n3,a,7\n4,b", "Skip line 4", "skipped by you 3,a,7"),
        ("v = [1, 2, 3]\ny = [1, -1, 1]\nz = train(v, y)", "Skip line 3", "1 to 3"),
    ]:
        paste(page, text)
        click(page, answer)
        expect(page.get_by_role("region", name="Preview")).to_contain_text(shown)
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_plan_stays_through_edits_a_reload_and_a_link(page, visitor):
    def holds(page, label):
        expect(page.get_by_label("Label", exact=True)).to_have_value(label)
        expect(page.locator(".table-summary")).to_contain_text("3 rows · 3 features")
        expect(page.locator(".table-summary")).to_contain_text("p (2) positive")
        go_to(page, "Data")
        expect(page.get_by_role("region", name="Preview")).to_contain_text("2024-02-01 to 2024-02-12")

    paste_over(page, "secret,u,v,day\np,10,20,13/02/2024\nq,30,50,01/02/2024\np,70,10,03/02/2024\nall,110,80,\n")
    settled(page)
    choose(page, "Label", "secret")
    click(page, "Swap the positive class")
    # Read afresh, this text would have another label, one column and one row more, and a question about its dates.
    retype(page, "13/02", "12/02")
    retype(page, "30", "31")
    retype(page, ",u,", ",id,")
    retype(page, "secret", "sort")
    holds(page, "sort")
    link = link_of(page)
    assert b"secret" not in unpacked(link)
    page.reload()
    holds(page, "sort")
    holds(visitor.open(link), "sort")

    retype(page, "sort", "kind")
    choose(page, "Role of v", "Not used")
    expect(page.get_by_label("Label", exact=True)).to_have_value("kind")
    expect(page.locator(".table-summary")).to_contain_text("3 rows · 2 features")
    button(page, "Undo").click()
    holds(page, "kind")


def test_a_later_file_shows_which_column_went_where(page, visitor):
    panel = page.get_by_role("tabpanel")
    upload(page, "shop.csv", SHOP.encode())
    go_to(page, "Predict")
    expect(panel).to_contain_text("20 to 79")
    model = downloaded(page, button(page, "Save model"))

    drop(panel, "ids.csv", b"101,20,3000\n102,22,5000\n103,70,4000\n")
    expect(panel.get_by_role("alert")).to_contain_text("do not seem to be in the training order")
    expect(page.locator(".source-loaded")).to_contain_text("shop.csv")
    settled(page)
    assert accessibility_faults(page, "#panel") == []
    choose(page, "Column for age", "column 2 (“20”)")
    choose(page, "Column for income", "column 3 (“3000”)")
    expect(panel).to_contain_text("3 rows predicted: 1 as “yes”, 2 as “no”")

    sheets = {
        "May": [["age", "income"], [20, 3000], [70, 4000]],
        "June": [["years", "income"], [60, 3000], [70, 4000], [75, 5000]],
    }
    drop(panel, "months.xlsx", workbook(sheets))
    expect(panel).to_contain_text("2 rows predicted")
    panel.get_by_label("Sheet").select_option("June")
    choose(page, "Column for age", "years (“60”)")
    expect(panel).to_contain_text("3 rows predicted: 3 as “yes”")

    go_to(page, "Data")
    upload(page, "test.csv", b"years,income,bought\n20,3000,no\n70,4000,yes\n", "Test file")
    expect(page.get_by_role("alert")).to_contain_text("lacks a column")
    choose(page, "Column for age", "years (“20”)")
    expect(page.get_by_role("alert")).to_have_count(0)
    upload(page, "other.csv", b"age,income,bought\n20,3000,no\n", "Test file")
    expect(page.get_by_label("Column for age")).to_have_value("age")

    first_screen = visitor.open(start="", ready=False)
    drop(first_screen.get_by_role("main"), "mine.json", model)
    expect(first_screen.get_by_role("tabpanel", name="Predict")).to_contain_text("The saved model mine.json")


def test_a_total_stays_skipped_when_a_moved_point_spoils_its_sums(page):
    text = "u,v,y\n10,20,p\n30,50,q\n70,10,p\n110,80,all\n"
    start_editing(page, text)
    for key in ("n", "Shift+ArrowLeft", "Shift+ArrowUp"):
        page.keyboard.press(key)
    expect(box(page)).not_to_have_value(text)
    settled(page)
    expect(page.locator(".table-summary")).to_contain_text("3 rows")
    expect(page.locator(".table-summary")).to_contain_text("Skipped line 5")
