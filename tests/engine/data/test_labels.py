"""Which column is the label, and its classes."""

import random

import numpy as np
import pytest

from adaboost_lab.data.cells import Words
from adaboost_lab.data.labels import lookalikes
from adaboost_lab.text.messages import render
from tests.engine.data.columns import THREE, TWO, noise, read, refusal


@pytest.mark.parametrize(
    ("labels", "classes"),
    [("1 1.0 +1 1.000000 -1", "-1 1"), ("10 9 10", "9 10"), ("是 否", "否 是"), ("TRUE false", "false TRUE"),
     ("yes zero", "zero yes"), ("ill no ill", "no ill"), ("cat dog", "cat dog"),
     ("2 10 1 " * 5, "1 2 10")],
)  # fmt: skip
def test_classes_and_which_is_positive(labels, classes):
    dataset = read({"x": noise(len(labels.split())), "y": labels.split()}).dataset
    assert dataset.schema.classes == tuple(classes.split())


def test_the_positive_class_can_be_swapped():
    dataset = read({"x": [1, 2, 3], "y": ["no", "yes", "no"]}, positive="No").dataset
    assert (dataset.schema.classes, dataset.y.tolist()) == (("yes", "no"), [1, 0, 1])


def test_one_class_names_the_label():
    assert "ill has only one class" in render(refusal({"x": [1, 2, 2], "z": [0, 1, 0], "ill": [1, 1.0, "+1"]}))


def test_an_unfilled_label_is_not_replaced_by_a_feature():
    assert refusal({"a": noise(), "b": noise(), "ripe": [""] * 40}).code == "data.no-labels"


def test_a_label_with_a_slip_is_pointed_out_and_can_be_merged():
    table = {"x": [1, 2, 3, 4], "y": ["not ill", "not-ill", "ill", "not ill"]}
    assert [dict(note.details) for note in read(table).notes] == [{"value": "not-ill", "match": "not ill"}]
    assert read(table, merge_label={"not-ill": "not ill"}).dataset.y.tolist() == [0, 0, 1, 0]


def test_many_numbers_mean_regression_unless_told_otherwise():
    table = {"x": range(1, 11), "y": [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]}
    for header in (True, False):
        dataset = read(table, header=header).dataset
        assert (dataset.schema.classes, dataset.y.tolist(), dataset.X[:, 0].tolist()) == ((), table["y"], [*table["x"]])
    assert len(read(table, task="classification").dataset.schema.classes) == 10
    assert read({"x": [1, 2, 3], "y": [0, 1, 0]}, task="regression").dataset.y.dtype == np.float64
    assert "“1e200” (line 3, column 2)" in render(refusal({"x": [1, 2, 3], "y": [0.5, "1e200", 2]}))
    assert refusal({"x": noise(101), "y": range(101)}, task="classification").code == "data.too-many-classes"


@pytest.mark.parametrize(
    ("table", "label", "others"),
    [
        ({"a": noise(), "b": TWO}, "b", []),
        ({"a": TWO, "b": noise(), "c": THREE}, "c", ["a"]),
        ({"a": THREE, "b": noise(), "c": noise()}, "a", ["c"]),
        ({"a": noise(), "Class": TWO, "c": THREE}, "Class", ["c"]),
        ({"a": noise(), "label": TWO, "c": THREE}, "label", []),
        ({"survived": TWO, "class": THREE, "fare": noise()}, "survived", ["class", "fare"]),
        ({"a": noise(), "class": THREE, "target": TWO}, "target", ["class"]),
        ({"Attrition_Flag": TWO, "a": noise(), "b": noise()}, "Attrition_Flag", ["b"]),
        ({"a": noise(), "是否违约": TWO, "b": noise()}, "是否违约", ["b"]),
        ({"carat": noise(), "price": noise(), "x": noise(), "y": noise(), "z": noise()}, "price", ["z"]),
        ({"X": THREE, "Y": THREE, "wind": noise(), "area": noise()}, "area", []),
        ({"gender": TWO, "a": noise(), "Churn": TWO}, "Churn", []),
        ({"a": noise(), "Survived": TWO, "c": THREE}, "Survived", ["c"]),
        ({"region": TWO, "size": noise(), "price": noise()}, "price", ["region"]),
        ({"year": THREE, "a": noise(), "b": noise()}, "b", []),
        ({"x": noise(), "y": noise(), "colour": TWO}, "colour", []),
        ({"a": noise(), "b": TWO, "remark": [f"row {at} is fine" for at in range(40)]}, "b", []),
        ({"a": noise(), "b": TWO, "Notes": ["ok"] * 40}, "b", []),
        ({"a": noise(), "b": TWO, "checked": ["ok"] + [""] * 39}, "b", []),
    ],
)
def test_the_label_is_guessed_and_its_rivals_named(table, label, others):
    reading = read(table)
    assert reading.dataset.schema.label == label
    assert [name for note in reading.notes for name in note.details.get("others", [])] == others


def test_words_before_columns_that_are_all_alike_are_the_label():
    votes = {"party": TWO} | {str(at): random.Random(at).choices("yn?", k=40) for at in range(5)}
    assert read(votes, header=False).plan.label == 0
    assert read(votes | {"won": THREE}, header=False).plan.label == 6


def test_without_a_header_the_label_is_at_the_other_end_from_the_names():
    table = {str(at): noise(seed=at) for at in range(4)} | {"origin": THREE}
    names = {"who": [f"car {at}" for at in range(40)]}
    assert read(table | {"origin": [0, 1] * 20} | names, header=False).plan.label == 4
    reading = read(table | names, header=False)
    assert (reading.plan.label, reading.plan.other_labels) == (0, (4,))
    assert read(table, header=False).plan.label == 4


@pytest.mark.parametrize(("labels", "alike"), [("Y Y T N N", [("T", "Y")]), ("A B C D E F N T Y Z", [])])
def test_y_and_t_are_alike_only_in_a_label_of_yes_and_no(labels, alike):
    names, codes = np.unique(labels.split(), return_inverse=True)
    assert list(lookalikes(Words(names.tolist(), codes))) == alike
