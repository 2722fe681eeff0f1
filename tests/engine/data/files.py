"""Making files and reading them."""

import io
import zipfile

import pytest

from adaboost_lab.data import ReadOptions, Source, read_training
from adaboost_lab.text.messages import LabError


def read(content, **options):
    return read_training(Source("", content), ReadOptions(**options))


def refusal(content, **options):
    with pytest.raises(LabError) as caught:
        read(content, **options)
    assert str(caught.value)
    return caught.value.message.code, dict(caught.value.message.details)


def noted(reading):
    """The details of each note, by its code."""
    return {note.code: dict(note.details) for note in reading.notes}


def shown(dataset):
    """Each row's features as text."""
    features = dataset.schema.features
    return [[column.show(value) for column, value in zip(features, row, strict=True)] for row in dataset.X.tolist()]


def labels(dataset):
    return [dataset.schema.classes[index] for index in dataset.y]


def cell_xml(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'


def workbook(sheets, padding="", merged=()):
    """The least that makes an xlsx file, since no writer of them runs in Pyodide."""
    relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="{name}" sheetId="{at}" r:id="r{at}"/>' for at, name in enumerate(sheets, 1))
    links = "".join(
        f'<Relationship Id="r{at}" Type="{relation}/worksheet" Target="worksheets/s{at}.xml"/>'
        for at in range(1, len(sheets) + 1)
    )
    package = f'<Relationship Id="r" Type="{relation}/officeDocument" Target="xl/workbook.xml"/>'
    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", f"<Relationships>{package}</Relationships>")
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{relation}"><sheets>{listed}</sheets></workbook>{padding}'
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for at, rows in enumerate(sheets.values(), 1):
            body = "".join(
                f'<row r="{line}">{"".join(cell_xml(f"{chr(65 + c)}{line}", each) for c, each in enumerate(row))}</row>'
                for line, row in enumerate(rows, 1)
            )
            book.writestr(
                f"xl/worksheets/s{at}.xml",
                f"<worksheet><sheetData>{body}</sheetData><mergeCells>{merges}</mergeCells></worksheet>",
            )
    return buffer.getvalue()


def open_document(rows, first_cell=""):
    """The least that makes an ods file."""
    kinds = {str: 'office:value-type="string" office:string-value', float: 'office:value-type="float" office:value'}
    cells = ("".join(f'<table:table-cell {kinds[type(cell)]}="{cell}"/>' for cell in row) for row in rows)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    body = body.replace("<table:table-cell", f"<table:table-cell {first_cell}", 1)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Data">{body}</table:table>')
    return buffer.getvalue()
