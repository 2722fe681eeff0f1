"""A model as Python source that needs only the standard library.

The user's names and values enter the source through `repr` alone, never inside a comment or docstring.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import fields
from importlib.resources import files
from textwrap import fill

from adaboost_lab.boosting import TIE, Leaf, Node, Split, Tree
from adaboost_lab.data import Column
from adaboost_lab.data.values import MODULES
from adaboost_lab.model import Model
from adaboost_lab.model.rules import count_leaves
from adaboost_lab.text.messages import LabError, render, say

INDENT = "    "
# Python needs about a kilobyte to compile each item of a list, so a larger set of categories is one string of codes.
MOST_CATEGORIES_NAMED = 30

_TWO_CLASSES = """
def predict(row):
    return CLASSES[1] if score(row) - CUTOFF > TIE else CLASSES[0]


def probabilities(row):
    positive = {positive}
    return {{CLASSES[0]: 1 - positive, CLASSES[1]: positive}}
"""
_MANY_CLASSES = """
def predict(row):
    totals = score(row)
    return next(name for name in CLASSES if totals[name] >= max(totals.values()) - TIE)


def probabilities(row):
    totals = score(row)
    odds = {{name: {odds} for name, total in totals.items()}}
    return {{name: each / sum(odds.values()) for name, each in odds.items()}}


def score(row):
    x = read_row(row)
    totals = dict.fromkeys(CLASSES, 0.0)
    for alpha, tree in ROUNDS:
        totals[tree(x)] += alpha
    return totals
"""
_SUM = """
def {name}(row):
    x = read_row(row)
    return sum({vote} for alpha, tree in ROUNDS)
"""
_MEDIAN = """
def predict(row):
    x = read_row(row)
    remaining = (0.5 - TIE) * sum(alpha for alpha, _ in ROUNDS)
    for value, alpha in sorted((tree(x), alpha) for alpha, tree in ROUNDS):
        remaining -= alpha
        if remaining <= 0:
            return value
"""
_READ_ROW = """
READERS = {name: Column(name, **plan) for name, plan in FEATURES.items()}


def read_row(row):
    given = dict(row if hasattr(row, "keys") else zip(COLUMNS, row))
    cells = {str(name).lstrip("\\ufeff").strip(): cell for name, cell in given.items()} | given
    return {name: read_cell(cells[name], column) for name, column in READERS.items()}


def read_cell(cell, column):
    text = "" if cell is None else str(cell)
    if column.kind == "category":
        place = column.read(text)
        return None if math.isnan(place) else text if place < 0 else column.categories[place]
    if not isinstance(cell, str):
        text = {"True": "1", "False": "0"}.get(text, text)
        text = text.replace(".", ",") if column.decimal_comma else text
    if column.is_written_otherwise(text):
        raise ValueError(f"{column.name!r}: {cell!r} is not written as the training file wrote it")
    value = column.read(text)
    if value is None and not column.strays_missing:
        raise ValueError(f"{column.name!r}: {cell!r} is not a {column.kind}")
    return math.nan if value is None else value
"""
_AS_DATE = """
predict_days = predict


def predict(row):
    return Column(LABEL, **LABEL_PLAN).show_prediction(predict_days(row))
"""
# The reader's modules import only each other, and here they are one.
_OWN_IMPORT = re.compile(r"^from adaboost_lab.* import .*\n", re.MULTILINE)
_IS_AMONG = """
def is_among(x, name, codes):
    return f" {codes_of(name).get(x[name])} " in f" {codes} "


@functools.cache
def codes_of(name):
    return {None: "missing"} | {category: code for code, category in enumerate(FEATURES[name]["categories"])}
