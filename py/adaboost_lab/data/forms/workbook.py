"""Excel and OpenDocument workbooks."""

import io
import re
from collections.abc import Iterator

from adaboost_lab.data.grid import Grid, Record
from adaboost_lab.data.limits import MAX_CELLS, check_bytes, check_shape
from adaboost_lab.data.values import is_number, show_number
from adaboost_lab.data.values.numbers import show_unmistakably
from adaboost_lab.text.messages import LabError, say

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TEST_SHEET = re.compile(r"\btest|测试", re.IGNORECASE)
MERGED_DOWN = re.compile(rb'number-rows-spanned="(?!1")')


def open_workbook(content: bytes, wanted: str | None, is_later: bool) -> Grid:
    """`is_later` marks a file to test or predict, which may be the training workbook again."""
    # Imported here because the page fetches the workbook reader only when it meets a workbook.
    import zipfile

    import python_calamine as calamine

    try:
        is_ods = False
        if content.startswith(ZIP):
            archive = zipfile.ZipFile(io.BytesIO(content))
            check_bytes(sum(part.file_size for part in archive.infolist()))
            # Calamine cannot list the merged cells of an OpenDocument file.
            is_ods = "content.xml" in archive.namelist()
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        listed = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
        names = [each.name for each in listed]
        visible = [each.name for each in listed if each.visible == calamine.SheetVisibleEnum.Visible]
        for_tests = [name for name in visible if is_later and TEST_SHEET.search(name)]
        chosen = [_find(wanted, names)] if wanted else for_tests or visible
        sheets = [book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in chosen]
        has_unread_merges = is_ods and bool(MERGED_DOWN.search(archive.read("content.xml")))
    except calamine.PasswordError:
        raise LabError("data.password") from None
    except (calamine.CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError, OSError) as error:
        if "Cell limit" in str(error):
            check_shape(MAX_CELLS + 1, 1)
        raise LabError("data.bad-workbook") from None

    # A cover or a sheet of notes is small beside the data.
    areas = [(sheet.height - 1) * (sheet.width - 1) if sheet.height else -1 for sheet in sheets]
    if max(areas, default=-1) < 0:
        raise LabError("data.empty-sheet", sheets=names)
    sheet = next(sheet for sheet, area in zip(sheets, areas, strict=True) if area * 4 >= max(areas))
    check_shape(sheet.height, sheet.width)
    top, left = sheet.start or (0, 0)
    merged = _merged_down([] if is_ods else sheet.merged_cell_ranges)
    texts = (cell for row in sheet.iter_rows() for cell in row if isinstance(cell, str) and "," in cell)
    has_typed_commas = any(map(is_number, texts))
    show = show_unmistakably if has_typed_commas else show_number

    def records() -> Iterator[Record]:
        # For each column, the text of its latest merged cell and the last row that it covers.
        carried: dict[int, tuple[str, int]] = {}
        for at, row in enumerate(sheet.iter_rows()):
            cells = [show(cell) if isinstance(cell, float) else str(cell) for cell in row]
            for column, last in merged.get(at, ()):
                if 0 <= column - left < len(cells):
                    carried[column - left] = cells[column - left], last
            for place, (text, last) in carried.items():
                if at <= last:
                    cells[place] = text
            yield at + 1, cells

    notes = [say("data.sheet", sheet=sheet.name, count=len(names), sheets=names)] if len(names) > 1 else []
    return Grid(
        form="workbook",
        records=records,
        line_count=top + sheet.height,
        first_column=left + 1,
        sheet=sheet.name,
        sheets=names,
        decimal_point=not has_typed_commas,
        notes=notes + [say("data.merged-cells")] * has_unread_merges,
    )


def _merged_down(ranges: list[tuple[tuple[int, int], tuple[int, int]]]) -> dict[int, list[tuple[int, int]]]:
    """By first row, the column and last row of each cell that stands for several rows of data."""
    # A row with cells merged across is a title or a header.
    headings = {first for (first, left), (_, right) in ranges if right > left}
    merged: dict[int, list[tuple[int, int]]] = {}
    for (first, column), (last, _) in ranges:
        if first not in headings:
            merged.setdefault(first, []).append((column, last))
    return merged


def _find(wanted: str, names: list[str]) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if wanted not in names and wanted not in numbered:
        raise LabError("data.no-sheet", sheet=wanted, sheets=names)
    return wanted if wanted in names else numbered[wanted]
