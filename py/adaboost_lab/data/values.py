"""One cell's text as a number, a date or a category."""

from datetime import datetime, timedelta


def is_missing(text: str) -> bool:
    return text.strip().casefold() in {"", "?", "na", "n/a", "nan"}


def category_key(text: str) -> str:
    return text.strip()


def parse_number(text: str, decimal_comma: bool = False) -> float | None:
    try:
        return float(text.replace(",", ".") if decimal_comma else text)
    except ValueError:
        return None


def parse_date(text: str, day_first: bool = False) -> float | None:
    try:
        return (datetime.fromisoformat(text) - datetime(1970, 1, 1)) / timedelta(days=1)
    except ValueError:
        return None


def show_number(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def show_date(days: float) -> str:
    moment = datetime(1970, 1, 1) + timedelta(seconds=round(days * 86400))
    return moment.isoformat(" ").removesuffix(" 00:00:00")
