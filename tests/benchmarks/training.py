"""Training speed, beside the peers."""

from adaboost_lab import AdaBoostClassifier
from tests.benchmarks import peers
from tests.benchmarks.figure import speed_up, timed

DEPTHS = (1, 3, 6)
ROUNDS = 40


def stumps(bench):
    """Two-class stumps on 100,000 × 20, in the page and in the library."""
    for kind in ("spheres", "noisy linear"):
        sample = bench.sample(kind, 100_000, 20)
        X, y = sample.arrays
        with bench.page() as page:
            page.upload(sample.csv(bench.folder))
            in_page = page.training_seconds(200)
        native = timed(lambda: AdaBoostClassifier(200).fit(X, y))  # noqa: B023
        theirs = {name: peers.fit_seconds(model, sample) for name, model in peers.stump_boosters(200).items()}
        for where, ours, peer, floor, aim in [
            ("Page", in_page, "scikit-learn", 50, 100),
            ("Page", in_page, "XGBoost exact", 3, None),
            ("Page", in_page, "XGBoost hist", None, 1),
            ("Library", native, "XGBoost hist", 2, 4),
            ("Library", native, "LightGBM", 2, 4),
        ]:
            yield speed_up(f"{where}: 200 stumps; {sample}", ours, peer, theirs[peer], floor, aim)


def small(bench):
    """400 stumps on 2,000 × 10, in the page."""
    yield from _beside_scikit_learn(bench, bench.sample("spheres", 2000, 10), [("discrete", 1)], 400, 15, 25)


def algorithms(bench):
    """Every algorithm at depths 1, 3 and 6, in the page."""
    for kind, names in [("spheres", ["discrete", "real", "gentle", "logit"]), ("regression", ["r2", "residual"])]:
        runs = [(name, depth) for name in names for depth in DEPTHS]
        yield from _beside_scikit_learn(bench, bench.sample(kind, 20_000, 10), runs)


def shapes(bench):
    """Wide, few-valued, categorical, many-class and classroom data at depths 1, 3 and 6, in the page."""
    for kind, rows, columns, rounds in [
        ("noisy linear", 500, 2000, 20),
        ("few-valued", 30_000, 20, ROUNDS),
        ("categories with gaps", 30_000, 12, ROUNDS),
        ("10 classes", 20_000, 10, ROUNDS),
        ("noisy linear", 200, 2, ROUNDS),
    ]:
        runs = [("discrete", depth) for depth in DEPTHS]
        yield from _beside_scikit_learn(bench, bench.sample(kind, rows, columns), runs, rounds)


def _beside_scikit_learn(bench, sample, runs, rounds=ROUNDS, floor=4, aim=10):
    theirs = {}
    with bench.page() as page:
        page.upload(sample.csv(bench.folder))
        for algorithm, depth in runs:
            ours = page.training_seconds(rounds, algorithm, depth)
            peer = peers.scikit_learn(algorithm, depth, rounds)
            if repr(peer) not in theirs:
                theirs[repr(peer)] = peers.fit_seconds(peer, sample)
            what = f"Page: {algorithm}, depth {depth}, {rounds} rounds; {sample}"
            yield speed_up(what, ours, "scikit-learn", theirs[repr(peer)], floor, aim)
