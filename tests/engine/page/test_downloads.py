"""Files cross to the page in parts."""

import pytest

from adaboost_lab.page import app
from tests.engine.model import messy
from tests.engine.page.test_page_calls import ask, downloaded, fresh_worker, rest_of, train  # noqa: F401

TABLE = messy.table(1, 90, 2)
MODEL = {"m": 4, "threshold": 0.5}
FILE = {"source": {"name": "rows.csv", "content": TABLE}, "options": {}}
DOWNLOADS = {
    "predict.csv": {"model": MODEL, "file": FILE, "language": "zh"},
    "predict.model_json": {"model": MODEL},
    "predict.python": {"model": MODEL, "language": "en"},
    "rounds.table_csv": {"notation": "esl", "language": "en"},
    "rounds.rows_csv": {"m": 3, "notation": "esl", "language": "en"},
    "evaluate.suspects_csv": {"language": "en"},
}


def use_tiny_parts(monkeypatch):
    monkeypatch.setattr("adaboost_lab.page.downloads.SLICE_SECONDS", 0)
    monkeypatch.setattr("adaboost_lab.text.spreadsheet.PIECE_CHARACTERS", 100)
    monkeypatch.setattr("adaboost_lab.model.predictions.ROWS_AT_ONCE", 7)


def test_each_file_is_whole_though_others_are_begun_and_the_run_changes_meanwhile(monkeypatch):
    train(TABLE, rounds=4)
    whole = {name: downloaded(name, **arguments) for name, arguments in DOWNLOADS.items()}

    use_tiny_parts(monkeypatch)
    begun = {name: ask(name, **arguments) for name, arguments in DOWNLOADS.items()}
    assert all("rest" in part for part in begun.values())
    train(messy.table(2, 50, 3), rounds=2)
    assert {name: rest_of(part) for name, part in begun.items()} == whole
    assert app.session.downloads == {}


@pytest.mark.parametrize("fault", ["model.too-large", "engine.stopped"])
def test_a_file_that_cannot_be_finished_ends_in_an_error(fault, monkeypatch):
    train(TABLE, rounds=4)
    size = len(downloaded("predict.model_json", model=MODEL).encode())
    use_tiny_parts(monkeypatch)
    monkeypatch.setattr("adaboost_lab.model.file.MAX_BYTES", size - 1)

    reply = {"value": ask("predict.model_json", model=MODEL)}
    if fault == "engine.stopped":
        app.session.downloads.clear()
    while "value" in reply:
        reply = app.call("downloads.next_part", {"rest": reply["value"]["rest"]}, print)
    assert reply["error"]["code"] == fault
    assert app.session.downloads == {}
