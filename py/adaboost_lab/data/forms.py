"""Tell which form a file is in, by its content, and open it as a grid."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from adaboost_lab.data.declared import is_arff, is_libsvm, open_arff, open_libsvm
from adaboost_lab.data.delimited import open_delimited
from adaboost_lab.data.grid import Grid
from adaboost_lab.data.limits import check_bytes
from adaboost_lab.data.source import SEPARATORS, ReadOptions, Source
from adaboost_lab.data.typed import open_typed
from adaboost_lab.data.workbook import OLE, ZIP, open_workbook
from adaboost_lab.messages import LabError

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

    line_count = (content.count(b"\n") or content.count(b"\r")) + 1
    sample = list(islice((line for line in lines() if line.strip() and line.lstrip()[0] not in "%#"), 20))
    if sample and options.separator is None:
        if MARKUP.match("".join(sample[:2])):
            raise LabError("data.is-markup")
        if is_arff(sample[0]):
            return open_arff(lines, line_count, encoding)
        if is_libsvm(sample):
            return open_libsvm(lines, line_count, encoding, expected)
        may_be_typed = len(content) < TYPED_BYTES and re.search(r"[=:(\[：（＝]", sample[0])
        if may_be_typed and (grid := open_typed(list(lines()))):
            return grid
    grid = open_delimited(lines, line_count, SEPARATORS.get(options.separator or ""), encoding)
    return replace(grid, separator_count=content.count((grid.separator or "").encode()))
