"""Missing values, and the spellings of one category."""

import re
import unicodedata
from collections.abc import Iterable

MISSING = frozenset({"", "?", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "\\n", "缺失", "#n/a", "#nv", "#n/d"})
# pandas' missing date; and #DIV/0! or #NAME?, in any of a spreadsheet's languages.
PROGRAM_ERROR = re.compile(r"NaT|#[A-ZÀ-ÝА-Я¡¿/0]+[!?]|Err:5\d\d")
# Among numbers and dates these are missing too. Elsewhere they are values: "-" is a textbook's negative class.
PLACEHOLDERS = frozenset({"-", "--", "---", ".", "..", "/", "none", "missing", "n.d.", "k.a.", "无", "0000-00-00"})
# Dashes stand for minus; zero-width marks, NULs and DOS's Ctrl-Z come along when text is copied.
PLAIN_MARKS = str.maketrans("−–—‐‒’", "-----'", "\0\x1a\u200b\u200e\u200f\ufeff")
# The apostrophe keeps a spreadsheet from running the text as a formula.
GUARDED = ("'=", "'+", "'-", "'@")
# Up to two letters, or repeated letters, make a code whose case matters: a and A, Aa and AA, AaBb, Aaa.
CODE = re.compile(r"[\W\d_]*(?:[^\W\d_][\W\d_]*){0,2}|(?:([a-z])\1+(?!\1))+", re.IGNORECASE)
SHORT_WORDS = frozenset({"no", "ok", "on", "up", "ja", "si", "sí", "да"})
INITIALS = ({"y", "n"}, {"t", "f"}, {"m", "f"})


def tidy(text: str) -> str:
    """Text with full-width forms, dashes and spacing made plain."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", text).translate(PLAIN_MARKS)
    text = " ".join(text.split())
    return text[1:] if text.startswith(GUARDED) else text


def is_missing(text: str) -> bool:
    """Whether a cell among words is missing. No program writes Na or Nan: those are names."""
    text = tidy(text)
    is_name = text.isalpha() and text.istitle()
    return (text.lower() in MISSING and not is_name) or bool(PROGRAM_ERROR.fullmatch(text))


def is_missing_number(text: str) -> bool:
    """Whether a cell among numbers or dates is missing."""
    text = tidy(text)
    return text.lower() in MISSING or text.lower() in PLACEHOLDERS or bool(PROGRAM_ERROR.fullmatch(text))


def category_key(text: str, initials: bool = False) -> str:
    """What all spellings of one category share: Yes, YES and yes., but not Aa and AA, nor 2.1 and 2.10."""
    text = tidy(text)
    if len(text) > 2 and text.endswith(".") and text[-2].isalpha():
        text = text[:-1]
    folded = text.casefold()
    keeps_case = not initials and folded not in SHORT_WORDS and CODE.fullmatch(text)
    return text if keeps_case else folded


def are_initials(words: Iterable[str]) -> bool:
    """Whether a column holds Y and N or the like, where case means nothing."""
    return {tidy(word).lower() for word in words} in INITIALS
