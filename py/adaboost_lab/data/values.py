"""One cell's text as a gap, a number, a date or a category.

Exported models embed this file, so it imports only the standard library.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

MISSING = frozenset({"", "?", "na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "\\n", "缺失", "#n/a", "#nv", "#n/d"})
# #DIV/0! and #NAME?, in any of a spreadsheet's languages.
SHEET_ERROR = re.compile(r"#[A-ZÀ-ÝА-Я¡¿/0]+[!?]|Err:5\d\d")
# Among numbers and dates these are gaps too. Elsewhere they are values: "-" is a textbook's negative class.
PLACEHOLDERS = frozenset({"-", "--", "---", ".", "..", "/", "none", "missing", "n.d.", "k.a.", "无", "0000-00-00"})
# Dashes stand for minus; zero-width marks, NULs and DOS's Ctrl-Z come along when text is copied.
TIDY = str.maketrans("−–—‐‒’", "-----'", "\0\x1a\u200b\u200e\u200f\ufeff")
CURRENCIES = "$€£¥₹₩₽"
CURRENCY_CODES = r"USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|Rs\.?|kr\.?"
NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>[A-Z]{{0,2}}[{CURRENCIES}]|{CURRENCY_CODES})? ?(?P<late_sign>-?)"
    r"(?P<digits>\d[\d.,' ]*(?<! )|[.,]\d+)(?P<exponent>[eE][-+]?\d+)?"
    rf" ?(?P<after>[%‰{CURRENCIES}]|[ck]?m[23]|°?[^\W\d_]{{1,8}}(?:\.|/[^\W\d_]{{1,4}}[23]?)?|°)?"
)
# Accountants write (5), $ (5) or 5- for -5, and a dash beside the currency for 0.
NEGATED = re.compile(r"([^\d(]{0,4})\((.+)\)|(.+)-")
NIL = re.compile(rf"[{CURRENCIES}] ?-|- ?[{CURRENCIES}]")
CLOCK = re.compile(r"(?:(\d{1,5}) days?,? )?(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?: ?([ap])m)?", re.IGNORECASE)
# Digits as written with a decimal point, then with a decimal comma. Groups of two are India's.
DIGITS = (
    re.compile(r"(\d*|[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ ']\d{3})+))(?:\.(\d*))?"),
    re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?"),
)
# Up to two letters, or repeated letters, make a code whose case matters: a and A, Aa and AA, AaBb, Aaa.
CODE = re.compile(r"[\W\d_]*(?:[^\W\d_][\W\d_]*){0,2}|(?:([a-z])\1+(?!\1))+", re.IGNORECASE)
SHORT_WORDS = frozenset({"no", "ok", "on", "up", "ja", "si", "sí", "да"})
INITIALS = ({"y", "n"}, {"t", "f"}, {"m", "f"})
# How programs and a spreadsheet's languages write false and true, which is also their order when sorted.
TRUTHS = (("false", "true"), ("0", "1"), ("falsch", "wahr"), ("faux", "vrai"), ("falso", "verdadero"))
PLAIN_NUMBER = re.compile(r"[-+]?(?:\d{1,15}(?:\.\d*)?|\.\d+)(?:[eE][-+]\d{1,2})?")

EPOCH = datetime(1970, 1, 1)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?P<month>{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
YEAR = r"(?P<year>\d{4}|\d\d)"
TIME = (
    r"(?:(?:[t:]|,? )(?:(?P<early_half>[ap])m ?)?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?:z|utc|[a-z]{2,3}t)?(?:(?P<zone>[-+]\d\d?):?(?P<zone_minute>\d\d)?)?)?"
)
DAYS = (
    r"(?P<year>\d{4})(?P<mark>[-/.]|\. )(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)\.?",
    r"(?P<first>\d\d?)(?P<mark>[-/])(?P<next>\d\d?)(?P=mark)" + YEAR,
    r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})",
    r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
    r"(?P<year>\d{4}) ?[年년] ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日号일])?",
    r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
    r"(?P<year>(?:19|20)\d\d)[-/](?P<month>\d\d)",
    r"(?P<month>\d\d)[-/](?P<year>(?:19|20)\d\d)",
    rf"(?P<day>\d\d?)\.?[- ]?{MONTH},?[- ]?{YEAR}",
    rf"{MONTH}[- ](?:(?P<day>\d\d?),?[- ])?(?P<year>\d{{4}})",
)
DATE_FRILLS = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? |(?<=\d)(?:st|nd|rd|th)\b")
# A spreadsheet's day number, from 1982 on. A smaller one might be R's, which counts from 1970, or SAS's.
SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
SERIAL_OF_EPOCH = 25569


class Numeral(NamedTuple):
    """A written number under each convention (None where it breaks that one), and its unit or currency."""

    with_point: float | None
    with_comma: float | None
    unit: str


def tidy(text: str) -> str:
    """Text with full-width forms, dashes and spacing made plain."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", text).translate(TIDY)
    return " ".join(text.split())


def is_missing(text: str) -> bool:
    text = tidy(text)
    return text.lower() in MISSING or bool(SHEET_ERROR.fullmatch(text))


def is_gap(text: str) -> bool:
    """Whether a cell in a column of numbers or dates is empty."""
    return is_missing(text) or tidy(text).lower() in PLACEHOLDERS


