"""New problems that are fit for working by hand."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

import numpy as np

from adaboost_lab.boosting import Branch, Problem, Recipe, Training, Tree
from adaboost_lab.settings.options import Options, option

ROWS = range(6, 11)
ROUNDS = (3, 4)
LARGEST_DENOMINATOR = 150


@dataclass(frozen=True)
class ProblemOptions(Options):
    problem_number: int = option("integer", 1, low=1, high=9999)
    problem_columns: int = option("integer", 1, low=1, high=2)


def new_problem(options: ProblemOptions) -> str:
    """A table of small whole numbers that stumps get right in three or four rounds, with no tie on the way."""
    columns = options.problem_columns
    random = Random(f"{columns} {options.problem_number}")
    while not _suits_hand_work(rows := _draw(random, columns)):
        pass
    header = ["x", "y"] if columns == 1 else ["x1", "x2", "y"]
    return "".join(",".join(map(str, row)) + "\n" for row in (header, *rows))


def _draw(random: Random, columns: int) -> list[tuple[int, ...]]:
    count = random.choice(ROWS)
    xs = [sorted(random.sample(range(1, 13), count)), [random.randint(1, 6) for _ in range(count)]][:columns]
    return list(zip(*xs, (random.choice((-1, 1)) for _ in range(count)), strict=True))


def _suits_hand_work(rows: list[tuple[int, ...]]) -> bool:
    table = np.array(rows)
    training = Training(Problem(table[:, :-1], table[:, -1] > 0, 2), Recipe(rounds=max(ROUNDS), stop_at_error=0))
    used = set()
    for m, each in enumerate(training, 1):
        # Not every course counts a constant as a stump.
        if each.tied or not isinstance(each.learner, Tree) or not isinstance(each.learner.root, Branch):
            return False
        if not all(map(_is_short, {each.error, *training.weights_after(m).tolist()})):
            return False
        used.add(each.learner.root.split.column)
    return training.stop == "target-error" and len(training.rounds) in ROUNDS and len(used) == table.shape[1] - 1


def _is_short(value: float) -> bool:
    return abs(Fraction(value).limit_denominator(LARGEST_DENOMINATOR) - value) < 1e-12
