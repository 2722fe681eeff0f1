"""A new workbook that holds one sheet's cells and nothing else: no other sheet, formula, comment or author."""

import io
import re
import zipfile
from collections.abc import Iterator
from string import ascii_uppercase

import python_calamine as calamine

SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{SCHEMAS}/spreadsheetml/2006/main"
LINKS = f"{SCHEMAS}/officeDocument/2006/relationships"
MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
CONTENT_TYPES = (
    f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{MEDIA_TYPE}.sheet.main+xml"/>'
    f'<Override PartName="/xl/sheet.xml" ContentType="{MEDIA_TYPE}.worksheet+xml"/></Types>'
)
MARKUP = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
# XML cannot hold control characters, so a workbook writes them as _x000D_, and so too the _ of text that looks like it.
UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")


def one_sheet(content: bytes, name: str) -> bytes:
    """The sheet of that name as an .xlsx file, which is read as the original was."""
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheet = book.get_sheet_by_name(name, load_merged_cells=not _is_open_document(content))
    listing = f'<sheets><sheet name="{name.translate(MARKUP)}" sheetId="1" r:id="link"/></sheets>'
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", CONTENT_TYPES)
        archive.writestr("_rels/.rels", _link("officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", _link("worksheet", "sheet.xml"))
        archive.writestr("xl/workbook.xml", f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}">{listing}</workbook>')
        with archive.open("xl/sheet.xml", "w") as part:
            for piece in _sheet_xml(sheet):
                part.write(piece.encode())
    return packed.getvalue()


def _is_open_document(content: bytes) -> bool:
    """Calamine cannot list the merged cells of such a file."""
    file = io.BytesIO(content)
    return zipfile.is_zipfile(file) and "content.xml" in zipfile.ZipFile(file).namelist()


def _link(kind: str, target: str) -> str:
    link = f'<Relationship Id="link" Type="{LINKS}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{link}</Relationships>'


def _sheet_xml(sheet: calamine.CalamineSheet) -> Iterator[str]:
    _, left = sheet.start or (0, 0)
    yield f'<worksheet xmlns="{MAIN}"><sheetData>'
    for row, cells in enumerate(sheet.iter_rows()):
        # A cell with no address follows the one before it. Addresses would double the size of a link.
        addresses = [f' r="{_address(row, left)}"', *[""] * (len(cells) - 1)]
        yield f'<row r="{row + 1}">{"".join(map(_cell, cells, addresses))}</row>'
    yield "</sheetData><mergeCells>"
    for first, last in sheet.merged_cell_ranges or ():
        yield f'<mergeCell ref="{_address(*first)}:{_address(*last)}"/>'
    yield "</mergeCells></worksheet>"


def _cell(value: object, address: str) -> str:
    """Only a number stays one. The reader takes a date or a truth value by its text anyway."""
    if isinstance(value, float):
        return f"<c{address}><v>{value!r}</v></c>"
    if value == "":
        return f"<c{address}/>"
    text = UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value)).translate(MARKUP)
    return f'<c{address} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


def _address(row: int, column: int) -> str:
    """From numbers that start at 0: (0, 27) is AB1."""
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters = ascii_uppercase[letter] + letters
        column -= 1
    return f"{letters}{row + 1}"
