"""The page, the command and the exported function agree on messy later files."""

import csv
import io
import random
from datetime import date, timedelta

import pytest

from adaboost_lab.data import ReadOptions, Source
from adaboost_lab.page import predict
from adaboost_lab.page.session import Session
from tests.native.command import command

STRAYS = ["oops", "n/k", "about 3"]
GAPS = ["", "", "?", "NA", "n/a", "#DIV/0!"]


def writers(generator):
    """For each column, ways of writing a number from 0 to 99. Training has the first way, and later files have all."""
    point, day = generator.choice(".,"), generator.choice(["%d/%m/%Y", "%m/%d/%y"])
    colours = ["red", "Dark blue", "-ve", "Na", "青"]

    def dated(form):
        return lambda value: (date(2023, 1, 1) + timedelta(7 * value)).strftime(form)

    return {
        "size": [lambda value: f"{value / 4}".replace(".", point), lambda value: f" {value * 25}e-2 "],
        "price": [lambda value: f"${value * 7}", lambda value: f"{value * 7}", lambda value: f"$ {value * 7}"],
        "share": [lambda value: f"{value}%", lambda value: f"{value / 100}".replace(".", point)],
        "day": [dated(day), dated("%Y-%m-%d"), dated("%d %b %Y")],
        "colour": [lambda value: colours[value // 20], lambda value: colours[value // 20].upper(), lambda _: "mauve"],
        "zip": [lambda value: f"{value // 25:05}", lambda value: f"{value // 25}.0"],
    }


def table(generator, columns, rows, is_later):
    names = generator.sample(list(columns), len(columns)) if is_later else list(columns)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerow(["who", *names] if is_later else [*names, "y"])
    for row in range(rows):
        values = {name: generator.randrange(100) for name in names}
        cells = [generator.choice(columns[name][: None if is_later else 1])(values[name]) for name in names]
        if is_later:
            cells = [generator.choice(GAPS + STRAYS) if generator.random() < 0.15 else cell for cell in cells]
            writer.writerow([""] * (len(names) + 1) if row % 17 == 3 else [f"person {row}", *cells])
        else:
            writer.writerow([*cells, "high" if sum(values.values()) > 300 else "low"])
    return text.getvalue()


@pytest.mark.parametrize("seed", range(8))
def test_all_three_predict_alike(seed, tmp_path):
    generator = random.Random(seed)
    columns = writers(generator)
    training, later, model, function = (tmp_path / name for name in ("a.csv", "b.csv", "model.json", "model.py"))
    training.write_text(table(generator, columns, 200, is_later=False), encoding="utf-8", newline="")
    text = table(generator, columns, 60, is_later=True)
    later.write_text(text, encoding="utf-8", newline="")
    flags = ("--rounds", 30, "--strays-missing", "--save", model, "--export", function)
    assert command("train", training, *flags).code == 0

    by_command = command("predict", model, later, "--json").json
    expected = [positive for _, positive in by_command["probabilities"]]
    assert (len(expected), len(set(expected)) > 20) == (60, True)

    choice, file = predict.SavedModel(Source("", model.read_bytes())), predict.RowsFile(Source("", text), ReadOptions())
    on_page = predict.preview(Session(), choice, file, 0, 60)
    assert [row.answer.probability for row in on_page.rows] == pytest.approx(expected)

    namespace = {}
    exec(function.read_text(encoding="utf-8"), namespace)
    assert len(namespace["FEATURES"]) == len(columns)
    rows = csv.DictReader(io.StringIO(text), delimiter=";")
    assert [namespace["probabilities"](row)["low"] for row in rows] == pytest.approx(expected)
