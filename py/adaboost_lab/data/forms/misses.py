"""Classifiers given by the points that they get wrong, as in MIT's 6.034 exams: `points: A B C D`, `h1: A B`, ...

No labels are given. So every point's label is ✓, and a classifier votes ✓ where it is right and ✗ where it is wrong.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from adaboost_lab.data.forms.latex import without_mathematics
from adaboost_lab.data.forms.points import grid_of_rows
from adaboost_lab.data.grid import Grid, is_blank, is_comment
from adaboost_lab.data.limits import check_shape, check_spelled_out
from adaboost_lab.data.plan import Role
from adaboost_lab.data.pools import CLASSIFIER_NAME
from adaboost_lab.data.values import tidy
from adaboost_lab.text.messages import LabError

RIGHT, WRONG = "✓", "✗"
POINTS = re.compile(
    r"(?:(?:training|data|all) )?(?:points|samples|examples|(?:训练)?样本点?|数据点|点)[ :=|]+(.+)", re.I
)
VERB = r"misses|missed|misclassifies|misclassified|gets wrong|is wrong (?:on|for)|错分|分错|误分"
# The header of a table of classifiers and their misses.
HEADING = re.compile(r"(?=.{,200}$)[^:=]*(?:classifier|test|分类器).*(?:miss|misclass|wrong|错|误)[^:=\d]*", re.I)
# The name may be a test such as "x >= 2", so a bare space or = ends it only if nothing plainer does.
NAMED_LISTS = tuple(
    re.compile(rf"(?P<name>.+?){between}(?P<misses>.*)", re.IGNORECASE)
    for between in (rf" ?(?:{VERB}):?", r" ?[:|]", r"(?: ?= ?| |$)")
)
BETWEEN_STATEMENTS = re.compile(r";|,(?= ?[hHgG]_?\d+[ :=])")
BETWEEN_POINTS = re.compile(r"(?:[ ,、|{}()\[\]]|\band\b|和)+")
RANGE = re.compile(r"(?:([A-Za-z])|([A-Za-z]?)(\d{1,6})) ?(?:to|through|-|~|\.{2,3}|到) ?(?:([A-Za-z])|\2(\d{1,6}))")
NONE = frozenset({"none", "nothing", "-", "∅", "无"})


class Classifier(NamedTuple):
    line: int
    name: str
    misses: list[str]


def open_misses(text: str) -> Grid | None:
    """None if the text is in another form."""
    statements = _statements(text)
    lists = [(line, found[1]) for line, statement in statements if (found := POINTS.fullmatch(statement))]
    others = [each for each in statements if not POINTS.fullmatch(each[1]) and not HEADING.fullmatch(each[1])]
    if len(lists) > 1 or not others:
        return None
    if not lists:
        _refuse_without_points(others, has_heading=len(others) < len(statements))
        return None

    line, points = lists[0][0], _points(lists[0][1])
    known = set(points)
    pool = [_classifier(*each, known) for each in others]
    # Variables, as in "points: A B C; x: 1 2 3; y: + - +", have a value for each point. Under a header such as
    # "points scored,team", no line names a point.
    listing = [each for each in pool if each.misses]
    fitting = [each for each in listing if _lists_some_of(known, each)]
    do_most_fit = bool(fitting) and 2 * len(fitting) >= len(listing)
    if _has_repeats(points) or not do_most_fit:
        return None
    for each in pool:
        if unknown := [name for name in each.misses if name not in known]:
            raise LabError("pool.no-point", line=each.line, name=each.name[:40], point=unknown[0][:40])

    check_shape(len(points), len(pool) + 2)
    missed = [set(each.misses) for each in pool]
    rows = [(line, [point, *(WRONG if point in misses else RIGHT for misses in missed), RIGHT]) for point in points]
    roles: dict[int, Role] = dict.fromkeys(range(1, len(pool) + 1), "feature")
    roles |= {0: "name", len(pool) + 1: "label"}
    return replace(grid_of_rows(rows), names=["point", *(each.name for each in pool), "y"], roles=roles, is_pool=True)


def _lists_some_of(points: set[str], classifier: Classifier) -> bool:
    misses = classifier.misses
    is_some = len(misses) < len(points) or bool(CLASSIFIER_NAME.fullmatch(classifier.name))
    return is_some and not _has_repeats(misses) and set(misses) <= points


def _has_repeats(names: list[str]) -> bool:
    return len(set(names)) < len(names)


def _statements(text: str) -> list[tuple[int, str]]:
    statements = []
    for number, line in enumerate(text.split("\n"), 1):
        line = tidy(without_mathematics(line).strip().replace("\t", "|")).strip("| ")
        if not is_blank([line]) and not is_comment([line]):
            parts = (part.strip(" .。") for part in BETWEEN_STATEMENTS.split(line))
            statements += [(number, part) for part in parts if part]
    return statements


def _classifier(line: int, statement: str, points: set[str]) -> Classifier:
    found = next(filter(None, (pattern.fullmatch(statement) for pattern in NAMED_LISTS)))
    misses = []
    for word in _points(found["misses"].removeprefix(" points")):
        if word in points:
            misses.append(word)
        elif word.lower() not in NONE:
            misses += list(word) if word.isalpha() and set(word) <= points else [word]  # as in ABD
    return Classifier(line, found["name"].strip(" |"), misses)


def _points(text: str) -> list[str]:
    """A list of names, or a range such as "A to G" or "x1 - x8"."""
    found = RANGE.fullmatch(text.strip())
    if found and found[1] and found[4]:
        return list(map(chr, range(ord(found[1]), ord(found[4]) + 1)))
    if found and found[3] and found[5]:
        numbers = range(int(found[3]), int(found[5]) + 1)
        check_spelled_out(len(numbers))
        return [f"{found[2]}{number}" for number in numbers]
    return [word for word in BETWEEN_POINTS.split(text) if word]


def _refuse_without_points(statements: list[tuple[int, str]], has_heading: bool) -> None:
    """A point that every classifier gets right would be in no list, and it changes every weight."""
    if not has_heading and not CLASSIFIER_NAME.match(statements[0][1]):
        return
    pool = [_classifier(*each, set()) for each in statements]
    is_ragged = len({len(each.misses) for each in pool} - {0}) > 1  # so that it is no ordinary table
    are_named = (has_heading and is_ragged) or all(CLASSIFIER_NAME.fullmatch(each.name) for each in pool)
    misses = [name for each in pool for name in each.misses]
    are_points = all(map(str.isupper, misses)) and not any(_has_repeats(each.misses) for each in pool)
    if are_named and misses and are_points:
        raise LabError("pool.no-points", example=" ".join(sorted(set(misses))[:12]))
