"""Columns that are features, weights, or left out."""

import pytest

from adaboost_lab.data import ReadOptions, Source, interpret, read_table
from adaboost_lab.text.messages import render
from tests.engine.data.columns import THREE, TWO, features, noise, read, refusal, text_of


@pytest.mark.parametrize(
    ("name", "cells", "is_feature"),
    [
        ("seq", range(1, 121), False),
        ("Record", [1001 + at + at // 9 for at in range(120)], False),
        ("EmployeeNumber", range(5000, 5600, 5), False),
        ("订单号", range(5600, 5000, -5), False),
        ("year", range(1901, 2021), True),
        ("followers_num", range(5600, 5000, -5), True),
        ("dose", range(0, 600, 5), True),
    ],
)
def test_a_running_number_does_not_give_away_a_sorted_label(name, cells, is_feature):
    assert (name in features(read({"v": noise(120), name: cells, "y": "a" * 60 + "b" * 60}))) == is_feature


def test_a_column_is_chosen_by_name_or_by_number_from_one():
    table = {"Sepal.Length": TWO, "b": THREE, "c": TWO}
    assert [read(table, label=name).plan.label for name in ("b", "1", "sepal length")] == [1, 0, 0]
    assert refusal(table, label="0").code == refusal(table, label="4").code == "data.no-column"


@pytest.mark.parametrize(
    ("name", "cells", "is_feature"),
    [
        ("编号", range(1, 41), False),
        ("n", range(1, 41), False),
        ("x1", range(1, 41), True),
        ("year", range(1981, 2021), True),
        ("CustomerId", range(9000, 0, -225), False),
        ("Unnamed: 0", [*range(25), *range(15)], False),
        ("store_id", THREE, True),
        ("humid", range(0, 80, 2), True),
        ("who", [f"person {at}" for at in range(40)], False),
        ("blank", [""] * 40, False),
    ],
)
def test_ids_and_free_text_are_left_out_with_a_note(name, cells, is_feature):
    table = {name: cells, "v": noise(), "y": TWO}
    reading = read(table)
    assert (name in features(reading)) == is_feature
    assert any(name in render(note) for note in reading.notes) != is_feature
    assert name in features(read(table, roles={name: "feature"}))
    assert features(read(table, roles={"1": "ignore"})) == ["v"]


def test_row_numbers_are_the_feature_when_there_is_no_other():
    assert read({"n": range(40), "y": TWO}, header=False).dataset.X[:, 0].tolist() == list(range(40))


def test_long_codes_without_a_header_are_ids():
    reading = read({"id": range(842302, 0, -7777)[:40], "y": TWO, "a": noise(), "b": noise()}, header=False)
    assert (reading.plan.label, tuple(reading.plan.having("feature")), features(reading)) == (1, (2, 3), ["x2", "x3"])


def test_starting_weights():
    table = {"x": [1, 2, 3], "y": ["a", "a", "b"], "weights": [1, 0, 2]}
    assert read(table).dataset.weights.tolist() == [1, 0, 2]
    assert read(table, roles={"weights": "feature"}).dataset.weights is None
    assert read({"height": [1, 2, 3], "weight": [4, 5, 6], "y": ["a", "a", "b"]}).dataset.weights is None
    assert read({"d": ["1/4", "1/2", 0.25], **table}, weight="d").dataset.weights.tolist() == [0.25, 0.5, 0.25]
    assert read({**table, "weights": ["1/4", "1/2", "1/4"]}).dataset.weights.tolist() == [0.25, 0.5, 0.25]
    for bad in (-1, "", "heavy"):
        assert "line 3, column 3" in render(refusal({**table, "weights": [1, bad, 2]}))
    assert refusal({**table, "weights": [0, 0, 0]}).code == "data.no-weight"


def test_one_table_can_be_interpreted_many_ways():
    table = read_table(Source("", text_of({"a": TWO, "b": THREE, "c": noise()})), ReadOptions())
    assert interpret(table, ReadOptions(label="c")).dataset.y.tolist() == noise()
    assert interpret(table, ReadOptions(label="b")).dataset.schema.classes == ("1", "2", "3")
    assert interpret(table, ReadOptions(label="a", kinds={"b": "category"})).dataset.schema.categorical == (0,)
