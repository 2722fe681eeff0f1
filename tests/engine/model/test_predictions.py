import csv
import io
from itertools import islice, repeat

import numpy as np
import pytest

from adaboost_lab.data import ReadOptions, Source, read_rows, read_training
from adaboost_lab.model.predictions import predict_rows, table_with_predictions
from adaboost_lab.runs import Run
from adaboost_lab.settings import Settings
from adaboost_lab.text.spreadsheet import PIECE_CHARACTERS, csv_pieces
from tests.engine.model.messy import new_rows, trained


def to_csv(rows):
    return "".join(csv_pieces(rows))


def read_back(text, separator=","):
    assert text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(text[1:], newline=""), delimiter=separator))


def predictions_csv(model, rows, language="en"):
    return "".join(table_with_predictions(rows.table, predict_rows(model, rows.X), language))


def predicted_for(training, new, language="en"):
    run = Run(read_training(Source("a.csv", training), ReadOptions(label="y")).dataset, Settings())
    run.finish()
    return predictions_csv(run.model(), read_rows(Source("b.csv", new), run.schema, ReadOptions()), language)


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1", "\r\n=1", "-1+1", "-2+cmd|' /C calc'!A0", "＝1", "-1-"]
)
def test_formulas_become_text(text):
    assert read_back(to_csv([[text]])) == [[f"'{text}"]]


@pytest.mark.parametrize("text", ["-1", "+1", "-0.5", "-.5", "-1e-3", "-1,234.5", "-1 234,5", "-5%", "-$5", "-", "a=b"])
def test_numbers_and_plain_text_are_left_alone(text):
    assert read_back(to_csv([[text]])) == [[text]]


def test_a_formula_cannot_hide_behind_another_separator():
    assert to_csv([["a;=1+1", 2], ["a;b", 2]]) == '\ufeff"a;=1+1","2"\r\na;b,2\r\n'


def test_numbers_keep_every_digit_and_gaps_are_empty():
    row = [-0.1 - 0.2, np.float64(-1.5), np.int32(3), None, np.nan]
    assert read_back(to_csv([row])) == [["-0.30000000000000004", "-1.5", "3", "", ""]]


@pytest.mark.parametrize(
    ("task", "added"),
    [
        (2, ["prediction", "probability of o'high"]),
        (3, ["prediction", "probability of prediction"]),
        (0, ["prediction"]),
    ],
)
def test_the_file_comes_back_whole_with_predictions_on_the_right(task, added):
    model = trained(task)
    text, rows = new_rows(model)
    header, *body = read_back(predictions_csv(model, rows))
    own_header, *own_body = csv.reader(io.StringIO(text.replace("=1+1", "'=1+1"), newline=""))
    assert header == own_header + added
    assert [row[:6] for row in body] == own_body
    scores = model.ensemble.scores(rows.X)
    if not task:
        assert [float(row[6]) for row in body] == scores.tolist()
        return
    probabilities = model.ensemble.probabilities(scores)
    assert [row[6] for row in body] == [model.schema.classes[index] for index in probabilities.argmax(axis=1)]
    assert [float(row[7]) for row in body] == (probabilities[:, 1] if task == 2 else probabilities.max(axis=1)).tolist()


def test_a_piece_is_ready_before_the_later_rows_are_made():
    mark, piece = islice(csv_pieces(repeat(["a", 0.25])), 2)
    assert (mark, piece) == ("\ufeff", "a,0.25\r\n" * (PIECE_CHARACTERS // 8))


@pytest.mark.parametrize("task", [2, 3, 0])
def test_small_pieces_make_the_same_file(task, monkeypatch):
    model = trained(task)
    rows = new_rows(model)[1]
    whole = predictions_csv(model, rows)
    monkeypatch.setattr("adaboost_lab.model.predictions.ROWS_AT_ONCE", 7)
    monkeypatch.setattr("adaboost_lab.text.spreadsheet.PIECE_CHARACTERS", 500)
    pieces = list(table_with_predictions(rows.table, predict_rows(model, rows.X)))
    assert "".join(pieces) == whole
    assert max(map(len, pieces)) < 600


def test_a_file_with_semicolons_keeps_them_and_its_decimal_commas():
    rows = read_back(predicted_for("x;y\n0,5;a\n1,5;a\n2,5;b\n3,5;b\n", "name;x\nAnn;-0,7\nBo;3,1\n"), ";")
    assert [row[:3] for row in rows] == [["name", "x", "prediction"], ["Ann", "-0,7", "a"], ["Bo", "3,1", "b"]]
    assert rows[2][3].startswith("0,731")


@pytest.mark.parametrize("training", ["x,y\n0.5,a\n1.5,a\n2.5,b\n3.5,b\n", "x;y\n0,5;a\n1,5;a\n2,5;b\n3,5;b\n"])
@pytest.mark.parametrize(("cell", "start"), [("3,1", "0,731"), ("3", "0,731"), ("3.1", "0.731")])
def test_the_decimal_mark_is_that_of_the_file_to_predict(training, cell, start):
    rows = read_back(predicted_for(training, f"name;x\nAnn;1\nBo;{cell}\n"), ";")
    assert rows[2][3].startswith(start)


def test_added_columns_do_not_take_a_name_in_use():
    header = read_back(predicted_for("x,y\n1,否\n2,否\n4,是\n7,是\n", "x,预测值\n1,a\n5,b\n", "zh"))[0]
    assert header == ["x", "预测值", "预测值 (2)", "是 的概率"]
