"""The copy of a sheet beside a workbook that another library wrote, and read back by that library."""

import io
from datetime import date, datetime, time

from openpyxl import Workbook, load_workbook

from adaboost_lab.data.one_sheet import one_sheet
from tests.engine.data.test_one_sheet import assert_read_alike

NAME = 'R&D <"1">'


def test_an_awkward_sheet_that_starts_far_from_the_corner():
    book, content = Workbook(), io.BytesIO()
    sheet = book.create_sheet(NAME)
    rows = [
        ["group", "when", "note"],
        ["a<b>&c", date(2024, 1, 2), "two\nlines"],
        [None, datetime(2024, 1, 2, 3, 4), "_x005F_x0041_"],
        [],
        [True, time(5, 6), "😀_x000D_"],
        [None, -2, None],
    ]
    for row, cells in enumerate(rows, 3):
        for column, value in enumerate(cells, 26):
            sheet.cell(row, column, value)
    sheet.merge_cells("Z4:Z5")
    book.save(content)
    assert_read_alike(content.getvalue(), NAME)
    copy = load_workbook(io.BytesIO(one_sheet(content.getvalue(), NAME)))
    assert (copy.sheetnames, copy[NAME]["AB3"].value, copy[NAME]["AA8"].value) == ([NAME], "note", -2)
