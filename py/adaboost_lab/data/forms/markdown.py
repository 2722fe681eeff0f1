"""The rule under the header of a Markdown table."""

import re
from collections.abc import Iterator
from itertools import islice

from adaboost_lab.data.grid import Lines

RULE = re.compile(r"(?=.*-)[-|\s]+")
OPENING_LINES = 60


def with_plain_rule(lines: Lines) -> Lines:
    """A rule such as `|-|-|` gets three dashes. Anywhere but under the header, it is a row of missing values."""
    piped = ((at, line) for at, line in enumerate(islice(lines(), OPENING_LINES)) if "|" in line)
    first_two = list(islice(piped, 2))
    if len(first_two) < 2:
        return lines
    rule_at, rule = first_two[1]
    if "---" in rule or not RULE.fullmatch(rule):
        return lines

    def mended() -> Iterator[str]:
        return (line.replace("-", "---") if at == rule_at else line for at, line in enumerate(lines()))

    return mended
