"""The Predict tab: from an uploaded table to predictions that agree wherever the model is taken."""

import csv
import gzip
import io

import pytest
from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, downloaded, go_to, settled, upload
from tests.browser.test_evaluate import button
from tests.engine.model import messy
from tests.native.command import LI_HANG_Y, command


def table_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def new_rows(task):
    """Unlabelled rows with unseen categories, and gaps where training had none."""
    rows = csv.reader(io.StringIO(messy.table(2, 120, task, [*messy.COLOURS, "mauve"], gaps=range(5)), newline=""))
    text = io.StringIO()
    csv.writer(text).writerows(row[:-1] for row in rows)
    return text.getvalue()


def predictions(page):
    expect(page.get_by_text("120 rows predicted")).to_be_visible()
    settled(page)
    return downloaded(page, button(page, "Download predictions")).decode()


def test_go_to_predict_takes_the_new_file_and_a_reload_keeps_a_typed_row(page):
    go_to(page, "Predict")
    upload(page, "old.csv", b"x\n1\n2\n", "File to predict")
    upload(page, "new.csv", b"x\n1\n4\n7\n", "Test file")
    button(page, "Go to Predict").click()
    expect(page.get_by_text("3 rows predicted")).to_be_visible()
    page.get_by_role("textbox", name="x", exact=True).fill("4.3")
    page.reload()
    expect(page.get_by_role("textbox", name="x", exact=True)).to_have_value("4.3")


def test_a_file_that_comes_in_many_parts_is_whole(page):
    rows = [[str(index % 10), f"张{index}😀"] for index in range(60_000)]
    go_to(page, "Predict")
    upload(page, "many.csv", "\n".join(map(",".join, [["x", "name"], *rows])).encode(), "File to predict")
    saved = table_of(downloaded(page, button(page, "Download predictions")).decode())
    assert [[row["x"], row["name"]] for row in saved] == rows
    assert [int(row["prediction"]) for row in saved] == LI_HANG_Y * 6000


def predict_at_round(page, m):
    go_to(page, "Model")
    page.get_by_role("table", name="Rounds").get_by_role("cell", name=str(m), exact=True).click()
    go_to(page, "Predict")


def test_from_upload_to_the_same_predictions_in_page_command_and_python(page, tmp_path):
    for task in (2, 3, 0):
        rows = new_rows(task)
        upload(page, "train.csv", messy.table(1, 200, task).encode())
        go_to(page, "Predict")
        expect(page.get_by_label("密度")).to_be_visible()
        upload(page, "new.csv", rows.encode(), "File to predict")
        if task == 2:
            at_first = predictions(page)
            go_to(page, "Evaluate")
            page.get_by_label("Decision threshold").fill("80")
            predict_at_round(page, 101)
            expect(page.get_by_text("with 101 rounds. It says “o'high” above 80%")).to_be_visible()
            assert predictions(page) != at_first
            button(page, "Use every round").click()
            expect(page.get_by_text("with 150 rounds. It says")).to_be_visible()
            predict_at_round(page, 101)
            expect(page.get_by_text("stops at the selected round, 101, though 150")).to_be_visible()
        text = predictions(page)
        in_page = table_of(text)
        assert text.startswith("\ufeff")
        own_cells = [["'=1+1" if cell == "=1+1" else cell for cell in row.values()] for row in table_of(rows)]
        assert [[row[name] for name in messy.NAMES] for row in in_page] == own_cells

        (tmp_path / "model.json").write_bytes(downloaded(page, button(page, "Save model")))
        (tmp_path / "new.csv").write_bytes(rows.encode())
        in_command = table_of(command("predict", tmp_path / "model.json", tmp_path / "new.csv").out)
        exported = {}
        exec(downloaded(page, button(page, "Export Python")), exported)

        read = str if task else float
        expected = [read(row["prediction"]) for row in in_page]
        assert len(set(expected)) > 1
        assert [read(row["prediction"]) for row in in_command] == expected
        assert [exported["predict"](row) for row in table_of(rows)] == (expected if task else pytest.approx(expected))


def test_a_typed_row_and_a_saved_model_that_outlasts_python_and_a_reload(page):
    panel = page.get_by_role("tabpanel", name="Predict")
    go_to(page, "Predict")
    page.get_by_label("x", exact=True).fill("4.3")
    expect(panel).to_contain_text("Prediction −1")
    page.get_by_label("x", exact=True).fill("four")
    expect(panel).to_contain_text("four")
    expect(panel).not_to_contain_text("Prediction −1")

    upload(page, "mine.json", messy.trained(2).to_json().encode(), "Open a model")
    expect(panel).to_contain_text("The saved model mine.json")
    upload(page, "notes.json", b"{}", "Open a model")
    expect(panel.get_by_role("alert")).to_contain_text("notes.json was not opened")
    upload(page, "new.csv", new_rows(2).encode(), "File to predict")
    before = predictions(page)
    button(page, "Why?").first.click()
    expect(panel).to_contain_text("Starting score")
    assert accessibility_faults(page) == []

    with page.expect_worker():
        page.workers[0].evaluate("setTimeout(close)")
    assert predictions(page) == before
    page.reload()
    assert predictions(page) == before
    button(page, "Share").click()
    work = gzip.decompress(downloaded(page, button(page, "Save work")))
    assert (b"source" in work, b"mine.json" in work, b"new.csv" in work) == (True, False, False)
    page.keyboard.press("Escape")

    button(page, "Use the model trained here").click()
    page.get_by_label("Or paste rows here").fill("7")
    page.keyboard.press("Enter")
    expect(panel).to_contain_text("1 row predicted: 1 as “+1”")
