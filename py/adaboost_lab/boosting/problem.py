"""What to learn (`Problem`) and how (`Recipe`)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Values = NDArray[Any]  # class indices or real numbers
Criterion = Literal["error", "gini", "squared"]
Choose = Literal["least", "furthest"]
Stop = Literal["round-limit", "target-error", "perfect", "chance", "no-split", "underflow"]

TIE = 1e-12  # Two scores this close, as a share of the weight at stake, are equal.
EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True, eq=False)
class Problem:
    """Labelled rows.

    X is (rows, columns), best column-major. NaN is missing, and the `categorical` columns hold codes from 0.
    y holds class indices (of two, 1 is the positive class), or real numbers when `n_classes` is 0.
    If `is_pool`, the columns are given classifiers (see `pool.py`).
    `draws` holds the rows of the first, second, ... resampling, as a book gives them. An empty one is left to chance.
    """

    X: Floats
    y: Values
    n_classes: int
    categorical: tuple[int, ...] = ()
    weights: Floats | None = None
    is_pool: bool = False
    draws: Sequence[Indices] = ()

    def __post_init__(self) -> None:
        kind = np.intp if self.n_classes else np.float64
        object.__setattr__(self, "X", np.asfortranarray(self.X, dtype=np.float64))
        object.__setattr__(self, "y", np.asarray(self.y, dtype=kind))

    @cached_property
    def labels(self) -> Values:
        """The class indices in as few bytes as hold them, which makes comparing them quicker."""
        return self.y.astype(np.min_scalar_type(self.n_classes)) if self.n_classes else self.y

    @cached_property
    def rounding_error(self) -> float:
        """A residual this small is only the rounding error of a numeric label."""
        counted = self.y[self.starting_weights() > 0]
        return 16 * EPSILON * float(np.abs(counted).max())

    def starting_weights(self) -> Floats:
        """The rows' weights before round 1, which sum to 1."""
        weights = np.ones(len(self.y)) if self.weights is None else self.weights / np.max(self.weights)
        return np.asarray(weights / weights.sum(), dtype=np.float64)


@dataclass(frozen=True)
class Recipe:
    """The algorithm and its settings. A `criterion` of None leaves the choice to the algorithm."""

    algorithm: str = "discrete"
    rounds: int = 50
    depth: int = 1
    criterion: Criterion | None = None
    learning_rate: float = 1.0
    loss: str = "linear"
    stop_at_error: float | None = None
    grid_steps: int | None = None
    grid_step: float | None = None
    min_leaf: int = 1
    min_leaf_weight: float = 0.0
    row_share: float = 1.0
    column_share: float = 1.0
    screen_categories: bool = False
    response_limit: float = 4.0
    seed: int = 1
    resample: bool = False  # Each learner is fitted to rows that are drawn by their weights.
    reset_weights: bool = False  # The drawn rows then take the table's place, with equal weights.
    choose: Choose = "least"  # among given classifiers: the least error, or the error furthest from ½
    no_constant: bool = False

    @property
    def is_random(self) -> bool:
        """Whether the same weights can give another tree in the next round."""
        return self.resample or self.row_share < 1 or self.column_share < 1

    @property
    def has_plain_stumps(self) -> bool:
        """Whether each learner is simply the best of all stumps, as in the textbooks."""
        has_any_leaves = self.min_leaf == 1 and not self.min_leaf_weight
        return self.depth == 1 and has_any_leaves and self.row_share == self.column_share == 1
