"""Kinds, roles and labels."""

import math
import random
from datetime import datetime

import numpy as np
import pytest

from adaboost_lab.data import Column, ReadOptions, Source, interpret, read_table, read_training
from adaboost_lab.data.values import parse_date, parse_number
from adaboost_lab.messages import LabError, render


def text_of(columns, separator=",", header=True):
    rows = [*([columns] if header else []), *zip(*columns.values(), strict=True)]
    return "\n".join(separator.join(map(str, row)) for row in rows)


def read(columns, separator=",", header=True, **options):
    return read_training(Source("", text_of(columns, separator, header)), ReadOptions(**options))


def with_label(cells, **more):
    return {"v": cells, **more, "y": [("a", "b")[at % 2] for at in range(len(cells))]}


def refusal(columns, separator=",", **options):
    with pytest.raises(LabError) as caught:
        read(columns, separator, **options)
    return caught.value.message


def features(reading):
    return [column.name for column in reading.dataset.schema.features]


def noise(count=40, seed=0):
    generator = random.Random(seed)
    return [round(generator.uniform(0, 9), 2) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "value"),
    [("+.5", 0.5), ("1.", 1), ("1e-3", 0.001), ("1,5E+2", 150), ("−３", -3), ("5-", -5), ("(1,200)", -1200),
     ("-$5", -5), ("$-5", -5), ("5 €", 5), ("12,34,567", 1234567), ("1.234.567", 1234567), ("0,123", 0.123),
     ("1,2,3", None), ("1 2", None), ("1.2.3", None), ("--1", None), ("1e999", None), ("1_0", None), ("inf", None),
     ("5 kg", None), ("$", None), (".", None), ("$ (5.50)", -5.5), (" $ -  ", 0), ("- €", 0), ("-(5)", None)],
)  # fmt: skip
def test_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    "text",
    ["2024-01-31 14:30", "2024/1/31 2:30 PM", "31/01/2024 14:30:00", "1/31/24 14:30", "31.01.2024 14:30",
     "31-Jan-24 14:30", "January 31, 2024, 2:30pm", "Jan-31-2024 14:30",
     "2024年1月31日 14:30", "2024-01-31T20:00:00.0+05:30", "2024/01/31 10:30:00 PM GMT+8",
     "Wednesday, January 31st, 2024 2:30 p.m.", "31jan2024:14:30:00", "2024/1/31 下午2:30", "31. 1. 2024 14:30",
     "45322.604166667"],
)  # fmt: skip
def test_dates(text):
    days = parse_date(text)
    assert days * 86400 == pytest.approx(
        (datetime(2024, 1, 31, 14, 30) - datetime(1970, 1, 1)).total_seconds(), abs=1e-3
    )
    assert Column("d", "date").show(days) == "2024-01-31 14:30:00"


def test_one_date_tells_the_order_of_the_others():
    for cells in (["01/02/2024", "13/02/2024"], ["02/01/2024", "02/13/2024"]):
        dataset = read(with_label(cells)).dataset
        column = dataset.schema.features[0]
        assert [column.show(value) for value in dataset.X[:, 0]] == ["2024-02-01", "2024-02-13"]
        assert column.parse(cells[0]) == dataset.X[0, 0]


def test_dates_that_read_both_ways_are_not_guessed():
    table = with_label(["01/02/2024", "03/02/2024"])
    assert refusal(table).code == "data.two-dates"
    assert np.diff(read(table, dates="day-first").dataset.X[:, 0]) == [2]
    assert np.diff(read(table, dates="month-first").dataset.X[:, 0]) == [60]


def test_a_short_year_that_may_come_first_is_not_guessed():
    table = with_label([f"24-01-{day}" for day in range(10, 30)])
    assert refusal(table).code == "data.year-first"
    assert np.diff(read(table, dates="day-first").dataset.X[:2, 0]) == [365]
    assert np.diff(read(with_label([f"{day}-01-24" for day in range(10, 30)])).dataset.X[:2, 0]) == [1]


@pytest.mark.parametrize(
    ("name", "cells", "shown"),
    [
        ("OrderDate", [45322, 45323], "2024-01-31"),
        ("date", [20240131, 20240201], "2024-01-31"),
        ("paid to date", [45322, 45323], "45322"),
        ("date", [45322, 7], "45322"),
        ("ZIP code", ["02139", "10001"], "02139"),
    ],
)
def test_a_name_tells_dates_and_postcodes_from_numbers(name, cells, shown):
    dataset = read({name: cells, "y": "ab"}).dataset
    assert dataset.schema.features[0].show(dataset.X[0, 0]) == shown


