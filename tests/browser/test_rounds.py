"""The main job: data in, rounds out."""

from playwright.sync_api import expect

from tests.browser.driving import downloaded, settled, upload
from tests.browser.tables import noisy_table

EXAMPLE_TEST = b"x,y\n0.5,1\n4.3,-1\n7,1\n9.5,-1\n4,1\n"


def rounds(page):
    return page.get_by_role("table", name="Rounds", exact=True).locator("tbody tr")


def rows(page):
    return page.get_by_role("table", name="Rows", exact=True).locator("tbody tr")


def paste(page, text):
    page.get_by_role("textbox", name="Paste data").fill(text)
    settled(page)


def test_it_opens_on_the_trained_example_and_moves_through_its_rounds(page):
    settled(page)
    expect(page.get_by_text("Round 3 of 3")).to_be_visible()
    expect(rounds(page)).to_have_count(3)
    expect(rounds(page).nth(0)).to_contain_text("+1 if x ≤ 2.5 tie3/10 0.30000.42360.916530.9165")
    expect(rounds(page).nth(2)).to_contain_text("+1 if x > 5.5 2/11 0.18180.75200.771400.5802")
    expect(rounds(page).nth(2)).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Step back").click()
    expect(page.get_by_text("Round 2 of 3")).to_be_visible()
    expect(rows(page).nth(6)).to_contain_text("7/66")
    page.get_by_role("slider", name="Round").fill("1")
    expect(rows(page).nth(6)).to_contain_text("1/6")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_text("Round 3 of 3")).to_be_visible()

    rows(page).nth(4).hover()
    expect(page.get_by_text("Row 5 · 1.019 × mean weight")).to_be_attached()
    assert b"0.4236489301936" in downloaded(page, page.get_by_role("button", name="Download the rounds"))
    assert downloaded(page, page.get_by_role("button", name="Save “Data and vote”")).startswith(b"\x89PNG")

    page.get_by_role("button", name="Keep going").click()
    expect(page.get_by_text("Round 50 of 50")).to_be_visible()
    expect(page.get_by_text("reached the round limit")).to_be_visible()
    expect(rounds(page)).to_have_count(50)


def test_a_test_file_is_scored_on_a_grid(page):
    upload(page, "test.csv", EXAMPLE_TEST, field="Test file")
    page.get_by_text("More settings").click()
    page.get_by_label("Grid spacing").fill("0.01")
    page.get_by_role("spinbutton", name="Max rounds").fill("5")
    expect(rounds(page).first).to_contain_text("+1 if x ≤ 2 ")
    expect(page.get_by_text("80% (4 / 5)")).to_be_visible()


def test_bad_input_keeps_the_text_and_the_last_result(page, tmp_path):
    paste(page, "size\tkind\n1\tcat\n2\tcat\n3\tdog\n4\tdog")
    expect(rounds(page).first).to_contain_text("dog if size > 2.5")
    bad = "size\tkind\n1\tcat\n2\tcat\textra\n3\tdog\n4\tdog"
    paste(page, bad)
    expect(page.get_by_role("alert")).to_contain_text("ine 3")
    expect(page.get_by_role("textbox", name="Paste data")).to_have_value(bad)
    expect(rounds(page).first).to_contain_text("dog if size > 2.5")
    expect(page.get_by_role("region", name="Playback")).to_contain_text("an earlier result")

    page.get_by_role("textbox", name="Paste data").press_sequentially("gie")
    for text in (bad, bad.replace("\textra", "")):
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_role("textbox", name="Paste data")).to_have_value(text)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Round 3 of 3")).to_be_visible()
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(200 * 2**20 + 1)
    page.get_by_label("Training file").set_input_files(huge.name)
    expect(page.get_by_role("alert")).to_contain_text("limit of 200 MB")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("spinbutton", name="Max rounds").fill("10001")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 10000")
    expect(rounds(page)).to_have_count(3)


def test_a_dropped_file_trains_and_stop_keeps_the_rounds_so_far(page):
    page.get_by_role("spinbutton", name="Max rounds").fill("10000")
    page.get_by_label("Tree depth").fill("4")
    dropped = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'big.csv')); return data; }",
        noisy_table(20_000).decode(),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(page.get_by_text("4,000 of 20,000 rows are held out")).to_be_visible()
    expect(page.get_by_role("progressbar", name="Training progress")).not_to_have_attribute("value", "0")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("stopped: at your request")).to_be_visible()
    settled(page)
    kept = int(page.get_by_role("slider", name="Round").input_value())
    assert 0 < kept < 10_000
    expect(rounds(page).last.locator("td").first).to_have_text(str(kept))
    expect(page.get_by_text("1,500 of 16,000 rows are drawn")).to_be_visible()


def test_other_algorithms_have_their_own_plots_and_can_be_compared(page):
    paste(page, "a,b,y\n0,0,n\n0,1,p\n1,0,p\n1,1,n")
    expect(page.get_by_text("no single split helps; try depth 2")).to_be_visible()
    page.get_by_label("Tree depth").fill("2")
    page.get_by_role("tab", name="Tree").click()
    expect(page.get_by_role("img", name="if a ≤ 0.5: (if b ≤ 0.5: n; otherwise: p)")).to_be_visible()

    values = [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]
    paste(page, "x,y\n" + "\n".join(f"{x},{y}" for x, y in enumerate(values, 1)))
    page.get_by_label("Tree depth").fill("1")
    page.get_by_label("Algorithm").select_option("residual")
    page.get_by_role("spinbutton", name="Max rounds").fill("6")
    expect(rounds(page).last).to_contain_text("0.1722")
    plot = page.get_by_role("figure", name="Error by round").locator("canvas")
    alone = plot.screenshot()
    page.get_by_role("button", name="Pin this run").click()
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    assert plot.screenshot() != alone


def test_present_mode_answers_a_clicker_and_the_language_switch_loses_nothing(page):
    settled(page)
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_role("textbox", name="Paste data")).to_be_hidden()
    for key, m in [("PageUp", 2), ("ArrowLeft", 1), (" ", 2), ("PageDown", 3), ("ArrowUp", 2)]:
        page.keyboard.press(key)
        expect(page.get_by_text(f"Round {m} of 3")).to_be_visible()
    page.get_by_role("button", name="Leave present mode").click()
    page.get_by_role("button", name="中文").click()
    expect(page.get_by_text("第 2 轮，共 3 轮")).to_be_visible()
    expect(page.get_by_role("table", name="各轮结果")).to_contain_text("若 x ≤ 8.5，判为 +1")
    expect(page.locator("html")).to_have_attribute("lang", "zh")
