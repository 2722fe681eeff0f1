"""What a link or a work file holds of a workbook."""

import base64

from adaboost_lab.data import Source
from adaboost_lab.data.forms.workbook import OLE, ZIP, open_workbook
from adaboost_lab.page.session import Session

__all__ = ["sheet_in_use"]


def sheet_in_use(session: Session, file: Source, is_test: bool, sheet: str | None = None) -> str | None:
    """A workbook of the one sheet that is read, in base64url. None if the file is no workbook."""
    if isinstance(file.content, str) or not file.content.startswith((ZIP, OLE)):
        return None
    return session.keep(_copy, file.content, sheet, is_test)


def _copy(content: bytes, sheet: str | None, is_test: bool) -> str:
    from adaboost_lab.data.one_sheet import one_sheet  # the page has the workbook reader only once it has met a file

    name = open_workbook(content, sheet, is_later=is_test).sheet
    assert name is not None
    return base64.urlsafe_b64encode(one_sheet(content, name)).decode()