def test_numbers_on_two_scales_are_not_mixed():
    for cells in (["1.2万", 8000, "3万"], ["12%", 0.5, "30%"]):
        assert dict(refusal(with_label(cells)).details) == {"column": "v", "value": str(cells[1])}
    assert read(with_label(["12%", 50, "30%", 0, "7%"])).dataset.X[:, 0].tolist() == [12, 50, 30, 0, 7]


@pytest.mark.parametrize(
    ("cells", "other", "separator", "values"),
    [
        (["1,234", "2,5"], [0, 0], "\t", [1.234, 2.5]),
        (["1,234", "2.5"], [0, 0], "\t", [1234, 2.5]),
        (["1,234", "900"], ["0.5", "1"], "\t", [1234, 900]),
        (["1.234", "900"], ["0,5", "1"], ";", [1234, 900]),
        (["45,000", "900"], [0, 0], "\t", [45000, 900]),
        (['"1,234"', "900"], [0, 0], ",", [1234, 900]),
        (["1,234", "9,001"], [0, 0], ";", [1.234, 9.001]),
        (["1,234", "900", "5", "71"], [0] * 4, ";", [1234, 900, 5, 71]),
        (["1.234", "900", "5", "71"], [0] * 4, ";", [1234, 900, 5, 71]),
        (["1,234", "2900"], [0, 0], "\t", [1.234, 2900]),
        (["1.234", "900"], [0, 0], "\t", [1.234, 900]),
    ],
)
def test_the_file_tells_its_decimal_mark(cells, other, separator, values):
    assert read(with_label(cells, other=other), separator).dataset.X[:, 0].tolist() == values


def test_numbers_that_read_both_ways_are_not_guessed():
    table = with_label(["1,234", "900"])
    assert refusal(table, "\t").code == refusal(table, ";").code == "data.two-numbers"
    assert refusal(with_label(["1.234", "5.120", "7.001", 900, 17, 250]), "\t").code == "data.two-numbers"
    assert read(table, "\t", decimal="comma").dataset.X[0, 0] == 1.234
    assert read(table, "\t", decimal="point").dataset.X[0, 0] == 1234


def test_gaps_are_missing_and_no_row_is_dropped():
    X = read(with_label([1, "", "?", "NA", "n/a", "NaN", "#WERT!", "-", 2])).dataset.X
    assert np.isnan(X[:, 0]).tolist() == [False, *[True] * 7, False]


@pytest.mark.parametrize("stray", ["abc", "inf", "about 3", "1..2", "3 kg"])
def test_a_stray_word_is_named_and_can_be_read_as_missing(stray):
    table = with_label([1, 2, stray, 4])
    assert render(refusal(table)) == f"v holds numbers, except for “{stray}” (line 4, column 1)."
    assert math.isnan(read(table, strays_missing=True).dataset.X[2, 0])
    assert stray in read(table, kinds={"v": "category"}).dataset.schema.features[0].categories


def test_a_stray_in_the_first_row_is_not_a_header():
    with pytest.raises(LabError, match="line 1, column 1"):
        read({"x": ["l", 2, 3, 4], "y": [1, 1, -1, -1]}, header=False)


def test_a_stray_among_samples_in_columns_is_placed_as_the_user_sees_it():
    with pytest.raises(LabError, match="line 1, column 4"):
        read_training(Source("", "x 1 2 o 4\ny 1 1 -1 -1"), ReadOptions())


def test_more_than_one_word_in_twenty_makes_categories():
    assert refusal(with_label([1, 2] * 19 + ["5more"] * 2)).code == "data.strays"
    assert read(with_label([1, 2] * 19 + ["5more"] * 3)).dataset.schema.features[0].categories == ("1", "2", "5more")


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        (["Yes", "yes ", "YES", "yes.", "Yes", "No", "NO", "No"], ("No", "Yes")),
        (["AA", "Aa", "aa", "AA"], ("AA", "Aa", "aa")),
        (["AABB", "AaBb", "aabb", "AABB"], ("AABB", "AaBb", "aabb")),
        (["Y", "y", "N", "Y"], ("N", "Y")),
        (["a", "A", "y", "Y", "a"], ("A", "Y", "a", "y")),
        (["café", "cafe\u0301", "café", "none"], ("café", "none")),
    ],
)
def test_spellings_of_one_value(cells, categories):
    assert read(with_label(cells)).dataset.schema.features[0].categories == categories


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
    assert read(table, merge_label={"not-ill": "not ill"}).dataset.y.tolist() == [1, 1, 0, 1]


