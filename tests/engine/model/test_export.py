import csv
import io
import re
import sys
from datetime import date

import numpy as np
import pytest

from adaboost_lab.boosting import Branch, Leaf, Split, Tree, WeightedMajority, WeightedSum
from adaboost_lab.boosting.algorithms import AdaBoost, BoostingTree
from adaboost_lab.data import Column, Schema
from adaboost_lab.model import Model
from adaboost_lab.model.export import python_function
from tests.engine.model.messy import EVERY_KIND, NAMES, new_rows, trained, with_many_categories


def exported(model, language="en"):
    namespace = {}
    exec(python_function(model, language), namespace)
    return namespace


def cells_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.mark.parametrize(("task", "algorithm", "depth"), EVERY_KIND)
def test_predicts_as_the_model_does(task, algorithm, depth):
    model = trained(task, algorithm=algorithm, depth=depth)
    text, rows = new_rows(model)
    function = exported(model)
    predicted = [function["predict"](row) for row in cells_of(text)]
    if task:
        assert predicted == [model.schema.classes[index] for index in model.predict(rows.X)]
        probabilities = [list(function["probabilities"](row).values()) for row in cells_of(text)]
        assert np.allclose(probabilities, model.ensemble.probabilities(model.ensemble.scores(rows.X)), atol=1e-12)
    else:
        assert np.allclose(predicted, model.predict(rows.X), rtol=1e-12, atol=1e-12)
    assert len(set(predicted)) > 1


@pytest.mark.parametrize("threshold", [0, 0.1, 0.9, 1])
def test_keeps_the_decision_threshold(threshold):
    model = trained(2, threshold)
    text, rows = new_rows(model)
    predict = exported(model)["predict"]
    positive = model.ensemble.probabilities(model.ensemble.scores(rows.X))[:, 1] > threshold
    assert [predict(row) == model.schema.classes[1] for row in cells_of(text)] == positive.tolist()
    assert model.predict(rows.X).tolist() == positive.tolist()


def test_takes_python_values_and_lists():
    score = exported(trained(2))["score"]
    written = score(dict(zip(NAMES, ["", "red", "2023-06-01", "LLLL", "3"], strict=True)))
    assert score([None, "red", date(2023, 6, 1), "LLLL", 3]) == written
    assert score([float("nan"), "red", date(2023, 6, 1), "LLLL", 3.0]) == written


def test_refuses_a_row_it_cannot_read():
    predict = exported(trained(2))["predict"]
    with pytest.raises(ValueError, match="'lots'"):
        predict(["lots", "red", "2023-06-01", "LLLL", 3])
    with pytest.raises(KeyError, match="day"):
        predict({name: "" for name in NAMES if name != "day"})


@pytest.mark.parametrize("language", ["en", "zh"])
def test_needs_only_the_standard_library(language):
    source = python_function(trained(2), language)
    assert set(re.findall(r"^\s*(?:from|import) (\w+)", source, re.MULTILINE)) <= sys.stdlib_module_names
    assert callable(exported(trained(2), language)["predict"])


@pytest.mark.parametrize("grows_left", [True, False])
def test_the_deepest_tree_still_compiles(grows_left):
    node = Leaf(0.0)
    for level in range(1, 101):
        sides = (node, Leaf(float(level))) if grows_left else (Leaf(float(level)), node)
        node = Branch(Split(0, float(level if grows_left else -level)), *sides)
    model = Model(Schema((Column("x"),), "y", ()), BoostingTree, WeightedSum(0, (Tree(node),), (1.0,)))
    values = np.arange(-101.0, 102.0)
    predict = exported(model)["predict"]
    assert [predict([value]) for value in values] == model.predict(values[:, None]).tolist()


def test_every_kind_of_split_routes_alike():
    schema = Schema((Column("n"), Column("c", "category", ("a", "b", "c"))), "y", ("no", "yes"))
    rows = [(n, c) for n in ("", "0", "1", "2") for c in ("", "a", "b", "c", "new")]
    X = np.array([[column.read(cell) for column, cell in zip(schema.features, row, strict=True)] for row in rows])
    for split in (Split(0, 1.0), Split(0, np.inf), Split(1, np.inf), Split(1, 0, (0,), (1,)), Split(1, 0, (0, 1), ())):
        for missing_left, heavier_left in [(True, True), (True, False), (False, True), (False, False)]:
            root = Branch(split._replace(missing_left=missing_left, heavier_left=heavier_left), Leaf(0), Leaf(1))
            model = Model(schema, AdaBoost, WeightedMajority(2, (Tree(root),), (1.0,)))
            assert list(map(exported(model)["predict"], rows)) == [schema.classes[each] for each in model.predict(X)]


def test_large_sets_of_categories_are_written_as_codes():
    model = with_many_categories()
    column = model.schema.features[0]
    cells = [*column.categories[::7], "", "new", "missing", "None"]
    X = np.array([[column.read(cell)] for cell in cells])
    predict = exported(model)["predict"]
    assert [predict([cell]) for cell in cells] == model.predict(X).tolist()
    assert python_function(model).count("'c") < 2 * len(column.categories)