"""


def python_function(model: Model, language: str = "en") -> str:
    return "".join(python_pieces(model, language))


def python_pieces(model: Model, language: str = "en") -> Iterator[str]:
    for index, part in enumerate(_parts(model, language)):
        blank_lines = "\n\n" if index else ""
        yield f"{blank_lines}{part.strip()}\n"


def _parts(model: Model, language: str) -> Iterator[str]:
    def words(code: str, prefix: str = "") -> str:
        return fill(render(say(code), language), 100, initial_indent=prefix, subsequent_indent=prefix)

    yield f'"""{words("export.about")}\n"""\n\nimport functools\nimport math\n\n{_constants(model)}'
    yield _vote(model)
    if model.schema.date_label:
        yield _AS_DATE

    yield words("export.trees", "# ")
    for m, learner in enumerate(model.ensemble.learners, 1):
        yield _tree(m, learner, model)
    rounds = (f"{INDENT}({float(alpha)!r}, tree_{m})," for m, alpha in enumerate(model.ensemble.alphas, 1))
    yield "\n".join(["ROUNDS = [", *rounds, "]"])
    if any(len(column.categories) > MOST_CATEGORIES_NAMED for column in model.schema.features):
        yield words("export.large-sets", "# ") + _IS_AMONG

    yield words("export.reading", "# ")
    # The reader's own source, so that a cell means here just what it means in the page.
    for module in MODULES:
        source = files("adaboost_lab") / "data" / "values" / f"{module}.py"
        yield _OWN_IMPORT.sub("", source.read_text(encoding="utf-8"))
    yield _READ_ROW


def _constants(model: Model) -> str:
    schema = model.schema
    lines = [
        f"ALGORITHM = {model.algorithm.name!r}",
        f"LABEL = {schema.label!r}",
        f"COLUMNS = {list(schema.all_columns)!r}",
        "FEATURES = {",
    ]
    used = model.used_features
    lines += [f"{INDENT}{column.name!r}: {_plan(column)!r}," for column in schema.features if column.name in used]
    lines += ["}", f"TIE = {TIE!r}"]
    if schema.date_label:
        lines.append(f"LABEL_PLAN = {_plan(schema.date_label)!r}")
    if schema.classes:
        lines.append(f"CLASSES = {list(model.class_values or schema.classes)!r}")
    if len(schema.classes) == 2:
        lines.append(f"CUTOFF = {_literal(model.cutoff)}  # p > {float(model.threshold)!r}")
    if len(schema.classes) > 2:
        lines.append(f"SHARPNESS = {model.ensemble.sharpness!r}")
    return "\n".join(lines)


def _plan(column: Column) -> dict[str, object]:
    """A column's kind, and whatever else is not as usual."""
    values = {each.name: getattr(column, each.name) for each in fields(column)[1:]}
    return {"kind": column.kind} | {name: value for name, value in values.items() if value != getattr(Column, name)}


def _vote(model: Model) -> str:
    ensemble, n_classes = model.ensemble, model.ensemble.n_classes
    if n_classes > 2:
        softmax = "math.exp(2 * SHARPNESS * (total - max(totals.values())))"
        return _MANY_CLASSES.format(odds="total" if ensemble.is_head_count else softmax)
    if n_classes == 2:
        vote = "alpha if tree(x) == CLASSES[1] else -alpha" if ensemble.names_classes else "alpha * tree(x)"
        logistic = "0.5 + 0.5 * math.tanh(score(row))  # = 1 / (1 + exp(-2f))"
        positive = "0.5 + 0.5 * score(row) / len(ROUNDS)" if ensemble.is_head_count else logistic
        return _TWO_CLASSES.format(positive=positive) + "\n" + _SUM.format(name="score", vote=vote)
    return _SUM.format(name="predict", vote="alpha * tree(x)") if ensemble.is_additive else _MEDIAN


def _tree(m: int, learner: object, model: Model) -> str:
    if not isinstance(learner, Tree):
        raise LabError("model.own-learner")
    return "\n".join([f"def tree_{m}(x):", *_statements(learner.root, model, INDENT)])


def _statements(node: Node, model: Model, indent: str) -> Iterator[str]:
    if isinstance(node, Leaf):
        classes = model.class_values or model.schema.classes
        value = classes[int(node.value)] if model.ensemble.names_classes else float(node.value)
        yield f"{indent}return {value!r}"
        return
    # Only the smaller side is nested, which keeps a tree of any depth within Python's limit on indentation.
    left = count_leaves(node.left) <= count_leaves(node.right)
    nested, rest = (node.left, node.right) if left else (node.right, node.left)
    column, threshold = model.schema.features[node.split.column], node.split.threshold
    remark = f"  # {column.show(threshold)}" if column.kind == "date" and math.isfinite(threshold) else ""
    yield f"{indent}if {_test(node.split, column, left)}:{remark}"
    yield from _statements(nested, model, indent + INDENT)
    yield from _statements(rest, model, indent)


def _test(split: Split, column: Column, left: bool) -> str:
    """An expression that holds for the rows that go to one side."""
    if split.is_categorical:
        return _category_test(split, column, left)
    cell = f"x[{column.name!r}]"
    takes_missing = left == split.missing_left
    if math.isinf(split.threshold) and column.kind == "category":
        return str(left) if split.missing_left else f"{cell} {'is not' if left else 'is'} None"
    comparison = f"{cell} {'>' if split.missing_left else '<='} {_literal(split.threshold)}"
    return f"not {comparison}" if takes_missing else comparison


def _category_test(split: Split, column: Column, left: bool) -> str:
    """It lists the lighter side's values, since all others, known or not, go to the heavier side."""
    codes = split.right_categories if split.heavier_left else split.left_categories
    missing_is_lighter = split.missing_left != split.heavier_left
    negation = "not " if left == split.heavier_left else ""
    if len(codes) > MOST_CATEGORIES_NAMED:
        listed = " ".join(map(str, codes)) + (" missing" if missing_is_lighter else "")
        return f"{negation}is_among(x, {column.name!r}, {listed!r})"
    named = [column.categories[code] for code in codes] + ([None] if missing_is_lighter else [])
    return f"x[{column.name!r}] {negation}in {named!r}"


def _literal(number: float) -> str:
    return repr(float(number)).replace("inf", "math.inf")
