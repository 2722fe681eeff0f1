"""Numbers as people write them."""

import math
import re
from typing import NamedTuple

from adaboost_lab.data.values.words import tidy

CURRENCIES = "$€£¥₹₩₽"
CURRENCY_CODES = r"USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|Rs\.?|kr\.?"
# Such as kg, °C, sq ft, min. or m/s2.
UNIT_WORD = r"(?:°|sq\.? )?[^\W\d_]{1,8}(?:\.|/[^\W\d_]{1,4}[23]?)?"
NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>[A-Z]{{0,2}}[{CURRENCIES}]|{CURRENCY_CODES})? ?(?P<late_sign>-?)"
    r"(?P<digits>\d[\d.,' ]*(?<! )|[.,]\d+)(?:[eE](?P<exponent>[-+]?\d{1,9}))?"
    rf" ?(?P<after>[%‰{CURRENCIES}]|[ck]?m[23]|(?<!,){UNIT_WORD}|°)?"
)
# Accountants write (5), $ (5) or 5- for -5, and a dash beside the currency for 0. A price tag's 5,- is not negative.
NEGATED = re.compile(r"([^\d(]{0,4})\((.+)\)|(.*[^,.])-")
NIL = re.compile(rf"[{CURRENCIES}] ?-|- ?[{CURRENCIES}]")
CLOCK = re.compile(r"(?:(\d{1,5}) days?,? )?(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?: ?([ap])m)?", re.IGNORECASE)
# The whole part and the decimals. Groups of two are India's.
WITH_POINT = re.compile(r"(\d*|[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ ']\d{3})+))(?:\.(\d*))?")
WITH_COMMA = re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d*))?")


class Numeral(NamedTuple):
    """A written number under each decimal mark (None where it breaks that one), and its unit or currency."""

    with_point: float | None
    with_comma: float | None
    unit: str


def read_numeral(text: str) -> Numeral | None:
    text = tidy(text)
    if ":" in text and (clock := CLOCK.fullmatch(text)):
        days, hour, minute, second = (float(part or 0) for part in clock.groups()[:4])
        hours = 24 * days + hour_of_day(int(hour), clock[5]) + (60 * minute + second) / 3600
        return Numeral(hours, hours, "h")
    if NIL.fullmatch(text):
        text = text.replace("-", "0")
    elif text.endswith((")", "-")) and (negated := NEGATED.fullmatch(text)):
        text = "-" + "".join(negated.groups(""))
    found = NUMBER.fullmatch(text)
    if not found or (found["sign"] and found["late_sign"]):
        return None
    numeral = Numeral(
        number_from(found, WITH_POINT),
        number_from(found, WITH_COMMA),
        (found["before"] or "") + (found["after"] or ""),
    )
    return None if numeral.with_point is None and numeral.with_comma is None else numeral


def number_from(found: re.Match[str], convention: re.Pattern[str]) -> float | None:
    parts = convention.fullmatch(found["digits"])
    if not parts:
        return None
    whole = "".join(filter(str.isdigit, parts[1]))
    # Moving the point, unlike dividing, makes 12.3% the very same number as 0.123.
    exponent = int(found["exponent"] or 0) - (2 if found["after"] == "%" else 0)
    value = float(f"{found['sign']}{found['late_sign']}0{whole}.{parts[2] or ''}e{exponent}")
    return value if math.isfinite(value) else None


def singular(unit: str) -> str:
    """Turns "days" into "day". Short units keep their s, because "ms" is not the plural of "m"."""
    return unit.removesuffix("s") if len(unit) > 2 else unit


def hour_of_day(hour: int, am_or_pm: str | None) -> int:
    if not am_or_pm:
        return hour
    return hour % 12 + (12 if am_or_pm in "pP" else 0)


def is_number(text: str) -> bool:
    is_plain = len(text) < 300 and text.removeprefix("-").replace(".", "", 1).isdecimal()
    return is_plain or read_numeral(text) is not None


def show_number(value: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def show_unmistakably(value: float) -> str:
    """With a fourth decimal if there are three, since beside decimal commas 1.234 could pass for thousands."""
    text = show_number(value)
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text