def test_many_numbers_mean_regression_unless_told_otherwise():
    table = {"x": range(1, 11), "y": [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]}
    for header in (True, False):
        dataset = read(table, header=header).dataset
        assert (dataset.schema.classes, dataset.y.tolist(), dataset.X[:, 0].tolist()) == ((), table["y"], [*table["x"]])
    assert len(read(table, task="classification").dataset.schema.classes) == 10
    assert read({"x": [1, 2, 3], "y": [0, 1, 0]}, task="regression").dataset.y.dtype == np.float64
    assert "“1e200” (line 3, column 2)" in render(refusal({"x": [1, 2, 3], "y": [0.5, "1e200", 2]}))
    assert refusal({"x": noise(101), "y": range(101)}, task="classification").code == "data.too-many-classes"


TWO, THREE = ["u", "v"] * 20, [1, 2, 3, 1] * 10


@pytest.mark.parametrize(
    ("table", "label", "others"),
    [
        ({"a": noise(), "b": TWO}, "b", []),
        ({"a": TWO, "b": noise(), "c": THREE}, "c", ["a"]),
        ({"a": THREE, "b": noise(), "c": noise()}, "a", ["c"]),
        ({"a": noise(), "Class": TWO, "c": THREE}, "Class", ["c"]),
        ({"a": noise(), "label": TWO, "c": THREE}, "label", []),
        ({"survived": TWO, "class": THREE, "fare": noise()}, "survived", ["class"]),
        ({"a": noise(), "class": THREE, "target": TWO}, "target", ["class"]),
        ({"Attrition_Flag": TWO, "a": noise(), "b": noise()}, "Attrition_Flag", ["b"]),
        ({"a": noise(), "是否违约": TWO, "b": noise()}, "是否违约", ["b"]),
        ({"carat": noise(), "price": noise(), "x": noise(), "y": noise(), "z": noise()}, "price", ["z"]),
        ({"X": THREE, "Y": THREE, "wind": noise(), "area": noise()}, "area", []),
        ({"a": noise(), "Survived": TWO, "c": THREE}, "Survived", ["c"]),
        ({"region": TWO, "size": noise(), "price": noise()}, "price", ["region"]),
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
    assert read(votes, header=False).plan.label.index == 0
    assert read(votes | {"won": THREE}, header=False).plan.label.index == 6


def test_without_a_header_the_label_is_at_the_other_end_from_the_names():
    table = {str(at): noise(seed=at) for at in range(4)} | {"origin": THREE}
    names = {"who": [f"car {at}" for at in range(40)]}
    assert read(table | {"origin": [0, 1] * 20} | names, header=False).plan.label.index == 4
    reading = read(table | names, header=False)
    assert (reading.plan.label.index, reading.plan.other_labels) == (0, [4])
    assert read(table, header=False).plan.label.index == 4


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


def test_times_and_durations_are_hours():
    cells = ["09:30", "9:45 pm", "12:15 AM", "30:00:36", '"1 day, 2:00:00"', "2h"]
    dataset = read(with_label(cells)).dataset
    assert dataset.X[:, 0].tolist() == [9.5, 21.75, 0.25, 30.01, 26, 2]
    assert dataset.schema.features[0].parse("10:30") == 10.5
    assert read({"x": [1, 2, 3], "y": ["09:00", "17:00", "09:00"]}).dataset.schema.classes == ("09:00", "17:00")
    assert refusal(with_label([1, 2, "2:30", 4])).code == "data.strays"


def test_na_is_a_value_among_regions_only():
    dataset = read(with_label(["EU", "NA", "", "APAC"])).dataset
    assert dataset.schema.features[0].categories == ("EU", "NA", "APAC")
    assert dataset.schema.features[0].parse("NA") == dataset.X[1, 0] == 1
    assert read(with_label(["TX", "NA", "", "NY"])).dataset.schema.features[0].categories == ("NY", "TX")


def test_a_column_is_chosen_by_name_or_by_number_from_one():
    table = {"Sepal.Length": TWO, "b": THREE, "c": TWO}
    assert [read(table, label=name).plan.label.index for name in ("b", "1", "sepal length")] == [1, 0, 0]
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
    assert (reading.plan.label.index, reading.feature_indices, features(reading)) == (1, (2, 3), ["x2", "x3"])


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
