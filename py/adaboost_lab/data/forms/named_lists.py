"""Columns typed out with no equals sign: `chest pain Y N Y Y; weight 205 180 210 167; disease Y Y N N`."""

import re
from itertools import takewhile

from adaboost_lab.data.forms.variables import Variable, open_variables
from adaboost_lab.data.grid import Grid
from adaboost_lab.data.values import tidy

NAME_WORD = re.compile(r"[^\W\d][\w-]*")
FEWEST_VALUES = 5
MOST_NAME_WORDS = 4
MOST_CLASSES = 3


def open_named_lists(text: str) -> Grid | None:
    """None if the text is in another form. A line for each list, with names of one word, is an ordinary table."""
    if any(mark in text for mark in ",\t|=:"):
        return None
    lines = [(number, tidy(line).rstrip(".")) for number, line in enumerate(text.split("\n"), 1)]
    lists = [(number, part.split()) for number, line in lines for part in line.split(";") if part.strip()]
    is_table = ";" not in text and len({len(words) for _, words in lists}) == 1
    if len(lists) < 2 or is_table:
        return None

    variables = [_variable(number, words) for number, words in lists]
    counts = {len(each.value) for each in variables}
    if len(counts) > 1 or not all(each.name for each in variables):
        return None
    is_wide = min(counts) >= max(FEWEST_VALUES, len(variables) + 1)
    ends_with_label = len(set(variables[-1].value)) <= MOST_CLASSES
    return open_variables(variables) if is_wide and ends_with_label else None


def _variable(line: int, words: list[str]) -> Variable:
    """The name ends where the numbers begin, or the words that repeat."""

    def is_in_name(word: str) -> bool:
        return bool(NAME_WORD.fullmatch(word)) and words.count(word) == 1

    name = list(takewhile(is_in_name, words[:MOST_NAME_WORDS]))
    return Variable(" ".join(name), line, words[len(name) :])
