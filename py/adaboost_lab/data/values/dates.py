"""Dates as people write them, as days since 1970."""

import re
from datetime import datetime, timedelta
from functools import cache

from adaboost_lab.data.values.numbers import hour_of_day
from adaboost_lab.data.values.words import tidy

EPOCH = datetime(1970, 1, 1)
SECONDS_IN_A_DAY = 86_400
# Windows puts two-digit years in the hundred years from this one.
USUAL_FIRST_YEAR = 1950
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
    rf"{MONTH}-(?P<year>\d\d)",  # as Excel shows a month
    rf"{MONTH}[- ](?:(?P<day>\d\d?),?[- ])?(?P<year>\d{{4}})",
)
DATE_FRILLS = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? |(?<=\d)(?:st|nd|rd|th)\b")
# A spreadsheet's day number, from 1982 on. A smaller one might be R's, which counts from 1970, or SAS's.
SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
SERIAL_OF_EPOCH = 25569


@cache
def date_patterns() -> list[re.Pattern[str]]:
    """Compiled on first use, since most tables have no dates and the page's start-up would wait for them."""
    return [re.compile(day + TIME) for day in DAYS]


def date_parts(text: str) -> dict[str, str]:
    """The year, month and so on as written, or nothing. In 01/02/2024 the day and month are `first` and `next`."""
    if not any(map(str.isdigit, text)):
        return {}
    text = DATE_FRILLS.sub("", tidy(text).lower()).replace("上午", "am").replace("下午", "pm")
    for pattern in date_patterns():
        if found := pattern.fullmatch(text):
            return found.groupdict()
    return {}


def read_date(text: str, first_year: int = USUAL_FIRST_YEAR) -> tuple[float | None, float | None]:
    """A written date with the day first and with the month first, or None where there is no such date."""
    parts = date_parts(text)
    if not parts:
        return None, None
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year = first_year + (year - first_year) % 100
    if "first" in parts:
        first, second = parts["first"], parts["next"]
        return days_from(parts, year, month=second, day=first), days_from(parts, year, month=first, day=second)
    days = days_from(parts, year, parts["month"], parts.get("day") or "1")
    return days, days


def days_from(parts: dict[str, str], year: int, month: str, day: str) -> float | None:
    month_number = MONTHS.index(month) + 1 if month in MONTHS else int(month)
    hour = hour_of_day(int(parts["hour"] or 0), parts["half"] or parts["early_half"])
    try:
        moment = datetime(year, month_number, int(day), hour, int(parts["minute"] or 0))
    except ValueError:
        return None
    zone = parts["zone"] or "+0"
    offset = int(zone) * 3600 + int(zone[0] + (parts["zone_minute"] or "0")) * 60
    return ((moment - EPOCH).total_seconds() + float(parts["second"] or 0) - offset) / SECONDS_IN_A_DAY


def read_serial(text: str) -> float | None:
    text = text.strip()
    return float(text.replace(",", ".")) - SERIAL_OF_EPOCH if SERIAL.fullmatch(text) else None


def is_date(text: str) -> bool:
    return read_date(text) != (None, None)


def show_date(days: float) -> str:
    millisecond = timedelta(milliseconds=1)
    earliest, latest = ((limit - EPOCH) // millisecond for limit in (datetime.min, datetime.max))
    moment = EPOCH + round(min(max(days * SECONDS_IN_A_DAY * 1000, earliest), latest)) * millisecond
    return moment.isoformat(" ", "milliseconds").removesuffix(".000").removesuffix(" 00:00:00")
