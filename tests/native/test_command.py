import os
from pathlib import Path

import numpy as np
import pytest

from adaboost_lab.cli import terminal
from adaboost_lab.data import ReadOptions
from adaboost_lab.settings import Settings
from tests.engine.model.messy import table
from tests.native.command import LI_HANG_X, LI_HANG_Y, command, csv_file


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    csv_file(Path("train.csv"), x=LI_HANG_X, y=LI_HANG_Y)
    csv_file(Path("test.csv"), x=[0.5, 4.3, 7, 9.5, 4], y=[1, -1, 1, -1, 1])


def test_prints_the_textbook_table():
    assert command("train", "train.csv", "--test", "test.csv").out.splitlines()[-9:] == [
        "",
        "m  Rule                e       α       Z      ∏Z  Train wrong  Test wrong",
        "1  +1 if x ≤ 2.5  0.3000  0.4236  0.9165  0.9165            3           2",
        "2  +1 if x ≤ 8.5  0.2143  0.6496  0.8207  0.7521            3           1",
        "3  +1 if x > 5.5  0.1818  0.7520  0.7714  0.5802            0           1",
        "",
        "Stopped after 3 rounds: no training errors.",
        "Training rows: accuracy 100% (10 / 10)",
        "Test file: accuracy 80% (4 / 5)",
    ]


def test_json():
    result = command("train", "train.csv", "--test", "test.csv", "--json").json
    assert result["data"].items() >= {"rows": 10, "label": "y", "features": ["x"], "classes": ["-1", "1"]}.items()
    assert [each["error"] for each in result["rounds"]] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert [each["train_wrong"] for each in result["rounds"]] == [3, 3, 0]
    assert (result["stop"], result["test"]) == ("target-error", {"correct": 4, "rows": 5})


def test_regression_reports_squared_error():
    csv_file(Path("line.csv"), x=range(1, 11), y=[5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05])
    words = ["train", "line.csv", "--algorithm", "residual", "--depth", 1, "--rounds", 6]
    last = command(*words, "--json").json["rounds"][-1]
    assert (last["error"], last["train_squared_error"]) == (None, pytest.approx(0.1722, abs=1e-4))
    assert "RMSE 0.1312 over 10 rows" in command(*words).out


def test_every_row_trains_unless_some_are_held_out():
    Path("big.csv").write_text(table(1, 200, 2), encoding="utf-8", newline="")
    whole = command("train", "big.csv", "--json").json
    assert (whole["train"]["rows"], whole["test"]) == (200, None)
    assert "For a score on new data" in command("train", "big.csv").out
    assert command("train", "big.csv", "--holdout", 0.25, "--json").json["test"]["rows"] == 50


def test_chinese_columns_line_up():
    csv_file(Path("melons.csv"), 密度=LI_HANG_X, 好瓜=["是" if y == 1 else "否" for y in LI_HANG_Y])
    table = command("train", "melons.csv", "--language", "zh").out.split("\n\n")[1].splitlines()
    assert "规则" in table[0]
    assert len({len(line) + sum(each >= "\u4e00" for each in line) for line in table}) == 1


def test_names_cannot_drive_the_terminal():
    csv_file(Path("odd.csv"), **{'"a\nb\x9b2J"': LI_HANG_X}, y=LI_HANG_Y)
    assert "+1 if a\\nb\\x9b2J ≤ 2.5" in command("train", "odd.csv").out


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_option_is_a_flag(language):
    outcome = command("--language", language, "train", "--help")
    assert outcome.code == 0
    assert all(f"--{name.replace('_', '-')}" in outcome.out for name in Settings.table() | ReadOptions.table())


def test_labels_that_hold_an_equals_sign_can_be_matched():
    csv_file(Path("a.csv"), x=[1, 2, 4, 7], y=["<=50K", "<=50K", ">50K", ">50K"])
    csv_file(Path("b.csv"), x=[1, 8, 9], y=["<=50K a year", ">50K a year", "<=50K a year"])
    assert "<=50K a year" in command("train", "a.csv", "--test", "b.csv").error
    matches = ["--match-label", "<=50K a year=<=50K", "--match-label", ">50K a year=>50K"]
    assert command("train", "a.csv", "--test", "b.csv", *matches, "--json").json["test"] == {"correct": 2, "rows": 3}


@pytest.mark.parametrize("matches", [[], ["--match-label", "<=50K.=<=50K", "--match-label", ">50K.=>50K"]])
def test_labels_with_a_closing_full_stop_need_no_match_but_may_have_one(matches):
    csv_file(Path("a.csv"), x=[1, 2, 4, 7], y=["<=50K", "<=50K", ">50K", ">50K"])
    csv_file(Path("b.csv"), x=[1, 8, 9], y=["<=50K.", ">50K.", "<=50K."])
    assert command("train", "a.csv", "--test", "b.csv", *matches, "--json").json["test"] == {"correct": 2, "rows": 3}


