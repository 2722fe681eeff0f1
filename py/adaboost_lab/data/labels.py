"""The label column as classes."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from adaboost_lab.data.cells import Cells, Words
from adaboost_lab.data.guess.vocabulary import NEGATIVE, POSITIVE
from adaboost_lab.data.values import Column
from adaboost_lab.data.values.column import whole_number
from adaboost_lab.data.values.words import tidy

# A class is rare beside another that has so many times its rows.
RARE = 4
LONGEST_SLIP = 40


def class_words(cells: Cells, column: Column) -> Words:
    """Each row's class by name. Numbers are named by their values, so 1, 1.0 and +1 are all "1"."""
    if column.kind == "category" or column.unit:
        return cells.categories(column)
    values = cells.read(column)
    codes = np.where(np.isnan(values.numbers), -1, np.searchsorted(values.distinct, values.numbers))
    return Words(list(map(column.show, values.distinct.tolist())), codes)


def are_codes(cells: Cells, column: Column) -> bool:
    """Whether reading classes as numbers would lose something: 007, 17 digits, or 2.1 beside 2.10."""
    column_values = cells.read(column)
    if column_values.are_whole and np.abs(column_values.distinct).max(initial=0) < 10:
        return False
    values = {cell: column.read(cell) for cell in cells.spellings.names}
    numbers = {cell: value for cell, value in values.items() if value is not None and not math.isnan(value)}
    if any(cell.isdigit() and (len(cell) > 15 or cell != whole_number(cell)) for cell in numbers):
        return True
    fractions = [value for value in numbers.values() if value % 1]
    return len(set(fractions)) < len(fractions)


def merged(words: Words, merges: Mapping[str, str]) -> Words:
    """With some classes read as others. A class that is read as nothing becomes missing."""
    if not merges:
        return words
    renamed = new_names(words.names, merges)
    unchanged = [name for name, new in zip(words.names, renamed, strict=True) if name == new]
    places = {name: place for place, name in enumerate(dict.fromkeys(filter(None, unchanged + renamed)))}
    return Words(list(places), words.recoded(places.get(name, -1) for name in renamed))


def new_names(names: Sequence[str], merges: Mapping[str, str]) -> list[str]:
    """What each class is read as."""
    known = Column("", "category", tuple(names))
    renamed = list(names)
    for old, new in merges.items():
        if (place := known.read(old) or 0) >= 0:
            target = known.read(new) or 0
            renamed[int(place)] = names[int(target)] if target >= 0 else new.strip()
    return renamed


def lookalikes(words: Words) -> Iterator[tuple[str, str]]:
    """Classes that seem to be another spelling of a larger class, or a slip of it, each with that class."""
    by_size = sorted(zip(words.counts.tolist(), words.names, strict=True), reverse=True)
    # Among the letters of the alphabet, Y and T do not both mean yes.
    answers = sum(rows for rows, name in by_size if _loosely(name) in POSITIVE | NEGATIVE)
    asks_yes_or_no = 2 * answers > words.counts.sum()
    for at, (rows, name) in enumerate(by_size):
        for other_rows, other in by_size[:at]:
            is_rare = rows * RARE <= other_rows or (rows == 1 and other_rows > 2)
            if _is_alike(name, other, asks_yes_or_no) or (is_rare and _is_slip(name.lower(), other.lower())):
                yield name, other
                break


def nearest(label: str, classes: Sequence[str]) -> str:
    """The one class that a label seems to mean, if there is one."""
    alike = [name for name in classes if _is_alike(label, name) or _loosely(label) == _loosely(name)]
    return alike[0] if len(alike) == 1 else ""


def respellings(labels: Sequence[str], classes: Sequence[str]) -> list[str]:
    """The labels that differ from a class only in case or punctuation, if at all."""
    known = set(map(_loosely, classes))
    return [label for label in labels if _loosely(label) in known]


def _is_alike(one: str, other: str, asks_yes_or_no: bool = True) -> bool:
    """Whether two labels differ only in punctuation, or give the same answer to a question of yes or no."""
    if one.lower() == other.lower():
        return False  # their case tells them apart, as it does Aa and aa
    both = {_loosely(one), _loosely(other)}
    return len(both) == 1 or (asks_yes_or_no and (both <= POSITIVE or both <= NEGATIVE))


def _loosely(label: str) -> str:
    return re.sub(r"(?<=\w)[-_ ](?=\w)|[.。!]$", "", tidy(label).casefold())


def _is_slip(label: str, other: str) -> bool:
    """Whether a label is the other cut short, or the other with one letter wrong or two letters swapped."""
    if other.startswith(label):
        return label != other
    # Short codes and numbered classes differ by one letter by their nature.
    if not 3 <= len(label) <= LONGEST_SLIP or any(map(str.isdigit, label)):
        return False
    return not _less_one_letter(label).isdisjoint(_less_one_letter(other[: LONGEST_SLIP + 2]))


def _less_one_letter(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
