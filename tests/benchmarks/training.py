"""Training speed, beside the peers."""

from adaboost_lab import AdaBoostClassifier, AdaBoostRegressor
from adaboost_lab.analysis.tuning import Tuning
from adaboost_lab.data import ReadOptions, Source, read_training
from adaboost_lab.runs import Run
from adaboost_lab.settings import Settings
from tests.benchmarks import peers
from tests.benchmarks.figure import Figure, brief, speed_up, timed

ROUNDS = 40


def stumps(bench):
    """200 two-class stumps on 100,000 × 20, in the page and in the library."""
    for kind in ("spheres", "noisy linear"):
        sample = bench.sample(kind, 100_000, 20)
        with bench.page() as page:
            page.upload(sample.csv(bench.folder))
            ours = page.training_seconds(200)
        theirs = peers.scikit_learn_seconds(sample, "discrete", 1, 200)
        yield speed_up(f"Page: 200 stumps; {sample}", ours, "scikit-learn", theirs, 60, 100)
    for kind in ("spheres", "noisy linear", "skewed", "few-valued"):
        sample = bench.sample(kind, 100_000, 20)
        ours = peers.fit_seconds(AdaBoostClassifier(200), sample)
        for peer, model in peers.stump_boosters(200).items():
            yield speed_up(f"Library: 200 stumps; {sample}", ours, peer, peers.fit_seconds(model, sample), 2, 4)


def trees(bench):
    """100 trees of depth 5 on 60,000 × 15, and trees of depth 12 on 26 classes."""
    for algorithm, kind, estimator in [
        ("logit", "noisy linear", AdaBoostClassifier),
        ("residual", "regression", AdaBoostRegressor),
    ]:
        sample = bench.sample(kind, 60_000, 15)
        what = f"{algorithm}, depth 5, 100 rounds; {sample}"
        ours = peers.fit_seconds(estimator(100, algorithm=algorithm, max_depth=5, learning_rate=0.1), sample)
        theirs = peers.fit_seconds(peers.histogram_booster(algorithm, 5, 100, 0.1), sample)
        yield speed_up(f"Library: {what}", ours, "HistGradientBoosting", theirs, 1 / 2.5, 1)
        with bench.page() as page:
            page.upload(sample.csv(bench.folder))
            ours = page.training_seconds(100, algorithm, 5, rate=0.1)
        theirs = peers.scikit_learn_seconds(sample, algorithm, 5, 100, 0.1)
        yield speed_up(f"Page: {what}", ours, "GradientBoosting", theirs, 12, 25)

    sample = bench.sample("26 classes", 16_000, 16)
    ours = peers.fit_seconds(AdaBoostClassifier(ROUNDS, max_depth=12), sample)
    theirs = peers.fit_seconds(peers.scikit_learn("discrete", 12, ROUNDS), sample)
    yield speed_up(f"Library: SAMME, depth 12, {ROUNDS} rounds; {sample}", ours, "scikit-learn", theirs, 2.5, 5)


def algorithms(bench):
    """Every algorithm at depths 3 and 6, in the page."""
    for kind, names in [
        ("spheres", ["discrete", "real", "gentle", "logit", "bagging"]),
        ("regression", ["r2", "residual"]),
    ]:
        runs = [(name, depth) for name in names for depth in (3, 6)]
        yield from _in_page(bench, bench.sample(kind, 20_000, 10), runs, floor=5, aim=10)


def shapes(bench):
    """Wide, few-valued, categorical and many-class data at depths 1 and 6, in the page."""
    for kind, rows, columns in [
        ("noisy linear", 500, 2000),
        ("few-valued", 30_000, 20),
        ("categories", 30_000, 12),
        ("10 classes", 20_000, 10),
    ]:
        yield from _in_page(bench, bench.sample(kind, rows, columns), [("discrete", 1), ("discrete", 6)])


def tuning(bench):
    """Find better settings on 5,000 × 16, in the page."""
    path = bench.sample("noisy linear", 5000, 16).csv(bench.folder)
    with bench.page(opened=False) as page:
        ours = page.tuning_seconds(bench.site, path)
    run = Run(read_training(Source(path.name, path.read_bytes()), ReadOptions()).dataset, Settings())
    search = peers.grid_search(Tuning(run.train, run.settings, len(run.dataset)))
    theirs = timed(lambda: search.fit(run.train.X, run.train.y))
    yield speed_up(f"Page: Find better settings; {len(run.dataset):,} × 16", ours, "GridSearchCV", theirs, 8, 20)


def scaling(bench):
    """The cost of ten times the rows, in the library."""
    for depth, rounds in [(1, 50), (5, 10), (20, 2)]:
        model = AdaBoostClassifier(rounds, max_depth=depth)
        few, many = (peers.fit_seconds(model, bench.sample("noisy linear", rows, 10)) for rows in (50_000, 500_000))
        what = f"Library: ten times the rows, depth {depth}"
        yield Figure(what, many / few, "× as long", 12, 10, f"{brief(many)} s", f"{brief(few)} s")


def _in_page(bench, sample, runs, floor=None, aim=None):
    with bench.page() as page:
        page.upload(sample.csv(bench.folder))
        for algorithm, depth in runs:
            ours = page.training_seconds(ROUNDS, algorithm, depth)
            theirs = peers.scikit_learn_seconds(sample, algorithm, depth, ROUNDS)
            what = f"Page: {algorithm}, depth {depth}, {ROUNDS} rounds; {sample}"
            yield speed_up(what, ours, "scikit-learn", theirs, floor, aim)
