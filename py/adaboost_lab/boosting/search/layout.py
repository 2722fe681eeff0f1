"""How a run's columns are laid out in blocks. The blocks change the search's speed, and never its result."""

from math import sqrt

import numpy as np

from ..algorithm import Algorithm
from ..problem import Indices, Mask
from .arrays import changes
from .columns import Columns
from .grids import round_up

_FEW_CELLS = 4000  # Up to here in a stump, rating every cut at once is quicker than setting up a scan.
_BLOCKS_PER_ROOT = 3  # blocks in a column, over the square root of the rows


def lay_out(algorithm: Algorithm, rows: Mask | slice, per_table: int) -> Columns:
    problem, recipe = algorithm.problem, algorithm.recipe
    values = np.ascontiguousarray(problem.X[rows].T)
    is_categorical = np.zeros(len(values), np.bool_)
    is_categorical[list(problem.categorical)] = True
    if on_grid := recipe.grid_step is not None or recipe.grid_steps is not None:
        values = values.copy()
        for column in (~is_categorical).nonzero()[0]:
            values[column] = round_up(values[column], recipe)
    starts = _block_starts(len(values), values.shape[1], algorithm)
    return Columns(values, is_categorical, on_grid, starts, per_table)


def _block_starts(n_columns: int, n_rows: int, algorithm: Algorithm) -> Indices:
    """More blocks mean more sums and less scanning. Among many columns the best cut stands out, so fewer do."""
    sums_per_block = algorithm.recipe.depth * max(algorithm.n_classes / 4, 1)
    if n_columns * n_rows * sqrt(sums_per_block) <= _FEW_CELLS:
        return np.arange(n_rows)
    crowding = (max(n_columns / 20, 1) * sums_per_block) ** 0.25
    shares = np.linspace(0, 1, int(_BLOCKS_PER_ROOT * sqrt(n_rows) / crowding) + 2, endpoint=False)
    if algorithm.criterion != "error":  # A bound on variance is loosest near a column's ends.
        shares = (shares + 2 * np.sin(shares * np.pi / 2) ** 2) / 3
    starts = (shares * n_rows).astype(np.intp)
    return starts[changes(starts)]
