"""Tell which form a file is in, by its content, and open it as a grid."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from adaboost_lab.data.forms.arff import is_arff, open_arff
from adaboost_lab.data.forms.delimited import open_delimited
from adaboost_lab.data.forms.libsvm import is_libsvm, open_libsvm
from adaboost_lab.data.forms.typed import open_typed
from adaboost_lab.data.forms.workbook import OLE, ZIP, open_workbook
from adaboost_lab.data.grid import Grid, Lines
from adaboost_lab.data.limits import check_bytes
from adaboost_lab.data.source import SEPARATORS, ReadOptions, Source
from adaboost_lab.text.messages import LabError, Message, say

LIKELY_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030", "cp1252"]
OTHER_FILES = {
    "data.is-pdf": re.compile(rb"%PDF-"),
    "data.is-image": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:heic|avif)", re.DOTALL),
    "data.is-archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ"),
}
MARKUP = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"|<(?:\?xml|!doctype|html|table)|\{\\rtf)', re.IGNORECASE)
TYPED_BYTES = 50_000


def open_grid(source: Source, options: ReadOptions, expected: tuple[str, ...] = ()) -> Grid:
    content = source.content
    check_bytes(len(content))
    if isinstance(content, str):
        return _open_text(content.encode(errors="replace"), None, options, expected)
    if not content:
        raise LabError("data.empty")
    if content.startswith((ZIP, OLE)):
        return open_workbook(content, options.sheet, is_later=bool(expected))
    for code, signature in OTHER_FILES.items():
        if signature.match(content):
            raise LabError(code)
    return _open_text(content, options.encoding or _detect_encoding(content), options, expected)


def _detect_encoding(content: bytes) -> str:
    # Imported here because the page fetches it only when it meets a file.
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content), include_encodings=LIKELY_ENCODINGS)["encoding"]
    if encoding is None:
        raise LabError("data.not-text")
    return codecs.lookup(encoding).name


def _open_text(content: bytes, encoding: str | None, options: ReadOptions, expected: tuple[str, ...]) -> Grid:
    def lines() -> Iterator[str]:
        # Decoding as it goes saves a second copy of a large file.
        try:
            text = io.TextIOWrapper(io.BytesIO(content), encoding or "utf-8")
            yield text.readline().removeprefix("\ufeff")
            yield from text
        except UnicodeError:
            raise LabError("data.bad-encoding", encoding=encoding or "") from None

    grid = _open_lines(lines, options.separator, expected, is_short=len(content) < TYPED_BYTES)
    is_doubtful = encoding and not encoding.startswith("utf") and options.encoding is None
    return replace(
        grid,
        line_count=(content.count(b"\n") or content.count(b"\r")) + 1,
        separator_count=content.count(grid.separator.encode()) if grid.separator else 0,
        encoding="utf-8" if is_doubtful and content.isascii() else encoding,  # chardet calls plain ASCII Windows-1252
        notes=_name_encoding(lines, encoding) if is_doubtful else [],
    )


def _open_lines(lines: Lines, separator: str | None, expected: tuple[str, ...], is_short: bool) -> Grid:
    sample = list(islice((line for line in lines() if line.strip() and line.lstrip()[0] not in "%#"), 20))
    if sample and separator is None:
        if MARKUP.match("".join(sample[:2])):
            raise LabError("data.is-markup")
        if is_arff(sample[0]):
            return open_arff(lines)
        if is_libsvm(sample):
            return open_libsvm(lines, expected)
        if is_short and (grid := open_typed(lines)):
            return grid
    return open_delimited(lines, SEPARATORS.get(separator or ""))


def _name_encoding(lines: Lines, encoding: str | None) -> list[Message]:
    """A note with a decoded cell, by which the user can tell a wrong guess."""
    cells = (cell for line in lines() if not line.isascii() for cell in re.split(r'[,;|\t"]', line))
    example = next((cell.strip()[:40] for cell in cells if not cell.isascii()), "")
    return [say("data.encoding", encoding=say(f"option.encoding.{encoding}"), example=example)] if example else []
