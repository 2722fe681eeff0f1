"""Small tables, given by column, and reading them."""

import random

import pytest

from adaboost_lab.data import ReadOptions, Source, read_training
from adaboost_lab.text.messages import LabError

TWO, THREE = ["u", "v"] * 20, [1, 2, 3, 1] * 10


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
