"""The copy of a sheet that goes into a link is read as the original was."""

from pathlib import Path

from adaboost_lab.data.forms.workbook import open_workbook
from adaboost_lab.data.one_sheet import one_sheet
from tests.engine.data.files import workbook


def assert_read_alike(content, name):
    original, copy = open_workbook(content, name, False), open_workbook(one_sheet(content, name), None, False)
    assert list(copy.records()) == list(original.records())
    assert (copy.first_column, list(copy.sheets)) == (original.first_column, [name])


def test_an_old_excel_file():
    content = Path(__file__).with_name("two_rows.xls").read_bytes()
    assert_read_alike(content, open_workbook(content, None, False).sheet)


def test_numbers_and_text():
    rows = [["x", "名"], [0.1 + 0.2, " padded "], [1e300, "007"], [1.234, "2,5"]]
    assert_read_alike(workbook({"other": [["secret"]], "June": rows}), "June")