def test_save_then_predict():
    assert command("train", "train.csv", "--save", "model.json", "--export", "model.py").code == 0
    outcome = command("predict", "model.json", "test.csv")
    assert [line.split(",")[2] for line in outcome.out.splitlines()] == ["prediction", "1", "-1", "1", "-1", "-1"]
    assert "80% (4 / 5)" in outcome.err
    assert command("predict", "model.json", "test.csv", "--output", "out.csv").out == ""
    assert Path("out.csv").read_bytes().decode() == "\ufeff" + outcome.out
    result = command("predict", "model.json", "test.csv", "--json").json
    assert (result["predictions"], result["score"]) == (["1", "-1", "1", "-1", "-1"], {"correct": 4, "rows": 5})
    exported = {}
    exec(Path("model.py").read_text(encoding="utf-8"), exported)
    assert exported["predict"]({"x": 4.3}) == "-1"


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("", "--help"),
        ("train", "FILE"),
        ("fly train.csv", "fly"),
        ("train absent.csv", "absent.csv"),
        ("train .", "."),
        ("train train.csv --test absent.csv", "absent.csv"),
        ("train train.csv --round 3", "--round"),
        ("train train.csv --rounds", "--rounds"),
        ("train train.csv --rounds 0", "--rounds cannot be “0”"),
        ("train train.csv --rounds 2.5", "whole number"),
        ("train train.csv --rounds many", "many"),
        ("train train.csv --learning-rate nan", "nan"),
        ("train train.csv --depth 1e999", "inf"),
        ("train train.csv --algorithm magic", "gentle"),
        ("train train.csv --grid-steps 3 --grid-step 1", "not both"),
        ("train train.csv --label z", "z"),
        ("train train.csv --kinds x", "--kinds"),
        ("train train.csv --kinds x=colour", "category"),
        ("train train.csv --language tlh", "tlh"),
        ("train train.csv --save absent/model.json", "absent"),
        ("train train.csv --save .", "folder"),
        ("train train.csv --save a --export ./a", "overwritten"),
        ("predict train.csv test.csv", "not a model"),
        ("predict absent.json test.csv", "absent.json"),
    ],
)
def test_bad_input_gives_one_line(words, named):
    assert named in command(*words.split()).error


@pytest.mark.parametrize("target", ["train.csv", "./test.csv", "link.csv"])
def test_an_input_is_never_overwritten(target):
    os.link("train.csv", "link.csv")
    before = Path(target).read_bytes()
    assert "overwritten" in command("train", "train.csv", "--test", "test.csv", "--save", target).error
    assert "overwritten" in command("predict", "test.csv", "train.csv", "--output", target).error
    assert Path(target).read_bytes() == before


def test_a_model_saved_before_there_was_a_limit_on_size_opens(monkeypatch):
    command("train", "train.csv", "--save", "model.json")
    monkeypatch.setattr("adaboost_lab.cli.files.PIECE_BYTES", 100)
    monkeypatch.setattr("adaboost_lab.cli.files.MAX_BYTES", 200)
    assert command("predict", "model.json", "test.csv", "--json").json["score"] == {"correct": 4, "rows": 5}


def test_progress_stays_out_of_the_output(monkeypatch):
    monkeypatch.setattr(terminal, "LOG_INTERVAL", 0)
    monkeypatch.setattr("adaboost_lab.cli.train.TERMINAL_INTERVAL", 0)
    outcome = command("train", "train.csv", "--json", quiet_seconds=0)
    assert "Training: round 2 of 50" in outcome.err
    assert len(outcome.json["rounds"]) == 3


@pytest.mark.parametrize("task", [2, 3, 0])
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_predictions_in_many_pieces_are_the_same(task, flags, monkeypatch):
    Path("messy.csv").write_text(table(1, 100, task), encoding="utf-8", newline="")
    command("train", "messy.csv", "--rounds", 3, "--save", "model.json")
    whole = command("predict", "model.json", "messy.csv", *flags)
    monkeypatch.setattr("adaboost_lab.model.predictions.ROWS_AT_ONCE", 7)
    monkeypatch.setattr("adaboost_lab.text.spreadsheet.PIECE_CHARACTERS", 100)
    assert command("predict", "model.json", "messy.csv", *flags) == whole
    assert whole.code == 0


def test_json_has_every_probability():
    Path("messy.csv").write_text(table(1, 100, 3), encoding="utf-8", newline="")
    command("train", "messy.csv", "--save", "model.json")
    result = command("predict", "model.json", "messy.csv", "--json").json
    assert [sum(row) for row in result["probabilities"]] == pytest.approx([1] * 100)
    assert [result["classes"][row.index(max(row))] for row in result["probabilities"]] == result["predictions"]


def test_the_last_cell_can_call_for_a_byte_order_mark(monkeypatch):
    monkeypatch.setattr("adaboost_lab.text.spreadsheet.PIECE_CHARACTERS", 10)
    command("train", "train.csv", "--save", "model.json")
    csv_file(Path("new.csv"), x=range(4), name=["Ann", "Bo", "Cy", "张三"])
    lines = command("predict", "model.json", "new.csv").out.splitlines()
    assert [line.split(",")[:2] for line in lines[::4]] == [["\ufeffx", "name"], ["3", "张三"]]


def test_lack_of_memory_gives_one_line(monkeypatch):
    monkeypatch.setattr("adaboost_lab.runs.Run.advance", lambda *_: np.empty(2**60, np.uint8))
    assert "not enough memory" in command("train", "train.csv").error
