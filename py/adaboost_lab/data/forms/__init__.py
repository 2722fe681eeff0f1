"""Tell which form a file is in, by its content, and open it as a grid."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse, islice

from adaboost_lab.data.forms.arff import is_arff, open_arff
from adaboost_lab.data.forms.delimited import open_delimited
from adaboost_lab.data.forms.latex import is_latex, open_latex, without_mathematics
from adaboost_lab.data.forms.libsvm import is_libsvm, open_libsvm
from adaboost_lab.data.forms.markdown import with_plain_rule
from adaboost_lab.data.forms.misses import open_misses
from adaboost_lab.data.forms.named_lists import open_named_lists
from adaboost_lab.data.forms.statements import CODE, IDLE, may_be_statements, open_statements
from adaboost_lab.data.forms.workbook import OLE, ZIP, open_workbook
from adaboost_lab.data.grid import Grid, Lines, is_blank
from adaboost_lab.data.limits import check_bytes
from adaboost_lab.data.source import SEPARATORS, ReadOptions, Source, line_numbers
from adaboost_lab.text.messages import LabError, Message, say

# Windows-1250 must be chosen: if chardet may choose it, it reads the £ of an English file as Ł.
LIKELY_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "gb18030",
    "cp1252",
    "cp1251",
    "cp932",
    "cp949",
    "big5",
]
# From each option to the codec for what Windows writes under that name, which has more characters.
WINDOWS_CODECS = {"big5": "cp950", "shift_jis": "cp932", "euc_kr": "cp949"}
# From the other names that chardet gives, to the options.
OPTIONS = {"big5hkscs": "big5", "cp932": "shift_jis", "cp949": "euc_kr", "utf-8-sig": "utf-8", "utf-16-le": "utf-16"}
# A character's later bytes may be ASCII's from @ on, and in GB18030's characters of four bytes they are digits.
WORD = re.compile(rb"(?:[\x81-\xfe]\d[\x81-\xfe]\d|[@-\xff])+")
LINES_FOR_ENCODING = 10_000
OTHER_FILES = {
    "data.is-pdf": (b"%PDF-",),
    "data.is-image": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF", b"\0\0\0"),
    "data.is-archive": (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"BZh9", b"\xfd7zXZ"),
}
MARKUP = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"|<(?:\?xml|!doctype|html|table)|\{\\rtf)', re.IGNORECASE)
# Only a text of up to this size may be code or notes.
TYPED_BYTES = 200_000
OPENING_CHARACTERS = 1000
EXERCISE_CHARACTERS = 5000


def open_grid(source: Source, options: ReadOptions, expected: tuple[str, ...] = ()) -> Grid:
    """`expected` holds the training file's columns, if this file comes later."""
    content = source.content
    check_bytes(len(content))
    if isinstance(content, str):
        return _open_text(content.encode(errors="replace"), None, options, expected)
    if not content:
        raise LabError("data.empty")
    if content.startswith((ZIP, OLE)):
        return open_workbook(content, options.sheet, is_later=bool(expected))
    for code, signatures in OTHER_FILES.items():
        if content.startswith(signatures):
            raise LabError(code)
    return _open_text(content, options.encoding or _detect_encoding(content), options, expected)


def _detect_encoding(content: bytes) -> str:
    # Imported here because the page fetches it only when it meets a file.
    import chardet

    sample = _telling_words(content)
    encoding = chardet.detect(sample, max_bytes=len(content), include_encodings=LIKELY_ENCODINGS)["encoding"]
    if encoding is None:
        raise LabError("data.not-text")
    name = codecs.lookup(encoding).name
    return OPTIONS.get(name, name)


def _telling_words(content: bytes) -> bytes:
    """The words that are not ASCII, each once. A table's digits and repeats would drown them."""
    if b"\0" in content:  # UTF-16 cannot be cut into words byte by byte.
        return content
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(content)), LINES_FOR_ENCODING)
    words = dict.fromkeys(word for line in lines for word in WORD.findall(line))
    return b"".join(word + b"\n" for word in words if not word.isascii())


def _open_text(content: bytes, encoding: str | None, options: ReadOptions, expected: tuple[str, ...]) -> Grid:
    codec = WINDOWS_CODECS.get(encoding or "", encoding or "utf-8")
    if codec == "utf-16" and not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        codec = "utf-16-le"

    def lines() -> Iterator[str]:
        # Decoding as it goes saves a second copy of a large file.
        try:
            text = io.TextIOWrapper(io.BytesIO(content), codec)
            yield text.readline().removeprefix("\ufeff")
            yield from text
        except UnicodeError:
            raise LabError("data.bad-encoding", encoding=say(f"option.encoding.{encoding}")) from None

    grid = _open_lines(lines, options, expected, is_short=len(content) < TYPED_BYTES, has_apostrophe=b"'" in content)
    is_guessed = encoding and not encoding.startswith("utf") and options.encoding is None
    return replace(
        grid,
        line_count=(content.count(b"\n") or content.count(b"\r")) + 1,
        separator_count=content.count(grid.separator.encode()) if grid.separator else 0,
        encoding=encoding,
        notes=[*(_name_encoding(lines, encoding) if is_guessed else []), *grid.notes],
    )


def _open_lines(
    lines: Lines, options: ReadOptions, expected: tuple[str, ...], is_short: bool, has_apostrophe: bool
) -> Grid:
    lines = with_plain_rule(lines)
    skipped = line_numbers(options.skip_lines)

    def wanted() -> Iterator[str]:
        """The lines, with those that the user skipped left blank, so that they have no say in any guess."""
        return ("\n" if number in skipped else line for number, line in enumerate(lines(), 1))

    said = (line for line in wanted() if not is_blank([line]) and not line.lstrip().startswith(("%", "#")))
    sample = list(islice(said, 20))
    if sample and options.separator is None:
        if MARKUP.match("".join(sample[:2])):
            raise LabError("data.is-markup")
        if is_arff(sample[0]):
            return open_arff(wanted)
        if is_libsvm(sample):
            return open_libsvm(wanted, expected)
        if is_short and is_latex(sample):
            return open_latex(wanted)
        if is_short and (grid := _open_exercise("".join(wanted()))):
            return grid
        if may_be_statements("".join(sample)[:OPENING_CHARACTERS]):
            if is_short and (grid := open_statements("".join(wanted()))):
                return grid
            if not is_short and CODE.match(next((line for line in sample if not IDLE.match(line)), "")):
                raise LabError("data.long-code")
    if is_short and any("$" in line or "**" in line for line in sample):
        lines = list(map(without_mathematics, lines())).__iter__
    return open_delimited(lines, wanted, SEPARATORS.get(options.separator or ""), has_apostrophe)


def _open_exercise(text: str) -> Grid | None:
    return open_misses(text) or open_named_lists(text) if len(text) < EXERCISE_CHARACTERS else None


def _name_encoding(lines: Lines, encoding: str | None) -> list[Message]:
    """A note with a decoded cell, by which the user can tell a wrong guess."""
    cells = (cell for line in lines() if not line.isascii() for cell in re.split(r'[,;|\t"]', line))
    example = next((cell.strip()[:40] for cell in cells if not cell.isascii()), "")
    return [say("data.encoding", encoding=say(f"option.encoding.{encoding}"), example=example)] if example else []
