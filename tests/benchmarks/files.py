"""Reading a file, predicting, and the command from start to end."""

import json
import subprocess
import sys

import numpy as np

from adaboost_lab import AdaBoostClassifier
from tests.benchmarks import peers
from tests.benchmarks.figure import Figure, brief, speed_up, timed
from tooling.checks import in_shipped_python
from tooling.runtime import mounted

# What someone would write in place of the command.
SCRIPT = """
import sys, pandas
from {module} import {model} as Model
X = pandas.read_csv(sys.argv[1])
y = X.pop("y")
print(Model({settings}).fit(X, y).score(X, y))
"""


def first_model(bench):
    """From choosing a file until 400 stumps are drawn."""
    sample = bench.sample("noisy linear", 60_000, 15)
    path = sample.csv(bench.folder)
    with bench.page() as page:
        ours = page.upload(path, rounds=400)["whole"]
    theirs = timed(lambda: np.loadtxt(path, delimiter=",", skiprows=1))
    theirs += peers.scikit_learn_seconds(sample, "discrete", 1, 400)
    yield speed_up(f"Page: from the file to 400 stumps drawn; {sample}", ours, "loadtxt + scikit-learn", theirs, 20, 40)


def reading(bench):
    """A 17 MB CSV, and a tenth of it, in Pyodide beside a bare np.loadtxt."""
    for rows, floor in [(10_000, None), (100_000, 3)]:
        path = bench.sample("spheres", rows, 20).csv(bench.folder)
        ours, theirs = _in_pyodide("reading", path).values()
        what = f"Pyodide: reading a {path.stat().st_size / 1e6:.1f} MB CSV"
        yield Figure(what, ours / theirs, "× as long", floor, None, f"{brief(ours)} s", f"np.loadtxt {brief(theirs)} s")


def predicting(bench):
    """100,000 rows with 200 stumps, and with 100 trees of depth 5."""
    sample, training = bench.sample("spheres", 100_000, 20), bench.sample("spheres", 5000, 20).arrays
    X = sample.arrays[0]
    ours, peer = AdaBoostClassifier(200).fit(*training), peers.scikit_learn("discrete", 1, 200).fit(*training)
    ours.save(bench.folder / "model.json")
    in_pyodide = _in_pyodide("predicting", sample.csv(bench.folder), bench.folder / "model.json")["ours"]
    theirs, what = timed(lambda: peer.predict(X)), f"predicting {sample.rows:,} rows with 200 stumps"
    yield speed_up(f"Pyodide: {what}", in_pyodide, "scikit-learn", theirs, 4, 20)
    yield speed_up(f"Library: {what}", timed(lambda: ours.predict(X)), "scikit-learn", theirs)

    ours = AdaBoostClassifier(100, algorithm="logit", max_depth=5, learning_rate=0.1).fit(*training)
    peer = peers.histogram_booster("logit", 5, 100, 0.1).fit(*training)
    theirs, what = timed(lambda: peer.predict(X)), f"predicting {sample.rows:,} rows with 100 trees of depth 5"
    yield speed_up(f"Library: {what}", timed(lambda: ours.predict(X)), "HistGradientBoosting", theirs, 1, 2)


def command(bench):
    """The whole process, start-up and reading included, beside a script with pandas."""
    for sample, rounds, module, model, settings in [
        (bench.sample("noisy linear", 200, 2), 50, "sklearn.ensemble", "AdaBoostClassifier", ""),
        (bench.sample("spheres", 100_000, 20), 200, "xgboost", "XGBClassifier", "max_depth=1, n_jobs=1, "),
    ]:
        path = sample.csv(bench.folder)
        script = SCRIPT.format(module=module, model=model, settings=f"{settings}n_estimators={rounds}")
        ours = _process_seconds("-m", "adaboost_lab", "train", path, "--rounds", str(rounds))
        yield speed_up(
            f"Command: {rounds} stumps; {sample}", ours, f"pandas + {model}", _process_seconds("-c", script, path)
        )


def _process_seconds(*arguments):
    return timed(lambda: subprocess.run([sys.executable, *arguments], capture_output=True, check=True))


def _in_pyodide(job, *paths):
    line = in_shipped_python("-m", "tests.benchmarks.inside", job, *map(mounted, paths))
    return json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)
