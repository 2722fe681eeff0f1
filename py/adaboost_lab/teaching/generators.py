"""Seeded toy data sets, written as CSV text so that they take the same path as pasted data."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, pi, sin, tau
from random import Random

from adaboost_lab.settings.options import Options, option

Point = tuple[float, ...]

SPHERE_COLUMNS = 10
# The median of chi-squared with ten degrees of freedom, so that the classes are balanced (ESL, equation 10.2).
SPHERE_RADIUS_SQUARED = 9.34
# A wrong label in regression is an outlier about this far from the curve.
OUTLIER_SPREAD = 1.5


def _scatter(random: Random, x: float, y: float, spread: float) -> Point:
    return random.gauss(x, spread), random.gauss(y, spread)


def _blob(random: Random, label: int, classes: int) -> Point:
    angle, radius = tau * label / classes + pi / 4, max(1.5, 0.6 * classes)
    return _scatter(random, radius * cos(angle), radius * sin(angle), 0.8)


def _moon(random: Random, label: int, _classes: int) -> Point:
    angle, side = random.uniform(0, pi), 2 * label - 1
    return _scatter(random, side * (2 * cos(angle) - 1), side * (2 * sin(angle) - 0.5), 0.2)


def _circle(random: Random, label: int, classes: int) -> Point:
    angle, radius = random.uniform(0, tau), 1.5 * (classes - label) - 0.5
    return _scatter(random, radius * cos(angle), radius * sin(angle), 0.2)


def _xor(random: Random, label: int, _classes: int) -> Point:
    side = random.choice((-1, 1))
    return side * random.uniform(0.1, 3), side * (1 - 2 * label) * random.uniform(0.1, 3)


def _spiral(random: Random, label: int, classes: int) -> Point:
    along = random.uniform(0.01, 1) ** 0.5  # spaces the points evenly along the arm
    angle = tau * (1.25 * along + label / classes)
    return _scatter(random, 3 * along * cos(angle), 3 * along * sin(angle), 0.08)


def _sphere(random: Random, label: int, _classes: int) -> Point:
    while True:
        point = tuple(round(random.gauss(0, 1), 2) for _ in range(SPHERE_COLUMNS))
        if (sum(value**2 for value in point) > SPHERE_RADIUS_SQUARED) == label:
            return point


# Each shape draws one point of a given class.
SHAPES: dict[str, Callable[[Random, int, int], Point]] = {
    "blobs": _blob,
    "moons": _moon,
    "circles": _circle,
    "xor": _xor,
    "spiral": _spiral,
    "spheres": _sphere,
}
MANY_CLASS_SHAPES = ("blobs", "circles", "spiral")


@dataclass(frozen=True)
class GeneratorOptions(Options):
    shape: str = option("choice", "moons", words=(*SHAPES, "sine"))
    points: int = option("integer", 80, low=8, high=20_000)
    class_count: int = option("integer", 2, low=2, high=6)
    label_noise: float = option("number", 0.0, low=0, high=0.5)
    data_seed: int = option("integer", 1, low=0, high=1_000_000_000)

    @property
    def classes(self) -> int:
        """0 for regression."""
        return 0 if self.shape == "sine" else self.class_count if self.shape in MANY_CLASS_SHAPES else 2


def generate(options: GeneratorOptions) -> str:
    """A table with a header and the label last. Noise changes labels only: the points stay where they are."""
    random = Random(options.data_seed)
    rows = _classes(random, options) if options.classes else _sine(random, options)
    columns = len(rows[0]) - 1
    header = ["x"] if columns == 1 else [f"x{column + 1}" for column in range(columns)]
    # Adding zero turns -0.0 into 0.0.
    lines = [[*header, "y"], *([f"{round(value, 2) + 0:g}" for value in row] for row in rows)]
    return "".join(",".join(line) + "\n" for line in lines)


def _noisy_rows(random: Random, options: GeneratorOptions) -> list[int]:
    return random.sample(range(options.points), round(options.label_noise * options.points))


def _classes(random: Random, options: GeneratorOptions) -> list[Point]:
    classes = options.classes
    labels = [row % classes for row in range(options.points)]
    points = [SHAPES[options.shape](random, label, classes) for label in labels]
    for row in _noisy_rows(random, options):
        labels[row] = (labels[row] + random.randrange(1, classes)) % classes
    names = (-1, 1) if classes == 2 else range(1, classes + 1)
    return [(*point, names[label]) for point, label in zip(points, labels, strict=True)]


def _sine(random: Random, options: GeneratorOptions) -> list[Point]:
    xs = sorted(random.uniform(0, tau) for _ in range(options.points))
    ys = [random.gauss(sin(x), 0.15) for x in xs]
    for row in _noisy_rows(random, options):
        ys[row] += random.gauss(0, OUTLIER_SPREAD)
    return list(zip(xs, ys, strict=True))
