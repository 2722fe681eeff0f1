"""What one cell's text means under its column's plan. Nothing here guesses.

An exported model carries these modules, so they import only the standard library and each other.
"""

from adaboost_lab.data.values.column import UNSEEN, Column, Kind
from adaboost_lab.data.values.dates import is_date
from adaboost_lab.data.values.numbers import is_number, read_numeral, show_number
from adaboost_lab.data.values.words import is_missing, is_missing_number, tidy

__all__ = [
    "UNSEEN",
    "Column",
    "Kind",
    "is_date",
    "is_missing",
    "is_missing_number",
    "is_number",
    "is_value",
    "read_numeral",
    "show_number",
    "tidy",
]

# In the order in which an exported model needs them.
MODULES = ("words", "numbers", "dates", "column")


def is_value(text: str) -> bool:
    return is_number(text) or is_date(text)
