"""Numbers as text, alike in every language. web/src/format.ts writes those that the page is sent as numbers."""

import math

_LARGEST_PLAIN = 1e12


def decimal(value: float, places: int = 4) -> str:
    """To so many places, or in powers of ten where that would show nothing or too much: 0.2143, 3.10e-7."""
    smallest_plain = 10 ** -max(places - 1, 3)
    if 0 < abs(value) < smallest_plain or _LARGEST_PLAIN <= abs(value) < math.inf:
        digits, _, power = f"{value:.{max(1, places - 2)}e}".partition("e")
        return f"{digits}e{int(power)}"
    return f"{value:z.{places}f}"


def significant(value: float, digits: int = 6) -> str:
    """To so many significant digits at most, though a whole part is written in full: 0.2, 3.14159, 1234568."""
    if 10**digits <= abs(value) < _LARGEST_PLAIN:
        return f"{value:.0f}"
    return f"{value:z.{digits}g}"


def brief(value: float) -> str:
    """Four significant digits at most, for a figure that is only read: 0.1235, 12.35, 123,457."""
    return f"{value:,.0f}" if 1000 <= abs(value) < _LARGEST_PLAIN else significant(value, 4)


def grouped(count: int) -> str:
    """With commas between the thousands: 12,000."""
    return f"{count:,}"


def percent(share: float, places: int = 0) -> str:
    """To so many places at most, but never rounded up to 100%: a few mistakes in a large file must still show."""
    rounded = round(100 * share, places)
    if share < 1:
        rounded = min(rounded, 100 - 10**-places)
    return f"{rounded:g}%"
