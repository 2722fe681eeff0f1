"""Textbook data sets. Of two classes, 0 is the negative one and 1 the positive one."""

import random
from typing import NamedTuple

import numpy as np

from adaboost_lab.boosting import Problem


class Example(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    n_classes: int = 2

    @property
    def problem(self):
        return Problem(self.X, self.y, self.n_classes)

    @property
    def csv(self):
        """The rows under a header x1, x2, ..., y, with two classes written -1 and 1."""
        labels = 2 * self.y - 1 if self.n_classes == 2 else self.y
        header = [*(f"x{column + 1}" for column in range(self.X.shape[1])), "y"]
        rows = [[f"{value:.17g}" if value % 1 == 0 else str(value) for value in row] for row in np.c_[self.X, labels]]
        return "".join(",".join(row) + "\n" for row in [header, *rows])


def signed(signs, *columns):
    return Example(np.array(columns, dtype=float).T, np.array([int(sign == "+") for sign in signs]))


def numbers(text):
    return [float(word) for word in text.split()]


# Li Hang, 统计学习方法: example 8.1 (with five rows to test on), exercise 8.1 and example 8.2.
LI_HANG = signed("+++---+++-", range(10))
LI_HANG_TEST = signed("+-+-+", [0.5, 4.3, 7, 9.5, 4])
LI_HANG_EXERCISE = signed(
    "------++--", [0, 0, 1, 1, 1, 0, 1, 1, 1, 0], [1, 3, 2, 1, 2, 1, 1, 1, 3, 2], [3, 1, 2, 3, 3, 2, 2, 1, 1, 1]
)
LI_HANG_REGRESSION = Example(
    np.arange(1.0, 11)[:, None], np.array(numbers("5.56 5.70 5.91 6.40 6.80 7.05 8.90 8.70 9.00 9.05")), 0
)

# Schapire and Freund's toy example is a drawing; these coordinates give its figures.
TOY = signed("++--+-++--", [1, 2, 3, 4, 6, 6, 7, 8, 9, 10], [5, 2, 1, 6, 8, 5, 9, 7, 8, 2])

# Zhou Zhihua, 机器学习, watermelon 3.0α: density and sugar content.
WATERMELON = signed(
    "+" * 8 + "-" * 9,
    numbers(".697 .774 .634 .608 .556 .403 .481 .437 .666 .243 .245 .343 .639 .657 .360 .593 .719"),
    numbers(".460 .376 .264 .318 .215 .237 .149 .211 .091 .267 .057 .099 .161 .198 .370 .042 .103"),
)

# A quiz in the style of MIT 6.034.
QUIZ = signed("++-++", [1, 5, 3, 1, 5])

# Harrington, Machine Learning in Action, chapter 7.
HARRINGTON = signed("++--+", [1, 2, 1.3, 1, 2], [2.1, 1.1, 1, 1, 1])

XOR = signed("-++-", [0, 0, 1, 1], [0, 1, 0, 1])
SIX_ROWS = signed("--+-++", range(1, 7))


def nested_spheres(rows, seed):
    """Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, figure 10.2."""
    generator = random.Random(seed)
    X = np.array([generator.gauss() for _ in range(rows * 10)]).reshape(rows, 10)
    return Example(X, ((X**2).sum(axis=1) > 9.34).astype(int))


# Problems as their courses give them. MIT 6.034 gives only the points that each classifier gets wrong.
SEVEN_POINTS = "points: A B C D E F G\nh1: A B C\nh2: A B D\nh3: A B E\n"
FOUR_POINTS = "Points A to D; h1 misses A, h2 B C D, h3 A B C."
NAMED_POINTS = """\
X1 = (-1, 0, +1)
X2 = (-0.5, 0.5, +1)
X3 = (0, 1, -1)
X4 = (0.5, 1, -1)
X5 = (1, 0, +1)
X6 = (1, -1, +1)
X7 = (0, -1, -1)
X8 = (0, 0, -1)
"""
# StatQuest.
HEART_DISEASE = (
    "Chest pain Y N Y Y N N Y Y; blocked arteries Y Y N Y Y Y N Y; weight 205 180 210 167 156 125 168 172; "
    "disease Y Y Y Y N N N N."
)
# Tan, Steinbach and Kumar, Introduction to Data Mining, and a draw that gives their first stump.
TAN = "x = 0.1 … 1.0; y = + + + − − − − + + +."
TAN_DRAW = "0.1 0.4 0.5 0.6 0.6 0.7 0.7 0.7 0.8 1"
