"""Numbers, dates and categories."""

import math
from datetime import datetime

import numpy as np
import pytest

from adaboost_lab.data import Column, ReadOptions, Source, read_training, read_typed
from adaboost_lab.text.messages import LabError, render
from tests.engine.data.columns import read, refusal, with_label


@pytest.mark.parametrize(
    ("text", "value"),
    [("+.5", 0.5), ("1.", 1), ("1e-3", 0.001), ("1,5E+2", 150), ("−３", -3), ("5-", -5), ("(1,200)", -1200),
     ("-$5", -5), ("$-5", -5), ("5 €", 5), ("12,34,567", 1234567), ("1.234.567", 1234567), ("0,123", 0.123),
     ("1,2,3", None), ("1 2", None), ("1.2.3", None), ("--1", None), ("1e999", None), ("1_0", None), ("inf", None),
     ("5 kg", None), ("$", None), ("$ (5.50)", -5.5), (" $ -  ", 0), ("- €", 0), ("-(5)", None),
     ("5,-", None), ("5.-", None)],
)  # fmt: skip
def test_numbers(text, value):
    assert Column("v").read(text) == value


@pytest.mark.parametrize(
    "text",
    ["2024-01-31 14:30", "2024/1/31 2:30 PM", "31/01/2024 14:30:00", "1/31/24 14:30", "31.01.2024 14:30",
     "31-Jan-24 14:30", "January 31, 2024, 2:30pm", "Jan-31-2024 14:30",
     "2024年1月31日 14:30", "2024-01-31T20:00:00.0+05:30", "2024/01/31 10:30:00 PM GMT+8",
     "Wednesday, January 31st, 2024 2:30 p.m.", "31jan2024:14:30:00", "2024/1/31 下午2:30", "31. 1. 2024 14:30",
     "45322.604166667"],
)  # fmt: skip
def test_dates(text):
    days = Column("d", "date").read(text)
    assert days * 86400 == pytest.approx(
        (datetime(2024, 1, 31, 14, 30) - datetime(1970, 1, 1)).total_seconds(), abs=1e-3
    )
    assert Column("d", "date").show(days) == "2024-01-31 14:30:00"


def test_a_month_as_excel_shows_it_is_a_date():
    dataset = read(with_label(["Dec-99", "Jan-00"])).dataset
    assert list(map(dataset.schema.features[0].show, dataset.X[:, 0])) == ["1999-12-01", "2000-01-01"]


def test_one_date_tells_the_order_of_the_others():
    for cells in (["01/02/2024", "13/02/2024"], ["02/01/2024", "02/13/2024"]):
        dataset = read(with_label(cells)).dataset
        column = dataset.schema.features[0]
        assert [column.show(value) for value in dataset.X[:, 0]] == ["2024-02-01", "2024-02-13"]
        assert column.read(cells[0]) == dataset.X[0, 0]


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
    assert read(with_label(["12%", 50, "30%", 0, "7%"])).dataset.X[:, 0].tolist() == [0.12, 0.5, 0.3, 0, 0.07]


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


@pytest.mark.parametrize(
    "cells",
    [
        ["1 day", "2 days", "3 days", "4 days"],
        ["1 lb", "2 lb", "3 lb", "4 lbs"],
        ["1 sq ft", "2 sq ft", "3 sq ft", "4 sq ft"],
        ["1 sq. m", "2 sq. m", "3 sq. m", "4 sq. m"],
    ],
)
def test_a_unit_may_be_a_plural_or_a_square(cells):
    assert read(with_label(cells)).dataset.X[:, 0].tolist() == [1, 2, 3, 4]


def test_a_unit_and_its_plural_together_outnumber_the_bare_cells():
    assert read(with_label(["1 day", "2 days", "3 days", "4", "5"])).dataset.X[:, 0].tolist() == [1, 2, 3, 4, 5]


def test_milliseconds_are_not_the_plural_of_metres():
    assert "“3 ms”" in render(refusal(with_label(["1 m", "2 m", "3 ms", "4 m"])))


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
    ("cells", "is_mixed"), [([1, 2, 3, "few", 2], True), (["1Fam"] * 3 + ["Duplex", "Row"], False)]
)
def test_categories_are_pointed_out_only_if_they_may_be_numbers(cells, is_mixed):
    assert bool(read(with_label(cells * 3 + ["few"])).plan.columns[0].reason) == is_mixed


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        (["Yes", "yes ", "YES", "yes.", "Yes", "No", "NO", "No"], ("No", "Yes")),
        ([">5K", ">5K.", "<5K", ">5K"], ("<5K", ">5K")),
        (["AA", "Aa", "aa", "AA"], ("AA", "Aa", "aa")),
        (["AABB", "AaBb", "aabb", "AABB"], ("AABB", "AaBb", "aabb")),
        (["Y", "y", "N", "Y"], ("N", "Y")),
        (["a", "A", "y", "Y", "a"], ("A", "Y", "a", "y")),
        (["café", "cafe\u0301", "café", "none"], ("café", "none")),
    ],
)
def test_spellings_of_one_value(cells, categories):
    assert read(with_label(cells)).dataset.schema.features[0].categories == categories


def test_times_and_durations_are_hours():
    cells = ["09:30", "9:45 pm", "12:15 AM", "30:00:36", '"1 day, 2:00:00"', "2h"]
    dataset = read(with_label(cells)).dataset
    assert dataset.X[:, 0].tolist() == [9.5, 21.75, 0.25, 30.01, 26, 2]
    assert read_typed(dataset.schema.features[0], "10:30") == 10.5
    assert read({"x": [1, 2, 3], "y": ["09:00", "17:00", "09:00"]}).dataset.schema.classes == ("09:00", "17:00")
    assert refusal(with_label([1, 2, "2:30", 4])).code == "data.strays"


def test_na_is_a_value_among_codes_only():
    dataset = read(with_label(["EU", "NA", "", "APAC"])).dataset
    assert dataset.schema.features[0].categories == ("EU", "NA", "APAC")
    assert dataset.schema.features[0].read("NA") == dataset.X[1, 0] == 1
    assert read(with_label(["YES", "NA", "", "NO"])).dataset.schema.features[0].categories == ("NO", "YES")


def test_each_non_numeric_cell_is_named_once():
    error = refusal(with_label([1, 2] * 100 + ["5+"] * 7 + ["studio"]))
    assert (error.details["count"], [cell.details["value"] for cell in error.details["cells"]]) == (8, ["5+", "studio"])


def test_amounts_that_are_left_out_for_their_words_can_be_read_as_numbers():
    incomes = [1000 + row * 37 if row % 8 else "unknown" for row in range(80)]
    table = {"income": incomes, "age": [20, 30, 40, 50, 60] * 16, "label": [0, 1] * 40}
    [note] = read(table).notes
    assert note.code == "data.mixed-unused"
    income = read(table, kinds={str(note.details["number"]): "number"}, strays_missing=True).plan.columns[0]
    assert (income.role, income.column.kind) == ("feature", "number")
