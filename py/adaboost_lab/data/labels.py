"""The label column as classes or as quantities."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data.cells import Words
from adaboost_lab.data.kinds import Field
from adaboost_lab.data.limits import MAX_CLASSES, MAX_QUANTITY
from adaboost_lab.data.source import ReadOptions
from adaboost_lab.data.table import some
from adaboost_lab.data.values import category_finder, category_key, tidy
from adaboost_lab.data.vocabulary import NEGATIVE, POSITIVE
from adaboost_lab.text.messages import LabError, Message, say


def label_words(field: Field, options: ReadOptions, matches: Mapping[str, str], notes: list[Message]) -> Words:
    """Each row's label by name, with the user's matches applied. 1, 1.0 and +1 are all "1"."""
    if field.kind == "category" or field.column.unit:
        words = field.cells.words
    else:
        values = field.checked_values(options, notes)
        if len(values.distinct) > 100 * MAX_CLASSES:
            raise _too_many(field, len(values.distinct))
        codes = np.where(np.isnan(values.numbers), -1, np.searchsorted(values.distinct, values.numbers))
        words = Words([field.column.show(value) for value in values.distinct.tolist()], codes)
    return _matched(words, matches) if matches else words


def _matched(words: Words, matches: Mapping[str, str]) -> Words:
    """A label that is matched to nothing becomes a gap."""
    new_names = {category_key(old): new.strip() for old, new in matches.items()}
    renamed = [new_names.get(category_key(name), name) for name in words.names]
    spelling = {category_key(name): name for name in (*renamed, *words.names)}
    kept = [name for name in words.names if category_key(name) not in new_names]
    names = list(dict.fromkeys(spelling[category_key(name)] for name in (*kept, *renamed) if name))
    return Words(names, recode(words, renamed, names))


def recode(words: Words, names: Sequence[str], classes: Sequence[str]) -> Indices:
    """Each row's place among `classes`, or -1, where `names` spells the values of `words`."""
    places = np.nan_to_num([*map(category_finder(classes), names), -1], nan=-1)
    return places.astype(np.intp)[words.codes]


def read_quantities(field: Field, options: ReadOptions, notes: list[Message]) -> Floats:
    """A regression's label, with NaN for a gap."""
    numbers = field.checked_values(options, notes).numbers
    if (is_huge := np.abs(numbers) > MAX_QUANTITY).any():
        raise LabError("data.huge-label", cell=field.cell(int(is_huge.argmax())), limit=f"{MAX_QUANTITY:g}")
    return numbers


def read_classes(field: Field, options: ReadOptions, notes: list[Message]) -> Words:
    words = label_words(field, options, options.merge_label, notes)
    names = words.names
    if not names:
        raise LabError("data.no-labels", column=field.name)
    if len(names) == 1:
        raise LabError("data.one-class", column=field.name, value=names[0][:40])
    if len(names) > MAX_CLASSES:
        raise _too_many(field, len(names))
    if len(names) == 2 and _positive(names, options.positive) == 0:
        return Words(names[::-1], np.where(words.codes < 0, -1, 1 - words.codes))
    counts = np.bincount(words.codes[words.codes >= 0], minlength=len(names))
    for name, count in zip(names, counts, strict=True):
        # "yes." beside "yes" is more likely a slip than a class.
        match = nearest(name, [other for other, more in zip(names, counts, strict=True) if more > count])
        if match and field.kind == "category" and name.casefold() != match.casefold():
            notes.append(say("data.similar-labels", value=name, match=match))
    return words


def nearest(label: str, classes: Sequence[str]) -> str:
    """The one class that differs from a label only in case or punctuation, if there is one."""
    alike = [name for name in classes if _loosely(name) == _loosely(label)]
    return alike[0] if len(alike) == 1 else ""


def _loosely(label: str) -> str:
    return re.sub(r"(?<=\w)[-_ ](?=\w)|[.。!]$", "", tidy(label).casefold())


def _positive(names: list[str], chosen: str | None) -> int:
    """Which of two classes in sort order is the positive one."""
    if chosen is not None:
        place = category_finder(names)(chosen)
        if not place >= 0:
            raise LabError("data.no-class", value=chosen, classes=some(names))
        return int(place)
    first, second = (tidy(name).lower() for name in names)
    return 0 if (first in POSITIVE and second not in POSITIVE) or (second in NEGATIVE and first not in NEGATIVE) else 1


def _too_many(field: Field, count: int) -> LabError:
    return LabError("data.too-many-classes", column=field.name, count=count, limit=MAX_CLASSES)
