"""Runs in the shipped Pyodide, for the jobs that the page never does on their own. Prints seconds as JSON."""

import io
import json
import sys
from pathlib import Path

import numpy as np

from adaboost_lab.data import ReadOptions, Source, read_training
from adaboost_lab.model import Model
from tests.benchmarks.figure import timed


def reading(content):
    read_training(
        Source("first.csv", content[: content.index(b"\n", 5000)]), ReadOptions()
    )  # loads what is imported late
    return {
        "ours": timed(lambda: read_training(Source("sample.csv", content), ReadOptions())),
        "loadtxt": timed(lambda: np.loadtxt(io.BytesIO(content), delimiter=",", skiprows=1)),
    }


def predicting(content, saved):
    X, model = read_training(Source("sample.csv", content), ReadOptions()).dataset.X, Model.from_json(saved)
    return {"ours": timed(lambda: model.predict(X))}


if __name__ == "__main__":
    job, *paths = sys.argv[1:]
    print(json.dumps({"reading": reading, "predicting": predicting}[job](*(Path(path).read_bytes() for path in paths))))
