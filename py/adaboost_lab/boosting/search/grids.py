"""Threshold grids. Rounding a column up to its grid leaves exactly the splits that the grid allows."""

from fractions import Fraction
from math import lcm

import numpy as np

from ..problem import Floats, Recipe


def round_up(values: Floats, recipe: Recipe) -> Floats:
    """The least grid point at or above each value. The cost does not depend on how fine the grid is."""
    if recipe.grid_step is not None:
        return _round_up(values, Fraction(0), _as_typed(recipe.grid_step))
    if recipe.grid_steps is None or np.isnan(values).all():
        return values
    low, high = _as_typed(np.nanmin(values)), _as_typed(np.nanmax(values))
    return values if low == high else _round_up(values, low, (high - low) / recipe.grid_steps)


def _as_typed(value: float) -> Fraction:
    return Fraction(str(value))


def _round_up(values: Floats, origin: Fraction, step: Fraction) -> Floats:
    # Whole numbers and one division put the third multiple of 0.7 at 2.1, where 3 * 0.7 falls just short of it.
    scale = lcm(origin.denominator, step.denominator)
    scale = scale if scale * (1 + abs(origin) + step) < 2**53 else 1
    start, stride = float(origin * scale), float(step * scale)
    with np.errstate(all="ignore"):
        nearest = np.rint((values * scale - start) / stride)
        nearest += (start + nearest * stride) / scale < values
        points = (start + nearest * stride) / scale
    return np.where(np.isfinite(points), np.maximum(points, values), values)
