"""Work outlasts a reload and its tab, until the user deletes it. Most of this needs no Python."""

from playwright.sync_api import expect

from tests.browser.carrying import box, button, my_work, paste_over, reopen, rounds, table, train_on
from tests.browser.driving import accessibility_faults, upload
from tests.browser.tables import noisy_table

EVERYTHING_STORED = """async () => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result) });
  const database = await done(indexedDB.open("adaboost-lab"));
  const stores = [...database.objectStoreNames].map((name) => database.transaction(name).objectStore(name));
  const values = (await Promise.all(stores.map((store) => done(store.getAll())))).flat();
  return (await Promise.all(values.map((each) => each.text?.() ?? JSON.stringify(each)))).join("");
}"""


def new_tab(page, site):
    tab = page.context.new_page()
    tab.goto(site)
    return tab


def test_a_reload_or_a_closed_tab_straight_after_a_change_loses_nothing(visitor, site):
    page = visitor.open(ready=False)
    page.on("dialog", lambda dialog: visitor.faults.append(dialog.type))
    box(page).fill(table("hours"))
    box(page).fill(table("days"))
    page.reload()
    expect(box(page)).to_have_value(table("days"))
    # The reload begins in the very task that shows the file.
    page.evaluate("""new MutationObserver(() => document.querySelector(".source-loaded") && location.reload())
        .observe(document.body, { subtree: true, childList: true })""")
    with page.expect_navigation():
        upload(page, "study.csv", table("weeks").encode())
    expect(rounds(page)).to_contain_text("weeks")

    box(page).fill(table("months"))
    page.get_by_label("Max rounds").fill("7")
    page.close()
    tab = new_tab(page, site)
    expect(button(tab, "Add a rule")).to_be_visible()
    button(tab, "Continue").click()
    expect(box(tab)).to_have_value(table("months"))
    expect(tab.get_by_label("Max rounds")).to_have_value("7")
    assert my_work(tab) == ["months,passed", "study.csv", "days,passed", "hours,passed"]


def test_a_table_typed_with_an_input_method_is_one_piece_of_work(visitor):
    page = visitor.open(ready=False)
    devtools = page.context.new_cdp_session(page)
    box(page).press("ControlOrMeta+a")
    for typed in ("x", "xu", "xue"):
        devtools.send("Input.imeSetComposition", {"text": typed, "selectionStart": 1, "selectionEnd": 1})
    page.keyboard.insert_text("学")
    page.keyboard.type(",y\n1,a")
    assert my_work(page) == ["学,y"]


def test_a_dialog_that_is_opened_again_at_once_stays_open(visitor):
    page = visitor.open(ready=False)
    my_work(page)
    button(page, "My work").evaluate("""async (opener) => {
        const first = document.querySelector("dialog");
        const hasClosed = new Promise((resolve) => first.addEventListener("close", resolve));
        first.querySelector("button").click();
        await Promise.resolve();
        opener.click();
        await hasClosed;
    }""")
    expect(page.locator(".my-work")).to_have_attribute("aria-busy", "false")


def test_typed_text_outlasts_the_tab_and_an_upload_is_asked_for_by_name(page, site):
    long_text = "long,b,c,d,e,y\n" + noisy_table(3000).decode()
    page.get_by_label("Max rounds").fill("2")
    paste_over(page, long_text)
    expect(page.get_by_text("3,000 rows ·")).to_be_visible()
    content = table("hours").replace("yes", "confidential").encode()
    train_on(page, "study.csv", content, "hours")
    button(page, "Swap the positive class").click()
    expect(rounds(page)).to_contain_text("no if hours")
    page.close()

    tab = new_tab(page, site)
    button(tab, "Continue").click()
    expect(tab.get_by_text("needs the file “study.csv”")).to_be_visible()
    expect(rounds(tab)).to_have_count(0)
    expect(tab.get_by_role("alert")).to_have_count(0)
    stored = tab.evaluate(EVERYTHING_STORED)
    assert (long_text in stored, "confidential" in stored) == (True, False)
    upload(tab, "study.csv", content)
    expect(rounds(tab)).to_contain_text("no if hours")
    reopen(tab, "Pasted text")
    expect(tab.get_by_text("3,000 rows ·")).to_be_visible()

    my_work(tab)
    button(tab, "Delete “Pasted text”").click()
    expect(tab.get_by_text("“Pasted text” was deleted")).to_be_visible()
    assert "long,b" not in tab.evaluate(EVERYTHING_STORED)


def test_two_tabs_keep_a_copy_each_until_everything_is_forgotten(visitor, site):
    first = visitor.open(ready=False)
    box(first).fill(table("hours"))
    box(first).fill(table("days"))
    my_work(first)
    button(first, "Rename “days,passed”").click()
    first.get_by_label("Name", exact=True).fill("Homework <3>")
    first.keyboard.press("Enter")
    button(first, "Delete “hours,passed”").click()
    button(first, "Bring it back").click()
    expect(first.locator(".my-work-name")).to_have_text(["hours,passed", "Homework <3>"])
    assert accessibility_faults(first) == []
    button(first, "Delete “hours,passed”").click()
    button(first, "Close").click()
    first.reload()

    second = new_tab(first, site)
    expect(second.get_by_text("You last worked on “Homework <3>”")).to_be_visible()
    button(second, "Continue").click()
    expect(box(second)).to_have_value(table("days"))
    for tab, limit in ((first, "7"), (second, "9")):
        tab.get_by_label("Max rounds").fill(limit)
    first.reload()
    expect(first.get_by_label("Max rounds")).to_have_value("7")
    second.close()
    third = new_tab(first, site)
    assert my_work(third) == ["Homework <3>"] * 2
    stored = third.evaluate(EVERYTHING_STORED)
    assert ('"rounds":7' in stored, '"rounds":9' in stored) == (True, True)

    button(third, "Forget everything").click()
    button(third, "Yes, forget everything").click()
    expect(third.get_by_text("All your work has been deleted")).to_be_visible()
    button(first, "Use your own data").click()
    expect(first.get_by_label("Lesson", exact=True)).to_have_value("exam")
    expect(button(first, "Undo")).to_have_attribute("aria-disabled", "true")
    first.reload()
    assert my_work(first) == []
    assert first.evaluate(EVERYTHING_STORED) == ""
    assert "days" not in first.evaluate("JSON.stringify(sessionStorage)")


def test_storage_that_is_refused_or_full_is_named_before_work_is_lost(visitor, site):
    page = visitor.open(ready=False)
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": site.rstrip("/"), "quotaSize": 1})
    paste_over(page, noisy_table(2000).decode())
    expect(page.get_by_text("storage is full")).to_be_visible()

    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    page.reload()
    assert asked == ["beforeunload"]
    expect(page.get_by_text("does not let the page store your work")).to_be_visible()
    expect(box(page)).to_have_value(noisy_table(2000).decode())
    box(page).fill(table("hours"))
    assert len(my_work(page)) == 2
