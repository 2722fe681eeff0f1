"""A small table with everything that makes predicting hard, and models trained on it."""

import csv
import io
import random
from datetime import date, timedelta

from adaboost_lab.data import ReadOptions, Source, read_rows
from adaboost_lab.runs.run import Run, read_for
from adaboost_lab.settings import Settings

NAMES = ['say "when"', "it's\ntwo lines", "day", "'''); raise SystemExit #\\", "密度"]
COLOURS = ["red", 'gr"een', "=1+1", "蓝", "a,b"]


def table(seed, rows, task, colours=COLOURS, gaps=(0, 1, 2)):
    """CSV text. `task` is a number of classes, or 0 for a quantity; `gaps` are the columns with missing cells."""
    draw = random.Random(seed)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*NAMES, "y"])
    for _ in range(rows):
        size, colour, day, side = draw.gauss(0, 1), draw.choice(colours), draw.randrange(400), draw.choice("LR")
        cells = [f"{size:.3f}", colour, str(date(2023, 1, 1) + timedelta(day)), side * 4, draw.randrange(-5, 5)]
        signal = size + colours.index(colour) % 2 + day / 200 + (side == "L") + cells[4] / 4 + draw.gauss(0, 0.5)
        for column in gaps:
            if draw.random() < 0.15:
                cells[column], signal = draw.choice(["", "?", "NA"]), signal + 1
        label = ["low", "o'high", "top"][min(task - 1, max(0, int(signal / 2)))] if task else f"{signal:.3f}"
        writer.writerow([*cells, label])
    return text.getvalue()


def trained(task, threshold=0.5, **settings):
    settings = Settings(**{"rounds": 12, "holdout": 0} | settings)
    reading = read_for(settings, Source("train.csv", table(1, 150, task)), ReadOptions(label="y"))
    run = Run(reading.dataset, settings)
    run.finish()
    return run.model(threshold=threshold)


def with_many_categories():
    """A model of one column, "code", which holds c0 to c999 and missing values."""
    draw = random.Random(1)
    cells = [f"c{index % 1000}" for index in range(4000)] + [""] * 20
    text = "code,y\n" + "".join(f"{cell},{draw.gauss(0, 1):.3f}\n" for cell in cells)
    settings = Settings(rounds=8, depth=3, algorithm="r2", screen_categories=False, holdout=0)
    reading = read_for(settings, Source("codes.csv", text), ReadOptions(label="y", kinds={"code": "category"}))
    run = Run(reading.dataset, settings)
    run.finish()
    return run.model()


def new_rows(model):
    """Text and rows with unseen categories, another spelling of a known one, and gaps where training had none."""
    text = table(2, 120, len(model.schema.classes), [*COLOURS, "mauve", "RED "], gaps=range(5))
    return text, read_rows(Source("new.csv", text), model.schema, ReadOptions())


EVERY_KIND = [
    (task, algorithm, depth)
    for task, algorithms in [(2, "discrete real gentle logit"), (3, "discrete"), (0, "r2 residual")]
    for algorithm in algorithms.split()
    for depth in (1, 4)
]