def read_numeral(text: str) -> Numeral | None:
    text = tidy(text)
    if ":" in text and (clock := CLOCK.fullmatch(text)):
        days, hour, minute, second = (float(part or 0) for part in clock.groups()[:4])
        hours = 24 * days + _hour(int(hour), clock[5]) + (60 * minute + second) / 3600
        return Numeral(hours, hours, "h")
    if NIL.fullmatch(text):
        text = text.replace("-", "0")
    elif text.endswith((")", "-")) and (negated := NEGATED.fullmatch(text)):
        text = "-" + "".join(negated.groups(""))
    found = NUMBER.fullmatch(text)
    if not found or (found["sign"] and found["late_sign"]):
        return None
    readings: list[float | None] = []
    for convention in DIGITS:
        value = math.inf
        if parts := convention.fullmatch(found["digits"]):
            whole = "".join(filter(str.isdigit, parts[1]))
            value = float(f"{found['sign']}{found['late_sign']}0{whole}.{parts[2] or ''}{found['exponent'] or ''}")
        readings.append(value if math.isfinite(value) else None)
    if readings == [None, None]:
        return None
    return Numeral(readings[0], readings[1], (found["before"] or "") + (found["after"] or ""))


def parse_number(text: str, decimal_comma: bool = False, unit: str = "") -> float | None:
    """A cell's number, if it is bare or in the column's unit. `decimal_comma` only settles 1,234 and 1.234."""
    numeral = read_numeral(text)
    if numeral is None or (numeral.unit not in ("", unit) and (unit or numeral.unit not in CURRENCIES)):
        return None
    if numeral.with_point is None or (decimal_comma and numeral.with_comma is not None):
        return numeral.with_comma
    return numeral.with_point


def show_number(value: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def category_key(text: str, initials: bool = False) -> str:
    """What all spellings of one value share: Yes, YES and yes., 1 and +1.0, but not Aa and AA."""
    text = tidy(text)
    if PLAIN_NUMBER.fullmatch(text):
        return show_number(float(text))
    if text.endswith(".") and text[-3:-1].isalpha() and len(text) > 2:
        text = text[:-1]
    folded = text.casefold()
    return folded if initials or folded in SHORT_WORDS or not CODE.fullmatch(text) else text


def are_initials(words: Iterable[str]) -> bool:
    """Whether a column holds Y and N or the like, where case means nothing."""
    letters = {tidy(word).lower() for word in words}
    return letters in INITIALS


def parse_date(text: str, day_first: bool | None = None) -> float | None:
    """A cell's date in days since 1970. `day_first` only settles a date like 01/02/2024, which is None without it."""
    if SERIAL.fullmatch(text.strip()):
        return float(text.replace(",", ".")) - SERIAL_OF_EPOCH
    by_day, by_month = read_date(text)
    if by_day is None or by_month is None or by_day == by_month:
        return by_month if by_day is None else by_day
    return None if day_first is None else by_day if day_first else by_month


@cache
def date_patterns() -> list[re.Pattern[str]]:
    """Compiled on first use, since most tables have no dates and the page's start-up would wait for them."""
    return [re.compile(day + TIME) for day in DAYS]


def read_date(text: str) -> tuple[float | None, float | None]:
    """A written date with the day first and with the month first, or None where there is no such date."""
    text = DATE_FRILLS.sub("", tidy(text).lower()).replace("上午", "am").replace("下午", "pm")
    for pattern in date_patterns():
        if found := pattern.fullmatch(text):
            parts = found.groupdict()
            if "first" in parts:
                return _days(parts, parts["next"], parts["first"]), _days(parts, parts["first"], parts["next"])
            days = _days(parts, parts["month"], parts.get("day") or "1")
            return days, days
    return None, None


def _hour(hour: int, half: str | None) -> int:
    return hour % 12 + 12 * (half in "pP") if half else hour


def _days(parts: dict[str, str], month: str, day: str) -> float | None:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 50 else 1900  # Windows' rule
    hour = _hour(int(parts["hour"] or 0), parts["half"] or parts["early_half"])
    try:
        moment = datetime(
            year, MONTHS.index(month) + 1 if month in MONTHS else int(month), int(day), hour, int(parts["minute"] or 0)
        )
    except ValueError:
        return None
    zone = parts["zone"] or "+0"
    offset = int(zone) * 3600 + int(zone[0] + (parts["zone_minute"] or "0")) * 60
    return ((moment - EPOCH).total_seconds() + float(parts["second"] or 0) - offset) / 86400


def read_value(text: str, kind: str, decimal_comma: bool, unit: str, day_first: bool | None) -> float | None:
    """A cell of a column of numbers or dates: NaN for a gap, None for a stray word."""
    value = parse_date(text, day_first) if kind == "date" else parse_number(text, decimal_comma, unit)
    return math.nan if value is None and is_gap(text) else value


def category_finder(categories: Sequence[str]) -> Callable[[str], float]:
    """A function from a cell to its place among the categories: NaN for a gap, -1 for a new value."""
    initials = are_initials(categories)
    places = {category_key(category, initials): place for place, category in enumerate(categories)}
    if (keys := tuple(sorted(places))) in TRUTHS:
        places = {word: places[key] for pair in TRUTHS for word, key in zip(pair, keys, strict=True)}
    return lambda text: places.get(category_key(text, initials), math.nan if is_missing(text) else -1)
