"""Random tables in random forms read back equal, and damage only ever gives the product's own error."""

import contextlib
import math
import random
from datetime import date, timedelta

import numpy as np
import pytest

from adaboost_lab.data import ReadOptions, Source, read_rows, read_training
from adaboost_lab.text.messages import LabError, render

WORDS = ["red", "dark blue", "a,b", 'say "hi"', "x;y", "two\nlines", "青绿", "Süd", "p|q", "O'Hara"]


def random_column(generator, rows):
    kind = generator.choice(["number", "number", "date", "category"])
    if kind == "number":
        scale = generator.choice([1, 10, 10_000])
        values = [generator.randint(-99 * scale, 99 * scale) / 100 for _ in range(rows)]
        values[-1] = 0.25
    elif kind == "date":
        values = [date(2020, 1, 1) + timedelta(generator.randrange(2000)) for _ in range(rows - 1)] + [
            date(2020, 1, 31)
        ]
    else:
        words = generator.sample(WORDS, 2)
        values = [generator.choice(words) for _ in range(rows)]
    share = generator.choice([0, 0, 0.01, 0.2])
    return kind, [None if 0 < at < rows - 1 and generator.random() < share else each for at, each in enumerate(values)]


def write(generator, names, rows):
    """The text, and the line on which each row starts."""
    separator = generator.choice(",;\t| ")
    comma = separator != "," and generator.random() < 0.4
    number = generator.choice(["{}", "{:.2f}", "{:,.2f}", "{:.9e}"])
    day = generator.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"])
    gap = generator.choice(["?", "NA", "NaN"] + [""] * (separator != " "))
    quote_all, blanks = generator.random() < 0.2, generator.choice([0, 0, 0.02])

    def cell(value):
        if isinstance(value, float):
            value = number.format(value).translate(str.maketrans(",.", ".,") if comma else {})
        text = gap if value is None else value.strftime(day) if isinstance(value, date) else value
        text = text.replace("\n", " ") if separator == " " else text
        needs_quotes = quote_all or any(mark in text for mark in (separator, '"', "\n"))
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text

    text = generator.choice(["", "", "Survey\n\n", "# exported, by hand\n"])
    text += separator.join(map(cell, names)) + "\n" if names else ""
    starts = []
    for row in rows:
        text += "\n" * (generator.random() < blanks)
        starts.append(text.count("\n") + 1)
        text += separator.join(map(cell, row)) + "\n"
    return text.replace("\n", generator.choice(["\n", "\r\n", "\r"])), starts


def random_file(seed):
    generator = random.Random(seed)
    count = generator.choice([8, 15, 40, 400])
    columns = [("number", [generator.randrange(-9999, 9999, 2) / 100 for _ in range(count)])]
    columns += [random_column(generator, count) for _ in range(generator.randrange(4))]
    generator.shuffle(columns)
    labels = [("no", "yes")[generator.random() < 0.5] for _ in range(count - 2)] + ["no", "yes"]
    names = [f"field {at}" for at in range(len(columns))] + ["answer"] if generator.random() < 0.7 else []
    text, starts = write(generator, names, zip(*(values for _, values in columns), labels, strict=True))
    encoding = generator.choice([None, "utf-8", "utf-8-sig", "utf-16"])
    return text.encode(encoding) if encoding else text, columns, labels, starts


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """So that a few hundred rows take both the careful and the fast path."""
    monkeypatch.setattr("adaboost_lab.data.gather.BATCH_CELLS", 1)


@pytest.mark.parametrize("seed", range(150))
def test_tables_read_back_equal(seed):
    content, columns, labels, starts = random_file(seed)
    dataset = read_training(Source("", content), ReadOptions()).dataset
    assert dataset.lines.tolist() == starts
    assert [dataset.schema.classes[index] for index in dataset.y] == labels
    for (kind, values), column, found in zip(columns, dataset.schema.features, dataset.X.T, strict=True):
        assert column.kind == kind
        shown = [None if math.isnan(each) else each if kind == "number" else column.show(each) for each in found]
        assert list(map(comparable, shown)) == list(map(comparable, values))
    np.testing.assert_array_equal(read_rows(Source("", content), dataset.schema, ReadOptions()).X, dataset.X)


def comparable(value):
    return value if value is None or isinstance(value, float) else str(value).replace("\n", " ")


def damaged(seed):
    generator = random.Random(seed)
    pieces = [
        *'0123456789,,;;\t\t  \n\n\n\r""|#%:-.=()[]{}?\0，−²é',
        "x",
        "y",
        "nan",
        "1e999",
        "@data\n",
        "1:2",
        "1..3",
    ]
    if seed % 3 == 0:
        return generator.choice([b"", b"PK\3\4", b"\xff\xfe", b"@attribute "]) + generator.randbytes(
            generator.randrange(200)
        )
    if seed % 3 == 1:
        return "".join(generator.choices(pieces, k=generator.randrange(40)))
    content = random_file(seed)[0]
    text = (content if isinstance(content, str) else content.decode(errors="ignore"))[: generator.randrange(600)]
    for _ in range(generator.randrange(4)):
        at = generator.randrange(len(text) + 1)
        text = text[:at] + generator.choice(pieces) + text[at + generator.randrange(3) :]
    return text


def read_damaged(seed):
    generator = random.Random(seed)
    choices = {
        "header": [True, False],
        "transpose": [True],
        "separator": ["comma", "space"],
        "label": ["1"],
        "weight": ["2"],
    }
    choices |= {
        "kinds": [{"1": "date"}, {"2": "number"}],
        "task": ["regression"],
        "strays_missing": [True],
        "pad_rows": [True],
    }
    options = ReadOptions(
        **{name: generator.choice(each) for name, each in choices.items() if generator.random() < 0.15}
    )
    schema = read_training(Source("", "x,z,y\n1,a,0\n2,b,1"), ReadOptions()).dataset.schema
    source = Source("", damaged(seed))
    with contextlib.suppress(LabError):
        assert len(list((rows := read_rows(source, schema, options)).table.rows())) == len(rows.X)
    try:
        reading = read_training(source, options)
    except LabError as error:
        return [error.message]
    assert not np.isinf(reading.dataset.X).any()
    assert np.isfinite(reading.dataset.y).all()
    return reading.notes


def test_damage_gives_a_data_set_or_a_message():
    for seed in range(600):
        for message in read_damaged(seed):
            assert render(message, "en") != render(message, "zh")
